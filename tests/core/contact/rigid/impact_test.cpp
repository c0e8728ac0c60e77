#include "contact/rigid/rigid_scene.hpp"

namespace pendula {
namespace {

TEST(Impact, DiscsMeetObliquely) {
  auto at = RigidScene::floating(R"(
    "a": {"shape": {"type": "circle", "radius": 0.5}, "velocity": [2, 0]},
    "b": {"shape": {"type": "circle", "radius": 0.5}, "mass": 3, "position": [2.8, 0.6]})",
                                 0.5, 0);
  // The normal is (0.8, 0.6), and the reduced mass 3/4.
  EXPECT_NEAR(at(2, "hit.time"), 1, 1e-14);
  EXPECT_NEAR(at(2, "hit.impulse"), 1.5 * 0.75 * 1.6, 1e-14);
  EXPECT_NEAR(at(2, "b.vy"), 1.8 * 0.6 / 3, 1e-14);
  EXPECT_NEAR(at(2, "energy.error"), 0, 1e-14);
}

TEST(Impact, EqualBoxesMeetFaceToFace) {
  auto at = RigidScene::floating(R"(
    "a": {"shape": {"type": "box", "width": 1, "height": 1}, "velocity": [1, 0]},
    "b": {"shape": {"type": "box", "width": 1, "height": 1}, "position": [2, 0]})",
                                 1, 0.3);
  EXPECT_NEAR(at(3, "b.x"), 4, 1e-12);
  EXPECT_NEAR(at(3, "abs(a.vx) + abs(a.spin) + abs(b.spin)"), 0, 1e-13);
  EXPECT_EQ(at(3, "hit.count"), 1);
}

TEST(Impact, BoxesWhoseCornersOnlyBrushPassEachOther) {
  auto at = RigidScene::floating(R"(
    "a": {"shape": {"type": "box", "width": 1, "height": 1}, "velocity": [1, 0]},
    "b": {"shape": {"type": "box", "width": 1, "height": 1}, "position": [2, 1]})",
                                 1, 0.3);
  EXPECT_NEAR(at(5, "a.x"), 5, 1e-12);
  EXPECT_EQ(at(5, "hit.count"), 0);
}

TEST(Impact, ParticlesMeetHeadOn) {
  auto at = RigidScene::floating(R"("a": {"velocity": [3, 4]}, "b": {"position": [6, 8], "mass": 3})", 1, 0);
  EXPECT_NEAR(at(3, "hit.time"), 2, 1e-13);
  EXPECT_NEAR(at(3, "a.vy"), -2, 1e-13);
}

TEST(Impact, AParticleComesStraightBackFromTheCornerOfAHollowBox) {
  auto at = RigidScene::floating(R"(
    "room": {"shape": {"type": "box", "width": 2, "height": 2, "hollow": true}, "fixed": true},
    "ball": {"velocity": [1, 1]})",
                                 1, 0);
  EXPECT_NEAR(at(102.5, "ball.x"), -0.5, 1e-11);
  EXPECT_NEAR(at(102.5, "ball.y"), -0.5, 1e-11);
}

TEST(Impact, AParticleDoesNotSlipThroughTheJointOfAPolyline) {
  for (const char* points : {"[[-1, 1], [0, 0], [1, 1]]", "[[-1, -1], [0, 0], [1, -1]]", "[[-1, 0], [0, 0], [1, 0]]"}) {
    auto at = RigidScene::floating(R"("ball": {"position": [0, 1], "velocity": [0, -1]},
      "wall": {"fixed": true, "shape": {"type": "polyline", "points": )" +
                                       std::string(points) + "}}",
                                   1, 0);
    EXPECT_NEAR(at(1.5, "hit.time"), 1, 1e-12) << points;
    EXPECT_GT(at(1.5, "ball.y"), -1e-12) << points;
  }
}

TEST(Impact, ADiscBouncesInTheNotchOfAConcavePolygon) {
  auto at = RigidScene::floating(R"(
    "cup": {"shape": {"type": "polygon", "points": [[-2, 2], [-1, 2], [-1, 0], [1, 0], [1, 2], [2, 2], [2, -1], [-2, -1]]}, "fixed": true},
    "ball": {"shape": {"type": "circle", "radius": 0.5}, "position": [0, 1.5], "velocity": [2, -0.5]})",
                                 1, 0);
  EXPECT_LT(at(3.1, "hypot(ball.x - 0.2, ball.y - 1.05)"), 1e-12);
  EXPECT_EQ(at(3.1, "hit.count"), 7);
}

TEST(Impact, AFreeHoopAndABallInsideTakeTurns) {
  auto at = RigidScene::floating(R"(
    "hoop": {"shape": {"type": "circle", "radius": 1.25, "hollow": true}},
    "ball": {"shape": {"type": "circle", "radius": 0.25}, "velocity": [1, 0]})",
                                 1, 0);
  EXPECT_NEAR(at(8, "hoop.x"), 4, 1e-12);
  EXPECT_EQ(at(8, "hit.count"), 4);
}

TEST(Impact, TheTipOfASpinningRodIsNotMissedHoweverBrieflyItReaches) {
  auto at = RigidScene::floating(kFloor + R"(
    "rod": {"shape": {"type": "rod", "length": 2}, "position": [0, "1 - 1e-9"], "spin": 1000})",
                                 1, 0);
  EXPECT_NEAR(at(0.002, "hit.time"), std::asin(1 - 1e-9) / 1000, 1e-13);
}

TEST(Impact, ABulletFromFarAwayHitsASmallDisc) {
  auto at = RigidScene::floating(R"(
    "shot": {"position": [-1e5, 0.0006], "velocity": [1000, 0]},
    "pin": {"shape": {"type": "circle", "radius": 0.001}, "fixed": true})",
                                 1, 0);
  EXPECT_NEAR(at(101, "shot.vy"), 2 * 0.8 * 0.6 * 1000, 1e-6);
}

TEST(Impact, GoesThroughAHinge) {
  auto at = RigidScene::floating(
      R"(
    "door": {"shape": {"type": "rod", "length": 2}, "mass": 3, "position": [1, 0]},
    "ball": {"position": [1.5, -1], "velocity": [0, 1]})",
      1, 0, R"("joints": {"hinge": {"type": "pin", "between": [[0, 0], {"body": "door", "at": [-1, 0]}]}})");
  // About the hinge the inertia is 4.
  EXPECT_NEAR(at(1.1, "door.spin"), 2 * 1.5 / (4 + 2.25), 1e-12);
}

TEST(Impact, ADrivenPaddleDoesTheWork) {
  auto at = RigidScene::floating(
      R"(
    "paddle": {"shape": {"type": "rod", "length": 4}, "position": [0, 0]},
    "ball": {"position": ["cos(1)*1", "sin(1)*1"]})",
      0.5, 0, R"("joints": {"motor": {"type": "pin", "between": [[0, 0], "paddle"], "angle": "2*t"}})");
  EXPECT_NEAR(at(0.6, "hypot(ball.vx, ball.vy)"), 3, 1e-11);
  EXPECT_NEAR(at(0.6, "energy.work"), 6, 1e-10);
  EXPECT_NEAR(at(0.6, "energy.dissipated"), 1.5, 1e-10);
}

TEST(Impact, InelasticCollapseEndsInOneCluster) {
  auto at = RigidScene::floating(R"("ball": {"for": "i in 0..2", "shape": {"type": "circle", "radius": 0.5},
    "position": ["2*i + 0.3*i^2", 0], "velocity": ["2 - i", 0]})",
                                 0.02, 0);
  for (const char* ball : {"ball[0].vx", "ball[1].vx", "ball[2].vx"}) EXPECT_NEAR(at(10, ball), 1, 1e-9);
  EXPECT_NEAR(at(10, "energy.dissipated"), 1, 1e-9);
}

TEST(Impact, ABallWedgedBetweenTwoWallsStopsAcrossThem) {
  auto at = RigidScene::floating(kFloor + R"(
    "roof": {"shape": {"type": "line"}, "position": [0, 1], "angle": "pi"},
    "ball": {"shape": {"type": "circle", "radius": 0.5}, "position": [0, 0.5], "velocity": [1, 2]})",
                                 1, 0);
  EXPECT_NEAR(at(1, "ball.x"), 1, 1e-11);
  EXPECT_NEAR(at(1, "energy.dissipated"), 2, 1e-10);
  EXPECT_NEAR(at(1, "energy.error"), 0, 1e-10);
}

TEST(Impact, RestitutionIsLoweredJustEnoughToGainNoEnergy) {
  auto at = RigidScene::floating(kFloor + R"js("rod": {"shape": {"type": "rod", "length": 2}, "angle": "45deg",
    "position": [0, "1 + sin(45deg)"], "velocity": [0.6, -1]})js",
                                 1, 0.5);
  auto mirrored = RigidScene::floating(kFloor + R"js("rod": {"shape": {"type": "rod", "length": 2}, "angle": "45deg",
    "position": [0, "1 + sin(45deg)"], "velocity": [-0.6, -1]})js",
                                       1, 0.5);
  EXPECT_NEAR(std::max(at(1.001, "energy.total"), mirrored(1.001, "energy.total")), 0.68, 1e-12);
}

TEST(Impact, ABodyCrushedByADriveStopsTheRunWithItsName) {
  auto at = RigidScene::floating(kFloor + R"(
    "press": {"shape": {"type": "line"}, "position": [0, "2 - t"], "angle": "pi"},
    "nut": {"shape": {"type": "circle", "radius": 0.5}, "position": [0, 0.5]})",
                                 0, 0);
  EXPECT_EQ(at.simulation->advance(2), Progress::Failed);
  EXPECT_NE(at.simulation->failure().find("`nut`"), std::string::npos) << at.simulation->failure();
}

/// Why a start with these bodies is refused.
std::string refusalOf(const std::string& bodies) {
  try {
    RigidScene::floating(bodies, 1, 0);
  } catch (const std::runtime_error& error) {
    return error.what();
  }
  return "";
}

TEST(Start, ASlightOverlapIsPartedByMassAndADeepOneRefused) {
  const std::string discs = R"("a": {"shape": {"type": "circle", "radius": 1}, "mass": 3},
      "b": {"shape": {"type": "circle", "radius": 1}, "position": )";
  auto at = RigidScene::floating(discs + "[1.996, 0]}", 1, 0);
  EXPECT_NEAR(at(0, "a.x"), -0.001, 1e-12);
  EXPECT_EQ(at(1, "hit.count"), 0);
  EXPECT_TRUE(testing::mentions(refusalOf(discs + "[1.5, 0]}"), "`a` and `b` overlap"));
}

TEST(Start, CrossedRodsAndABodyInsideASolidAreRefused) {
  for (const char* bodies :
       {R"("a": {"shape": {"type": "rod", "length": 2}}, "b": {"shape": {"type": "rod", "length": 2}, "angle": 1})",
        R"("a": {"shape": {"type": "box", "width": 2, "height": 2}}, "b": {})"}) {
    EXPECT_TRUE(testing::mentions(refusalOf(bodies), "overlap"));
  }
}

TEST(Start, AStackThatIsTypedTooTightIsSetUpright) {
  auto at =
      RigidScene::falling(kFloor + R"("crate": {"for": "i in 0..3", "shape": {"type": "box", "width": 1, "height": 1},
    "position": [0, "0.499 + 0.999*i"]})",
                          0.5, 0.5);
  EXPECT_NEAR(at(5, "crate[3].y"), 3.5, 1e-10);
  EXPECT_NEAR(at(5, "crate[3].x"), 0, 1e-10);
}

}  // namespace
}  // namespace pendula
