#pragma once

#include <string>

#include "base/numbers.hpp"
#include "support/scene.hpp"

namespace pendula {

inline constexpr double kGravity = 9.81;
inline const std::string kFloor = R"("floor": {"shape": {"type": "line"}}, )";

/// A scenario from its sections, with shorthands for what most tests of contacts need.
class RigidScene : public testing::Scene {
 public:
  explicit RigidScene(const std::string& sections) : Scene("{" + sections + "}") {}

  /// With one rule named `hit` for all pairs.
  static RigidScene floating(const std::string& bodies, double restitution, double friction,
                             const std::string& more = "") {
    return RigidScene(R"("bodies": {)" + bodies + R"(}, "contacts": {"hit": {"restitution": )" +
                      std::to_string(restitution) + R"(, "friction": )" + std::to_string(friction) + "}}, " + more);
  }
  /// The same under gravity.
  static RigidScene falling(const std::string& bodies, double restitution, double friction,
                            const std::string& more = "") {
    return floating(bodies, restitution, friction, R"("gravity": [0, -9.81], )" + more);
  }

  double operator()(double time, const std::string& formula) { return at(time, formula); }
};

}  // namespace pendula
