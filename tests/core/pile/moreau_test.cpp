#include "support/scene.hpp"

namespace pendula::testing {
namespace {

Scene stepped(const std::string& name, std::vector<std::pair<std::string, std::string>> set = {}) {
  LoadOptions options = withMethod("moreau");
  options.set = std::move(set);
  return Scene(caseText(name), options);
}

TEST(Moreau, ABallBouncesToRestAndTheFloorCarriesIt) {
  Scene scene = stepped("rest-bouncing-ball");
  EXPECT_NEAR(scene.at(0.4, "ball.y"), 1.1 - 9.81 * 0.08, 1e-12);
  EXPECT_NEAR(scene.at(0.7676, "ball.y"), 0.59, 0.01);
  EXPECT_EQ(scene.at(0.7676, "hit.count"), 1);
  EXPECT_NEAR(scene.at(4, "ball.y"), 0.1, 1e-6);
  EXPECT_NEAR(scene.at(4, "hit.normal"), 9.81, 1e-6);
  EXPECT_NEAR(scene.at(4, "ball.ay"), 0, 1e-6);
  EXPECT_NEAR(scene.at(4, "energy.error"), 0, 1e-9);
}

TEST(Moreau, BlocksStickAndSlideAndDiscsRoll) {
  EXPECT_NEAR(stepped("rest-incline", {{"mu", "0.58"}}).at(5, "it.x"), 0, 1e-7);
  EXPECT_NEAR(stepped("rest-incline").at(2, "it.x"), 2 * 9.81 * (0.5 - 0.3 * std::sqrt(0.75)), 1e-6);
  EXPECT_NEAR(stepped("rest-rolling").at(2, "it.vx"), 2 * 9.81 / 3, 1e-6);
}

TEST(Moreau, AStackStandsFromTheStart) {
  Scene scene = stepped("rest-stack");
  EXPECT_NEAR(scene.at(0, "base.normal"), 5 * 9.81, 0.05);
  EXPECT_NEAR(scene.at(2, "crate[4].x"), 0.4, 1e-5);
  EXPECT_NEAR(scene.at(2, "base.normal"), 5 * 9.81, 1e-4);
}

TEST(Moreau, StartsFromAHeapThatIsTooLargeForExactImpacts) {
  const std::string wall = R"({"gravity": [0, -10], "contacts": {"c": {"restitution": 0, "friction": 0.5}},
      "bodies": {"floor": {"shape": {"type": "line"}},
                 "b": {"for": "i in 1..200, j in 1..4", "position": ["i", "j - 0.5"],
                       "shape": {"type": "box", "width": 1, "height": 1}}}})";
  EXPECT_ANY_THROW(Scene(wall, withMethod("dop853")));
  EXPECT_NEAR(Scene(wall, withMethod("moreau")).at(0.05, "b[100,4].y"), 3.5, 1e-3);
}

TEST(Moreau, NothingTunnels) { EXPECT_NEAR(stepped("impact-bullet").at(1, "shot.vx"), -1000, 1e-6); }

// Each step is 17 cm long, and the nearest corner or curve passes 1 cm from the post.
TEST(Moreau, WhatMissesIsNotTurned) {
  for (const std::string shape :
       {R"("circle", "radius": 0.1)", R"("box", "width": 0.2, "height": 0.2)", R"("ellipse", "a": 0.2, "b": 0.1)"}) {
    for (const std::string post : {R"("circle", "radius": 0.1)", R"("box", "width": 0.2, "height": 0.2)"}) {
      Scene scene(
          R"({"contacts": {"c": {"restitution": 1}}, "bodies": {"it": {"velocity": [10, 0], "shape": {"type": )" +
              shape + R"(}}, "post": {"fixed": true, "position": [1.013, 0.21], "shape": {"type": )" + post + "}}}}",
          withMethod("moreau", "1e-12", "1/60"));
      EXPECT_EQ(scene.at(0.5, "it.vx"), 10) << shape << post;
    }
  }
}

TEST(Moreau, ANearWallStopsAFastBodyInItsFirstStep) {
  for (const std::string shape : {"", R"(, "shape": {"type": "circle", "radius": 0.01})",
                                  R"(, "shape": {"type": "box", "width": 0.02, "height": 0.02})"}) {
    for (const std::string wall : {R"("box", "width": 2, "height": 0.01)", R"("rod", "length": 2)", R"("line")"}) {
      Scene scene(
          R"({"contacts": {"c": {"restitution": 0.5}}, "bodies": {"it": {"position": [0, 0.1], "velocity": [0, -300])" +
              shape + R"(}, "wall": {"fixed": true, "shape": {"type": )" + wall + "}}}}",
          withMethod("moreau"));
      EXPECT_NEAR(scene.at(0.1, "it.vy"), 150, 1e-5) << shape << wall;
    }
  }
}

TEST(Moreau, ServesJointsLimitsAndTypedGaps) {
  EXPECT_NEAR(stepped("rest-hinge-stop").at(3, "hinge.torque"), 29.43, 1e-4);
  EXPECT_NEAR(stepped("impact-pendulum-wall").at(1.1103573657708965, "y"), -0.75, 0.01);
}

TEST(Moreau, BooksTheWorkOfABelt) {
  Scene scene = stepped("rest-belt");
  EXPECT_NEAR(scene.at(4, "block.x"), 0.7799382479481246, 2e-3);
  EXPECT_NEAR(scene.at(4, "energy.error"), 0, 1e-3);
}

TEST(Moreau, NoCornerSinksInAHeapOfBoxes) {
  Scene scene(R"j({"gravity": [0, -9.81], "contacts": {"c": {"restitution": 0.1, "friction": 0.4}}, "bodies": {
    "room": {"shape": {"type": "box", "width": 3, "height": 6, "hollow": true}, "fixed": true, "position": [0, 3]},
    "b": {"for": "i in 0..6, j in 0..7", "shape": {"type": "box", "width": 0.25, "height": 0.15},
          "position": ["-1.1 + 0.36*i", "0.4 + 0.36*j"], "angle": "sin(3*i + 7*j)"}}})j",
              withMethod("moreau", "1e-12", "0.002"));
  for (int tenth = 1; tenth <= 20; ++tenth) EXPECT_GT(scene.at(tenth / 10.0, "c.gap"), -0.01 * 0.15) << tenth;
}

TEST(Moreau, KeepsADieInItsCupAndAnEggOnTheFloor) {
  Scene cup = stepped("impact-die-in-cup");
  Scene egg = stepped("soft-rigid-ellipse");
  for (int tenth = 1; tenth <= 50; ++tenth) {
    EXPECT_GT(cup.at(tenth / 10.0, "knock.gap"), -1e-3);
    EXPECT_GT(egg.at(tenth / 10.0, "hit.gap"), -1e-3);
  }
  EXPECT_NEAR(egg.at(5, "energy.total"), 3 * 9.81, 1e-3);
}

}  // namespace
}  // namespace pendula::testing
