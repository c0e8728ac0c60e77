#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace pendula {

enum class Method { Auto, Taylor, Dop853, Dopri5, Bs32, Verlet, Rk4, Euler, Moreau };

inline constexpr std::array<std::string_view, 9> kMethodNames{"auto",   "taylor", "dop853", "dopri5", "bs32",
                                                              "verlet", "rk4",    "euler",  "moreau"};

inline std::string_view nameOf(Method method) { return kMethodNames[static_cast<int>(method)]; }
inline bool hasFixedStep(Method method) { return method >= Method::Verlet; }

struct Settings {
  Method method = Method::Auto;
  std::optional<double> duration;
  double tolerance = 1e-12;
  double step = 0.001;
};

}  // namespace pendula
