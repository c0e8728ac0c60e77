#include "base/text.hpp"
#include "support/scene.hpp"

namespace pendula::testing {
namespace {

/// A quarter of the period of a pendulum of length 1 that is let go level: K(1/2)/√9.81.
constexpr double kQuarterSwing = 0.5919604868940593;

TEST(Rank, TheDoubleFourBarKeepsItsBranchAtEveryTolerance) {
  for (const char* method : {"taylor", "dop853", "dopri5"}) {
    for (const double tolerance : {1e-6, 1e-8, 1e-10, 1e-12, 1e-14, 1e-16}) {
      if (tolerance < 1e-13 && method == std::string("dopri5")) continue;
      SCOPED_TRACE(std::string(method) + " " + shortNumber(tolerance));
      Scene scene(caseText("motion-double-four-bar"), withMethod(method, shortNumber(tolerance)));
      // From its one-angle equation, in quadruple precision.
      EXPECT_NEAR(scene.at(10, "crank[2].angle"), -30.179800860191204, std::max(1e-7, 1e4 * tolerance));
      EXPECT_NEAR(scene.at(10, "bar[1].angle"), 0, 1e-9);
    }
  }
}

TEST(Rank, FixedStepsPassASingularPositionToo) {
  for (const char* method : {"verlet", "rk4"}) {
    EXPECT_NEAR(Scene(caseText("motion-double-four-bar"), withMethod(method)).at(10, "crank[2].angle"), -30.1798, 0.02)
        << method;
  }
}

/// A crank and a rod of one length: the slider is at 2·cos θ, and on the other branch it would stay at 0.
std::string sliderCrank(const std::string& start, const std::string& drive) {
  return R"j({"params": {"a": )j" + start + R"j(}, "bodies": {
    "crank": {"shape": {"type": "rod", "length": 1}, "position": ["cos(a)/2", "sin(a)/2"], "angle": "a",
              "velocity": ["-sin(a)/2", "cos(a)/2"], "spin": 1},
    "rod": {"shape": {"type": "rod", "length": 1}, "position": ["1.5*cos(a)", "sin(a)/2"], "angle": "-a",
            "velocity": ["-1.5*sin(a)", "cos(a)/2"], "spin": -1}},
    "points": {"end": {"body": "rod", "at": [0.5, 0]}},
    "joints": {"knee": {"type": "pin", "between": [{"body": "crank", "at": [0.5, 0]}, {"body": "rod", "at": [-0.5, 0]}]},
      "rail": {"type": "slot", "between": [[0, 0], "end"], "axis": [1, 0]},
      "axle": {"type": "pin", "between": [[0, 0], {"body": "crank", "at": [-0.5, 0]}])j" +
         drive + "}}}";
}

TEST(Rank, ADrivenSliderCrankPassesItsDeadCentres) {
  for (const char* method : {"taylor", "dop853"}) {
    Scene scene(sliderCrank("0", R"j(, "angle": "t")j"), withMethod(method));
    for (const double time : {1.0, kPi / 2, 1.6, 20.0})
      EXPECT_NEAR(scene.at(time, "end.x"), 2 * std::cos(time), 1e-9) << method << time;
  }
}

TEST(Rank, AStartAtASingularPositionLeavesAlongItsVelocity) {
  for (const char* method : {"taylor", "dop853"}) {
    Scene scene(sliderCrank(R"("pi/2")", ""), withMethod(method));
    EXPECT_NEAR(scene.at(10, "end.x - 2*cos(crank.angle)"), 0, 1e-9);
    EXPECT_NEAR(scene.at(10, "energy.error"), 0, 1e-7);
  }
}

TEST(Rank, RedundantCranksGoRightRound) {
  const std::string text = caseText("motion-redundant");
  for (const char* method : {"taylor", "dop853"}) {
    LoadOptions options = withMethod(method);
    options.set = {{"a", "2.5"}};
    Scene scene(text, options);
    // It swings as one pendulum with g/l = 9.81·3.5/3, through the level positions where all cranks are in line.
    Scene single(R"j({"coordinates": {"a": {"value": 2.5, "acceleration": "-9.81*3.5/3*sin(a)"}}})j");
    EXPECT_NEAR(scene.at(10, "crank[1].angle + pi/2"), single.at(10, "a"), 1e-7) << method;
  }
}

TEST(Rank, ADriveThatCannotGoOnSaysSo) {
  Scene scene(R"j({"bodies": {"a": {"position": [0, 1]}},
    "joints": {"arm": {"type": "link", "between": [[0, 0], "a"]}}, "constraints": {"drive": "a.x - t"}})j");
  const std::string failure = scene.failureBefore(2);
  EXPECT_TRUE(mentions(failure, "cannot be kept") || mentions(failure, "no longer be kept")) << failure;
  EXPECT_NEAR(scene.simulation->time(), 1, 1e-6);
}

TEST(Rank, AParallelogramPassesFlatWhileAContactActs) {
  Scene scene(R"j({"gravity": [0, -9.81], "bodies": {"floor": {"shape": {"type": "line"}, "position": [0, -5]},
      "stone": {"position": [9, -5]}, "a": {"position": [0, 1], "velocity": [1, 0]}, "b": {"position": [2, 1], "velocity": [1, 0]}},
    "joints": {"p": {"type": "link", "between": [[0, 0], "a"]}, "q": {"type": "link", "between": ["a", "b"]},
      "r": {"type": "link", "between": [[2, 0], "b"]}}, "contacts": {"rest": {"between": ["floor", "stone"], "restitution": 0}}})j");
  Scene single(R"j({"coordinates": {"a": {"rate": 1, "acceleration": "9.81*sin(a)"}}})j");
  EXPECT_NEAR(scene.at(10, "b.x - 2"), single.at(10, "sin(a)"), 1e-6);
  EXPECT_LT(scene.simulation->meter().steps, 20'000);
}

TEST(Rank, AStraightChainUnderLoadStops) {
  Scene scene(R"j({"gravity": [0, -9.81], "bodies": {"knot": {"position": [1, 0]}}, "joints": {
    "a": {"type": "link", "between": [[0, 0], "knot"]}, "b": {"type": "link", "between": [[2, 0], "knot"]}}})j");
  EXPECT_TRUE(mentions(scene.failureBefore(1), "singular position"));
}

TEST(Redundancy, ReactionsAreTheSmallestThatFit) {
  Scene scene(R"j({"gravity": [0, -10], "bodies": {"bob": {"mass": 3}}, "joints": {
    "left": {"type": "link", "between": [[-1, 1], "bob"]}, "middle": {"type": "link", "between": [[0, 2], "bob"]},
    "right": {"type": "link", "between": [[1, 1], "bob"]}}})j");
  EXPECT_TRUE(mentions(scene.messages, "redundant"));
  // The least-norm tensions are in proportion to the links' upward parts: 1/√2, 1, 1/√2.
  EXPECT_NEAR(scene.at(1, "middle.tension"), 15, 1e-11);
  EXPECT_NEAR(scene.at(1, "left.tension"), 15 / std::sqrt(2.0), 1e-11);
}

TEST(Assembly, TakesTheNearestStateByMass) {
  Scene scene(R"j({"bodies": {"light": {"velocity": [4, 1]}, "heavy": {"mass": 3, "position": [6, 8]}},
    "joints": {"bar": {"type": "link", "between": ["light", "heavy"], "length": 2}}})j");
  EXPECT_TRUE(mentions(scene.messages, "`bar`"));
  EXPECT_NEAR(scene.at(0, "light.x"), 0.6 * 6, 1e-13);
  EXPECT_NEAR(scene.at(0, "heavy.y"), 0.8 * 8, 1e-13);
  EXPECT_NEAR(scene.at(0, "heavy.vx"), 0.6 * 3.2 / 4, 1e-13);
}

TEST(Assembly, FindsTheFootOfTheNormalOnACurve) {
  // (1, 1) is the point of y = x² that is nearest to (3, 0).
  Scene scene(R"j({"coordinates": {"x": {"value": 3, "acceleration": 0}, "y": {"value": 0, "acceleration": 0}},
    "constraints": {"wire": "y - x^2"}})j");
  EXPECT_NEAR(scene.at(0, "x"), 1, 1e-12);
}

TEST(Assembly, LeavesASymmetricPlacement) {
  Scene scene(R"j({"bodies": {"knee": {"position": [1, 0]}}, "joints": {
    "a": {"type": "link", "between": [[0, 0], "knee"], "length": 1.25},
    "b": {"type": "link", "between": [[2, 0], "knee"], "length": 1.25}}})j");
  EXPECT_NEAR(scene.at(0, "abs(knee.y)"), 0.75, 1e-12);
}

TEST(Inertia, AMasslessRodCarriesAPointMass) {
  for (const char* method : {"taylor", "dop853"}) {
    Scene scene(R"j({"gravity": [0, -9.81], "bodies": {"rod": {"shape": {"type": "rod", "length": 1}, "mass": 0,
      "masses": [{"mass": 2, "at": [0.5, 0]}], "position": [0.5, 0]}},
      "joints": {"top": {"type": "pin", "between": [[0, 0], {"body": "rod", "at": [-0.5, 0]}]}}})j",
                withMethod(method));
    EXPECT_NEAR(scene.at(kQuarterSwing, "rod.angle"), -kPi / 2, 1e-10);
    EXPECT_NEAR(scene.at(kQuarterSwing, "top.fy"), 3 * 2 * 9.81, 1e-8);
  }
}

TEST(Rattle, HasOrderTwoAndKeepsTheConstraint) {
  const auto errorAt = [](const char* step) {
    Scene scene(caseText("motion-off-constraint"), withMethod("verlet", "1e-12", step));
    EXPECT_LT(scene.at(kQuarterSwing, "arm.residual"), 1e-14);
    return scene.at(kQuarterSwing, "bob.x");
  };
  EXPECT_NEAR(errorAt("0.5919604868940593/50") / errorAt("0.5919604868940593/100"), 4, 0.02);
}

TEST(Lagrangian, NeedNotBeQuadraticInTheRates) {
  // A relativistic particle under a unit force: x = √(1 + t²) − 1.
  for (const char* method : {"taylor", "dop853"}) {
    Scene scene(R"j({"coordinates": {"x": {"value": 0}}, "lagrangian": "-sqrt(1 - x'^2) + x"})j", withMethod(method));
    EXPECT_NEAR(scene.at(3, "x"), std::sqrt(10.0) - 1, 1e-10);
    EXPECT_NEAR(scene.at(3, "energy.kinetic"), std::sqrt(10.0) - 1, 1e-9);
  }
}

}  // namespace
}  // namespace pendula::testing
