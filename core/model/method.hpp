#pragma once

#include <array>
#include <string_view>

namespace pendula {

enum class Method { Auto, Taylor, Dop853, Dopri5, Bs32, Radau, Verlet, Rk4, Euler, Moreau };

/// What code outside the steppers may need to know of a method, so that it need not ask which one runs.
struct MethodTraits {
  std::string_view name;
  /// The order of a method with a fixed step; 0 for an adaptive one.
  int fixedOrder = 0;
  /// The method with which a run is compared for its trust horizon.
  Method reference = Method::Auto;
  /// It works on the formulas, and so cannot use the array kernels.
  bool needsFormulas = false;
  /// It solves for the contact impulses of a whole step itself, and locates no impact.
  bool stepsOverImpacts = false;
};

inline constexpr std::array<MethodTraits, 10> kMethods{{{"auto", 0, Method::Auto},
                                                        {"taylor", 0, Method::Taylor, true},
                                                        {"dop853", 0, Method::Dop853},
                                                        {"dopri5", 0, Method::Dop853},
                                                        {"bs32", 0, Method::Dop853},
                                                        {"radau", 0, Method::Radau},
                                                        {"verlet", 2, Method::Verlet},
                                                        {"rk4", 4, Method::Rk4},
                                                        {"euler", 1, Method::Euler},
                                                        {"moreau", 1, Method::Moreau, false, true}}};

inline constexpr auto kMethodNames = [] {
  std::array<std::string_view, kMethods.size()> names;
  for (std::size_t i = 0; i < names.size(); ++i) names[i] = kMethods[i].name;
  return names;
}();

inline const MethodTraits& traitsOf(Method method) { return kMethods[static_cast<int>(method)]; }
inline std::string_view nameOf(Method method) { return traitsOf(method).name; }
inline bool hasFixedStep(Method method) { return traitsOf(method).fixedOrder > 0; }

}  // namespace pendula
