#pragma once

#include <gtest/gtest.h>

#include <memory>
#include <stdexcept>
#include <string>

#include "base/numbers.hpp"
#include "simulation/loader.hpp"

namespace pendula {

inline constexpr double kGravity = 9.81;

/// A scenario from its sections, with shorthands for what most tests of contacts need.
class RigidScene {
 public:
  explicit RigidScene(const std::string& sections) {
    Loader loader("{" + sections + "}");
    loader.resume();
    for (const Message& message : loader.messages()) messages += message.text + "\n";
    simulation_ = loader.take();
  }
  /// With gravity, and one rule named `hit` for all pairs.
  static RigidScene falling(const std::string& bodies, double restitution, double friction,
                            const std::string& more = "") {
    return RigidScene(R"("gravity": [0, -9.81], )" + sectionsOf(bodies, restitution, friction, more));
  }
  static RigidScene floating(const std::string& bodies, double restitution, double friction,
                             const std::string& more = "") {
    return RigidScene(sectionsOf(bodies, restitution, friction, more));
  }

  [[nodiscard]] bool loaded() const { return simulation_ != nullptr; }
  Simulation& simulation() {
    if (!loaded()) throw std::runtime_error(messages);
    return *simulation_;
  }
  /// The formula's value at that time.
  double operator()(double time, const std::string& formula) {
    if (simulation().advance(time, 4000000000) != Progress::Reached) {
      throw std::runtime_error("stopped at " + std::to_string(simulation().time()) + ": " + simulation().failure());
    }
    return simulation().read(formula);
  }

  std::string messages;

 private:
  static std::string sectionsOf(const std::string& bodies, double restitution, double friction,
                                const std::string& more) {
    return R"("bodies": {)" + bodies + R"(}, "contacts": {"hit": {"restitution": )" + std::to_string(restitution) +
           R"(, "friction": )" + std::to_string(friction) + "}}, " + more;
  }

  std::unique_ptr<Simulation> simulation_;
};

inline const std::string kFloor = R"("floor": {"shape": {"type": "line"}}, )";

}  // namespace pendula
