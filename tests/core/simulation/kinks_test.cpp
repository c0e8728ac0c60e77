#include "support/scene.hpp"

namespace pendula::testing {
namespace {

class Kinks : public ::testing::TestWithParam<const char*> {
 protected:
  static Scene moving(const std::string& acceleration, double value, double rate) {
    return Scene(R"j({"coordinates": {"x": {"value": )j" + std::to_string(value) + R"j(, "rate": )j" +
                     std::to_string(rate) + R"j(, "acceleration": ")j" + acceleration + R"j("}}})j",
                 withMethod(GetParam()));
  }
};

INSTANTIATE_TEST_SUITE_P(Adaptive, Kinks, ::testing::Values("taylor", "dop853", "dopri5"));

TEST_P(Kinks, ABriefPushIsNotSteppedOver) {
  EXPECT_NEAR(moving("if(t > 50 and t < 50.001, 1000, 0)", 0, 0).at(100, "x'"), 1, 1e-9);
  EXPECT_NEAR(moving("exp(-((t - 50)/0.001)^2)", 0, 0).at(100, "x'"), 0.001 * std::sqrt(kPi), 1e-11);
  EXPECT_NEAR(moving("tanh(1000*(t - 50)) - tanh(1000*(t - 50.1))", 0, 0).at(100, "x'"), 0.2, 1e-10);
  EXPECT_NEAR(moving("1/cosh(100*(t - 2))^2", 0, 0).at(4, "x'"), 0.02, 1e-10);
}

TEST_P(Kinks, ASquareWaveSwitchesOnTime) {
  EXPECT_NEAR(moving("1 - 2*mod(floor(t), 2)", 0, 0).at(101, "x"), 50.5, 1e-9);
}

TEST_P(Kinks, AForceThatStartsFlatIsSeen) { EXPECT_NEAR(moving("t^30", 0, 0).at(1, "x'"), 1.0 / 31, 1e-11); }

TEST_P(Kinks, TheBranchNotTakenMayHaveNoValue) {
  // Hertz's law: it leaves as fast as it came.
  EXPECT_NEAR(moving("if(x < 0, 1000*(-x)^1.5, 0)", 1, -1).at(3, "x'"), 1, 1e-9);
  EXPECT_NEAR(moving("1000*max(0, -x)^1.5", 1, -1).at(3, "x'"), 1, 1e-9);
}

TEST_P(Kinks, ATankDrainsAndStaysEmpty) {
  Scene scene(R"j({"variables": {"h": {"value": 1, "derivative": "-sqrt(max(h, 0))"}}})j", withMethod(GetParam()));
  EXPECT_NEAR(scene.at(1, "h"), 0.25, 1e-11);
  EXPECT_NEAR(scene.at(30, "h"), 0, 1e-11);
  EXPECT_LT(scene.simulation->meter().steps, 1000);
}

TEST_P(Kinks, DryFrictionTakesTheSameFromEachSwingAndThenSticks) {
  Scene scene = moving("-x - 0.15*sign(x')", 1, 0);
  EXPECT_NEAR(scene.at(2 * kPi, "x"), 0.4, 1e-10);
  EXPECT_NEAR(scene.at(100, "x"), -0.1, 1e-10);
  EXPECT_NEAR(scene.at(100, "x''"), 0, 1e-10);
}

TEST_P(Kinks, StuckFrictionBreaksLoose) {
  Scene scene = moving("t - 2*sign(x')", 0, 0);
  EXPECT_NEAR(scene.at(1.9, "x"), 0, 1e-12);
  EXPECT_NEAR(scene.at(5, "x"), 27.0 / 6, 1e-9);
}

TEST_P(Kinks, QuadraticDragStartsFromRestAndTurnsRound) {
  const auto thrown = [](const std::string& speed) {
    return Scene(R"j({"gravity": [0, -1], "bodies": {"ball": {"velocity": [0, )j" + speed +
                     R"j(]}}, "forces": {"air": {"type": "drag", "quadratic": 1}}})j",
                 withMethod(GetParam()));
  };
  EXPECT_NEAR(thrown("0").at(2, "ball.vy"), -std::tanh(2.0), 1e-10);
  EXPECT_NEAR(thrown("1").at(2 + kPi / 4, "ball.vy"), -std::tanh(2.0), 1e-10);
}

TEST_P(Kinks, ASpringPushedThroughItsAnchorFlips) {
  Scene scene(R"j({"bodies": {"bob": {"position": [1, 0], "velocity": [-2, 0]}},
    "forces": {"coil": {"type": "spring", "between": [[0, 0], "bob"], "stiffness": 1, "length": 1}}})j",
              withMethod(GetParam()));
  // x = 1 − 2·sin t reaches 0 at π/6, and the rest is its mirror image.
  EXPECT_NEAR(scene.at(kPi / 3 + kPi / 2, "bob.x"), -3, 1e-8);
}

}  // namespace
}  // namespace pendula::testing
