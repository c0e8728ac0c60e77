#include "contact/rigid/rigid_scene.hpp"

namespace pendula {
namespace {

RigidScene bobOnRope(const std::string& start, const std::string& rope = "") {
  return RigidScene(R"("gravity": [0, -9.81], "bodies": {"bob": {)" + start +
                    R"(}}, "joints": {"rope": {"type": "rope", "between": [[0, 0], "bob"], "length": 1)" + rope + "}}");
}

TEST(Rope, GoesTautAndKeepsOnlyTheSpeedAcrossIt) {
  auto at = bobOnRope(R"("position": [0.6, 0])");
  EXPECT_EQ(at(0.1, "rope.tension"), 0);
  EXPECT_NEAR(at(3, "energy.dissipated"), 0.8 * kGravity * 0.64, 1e-10);
  EXPECT_NEAR(at(3, "hypot(bob.x, bob.y)"), 1, 1e-11);
}

TEST(Rope, GoesSlackAboveTheCentreAndSnapsTautAtTheBottom) {
  auto at = bobOnRope(R"js("position": [0, -1], "velocity": ["sqrt(3.5*9.81)", 0])js");
  EXPECT_NEAR(at(0, "rope.tension"), 4.5 * kGravity, 1e-11);
  // From 30° above the centre it flies to the lowest point, and keeps only its horizontal speed, v² = g/8.
  EXPECT_NEAR(at(3, "energy.total"), kGravity / 16 - kGravity, 1e-8);
}

TEST(Rope, BouncesByItsRestitutionAndThenHangs) {
  auto at = bobOnRope(R"("position": [0, 0])", R"(, "restitution": 0.5)");
  EXPECT_NEAR(at(1.5 * std::sqrt(2 / kGravity), "bob.y"), -0.75, 1e-10);
  EXPECT_NEAR(at(1000, "rope.tension"), kGravity, 1e-11);
}

TEST(Rope, ThatStartsTooLongIsDrawnIn) { EXPECT_NEAR(bobOnRope(R"("position": [3, -4])")(0, "bob.y"), -0.8, 1e-10); }

TEST(Limits, ASliderBouncesBetweenItsStops) {
  RigidScene at(R"("bodies": {"cart": {"shape": {"type": "box", "width": 1, "height": 1}, "velocity": [2, 0]}},
    "joints": {"rail": {"type": "slider", "between": [[0, 0], "cart"], "axis": [1, 0], "limits": [-1, 2], "restitution": 0.5}})");
  EXPECT_NEAR(at(5, "cart.x"), -0.5, 1e-11);
}

TEST(Limits, AJointWhoseLimitsAreEqualIsLocked) {
  RigidScene at(
      R"("gravity": [0, -9.81], "bodies": {"arm": {"shape": {"type": "rod", "length": 2}, "position": [1, 0], "spin": 1, "velocity": [0, 1]}},
    "joints": {"hinge": {"type": "pin", "between": [[0, 0], {"body": "arm", "at": [-1, 0]}], "limits": [0, 0], "restitution": 1}})");
  EXPECT_NEAR(at(2, "arm.angle"), 0, 1e-11);
  EXPECT_NEAR(at(2, "hinge.torque"), kGravity, 1e-10);
}

TEST(TypedGap, WithASlipMakesAWheelRoll) {
  RigidScene at(R"("coordinates": {"x": {"value": 0, "rate": 3}, "y": {"value": 1}, "a": {"value": 0}},
    "lagrangian": "(x'^2 + y'^2 + 0.1*a'^2)/2 - 9.81*y",
    "contacts": {"road": {"gap": "y - 0.5", "slip": "x' + 0.5*a'", "restitution": 0.4, "friction": 0.2}})");
  EXPECT_NEAR(at(5, "x'"), 3 / 1.4, 1e-10);
  EXPECT_NEAR(at(5, "road.normal"), kGravity, 1e-11);
  EXPECT_NEAR(at(5, "energy.error"), 0, 1e-9);
}

TEST(TypedGap, WithAKinkIsHitOrLeftThere) {
  for (const int side : {1, -1}) {
    RigidScene at(
        R"js("coordinates": {"x": {"value": -1, "rate": 5, "acceleration": 0}, "y": {"value": 0, "acceleration": -1}},
      "contacts": {"road": {"gap": "y - slope*max(x, 0)", "restitution": 0}}, "params": {"slope": )js" +
        std::to_string(0.75 * side) + "}");
    EXPECT_NEAR(at(1.2, "y"), side > 0 ? 0.6 * (4 - 0.3) : -0.5, 1e-9);
    EXPECT_NEAR(at(1.2, "energy.error"), 0, 1e-9);
  }
}

TEST(TypedGap, ThatMovesLetsGoWhenItFallsFasterThanGravity) {
  RigidScene at(R"js("coordinates": {"y": {"value": 0, "rate": 2, "acceleration": -1}},
    "contacts": {"table": {"gap": "y - 2*sin(t)", "restitution": 0}})js");
  const double flight = 2 - kPi / 6;
  EXPECT_NEAR(at(2, "y"), 1 + std::sqrt(3.0) * flight - square(flight) / 2, 1e-9);
  EXPECT_NEAR(at(2, "energy.error"), 0, 1e-10);
}

}  // namespace
}  // namespace pendula
