#include "contact/rigid/rigid_scene.hpp"

namespace pendula {
namespace {

const std::string kUnitRod = R"("shape": {"type": "rod", "length": 1})";
const std::string kWave = R"j("shape": {"type": "curve", "x": "s", "y": "0.1*sin(2*pi*s)", "range": [-0.5, 0.5]})j";

// Equal masses at 2 m/s and at rest leave at (1 ∓ e) m/s.
TEST(ThinWalls, RodsThatMeetEndToEndCollide) {
  for (const std::string method : {"auto", "dopri5", "verlet"}) {
    for (const double restitution : {0.0, 0.5, 1.0}) {
      auto at = RigidScene::floating(
          R"("a": {"velocity": [2, 0], )" + kUnitRod + R"(}, "b": {"position": [2.001, 0], )" + kUnitRod + "}",
          restitution, 0.5, R"("run": {"method": ")" + method + R"("})");
      EXPECT_NEAR(at(3, "a.vx"), 1 - restitution, 1e-12) << method;
      EXPECT_NEAR(at(3, "b.vx"), 1 + restitution, 1e-12) << method;
      EXPECT_NEAR(at(3, "hit.time"), 0.5005, 1e-11) << method;
      EXPECT_TRUE(at.simulation->takeWarnings().empty());
    }
  }
}

TEST(ThinWalls, RodsThatAreOutOfLinePassEachOther) {
  auto at = RigidScene::floating(
      R"("a": {"velocity": [2, 0], )" + kUnitRod + R"(}, "b": {"position": [2, 1e-4], )" + kUnitRod + "}", 1, 0);
  EXPECT_EQ(at(3, "a.vx"), 2);
  EXPECT_EQ(at(3, "hit.count"), 0);
}

// A force of 3 N on the first of two unit masses, against a friction of 0.1·g on each.
TEST(ThinWalls, ARodPushesAnotherAlongAFloor) {
  auto at = RigidScene::falling(kFloor + R"("a": {)" + kUnitRod + R"(}, "b": {"position": [1, 0], )" + kUnitRod + "}",
                                0, 0.1, R"("forces": {"push": {"type": "force", "on": "a", "value": [3, 0]}})");
  EXPECT_NEAR(at(2, "b.x"), 1 + 2 * (1.5 - 0.1 * kGravity), 1e-9);
  EXPECT_NEAR(at(2, "b.x - a.x"), 1, 1e-10);
}

// Without friction it comes back from the ramp as fast as it went.
TEST(ThinWalls, ARodSlidesFromAFloorOnToATangentRamp) {
  auto at = RigidScene::falling(kFloor + R"j("ramp": {"fixed": true, "position": [1.5, 0],
      "shape": {"type": "curve", "x": "sin(s)", "y": "1 - cos(s)", "range": [0, "pi/2"]}},
      "it": {"velocity": [1, 0], )j" +
                                    kUnitRod + "}",
                                0, 0);
  EXPECT_GT(at(1.3, "it.angle"), 0.01);
  EXPECT_NEAR(at(4, "it.vx"), -1, 1e-7);
  EXPECT_NEAR(at(4, "energy.dissipated"), 0, 1e-7);
}

// At the origin no coordinate gives a scale.
TEST(ThinWalls, WhatFallsOnACurveAtTheOriginBounces) {
  const std::string crest = R"j("floor": {"shape": {"type": "graph", "y": "0.25*cos(pi*x) - 0.25"}}, )j";
  const std::string rod = R"("floor": {"fixed": true, "shape": {"type": "rod", "length": 4}}, )";
  for (const std::string& bodies : {
           crest + R"("it": {"position": [0, 1], "velocity": [0, -1]})",
           crest + R"("it": {"position": [0, 1.1], "velocity": [0, -1], "shape": {"type": "circle", "radius": 0.1}})",
           crest + R"("it": {"position": [0, 1], "velocity": [0, -1], )" + kUnitRod + "}",
           rod + R"("it": {"position": [0, 1], "velocity": [0, -1],
                           "shape": {"type": "curve", "x": "s", "y": "s^2", "range": [-0.5, 0.5]}})",
       }) {
    auto at = RigidScene::floating(bodies, 0.5, 0);
    EXPECT_NEAR(at(2, "it.vy"), 0.5, 1e-10) << bodies;
    EXPECT_NEAR(at(2, "hit.time"), 1, 1e-11) << bodies;
  }
}

// Its ends are inflections, where a point of contact on the curve arises from nothing.
TEST(ThinWalls, AWaveTumblesOnAThinFloorWithoutCrossingIt) {
  for (const std::string floor :
       {R"("rod", "length": 10)", R"j("curve", "x": "2*cos(s)", "y": "2 + 2*sin(s)", "range": ["pi", "2*pi"])j"}) {
    for (const std::string angle : {"0.5", "pi/4", "1"}) {
      auto at = RigidScene::falling(R"("floor": {"fixed": true, "shape": {"type": )" + floor + R"(}}, "it": {)" +
                                        kWave + R"(, "position": [0, 2.25], "angle": ")" + angle + "\"}",
                                    0.5, 1);
      for (int k = 1; k <= 300; ++k) ASSERT_GT(at(k / 100.0, "hit.gap"), -1e-9) << floor << angle << " at " << k;
      EXPECT_NEAR(at(3, "energy.error"), 0, 1e-8);
    }
  }
}

TEST(ThinWalls, OneThatStartsAcrossAnotherAtAKnotIsRefused) {
  const std::string wall =
      R"("wall": {"fixed": true, "shape": {"type": "polyline", "points": [[-2, 0], [0, 0], [0, 2]]}}, )";
  for (const std::string& other :
       {kWave + R"(, "position": [0, 0.6])",
        std::string(R"("shape": {"type": "curve", "x": "s", "y": "s^2", "range": [-0.5, 0.5]})")}) {
    EXPECT_TRUE(testing::mentions(testing::refusalOf(R"({"bodies": {)" + wall + R"("it": {)" + other +
                                                     R"(}}, "contacts": {"hit": {"restitution": 0}}})"),
                                  "too deep to part"))
        << other;
  }
}

// Bounces at restitution e from a height h end after √(2h/g)·(1 + e)/(1 − e). Lifting the body out of each would go on
// feeding them.
TEST(ThinWalls, TheBouncesOfACurvedOutlineDieOut) {
  auto at = RigidScene::falling(kFloor + R"j("it": {"position": [0, 1.5], "mass": 100,
      "shape": {"type": "curve", "x": "cos(s)/2", "y": "sin(s)/2"}})j",
                                0.8, 0);
  EXPECT_NEAR(at(5, "hit.time"), 9 * std::sqrt(2 / kGravity), 1e-5);
  EXPECT_LT(at(5, "hit.count"), 70);
  EXPECT_NEAR(at(5, "energy.error"), 0, 1e-8);
}

}  // namespace
}  // namespace pendula
