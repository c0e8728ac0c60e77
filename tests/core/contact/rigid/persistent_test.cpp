#include "contact/rigid/rigid_scene.hpp"

namespace pendula {
namespace {

const std::string kLadder = kFloor + R"js(
  "wall": {"shape": {"type": "line"}, "angle": "-90deg"},
  "ladder": {"shape": {"type": "rod", "length": 2}, "angle": "-60deg", "position": ["cos(60deg)", "sin(60deg)"]})js";
const std::string kCrate =
    kFloor + R"("crate": {"shape": {"type": "box", "width": 1, "height": 0.5}, "position": [0, 0.25]})";

std::string pushOnCrate(const std::string& x, const std::string& y) {
  return R"("forces": {"hand": {"type": "force", "on": "crate", "value": [")" + x + R"(", ")" + y + R"("]}})";
}

TEST(Persistent, ASmoothLadderLeavesTheWallAtTwoThirdsOfItsHeight) {
  auto at = RigidScene::falling(kLadder, 0, 0);
  const double height = std::sin(kPi / 3);
  EXPECT_NEAR(at(3, "ladder.vx"), 2 * height / 3 * std::sqrt(kGravity * height / 2), 1e-9);
  EXPECT_NEAR(at(3, "energy.error"), 0, 1e-9);
}

TEST(Persistent, ARoughLadderStandsJustIfAnyForcesCanHoldIt) {
  // The limit is tan(60°) = (1 − μ²)/(2μ), or μ = 0.2679492.
  EXPECT_NEAR(RigidScene::falling(kLadder, 0, 0.26795)(100, "ladder.angle"), -kPi / 3, 1e-12);
  EXPECT_GT(RigidScene::falling(kLadder, 0, 0.26794)(1, "ladder.angle"), -kPi / 3 + 1e-5);
}

TEST(Persistent, ACrateLiftsOffWhenThePullPassesItsWeight) {
  auto at = RigidScene::falling(kCrate, 0.5, 0.5, pushOnCrate("0", "9.81*t/4"));
  EXPECT_NEAR(at(3, "hit.normal"), kGravity / 4, 1e-12);
  EXPECT_NEAR(at(6, "crate.y"), 0.25 + kGravity / 4 * 8 / 6, 1e-9);
}

TEST(Persistent, FrictionFollowsASwayingPushWithoutNeedlessStress) {
  auto at = RigidScene::falling(kCrate, 0, 0.5, pushOnCrate("4.9*sin(t)", "0"));
  for (double t = 0; t < 30; t += 0.37) EXPECT_NEAR(at(t, "hit.friction"), std::abs(4.9 * std::sin(t)), 1e-9) << t;
  EXPECT_EQ(at(30, "crate.x"), 0);
}

TEST(Persistent, ABriefPushAfterALongRestIsNotMissed) {
  auto at =
      RigidScene::falling(kCrate, 0, 0.5, pushOnCrate("4.905 + 1 - 100*atan(t - 50)^2/(1 + 20*atan(t - 50)^2)", "0"));
  EXPECT_EQ(at(49.8, "crate.x"), 0);
  EXPECT_GT(at(51, "crate.x"), 0.01);
}

// The pull exceeds the weight by 30 − 9.81 N at its peak, and for a few milliseconds only.
TEST(Persistent, NoPulseIsTooBriefToLiftABodyAtRest) {
  for (const char* pulse : {"30*exp(-((t - 700)*1000)^2)", "30/(1 + ((t - 700)*1000)^2)", "30/cosh((t - 700)*1000)"}) {
    auto at = RigidScene::falling(
        kFloor + R"("it": {})", 0, 0,
        R"("forces": {"pull": {"type": "force", "on": "it", "value": [0, ")" + std::string(pulse) + R"("]}})");
    EXPECT_NEAR(at(700, "it.ay"), 30 - kGravity, 1e-6) << pulse;
    EXPECT_EQ(at(701, "hit.count"), 1) << pulse;
  }
}

TEST(Persistent, APressOnATouchingWallBuildsUpWithoutAnImpact) {
  auto at = RigidScene::floating(kCrate, 1, 0, pushOnCrate("0", "-t^3"));
  EXPECT_NEAR(at(2, "hit.normal"), 8, 1e-11);
  EXPECT_EQ(at(2, "hit.count"), 0);
}

TEST(Persistent, ADozenEqualBoxesStandForAgesInFewSteps) {
  auto at = RigidScene::falling(
      kFloor + R"("crate": {"for": "i in 0..11", "shape": {"type": "box", "width": 1, "height": 0.3},
    "position": [0, "0.15 + 0.3*i"], "mass": "1 + i/7"})",
      0.3, 0.5);
  EXPECT_NEAR(at(1e7, "crate[11].x"), 0, 1e-12);
  EXPECT_NEAR(at(1e7, "crate[11].y"), 3.45, 1e-11);
  EXPECT_LT(at.simulation->meter().steps, 30);
  EXPECT_NE(at.simulation->method(), "moreau");
}

TEST(Persistent, AHeavyBoxRestsOnALightOne) {
  auto at = RigidScene::falling(kCrate + R"(, "safe": {"shape": {"type": "box", "width": 0.8, "height": 1}, "mass": 1e6,
    "position": [0.05, 1.1]})",
                                0.2, 0.5);
  EXPECT_NEAR(at(100, "safe.y"), 1, 1e-9);
  EXPECT_NEAR(at(100, "hit.normal"), (2e6 + 1) * kGravity, 1e-2);
}

TEST(Persistent, ABlockRocksByHousnersRuleAndComesToRest) {
  auto at =
      RigidScene::falling(kFloor + R"js("block": {"shape": {"type": "box", "width": 0.6, "height": 1.6}, "angle": 0.2,
    "position": [0, "0.3*sin(0.2) + 0.8*cos(0.2)"]})js",
                          0, 2);
  const double start = at(0, "energy.total") - 0.8 * kGravity;
  double t = 0;
  while (at(t, "hit.count") == 0) t += 0.01;
  EXPECT_NEAR(at(t, "energy.total") - 0.8 * kGravity, start * square(1 - 1.5 * 0.09 / 0.73), 1e-10);
  EXPECT_NEAR(at(20, "abs(block.angle) + abs(block.spin)"), 0, 1e-11);
  EXPECT_NEAR(at(20, "energy.dissipated"), start, 1e-9);
}

TEST(Persistent, PainlevesRodEndsItsSlipWithABlow) {
  auto at = RigidScene::falling(kFloor + R"js("rod": {"shape": {"type": "rod", "length": 2}, "angle": "60deg",
    "position": [0, "sin(60deg)"], "velocity": [-1, 0]})js",
                                0.5, 2);
  // The angular momentum about the tip is kept, and the rod then turns about it with an inertia of 4/3.
  EXPECT_NEAR(at(0, "rod.spin"), 0.75 * std::sin(kPi / 3), 1e-9);
  EXPECT_NEAR(at(0, "energy.dissipated"), 0.5 - 0.375 * 0.75, 1e-9);
  EXPECT_NEAR(at(5, "energy.error"), 0, 1e-8);
}

TEST(Persistent, ABeadLeavesTheInsideOfALoopWhereItsSpeedFails) {
  auto at = RigidScene::falling(R"js("loop": {"shape": {"type": "circle", "radius": 1, "hollow": true}, "fixed": true},
    "bead": {"position": [0, -1], "velocity": ["sqrt(3.5*9.81)", 0]})js",
                                0, 0);
  // It leaves 30° above the centre at v² = g/2, and lands at the very bottom.
  double t = 0;
  while (at(t, "hit.normal") > 0) t += 0.05;
  EXPECT_NEAR(at(t, "bead.vx"), -std::sqrt(kGravity / 2) / 2, 1e-9);
}

TEST(Persistent, ADiscRollsOnATurningDrum) {
  auto at = RigidScene::falling(
      R"js("drum": {"shape": {"type": "circle", "radius": 1, "hollow": true}, "fixed": true, "angle": "t^2/2"},
    "disc": {"shape": {"type": "circle", "radius": 0.25}, "position": ["0.75*0.5/9.81", "-0.75*sqrt(1 - (0.5/9.81)^2)"]})js",
      0, 1);
  // Friction of m/2 spins it up as fast as the drum, and balances its weight along the wall.
  EXPECT_NEAR(at(10, "disc.spin"), 40, 1e-9);
  EXPECT_NEAR(at(10, "disc.x"), 0.75 * 0.5 / kGravity, 1e-9);
  EXPECT_NEAR(at(10, "energy.error"), 0, 1e-8);
}

TEST(Persistent, AFloorThatStopsDeadThrowsItsLoad) {
  auto at = RigidScene::falling(R"js("lift": {"shape": {"type": "line"}, "position": [0, "min(t, 1)"]},
    "ball": {"velocity": [0, 1]})js",
                                0, 0);
  EXPECT_NEAR(at(1.1, "ball.y"), 1.1 - kGravity * 0.005, 1e-10);
}

TEST(Persistent, AnEventMayKickOrMoveARestingBody) {
  auto at = RigidScene::falling(kCrate, 0, 0, R"("events": {"kick": {"when": "t - 1", "set": {"crate.vy": 1e-3}},
    "lift": {"when": "t - 2", "set": {"crate.y": 1}}, "sink": {"when": "t - 3", "set": {"crate.y": -1}}})");
  EXPECT_NEAR(at(1.1, "hit.time"), 1 + 2e-3 / kGravity, 1e-11);
  EXPECT_NEAR(at(2.1, "crate.y"), 1 - kGravity * 0.005, 1e-11);
  EXPECT_EQ(at.simulation->advance(4), Progress::Failed);
}

TEST(Persistent, EveryMethodBouncesSlidesAndRests) {
  for (const auto& [method, error] : {std::pair{"taylor", 1e-9},
                                      {"dop853", 1e-9},
                                      {"dopri5", 1e-9},
                                      {"bs32", 1e-8},
                                      {"rk4", 1e-7},
                                      {"verlet", 1e-5},
                                      {"euler", 2e-2}}) {
    auto at = RigidScene::falling(
        kFloor + R"("ball": {"shape": {"type": "circle", "radius": 0.1}, "position": [0, 1.1], "velocity": [3, 0]})",
        0.6, 0.1, R"("run": {"method": ")" + std::string(method) + R"("})");
    EXPECT_NEAR(at(5, "ball.vx"), 2, 1e-6) << method;
    EXPECT_NEAR(at(5, "ball.y"), 0.1, 1e-6) << method;
    EXPECT_NEAR(at(5, "hit.normal"), kGravity, 1e-9) << method;
    EXPECT_NEAR(at(5, "energy.error") / kGravity, 0, error) << method;
  }
}

TEST(Persistent, EveryMethodKeepsALadderOnItsWallUntilItLeaves) {
  const double height = std::sin(kPi / 3);
  for (const auto& [method, error] : {std::pair{"bs32", 1e-8}, {"rk4", 1e-8}, {"verlet", 1e-4}, {"euler", 1e-2}}) {
    auto at = RigidScene::falling(kLadder, 0, 0, R"("run": {"method": ")" + std::string(method) + R"("})");
    EXPECT_NEAR(at(2, "ladder.vx"), 2 * height / 3 * std::sqrt(kGravity * height / 2), error) << method;
    EXPECT_NEAR(at(2, "ladder.y"), 0, 1e-5) << method;
  }
}

// Under gravity alone, a scene that is a million times smaller is the same one, a thousand times faster.
TEST(RigidScale, AMicronBoxTopplesUnderAFixedStepAsALargeOneDoes) {
  const auto dropped = [](const std::string& size, const std::string& method) {
    return RigidScene::falling(kFloor + R"("it": {"shape": {"type": "box", "width": "L", "height": "L"},
                                                  "position": [0, "3*L"], "angle": 0.3})",
                               0.5, 0.3, R"("params": {"L": )" + size + R"(}, "run": {"method": ")" + method + R"("})");
  };
  const double end = dropped("1", "auto")(20, "it.x");
  for (const std::string method : {"verlet", "rk4"}) {
    RigidScene scene = dropped("1e-6", method);
    EXPECT_NEAR(scene(0.02, "it.x/L"), end, 1e-3) << method;
    EXPECT_NEAR(scene(0.02, "it.y/L"), 0.5, 1e-9);
    const std::vector<Message> warnings = scene.simulation->takeWarnings();
    ASSERT_EQ(count(warnings), 1);
    EXPECT_TRUE(testing::mentions(warnings[0].text, "The `step` is too long"));
  }
}

}  // namespace
}  // namespace pendula
