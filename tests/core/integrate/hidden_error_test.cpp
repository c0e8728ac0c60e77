// Errors that a method's usual estimate does not see.

#include "support/scene.hpp"

namespace pendula::testing {
namespace {

// atan2(1e-300, x) is π below 0 and 0 above, a jump that no switch announces. Some step begins just before it.
TEST(HiddenError, RadauSeesAJumpBeforeItsFirstNode) {
  for (int k = 1; k <= 20; ++k) {
    const std::string onset = std::to_string(0.07 * k);
    Scene scene(R"j({"coordinates": {"x": {"rate": 1, "acceleration": "atan2(1e-300, )j" + onset + R"j( - t)/pi"}}})j",
                withMethod("radau", "1e-10"));
    EXPECT_NEAR(scene.at(2, "x'"), 3 - std::stod(onset), 1e-9) << onset;
  }
}

// Friction brakes the wheel at a rate of 1e5/s, so its spin only falls. While that is far below the tolerance, the
// steps grow beyond the limit of stability.
TEST(HiddenError, AStiffMotionThatHasDiedAwayStaysSoBetweenSteps) {
  for (int digits = 20; digits <= 140; digits += 3) {
    Scene scene(R"({"bodies": {"floor": {"shape": {"type": "line"}},
                               "wheel": {"shape": {"type": "circle", "radius": 0.5}, "position": [0, 0.4],
                                         "velocity": [0, 0], "spin": 1e-)" +
                    std::to_string(digits) + R"(}},
                    "joints": {"axle": {"type": "pin", "between": [[0, 0.4], "wheel"]}}, "gravity": [0, -10],
                    "contacts": {"hit": {"stiffness": 1e5, "friction": 0.5, "smoothing": 0.1}}})",
                withMethod("dop853", "1e-10"));
    double fastest = 0;
    for (int k = 1; k <= 50; ++k) fastest = std::max(fastest, std::abs(scene.at(0.002 * k, "wheel.spin")));
    EXPECT_LT(fastest, 1e-6) << digits;
  }
}

}  // namespace
}  // namespace pendula::testing
