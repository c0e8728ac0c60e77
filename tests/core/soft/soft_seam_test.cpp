#include "soft/soft_scene.hpp"

namespace pendula::testing {
namespace {

const std::string kTiles =
    R"("left": {"fixed": true, "shape": {"type": "box", "width": 1, "height": 1}, "position": [-0.5, -0.5]},
    "right": {"fixed": true, "shape": {"type": "box", "width": 1, "height": 1}, "position": [0.5, -0.5]}, )";
const std::string kBlock =
    R"("block": {"fixed": true, "shape": {"type": "box", "width": 1, "height": 1}, "position": [2, 0.5]}, )";

std::string warningsOf(Scene& scene) {
  std::string all;
  for (const Message& message : scene.simulation->takeWarnings()) all += message.text;
  return all;
}

// As on one tile, the weight of 10 N sinks in by 1 mm.
TEST(SoftSeam, WhatHasNoThicknessRestsOnItAsOnOneTile) {
  for (const auto& [body, height] : std::vector<std::pair<std::string, double>>{
           {R"("position": [0, 0.1])", 0},
           {R"("position": [0, 0])", 0},
           {R"("position": [0, 0.6], "shape": {"type": "polyline", "points": [[0, -0.5], [0, 0.5]]})", 0.5}}) {
    SCOPED_TRACE(body);
    SoftScene scene(kTiles + R"("it": {)" + body + "}", R"("stiffness": 1e4, "dissipation": 20)", kSoftGravity);
    EXPECT_NEAR(scene.at(0.6, "it.y"), height - 0.001, 1e-8);
    EXPECT_EQ(warningsOf(scene), "");
  }
}

// A fall of 1 m presses in by d, where k·d²/2 = m·g·(1 + d).
TEST(SoftSeam, AParticleBouncesFromItAsFromOneTile) {
  SoftScene scene(kTiles + R"("it": {"position": [0, 1]})", R"("stiffness": 1e4)",
                  kSoftGravity + R"("measures": {"lowest": {"min": "it.y"}})");
  EXPECT_NEAR(scene.at(0.6, "lowest"), -(10 + std::sqrt(100 + 2e5)) / 1e4, 1e-9);
  EXPECT_NEAR(scene.at(0.6, "energy.error"), 0, 1e-8);
}

// It has sunk 0.1 mm into the floor, and so is below the block. The rebound takes π·√(m/k).
TEST(SoftSeam, AParticleOnAFloorReboundsFromABlockThatStandsThere) {
  for (const std::string floor : {R"("line"})", R"("box", "width": 8, "height": 0.2}, "position": [0, -0.1])",
                                  R"("graph", "y": "0"})", R"("box", "width": 8, "height": 4, "hollow": true},
                                                              "position": [0, 2])"}) {
    SCOPED_TRACE(floor);
    SoftScene scene(R"("floor": {"fixed": true, "shape": {"type": )" + floor + "}, " + kBlock +
                        R"("it": {"position": [0, 0.0001], "velocity": [4, 0]})",
                    R"("stiffness": 1e5)", kSoftGravity);
    EXPECT_NEAR(scene.at(1, "it.x"), 1.5 - 4 * (1 - 1.5 / 4 - kPi / std::sqrt(1e5)), 1e-6);
    EXPECT_EQ(warningsOf(scene), "");
  }
}

TEST(SoftSeam, AParticleOnAFloorGoesUpARampThatStandsThere) {
  SoftScene scene(
      kSoftFloor + R"("ramp": {"fixed": true, "shape": {"type": "polygon", "points": [[1, 0], [5, 0], [5, 1]]}},
                                  "it": {"position": [0, 0], "velocity": [4, 0]})",
      R"("stiffness": 1e5, "dissipation": 10)", kSoftGravity);
  EXPECT_GT(scene.at(1, "it.x"), 2);
  // It presses on the slope with m·g·cos θ, and so lies m·g/k below its line.
  EXPECT_NEAR(scene.at(1, "it.y - (it.x - 1)/4"), -1e-4, 1e-7);
}

TEST(SoftSeam, ABlockDoesNotReachIntoAFloorThatAParticleDoesNotFeel) {
  Scene scene(R"({"bodies": {)" + kSoftFloor + kBlock + R"("it": {"position": [0, -0.01], "velocity": [4, 0]}},
                  "contacts": {"hit": {"between": ["it", "block"], "stiffness": 1e5}}})");
  EXPECT_NEAR(scene.at(1, "it.x"), 4, 1e-12);
}

TEST(SoftSeam, WhatStartsInItStoresNoEnergyAndIsWarnedOf) {
  SoftScene scene(kTiles + R"("it": {"position": [0, -0.3]})", R"("stiffness": 1e4)", kSoftGravity);
  EXPECT_EQ(scene.at(0, "energy.elastic"), 0);
  EXPECT_NEAR(scene.at(0.2, "it.y"), -0.5, 1e-12);
  EXPECT_TRUE(mentions(warningsOf(scene), "`it` slips between `left` and `right`"));
}

TEST(SoftSeam, AParticleThatSlidesUnderACurvedSolidIsWarnedOf) {
  SoftScene scene(kSoftFloor + R"j("dome": {"fixed": true, "position": [2, 0],
                                            "shape": {"type": "curve", "x": "cos(s)", "y": "max(sin(s), 0)"}},
                                   "it": {"position": [0, 0], "velocity": [4, 0]})j",
                  R"("stiffness": 1e5)", kSoftGravity);
  EXPECT_GT(scene.at(1, "it.x"), 3);
  EXPECT_TRUE(mentions(warningsOf(scene), "`it` slips between `dome` and `floor`"));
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
