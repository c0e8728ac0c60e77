#include "soft/soft_scene.hpp"

namespace pendula::testing {
namespace {

const std::string kSlider = kSoftFloor + R"j("it": {"position": [0, -0.001], "velocity": [3, 0]})j";

TEST(SoftPersistent, CoulombFrictionStopsASlide) {
  SoftScene scene(kSlider, R"j("stiffness": 1e4, "friction": 0.5)j", kSoftGravity);
  EXPECT_NEAR(scene.at(0.4, "it.vx"), 1, 1e-10);
  EXPECT_NEAR(scene.at(0.4, "hit.friction"), 5, 1e-9);
  EXPECT_NEAR(scene.at(2, "it.x"), 0.9, 1e-6);
  EXPECT_NEAR(scene.at(2, "energy.dissipated"), 4.5, 1e-9);
}

TEST(SoftPersistent, ViscousFrictionDecays) {
  SoftScene scene(kSlider, R"j("stiffness": 1e4, "viscous": 0.1)j", kSoftGravity);
  EXPECT_NEAR(scene.at(2, "it.vx"), 3 * std::exp(-2), 1e-10);
}

TEST(SoftPersistent, ATypedGapHasFriction) {
  SoftScene scene(
      "", R"j("gap": "y", "slip": "x' - 1", "stiffness": 1e4, "viscous": 0.1)j",
      R"j("coordinates": {"x": {"value": 0}, "y": {"value": -0.001}}, "lagrangian": "(x'^2 + y'^2)/2 - 10*y")j");
  EXPECT_NEAR(scene.at(2, "x'"), 1 - std::exp(-2), 1e-10);
  EXPECT_NEAR(scene.at(2, "energy.work"), 1 - std::exp(-2), 1e-10);
  EXPECT_NEAR(scene.at(2, "energy.error"), 0, 1e-10);
}

TEST(SoftPersistent, ASkiddingDiscEndsUpRolling) {
  SoftScene scene(
      kSoftFloor +
          R"j("it": {"shape": {"type": "circle", "radius": 0.5}, "position": [0, 0.499], "velocity": [3, 0]})j",
      R"j("stiffness": 1e4, "friction": 0.5)j", kSoftGravity);
  EXPECT_NEAR(scene.at(1, "it.vx"), 2, 1e-9);
  EXPECT_NEAR(scene.at(1, "it.spin"), -4, 1e-9);
}

TEST(SoftPersistent, ASlopeGivesTheDocumentedCreep) {
  SoftScene scene(kSoftFloor + R"j("it": {"position": [0, -0.001]})j", R"j("stiffness": 1e4, "friction": 0.5)j",
                  R"j("gravity": [2, -10])j");
  EXPECT_NEAR(scene.at(1, "it.vx"), 1e-3 * std::atanh(0.4), 1e-10);
}

TEST(SoftPersistent, FlushBoxesStack) {
  SoftScene scene(kSoftFloor + R"j("box": {"for": "i in 0..2", "shape": {"type": "box", "width": 2, "height": 1},
                                           "position": [0, "0.5 + i"]})j",
                  R"j("stiffness": 1e4, "dissipation": 3, "friction": 0.5)j", kSoftGravity);
  EXPECT_NEAR(scene.at(4, "box[2].y"), 2.5 - 60 / 2e4, 1e-9);
  EXPECT_NEAR(scene.at(4, "hit.normal"), 60, 1e-5);
}

TEST(SoftPersistent, ATiltedBoxSettlesOnTwoCorners) {
  SoftScene scene(
      kSoftFloor + R"j("it": {"shape": {"type": "box", "width": 2, "height": 1}, "position": [0, 0.7], "angle": 0.1})j",
      R"j("stiffness": 1e3, "dissipation": 3)j", kSoftGravity);
  EXPECT_NEAR(scene.at(30, "it.y"), 0.495, 1e-10);
  EXPECT_NEAR(scene.at(30, "energy.error"), 0, 1e-10);
}

TEST(SoftPersistent, ABoxStandsOnItsCornersInAValley) {
  SoftScene scene(R"j("valley": {"shape": {"type": "graph", "y": "abs(x)"}},
                      "it": {"shape": {"type": "box", "width": 2, "height": 0.2}, "position": [0, 1.2]})j",
                  R"j("stiffness": 1e3, "dissipation": 3, "viscous": 1)j", kSoftGravity);
  EXPECT_NEAR(scene.at(3, "hit.normal"), 10 * std::sqrt(2), 1e-6);
}

// The trough's radius at the bottom is 1/2, so these touch at two places, which merge as they sink in.
TEST(SoftPersistent, SplitsAndMergesKeepTheEnergy) {
  for (const std::string shape :
       {R"j({"type": "circle", "radius": 0.55})j", R"j({"type": "ellipse", "a": 0.56, "b": 0.54})j",
        R"j({"type": "curve", "x": "0.56*cos(s)", "y": "0.54*sin(s)"})j"}) {
    for (const std::string x : {"0", "0.05"}) {
      SCOPED_TRACE(shape + x);
      SoftScene scene(R"j("valley": {"shape": {"type": "graph", "y": "x^2"}}, "it": {"position": [)j" + x +
                          R"j(, 0.8], "shape": )j" + shape + "}",
                      R"j("stiffness": 1e3)j", kSoftGravity);
      EXPECT_NEAR(scene.at(3, "energy.error"), 0, 1e-7);
      EXPECT_EQ(scene.at(3, "energy.dissipated"), 0);
    }
  }
}

TEST(SoftPersistent, ASlideDoesNotPassOverANarrowBump) {
  SoftScene scene(R"j("road": {"shape": {"type": "graph", "y": "0.002*exp(-(500*(x - 50))^2)"}},
                      "it": {"position": [0, -0.01], "velocity": [10, 0]})j",
                  R"j("stiffness": 1e3)j", kSoftGravity);
  EXPECT_NEAR(scene.at(4.9, "it.y"), -0.01, 1e-10);
  EXPECT_GT(std::hypot(scene.at(5.1, "it.vy"), scene.at(5.1, "(it.y + 0.01)*sqrt(1000)")), 1e-5);
  EXPECT_NEAR(scene.at(5.1, "energy.error"), 0, 1e-8);
}

TEST(SoftPersistent, ATouchThatOnlyJustClosesAgainIsOne) {
  SoftScene scene(kSoftFloor + R"j("it": {"shape": {"type": "circle", "radius": 0.5}, "position": [0, 0.5]})j",
                  R"j("stiffness": 100)j", kSoftGravity);
  EXPECT_NEAR(scene.at(10, "hit.depth"), 0.1 * (1 - std::cos(100)), 1e-9);
  EXPECT_EQ(scene.at(10, "hit.count"), 0);
}

TEST(SoftPersistent, APendulumBouncesThroughItsJoint) {
  SoftScene scene(R"j("wall": {"shape": {"type": "line"}, "angle": "-90deg"}, "bob": {"position": [1, 0]})j",
                  R"j("stiffness": 1e5)j",
                  kSoftGravity + R"j("joints": {"arm": {"type": "link", "between": [[0, 0], "bob"]}})j");
  EXPECT_NEAR(scene.at(6, "energy.error"), 0, 1e-8);
  EXPECT_EQ(scene.at(6, "hit.count"), 5);
}

TEST(SoftPersistent, AGasOfDiscsKeepsItsEnergyAndMomentum) {
  SoftScene scene(R"j("cage": {"shape": {"type": "circle", "radius": 2.6, "hollow": true}, "mass": 50},
                      "disc": {"for": "i in 0..13, j in 0..13", "shape": {"type": "circle", "radius": 0.1},
                               "position": ["0.26*(i - 6.5)", "0.26*(j - 6.5)"], "velocity": ["normal()", "normal()"]})j",
                  R"j("stiffness": 1e4)j");
  const double momentum = scene.at(0, "momentum.angular");
  EXPECT_NEAR(scene.at(0.5, "energy.error"), 0, 1e-8);
  EXPECT_NEAR(scene.at(0.5, "momentum.angular"), momentum, 1e-9);
  EXPECT_GT(scene.at(0.5, "hit.count"), 200);
}

TEST(SoftPersistent, SamplingAndReplayChangeNoBit) {
  const std::string bodies =
      R"j("wall": {"shape": {"type": "curve", "x": "s", "y": "s^2/4 + sin(3*s)/9", "range": [-5, 5]}, "fixed": true},
                                 "it": {"shape": {"type": "ellipse", "a": 0.6, "b": 0.3}, "position": [1, 2], "spin": 3})j";
  SoftScene direct(bodies, R"j("stiffness": 2e3, "viscous": 0.1)j", kSoftGravity);
  SoftScene sampled(bodies, R"j("stiffness": 2e3, "viscous": 0.1)j", kSoftGravity);
  for (int k = 0; k < 400; ++k) sampled.at(k == 300 ? 0.5 : k / 100.0, "hit.gap + hit.normal");
  EXPECT_EQ(sampled.at(4, "it.angle"), direct.at(4, "it.angle"));
  EXPECT_EQ(sampled.at(4, "hit.impulse"), direct.at(4, "hit.impulse"));
}

}  // namespace
}  // namespace pendula::testing
