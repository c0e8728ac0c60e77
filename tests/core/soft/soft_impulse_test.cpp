#include "soft/soft_scene.hpp"

namespace pendula::testing {
namespace {

const std::string kDropped = kSoftFloor + R"j("it": {"position": [0, 0.2009], "velocity": [0, -2]})j";
constexpr double kOnset = 0.10045;

/// Of a unit mass at 2 m/s on a spring of 100 rad/s.
double springImpulse(double time) { return 2 * (1 - std::cos(std::min(100 * (time - kOnset), kPi))); }

TEST(SoftImpulse, GrowsAsTheClosedFormWithinSteps) {
  for (const std::string method : {"taylor", "dop853", "dopri5", "bs32"}) {
    SCOPED_TRACE(method);
    SoftScene bodies(kDropped, R"j("stiffness": 1e4)j", "", withMethod(method));
    SoftScene typed("", R"j("gap": "x", "stiffness": 1e4)j",
                    R"j("coordinates": {"x": {"value": 0.2009, "rate": -2, "acceleration": 0}})j", withMethod(method));
    for (double time = 0.1005; time < 0.14; time += 0.00037) {
      EXPECT_NEAR(bodies.at(time, "hit.impulse"), springImpulse(time), 1e-9);
      EXPECT_NEAR(typed.at(time, "hit.impulse"), springImpulse(time), 1e-9);
    }
  }
}

// The step in which the touch begins gives 3e-3 N·s. Both methods are of order 2 across a kink: (ω·step)² is 0.01.
TEST(SoftImpulse, AFixedStepCountsFromTheOnset) {
  for (const std::string method : {"verlet", "rk4"}) {
    SCOPED_TRACE(method);
    SoftScene scene(kDropped, R"j("stiffness": 1e4)j", "", withMethod(method));
    for (double time = 0.1012; time < 0.14; time += 0.00037)
      EXPECT_NEAR(scene.at(time, "hit.impulse"), springImpulse(time), 0.01 * springImpulse(time));
  }
}

// With this much damping the force falls to 0 before the depth does.
TEST(SoftImpulse, IsTheChangeOfMomentumUnderHertzsLaw) {
  for (const std::string method : {"taylor", "dop853", "dopri5", "bs32"}) {
    SCOPED_TRACE(method);
    SoftScene scene(kDropped, R"j("stiffness": 1e5, "exponent": 1.5, "dissipation": 3)j", "", withMethod(method));
    for (double time = 0.1005; time < 0.2; time += 0.00037)
      EXPECT_NEAR(scene.at(time, "hit.impulse"), scene.at(time, "it.vy + 2"), 1e-9);
  }
}

}  // namespace
}  // namespace pendula::testing
