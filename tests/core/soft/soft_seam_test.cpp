#include "soft/soft_scene.hpp"

namespace pendula::testing {
namespace {

const std::string kTiles =
    R"("left": {"fixed": true, "shape": {"type": "box", "width": 1, "height": 1}, "position": [-0.5, -0.5]},
    "right": {"fixed": true, "shape": {"type": "box", "width": 1, "height": 1}, "position": [0.5, -0.5]}, )";

std::string warningsOf(Scene& scene) {
  std::string all;
  for (const Message& message : scene.simulation->takeWarnings()) all += message.text;
  return all;
}

TEST(SoftSeam, WhatHasNoThicknessAndFallsThroughIsWarnedOf) {
  for (const std::string body : {R"("position": [0, 1])", R"("position": [0, 0])", R"("position": [0.001, 1])",
                                 R"("position": [0, 1], "angle": "pi/2", "shape": {"type": "rod", "length": 1})"}) {
    SCOPED_TRACE(body);
    SoftScene scene(kTiles + R"("it": {)" + body + "}", R"("stiffness": 1e4)", kSoftGravity);
    EXPECT_LT(scene.at(1.5, "it.y"), -1);
    EXPECT_TRUE(mentions(warningsOf(scene), "`it` slips between `left` and `right`"));
  }
}

TEST(SoftSeam, AParticleThatSlidesUnderABlockIsWarnedOf) {
  SoftScene scene(
      kSoftFloor + R"("block": {"fixed": true, "shape": {"type": "box", "width": 1, "height": 1}, "position": [2, 0.5]},
                                  "it": {"position": [0, 0], "velocity": [4, 0]})",
      R"("stiffness": 1e5)", kSoftGravity);
  EXPECT_GT(scene.at(1, "it.x"), 2.5);
  EXPECT_TRUE(mentions(warningsOf(scene), "`it` slips between `block` and `floor`"));
}

// Each tile's corner is a spring of its own, so the weight of 10 N takes 0.5 mm of the margin.
TEST(SoftSeam, AMarginHoldsAParticleOnIt) {
  SoftScene scene(kTiles + R"("it": {"position": [0, 0.05]})", R"("stiffness": 1e4, "margin": 0.05, "dissipation": 10)",
                  kSoftGravity);
  EXPECT_NEAR(scene.at(1, "it.y"), 0.0495, 1e-9);
  EXPECT_EQ(warningsOf(scene), "");
}

TEST(SoftSeam, WhatCrossesItOrGlidesDownOneFaceIsNotWarnedOf) {
  for (const std::string body : {R"("position": [-0.5, 0], "velocity": [4, 0])", R"("position": [1, 0.5])"}) {
    SoftScene scene(kTiles + R"("it": {)" + body + "}", R"("stiffness": 1e5)", kSoftGravity);
    EXPECT_GT(scene.at(1, "it.x"), 0.99);
    EXPECT_EQ(warningsOf(scene), "") << body;
  }
}

}  // namespace
}  // namespace pendula::testing
