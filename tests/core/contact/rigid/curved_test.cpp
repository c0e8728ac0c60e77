#include "contact/rigid/rigid_scene.hpp"

namespace pendula {
namespace {

TEST(RigidCurves, ABeadOnACycloidTakesTheSameTimeFromAnyHeight) {
  for (const char* start : {"0.5", "2"}) {
    auto at = RigidScene::falling(
        R"js("wire": {"shape": {"type": "curve", "x": "s + sin(s)", "y": "1 - cos(s)", "range": [-3, 3]}, "fixed": true},
      "bead": {"position": ["p + sin(p)", "1 - cos(p)"]})js",
        0, 0, R"("params": {"p": )" + std::string(start) + "}");
    EXPECT_NEAR(at(5 * kPi / std::sqrt(kGravity), "bead.x"), 0, 1e-9) << start;
  }
}

TEST(RigidCurves, AnEllipseRocksAtItsOwnFrequency) {
  auto at = RigidScene::falling(
      kFloor +
          R"("egg": {"shape": {"type": "ellipse", "a": 2, "b": 1}, "position": [0, 1], "spin": 1e-4, "velocity": [-1e-4, 0]})",
      0, 1);
  // The radius of curvature is 4, and the inertia about the point of contact 5/4 + 1.
  const double frequency = std::sqrt(kGravity * 3 / 2.25);
  EXPECT_NEAR(at(3, "egg.angle"), 1e-4 / frequency * std::sin(3 * frequency), 1e-11);
}

TEST(RigidCurves, ARoundCurveRollsDownASlopeLikeADisc) {
  auto at = RigidScene::falling(R"js("slope": {"shape": {"type": "graph", "y": "-0.75*x"}},
    "wheel": {"shape": {"type": "curve", "x": "cos(s)/2", "y": "sin(s)/2"}, "position": [0.3, 0.4]})js",
                                0, 1);
  EXPECT_NEAR(at(3, "wheel.spin"), -2 * 0.4 * kGravity * 3, 1e-8);
  EXPECT_NEAR(at(3, "energy.dissipated"), 0, 1e-9);
}

TEST(RigidCurves, ADiscRollsInsideAnEllipticBowlWithoutLoss) {
  auto at =
      RigidScene::falling(R"("bowl": {"shape": {"type": "ellipse", "a": 3, "b": 2, "hollow": true}, "fixed": true},
    "disc": {"shape": {"type": "circle", "radius": 0.5}, "position": [0, -1.5], "velocity": [2, 0], "spin": -4})",
                          0, 1);
  EXPECT_NEAR(at(0, "hit.normal"), kGravity + 4 / (4.5 - 0.5), 1e-11);
  EXPECT_NEAR(at(10, "energy.total"), 3 - 1.5 * kGravity, 1e-9);
  EXPECT_NEAR(at(10, "hit.gap"), 0, 1e-10);
}

TEST(RigidCurves, ABeadFliesOffTheEndOfAnOpenCurve) {
  auto at = RigidScene::falling(
      R"("chute": {"shape": {"type": "curve", "x": "s", "y": "s^2/2", "range": [-2, 1]}, "fixed": true},
    "bead": {"position": [-2, 2]})",
      0, 0);
  EXPECT_NEAR(at(2, "bead.vx"), std::sqrt(1.5 * kGravity), 1e-8);
}

TEST(RigidCurves, ABeadOnALongFlatDoesNotJumpABump) {
  auto at = RigidScene::falling(
      R"js("road": {"shape": {"type": "graph", "y": "0.2*exp(-25*(x - 30)^2)"}}, "bead": {"velocity": [1, 0]})js", 0,
      0);
  EXPECT_NEAR(at(50, "bead.vx"), -1, 1e-8);
}

TEST(RigidCurves, ABeadLosesItsSpeedAcrossTheKinkOfAGraph) {
  auto at = RigidScene::falling(
      R"js("trough": {"shape": {"type": "graph", "y": "abs(x)/2"}}, "bead": {"position": [-2, 1]})js", 0, 0);
  // The two slopes' directions have the product 3/5.
  EXPECT_NEAR(at(1.5, "energy.total"), 0.36 * kGravity, 1e-8);
  EXPECT_NEAR(at(10, "hypot(bead.x, bead.y)"), 0, 1e-9);
}

TEST(RigidCurves, ABeadTakesOffFromTheRidgeOfAGraph) {
  auto at = RigidScene::falling(
      R"js("roof": {"shape": {"type": "graph", "y": "-0.75*abs(x)"}}, "bead": {"position": [-1, -0.75], "velocity": [4, 3]})js",
      0, 0);
  EXPECT_NEAR(at(0.6, "bead.vx"), 0.8 * std::sqrt(25 - 1.5 * kGravity), 1e-8);
  EXPECT_NEAR(at(0.6, "energy.total"), 12.5 - 0.75 * kGravity, 1e-8);
}

TEST(RigidCurves, ABeadFliesOutOverTheLipOfAHalfPipe) {
  auto at = RigidScene::falling(R"js("pipe": {"shape": {"type": "graph", "y": "if(abs(x) < 2, x^2/4 - 1, 0)"}},
    "bead": {"position": [0, -1], "velocity": [6, 0]})js",
                                0, 0);
  EXPECT_NEAR(at(0.7, "bead.vx"), std::sqrt(18 - kGravity), 1e-8);
  EXPECT_NEAR(at(3, "energy.error"), 0, 1e-8);
}

TEST(RigidCurves, ADiscRoundsTheLipOfAHalfPipeWithoutGainOrLoss) {
  for (const char* method : {"auto", "rk4"}) {
    auto at = RigidScene::falling(R"js("pipe": {"shape": {"type": "graph", "y": "if(abs(x) < 2, x^2/4 - 1, 0)"}},
      "disc": {"shape": {"type": "circle", "radius": 0.5}, "position": [-3, 0.5], "velocity": [0.3, 0]})js",
                                  0, 0, R"("run": {"method": ")" + std::string(method) + R"("})");
    EXPECT_NEAR(at(12, "disc.vx"), 0.3, 1e-4) << method;
    EXPECT_GT(at(12, "disc.x"), 2) << method;
  }
}

TEST(RigidCurves, TwoEllipsesMeetTipToTip) {
  auto at = RigidScene::floating(R"("a": {"shape": {"type": "ellipse", "a": 2, "b": 1}, "velocity": [1, 0]},
    "b": {"shape": {"type": "ellipse", "a": 1, "b": 0.5}, "position": [5, 0]})",
                                 1, 0.3);
  EXPECT_NEAR(at(3, "hit.time"), 2, 1e-12);
  EXPECT_NEAR(at(3, "b.vx"), 1, 1e-11);
}

TEST(RigidCurves, ASmoothRoundCurveLeavesATableAsADiscDoes) {
  auto at = RigidScene::falling(
      R"("table": {"shape": {"type": "box", "width": 2, "height": 1}, "position": [0, -0.5], "fixed": true},
    "it": {"shape": {"type": "ellipse", "a": 0.5, "b": 0.5}, "position": [0, 0.5], "velocity": [1, 0]})",
      0, 0);
  const double cosine = (2 + 1 / (0.5 * kGravity)) / 3;
  EXPECT_NEAR(at(2, "it.vx"), cosine * std::sqrt(0.5 * kGravity * cosine), 1e-8);
}

TEST(RigidCurves, AnEllipseDroppedOnAWavyStreetNeverSinksIn) {
  auto at = RigidScene::falling(R"js("street": {"shape": {"type": "graph", "y": "0.5*sin(1.5*x)"}},
    "egg": {"shape": {"type": "ellipse", "a": 1.2, "b": 0.6}, "position": [1.5, 3], "angle": 0.4})js",
                                0.5, 0.4);
  for (double t = 0; t < 15; t += 0.05) ASSERT_GT(at(t, "hit.gap"), -1e-9) << t;
  EXPECT_NEAR(at(15, "energy.error"), 0, 1e-7);
}

}  // namespace
}  // namespace pendula
