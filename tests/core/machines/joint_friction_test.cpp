#include "support/scene.hpp"

namespace pendula::testing {
namespace {

/// A unit mass in a level slot under a gravity of 10, with friction 0.5, so that 5 N hold it.
std::string inSlot(const std::string& body, const std::string& forces, const std::string& keys = "") {
  return R"({"gravity": [0, -10], "bodies": {"b": {)" + body + R"(}}, "forces": {)" + forces + R"(},
    "joints": {"j": {"type": "slot", "between": [[0, 0], "b"], "axis": [1, 0], "friction": 0.5)" +
         keys + "}}}";
}

std::string pushing(const std::string& value) {
  return R"("f": {"type": "force", "on": "b", "value": [")" + value + R"(", 0]})";
}

TEST(JointFriction, StopsAndThenSticksExactly) {
  for (const char* method : {"auto", "dop853", "dopri5", "bs32", "rk4"}) {
    Scene scene(inSlot(R"("velocity": [6, 0])", pushing("2")), withMethod(method));
    EXPECT_NEAR(scene.at(1, "j.fx"), -5, 1e-12) << method;
    EXPECT_NEAR(scene.at(3, "b.x"), 6, 1e-11) << method;
    EXPECT_EQ(scene.at(3, "b.vx"), 0) << method;
    EXPECT_NEAR(scene.at(3, "j.fx"), -2, 1e-12) << method;
    EXPECT_NEAR(scene.at(3, "energy.dissipated"), 30, 1e-10) << method;
  }
  EXPECT_NEAR(Scene(inSlot(R"("velocity": [6, 0])", pushing("2"))).at(1e4, "b.x"), 6, 1e-11);
}

TEST(JointFriction, HoldsAForceAtItsVeryLimitAndBreaksAwayBeyond) {
  EXPECT_NEAR(Scene(inSlot("", pushing("5"))).at(10, "b.x"), 0, 1e-12);
  Scene ramp(inSlot("", pushing("t")));
  EXPECT_EQ(ramp.at(4.99, "b.x"), 0);
  EXPECT_NEAR(ramp.at(8, "b.x"), 4.5, 1e-10);
  // It slips only for the moment in which a wave passes the limit: the speed is the integral of the excess.
  const double onset = std::asin(5 / 5.001);
  Scene wave(inSlot("", pushing("5.001*sin(t)")));
  EXPECT_NEAR(wave.at(kPi / 2, "b.vx"), 5.001 * std::cos(onset) - 5 * (kPi / 2 - onset), 1e-12);
}

TEST(JointFriction, AnOscillatorLosesTheSameAmplitudeEachSwing) {
  Scene scene(inSlot(R"("position": [38, 0])", pushing("-b.x")));
  EXPECT_NEAR(scene.at(kPi, "b.x"), -28, 1e-9);
  EXPECT_NEAR(scene.at(3 * kPi, "b.x"), -8, 1e-9);
  EXPECT_NEAR(scene.at(50, "b.x"), -2, 1e-9);
  EXPECT_NEAR(scene.at(50, "energy.error"), 0, 1e-8);
}

TEST(JointFriction, LeavesAStopOnlyOnceItsLimitIsPassed) {
  Scene scene(inSlot("", pushing("9 - 2*max(0, t - 2)"), R"(, "limits": [-100, 2])"));
  EXPECT_NEAR(scene.at(8.9, "b.x"), 2, 1e-11);
  EXPECT_NEAR(scene.at(12, "b.x"), 2 - 9, 1e-9);
  EXPECT_NEAR(scene.at(12, "energy.error"), 0, 1e-8);
}

TEST(JointFriction, ADriveWorksAgainstIt) {
  Scene scene(inSlot("", "", R"(, "travel": "(1 - cos(t))^2")"));
  EXPECT_NEAR(scene.at(2 * kPi, "energy.dissipated"), 5 * 8, 1e-8);
  EXPECT_NEAR(scene.at(2 * kPi, "energy.error"), 0, 1e-9);
}

TEST(JointFriction, APulleysPinFeelsBothTensions) {
  const auto atwood = [](const std::string& friction) {
    return R"({"gravity": [0, -10], "bodies": {"w": {"shape": {"type": "circle", "radius": 0.2}, "mass": 2},
      "a": {"mass": 3, "position": [-0.2, -9]}, "b": {"position": [0.2, -9]}},
      "joints": {"c": {"type": "cable", "path": ["a", {"around": "w", "turn": "cw"}, "b"]},
        "p": {"type": "pin", "between": [[0, 0], "w"], "radius": 0.1, "friction": )" +
           friction + "}}}";
  };
  // The bearing carries 60 − 2a, and 5a = 20 − friction·(60 − 2a)/2.
  Scene slips(atwood("0.2"));
  EXPECT_NEAR(slips.at(1, "b.vy"), 14 / 4.8, 1e-10);
  EXPECT_NEAR(slips.at(1, "p.torque"), -0.02 * (60 - 28 / 4.8), 1e-10);
  EXPECT_NEAR(slips.at(1, "energy.error"), 0, 1e-10);
  Scene holds(atwood("0.7"));
  EXPECT_NEAR(holds.at(10, "b.y"), -9, 1e-10);
  EXPECT_NEAR(holds.at(10, "p.torque"), -4, 1e-10);
}

TEST(JointFriction, ALadderNeedsTheFrictionOfBothEnds) {
  // At 45° it stands if (1 − μ²)/2μ ≤ 1, that is from μ = √2 − 1 on.
  const auto fall = [](const std::string& friction) {
    return Scene(R"json({"gravity": [0, -10], "params": {"mu": )json" + friction + R"json(},
      "bodies": {"l": {"shape": {"type": "rod", "length": "sqrt(8)"}, "position": [1, 1], "angle": "-45deg"}},
      "joints": {"foot": {"type": "slot", "between": [[0, 0], {"body": "l", "at": ["sqrt(2)", 0]}], "axis": [1, 0], "friction": "mu"},
        "top": {"type": "slot", "between": [[0, 0], {"body": "l", "at": ["-sqrt(2)", 0]}], "axis": [0, 1], "friction": "mu"}}})json")
        .at(1, "1 - l.y");
  };
  EXPECT_NEAR(fall("0.4143"), 0, 1e-12);
  EXPECT_NEAR(fall("0.9"), 0, 1e-12);
  EXPECT_GT(fall("0.4141"), 1e-4);
}

TEST(JointFriction, ABeadOnARingSlowsWithTheSquareOfItsSpeed) {
  Scene scene(R"({"bodies": {"r": {"shape": {"type": "circle", "radius": 2}, "fixed": true},
    "b": {"position": [2, 0], "velocity": [0, 3]}}, "joints": {"j": {"type": "track", "between": ["r", "b"], "friction": 0.2}}})");
  const double speed = 3 / (1 + 0.2 * 3 * 5 / 2);
  EXPECT_NEAR(scene.at(5, "hypot(b.vx, b.vy)"), speed, 1e-10);
  EXPECT_NEAR(scene.at(5, "j.force"), square(speed) / 2 * std::hypot(1, 0.2), 1e-10);
}

TEST(JointFriction, AChainOfDryPinsComesToRest) {
  Scene scene(R"({"gravity": [0, -10],
    "bodies": {"l": {"for": "i in 0..3", "shape": {"type": "rod", "length": 1}, "position": ["i - 0.5", 0], "fixed": "i == 0"}},
    "joints": {"p": {"for": "i in 1..3", "type": "pin", "friction": 0.5, "radius": 0.2,
      "between": [{"body": "l[i-1]", "at": [0.5, 0]}, {"body": "l[i]", "at": [-0.5, 0]}]}}})");
  EXPECT_NEAR(scene.at(60, "energy.kinetic"), 0, 1e-20);
  EXPECT_NEAR(scene.at(60, "energy.error"), 0, 1e-8);
  for (const char* pin : {"abs(p[1].torque)/3", "abs(p[2].torque)/2", "abs(p[3].torque)"})
    EXPECT_LE(scene.at(60, pin), 1 + 1e-9);
}

TEST(JointFriction, MistakesAreNamed) {
  EXPECT_TRUE(mentions(
      refusalOf(R"({"bodies": {"b": {}}, "joints": {"j": {"type": "pin", "between": [[0, 0], "b"], "friction": 1}}})"),
      "`radius`"));
  std::string piled = inSlot("", "");
  EXPECT_TRUE(mentions(refusalOf(piled.insert(1, R"("run": {"method": "moreau"}, )")), "no friction in joints"));
}

}  // namespace
}  // namespace pendula::testing
