#include "contact/rigid/rigid_scene.hpp"

namespace pendula {
namespace {

/// Their tops are at y = 0, from x = −0.5 to 5.5.
const std::string kTiles =
    R"("tile": {"for": "i in 0..5", "shape": {"type": "box", "width": 1, "height": 1}, "position": ["i", -0.5], "fixed": true}, )";
const std::string kPlanks =
    R"("plank": {"for": "i in 0..5", "shape": {"type": "rod", "length": 1}, "position": ["i", 0], "fixed": true}, )";
const std::string kTrack =
    R"("track": {"shape": {"type": "polyline", "points": [[-0.5, 0], [0.5, 0], [1.5, 0], [2, 0], [5.5, 0]]}, "fixed": true}, )";

TEST(Corners, NothingCatchesOnASeam) {
  for (const std::string& ground : {kTiles, kPlanks, kTrack}) {
    for (const char* shape : {R"("shape": {"type": "box", "width": 0.6, "height": 0.2}, "position": [0, 0.1])",
                              R"("shape": {"type": "box", "width": 1, "height": 0.2}, "position": [0, 0.1])",
                              R"("shape": {"type": "rod", "length": 0.6})", R"("mass": 2)"}) {
      auto at = RigidScene::falling(ground + R"("it": {"velocity": [4, 0], )" + shape + "}", 0.5, 0.2);
      EXPECT_NEAR(at(3, "it.x"), 16 / (0.4 * kGravity), 1e-8) << ground << shape;
      EXPECT_EQ(at(3, "hit.count"), 0) << ground << shape;
    }
    auto at = RigidScene::falling(
        ground +
            R"("it": {"shape": {"type": "circle", "radius": 0.25}, "position": [0, 0.25], "velocity": [1, 0], "spin": -4})",
        0.5, 0.2);
    EXPECT_NEAR(at(5, "it.x"), 5, 1e-8) << ground;
    EXPECT_EQ(at(5, "hit.count"), 0) << ground;
  }
}

TEST(Corners, ABoxThatRestsAtASeamCanBePushedOverIt) {
  auto at = RigidScene::falling(
      kTiles + R"("it": {"shape": {"type": "box", "width": 1, "height": 0.5}, "position": [0, 0.25]})", 0, 0.1,
      R"("forces": {"hand": {"type": "force", "on": "it", "value": [1.981, 0]}})");
  EXPECT_NEAR(at(3, "it.x"), 4.5, 1e-8);
}

TEST(Corners, AParticleDoesNotFallIntoACrack) {
  auto at = RigidScene::falling(kTiles + R"("it": {"position": [0.5, 1]})", 0.5, 0);
  EXPECT_NEAR(at(5, "it.y"), 0, 1e-10);
}

TEST(Corners, AParticleOnTheFloorHitsABoxAndDoesNotPassUnderIt) {
  auto at = RigidScene::falling(kFloor + R"("it": {"velocity": [1, 0]},
    "box": {"shape": {"type": "box", "width": 1, "height": 1}, "position": [1.5, 0.5], "fixed": true})",
                                1, 0);
  EXPECT_NEAR(at(3, "it.x"), -1, 1e-10);
}

TEST(Corners, EqualBoxesOnAFloorPassOnTheirSpeed) {
  auto at =
      RigidScene::falling(kFloor + R"("box": {"for": "i in 0..2", "shape": {"type": "box", "width": 1, "height": 1},
    "position": ["(i > 0) + i", 0.5], "velocity": ["i == 0", 0]})",
                          1, 0);
  EXPECT_NEAR(at(3, "box[2].x"), 5, 1e-10);
  EXPECT_NEAR(at(3, "box[0].x"), 1, 1e-10);
}

TEST(Corners, AParticleSlidesDownARampFromItsVeryTopAndOnToTheFloor) {
  for (const char* shape : {R"("type": "polygon", "points": [[0, 3], [4, 0], [0, 0]])",
                            R"("type": "polyline", "points": [[0, 3], [4, 0]])"}) {
    auto at = RigidScene::falling(
        kFloor + R"("it": {"position": [0, 3]}, "ramp": {"fixed": true, "shape": {)" + shape + "}}", 0, 0);
    EXPECT_NEAR(at(0, "hit.normal"), 0.8 * kGravity, 1e-12) << shape;
    EXPECT_NEAR(at(3, "it.vx"), 0.8 * std::sqrt(6 * kGravity), 1e-9) << shape;
    EXPECT_NEAR(at(3, "it.y"), 0, 1e-11) << shape;
  }
}

TEST(Corners, AParticleFollowsAPolylineThroughADipAndFliesOffItsCrest) {
  auto at = RigidScene::floating(R"("it": {"position": [-1, 0], "velocity": [5, 0]},
    "track": {"shape": {"type": "polyline", "points": [[-2, 0], [0, 0], [4, 3], [9, 3]]}, "fixed": true})",
                                 0, 0, R"("forces": {"press": {"type": "force", "on": "it", "value": [0, -1]}})");
  // It keeps 4/5 of its speed in the dip, and leaves the crest at v² = 16 − 6.
  EXPECT_NEAR(at(2, "it.vx"), 0.8 * std::sqrt(10.0), 1e-9);
  EXPECT_GT(at(2, "it.y"), 3.1);
}

TEST(Corners, ASmoothDiscSwingsRoundTheEdgeOfATableAndLeavesIt) {
  auto at = RigidScene::falling(
      kTiles + R"("it": {"shape": {"type": "circle", "radius": 0.5}, "position": [5, 0.5], "velocity": [1, 0]})", 0, 0);
  const double cosine = (2 + 1 / (0.5 * kGravity)) / 3;
  EXPECT_NEAR(at(2, "it.vx"), cosine * std::sqrt(0.5 * kGravity * cosine), 1e-9);
}

TEST(Corners, ASlidingBoxTipsOnlyOnceItsCentreIsPastTheEdge) {
  auto at = RigidScene::falling(
      kTiles +
          R"("it": {"shape": {"type": "box", "width": 1, "height": 0.2}, "position": [4.5, 0.1], "velocity": [1, 0]})",
      0, 0);
  EXPECT_NEAR(at(0.9999, "it.angle"), 0, 1e-12);
  // The overhang grows as τ, so I·θ'' = −m·g·τ at first.
  EXPECT_NEAR(at(1.002, "it.angle") / (-kGravity * 12 / 1.04 * 8e-9 / 6), 1, 1e-3);
  EXPECT_NEAR(at(3, "energy.error"), 0, 1e-9);
  EXPECT_LT(at(3, "it.y"), -5);
}

TEST(Corners, AWallOfEqualBricksStandsStill) {
  auto at = RigidScene::falling(
      kFloor + R"("brick": {"for": "i in 0..2, j in 0..2", "shape": {"type": "box", "width": 1, "height": 0.5},
    "position": ["i", "0.25 + j/2"]})",
      0.2, 0.4);
  EXPECT_NEAR(at(100, "abs(brick[2,2].x - 2) + abs(brick[2,2].y - 1.25)"), 0, 1e-10);
}

TEST(Corners, ABoxFallsFreelyDownASnugShaft) {
  auto at = RigidScene::falling(
      R"("shaft": {"shape": {"type": "box", "width": 1, "height": 11, "hollow": true}, "fixed": true},
    "it": {"shape": {"type": "box", "width": 1, "height": 1}})",
      0, 0.8);
  EXPECT_NEAR(at(1, "it.y"), -kGravity / 2, 1e-10);
  EXPECT_NEAR(at(2, "it.y"), -5, 1e-10);
}

}  // namespace
}  // namespace pendula
