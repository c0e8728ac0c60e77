#include "soft/soft_scene.hpp"

namespace pendula::testing {
namespace {

/// Grounds whose top, at x = 0, is level at y = 0.
const std::vector<std::string> kLevelGrounds{
    R"j("shape": {"type": "line"})j",
    R"j("shape": {"type": "graph", "y": "cos(x) - 1"})j",
    R"j("shape": {"type": "graph", "y": "x^2/10"})j",
    R"j("shape": {"type": "box", "width": 3, "height": 1}, "position": [0.3, -0.5])j",
    R"j("shape": {"type": "rod", "length": 3})j",
    R"j("shape": {"type": "polyline", "points": [[2, 1], [1, 0], [-1, 0], [-2, 1]]})j",
    R"j("shape": {"type": "polygon", "points": [[2, 1], [1, 0], [-1, 0], [-2, 1], [0, -3]]})j",
    R"j("shape": {"type": "circle", "radius": 2}, "position": [0, -2])j",
    R"j("shape": {"type": "circle", "radius": 9, "hollow": true}, "position": [0, 9])j",
    R"j("shape": {"type": "circle", "radius": 2, "hollow": true}, "position": [0, -2])j",
    R"j("shape": {"type": "box", "width": 9, "height": 18, "hollow": true}, "position": [0, 9])j",
    R"j("shape": {"type": "ellipse", "a": 2, "b": 1}, "position": [0, -1])j",
    R"j("shape": {"type": "ellipse", "a": 8, "b": 9, "hollow": true}, "position": [0, 9])j",
    R"j("shape": {"type": "curve", "x": "2*sin(s)", "y": "cos(s) - 1"})j",
    R"j("shape": {"type": "curve", "x": "s", "y": "s^2/10", "range": [-2, 3]})j",
};

/// Bodies whose one lowest point is straight below their centre, at y = 1.
const std::vector<std::string> kPointedBodies{
    R"j("position": [0, 1])j",
    R"j("shape": {"type": "circle", "radius": 0.5}, "position": [0, 1.5])j",
    R"j("shape": {"type": "ellipse", "a": 0.6, "b": 0.5}, "position": [0, 1.5])j",
    R"j("shape": {"type": "curve", "x": "0.6*cos(s)", "y": "0.5*sin(s)"}, "position": [0, 1.5])j",
    R"j("shape": {"type": "box", "width": 1, "height": 1}, "angle": "45deg", "position": [0, "1 + sqrt(0.5)"])j",
    R"j("shape": {"type": "rod", "length": 1}, "angle": "90deg", "position": [0, 1.5])j",
    R"j("shape": {"type": "curve", "x": "s", "y": "s^2 + 1", "range": [-0.5, 0.5]})j",
};

// Half a period of a spring with ω = 100.
TEST(SoftImpact, EveryPairOfShapesBouncesLikeASpring) {
  for (const std::string& ground : kLevelGrounds) {
    for (const std::string& body : kPointedBodies) {
      for (const double margin : {0.0, 0.01, 0.2}) {
        SCOPED_TRACE(ground + "\n" + body + "\nmargin " + std::to_string(margin));
        SoftScene scene(
            R"j("ground": {"fixed": true, )j" + ground + R"j(}, "it": {"velocity": [0, -2], )j" + body + "}",
            R"j("between": ["it", "ground"], "stiffness": 1e4, "margin": )j" + std::to_string(margin));
        const double onset = (1 - margin) / 2;
        const double start = scene.at(0, "it.y");
        EXPECT_NEAR(scene.at(onset + kPi / 200, "hit.gap"), margin - 0.02, 1e-10);
        EXPECT_NEAR(scene.at(onset + kPi / 200, "hit.normal"), 200, 1e-6);
        EXPECT_NEAR(scene.at(onset + kPi / 200, "hit.ny"), -1, 1e-9);
        EXPECT_NEAR(scene.at(2 * onset + kPi / 100, "it.y"), start, 1e-9);
        EXPECT_NEAR(scene.at(1.1, "hit.time"), onset, 1e-12);
        EXPECT_NEAR(scene.at(1.1, "hit.impulse"), 4, 1e-9);
        EXPECT_EQ(scene.at(1.1, "hit.count"), 1);
      }
    }
  }
}

const std::string kFallingBall =
    kSoftFloor + R"j("ball": {"shape": {"type": "circle", "radius": 0.5}, "position": [0, 2.5], "velocity": [0, -2]})j";

TEST(SoftImpact, HertzLastsAsLongAsHeSaid) {
  for (const double stiffness : {1e4, 1e8, 1e14}) {
    SoftScene scene(kFallingBall, R"j("exponent": 1.5, "stiffness": )j" + std::to_string(stiffness));
    const double depth = std::pow(5 / stiffness, 0.4);
    const double duration = 0.4 * std::sqrt(kPi) * std::tgamma(0.4) / std::tgamma(0.9) * depth;
    EXPECT_NEAR(scene.at(1 + duration / 2, "hit.depth"), depth, 1e-10);
    EXPECT_NEAR(scene.at(2 + duration, "ball.y"), 2.5, 1e-8);
    EXPECT_LT(scene.simulation->meter().steps, 300);
  }
}

// Whatever the exponent, c·v − log(1 + c·v) is the same before and after.
TEST(SoftImpact, HuntAndCrossleyRebound) {
  for (const std::string exponent : {"0.5", "1", "1.5", "2"}) {
    SoftScene scene(kFallingBall, R"j("stiffness": 1e6, "dissipation": 0.3, "exponent": )j" + exponent);
    const double speed = scene.at(2, "ball.vy");
    EXPECT_GT(speed, 1);
    EXPECT_NEAR(-0.3 * speed - std::log(1 - 0.3 * speed), 0.6 - std::log(1.6), 1e-9);
    EXPECT_NEAR(scene.at(2, "energy.dissipated"), 2 - square(speed) / 2, 1e-9);
  }
}

TEST(SoftImpact, AContactNeverPulls) {
  SoftScene scene(kSoftFloor + R"j("it": {"position": [0, -0.1], "velocity": [0, 2]})j",
                  R"j("stiffness": 100, "dissipation": 1)j");
  EXPECT_EQ(scene.at(0.02, "hit.normal"), 0);
  EXPECT_NEAR(scene.at(1, "it.vy"), 2, 1e-12);
  EXPECT_NEAR(scene.at(1, "energy.dissipated"), 0.5, 1e-11);
  EXPECT_EQ(scene.at(1, "hit.count"), 0);
}

TEST(SoftImpact, AMovingFloorDoesWork) {
  SoftScene scene(R"j("floor": {"shape": {"type": "line"}, "position": [0, "3*t"]}, "it": {"position": [0, 1]})j",
                  R"j("stiffness": 1e4)j");
  EXPECT_NEAR(scene.at(1, "it.vy"), 6, 1e-9);
  EXPECT_NEAR(scene.at(1, "energy.work"), 18, 1e-9);
}

TEST(SoftImpact, ATypedGapIsAContactToo) {
  SoftScene scene("", R"j("gap": "x - 3*t", "stiffness": 1e4, "margin": 0.25)j",
                  R"j("coordinates": {"x": {"value": 1, "acceleration": 0}})j");
  EXPECT_NEAR(scene.at(0.25 + kPi / 200, "hit.depth"), 0.03, 1e-11);
  EXPECT_NEAR(scene.at(1, "x'"), 6, 1e-9);
  EXPECT_NEAR(scene.at(1, "energy.work"), 18, 1e-9);
  EXPECT_NEAR(scene.at(1, "hit.impulse"), 6, 1e-9);
  EXPECT_NEAR(scene.at(1, "hit.time"), 0.25, 1e-13);
}

TEST(SoftImpact, NoGrazeIsSteppedOver) {
  for (const std::string post :
       {R"j({"type": "circle", "radius": 0.05})j", R"j({"type": "ellipse", "a": 0.01, "b": 0.05})j",
        R"j({"type": "polyline", "points": [[0, -1], [0, 0.05]]})j",
        R"j({"type": "graph", "y": "0.05*exp(-(1000*x)^2)"})j"}) {
    for (const double offset : {-1e-7, 1e-7}) {
      SCOPED_TRACE(post);
      SoftScene scene(
          R"j("post": {"fixed": true, "shape": )j" + post +
              R"j(}, "ball": {"shape": {"type": "circle", "radius": 0.05}, "velocity": [100, 0], "position": [-100, )j" +
              (offset < 0 ? "0.0999999" : "0.1000001") + "]}",
          R"j("stiffness": 1e7)j");
      EXPECT_EQ(scene.at(2, "hit.count"), offset < 0 ? 1 : 0);
    }
  }
}

TEST(SoftImpact, AThinWallStopsWhatComesFromEitherSide) {
  for (const std::string method : {"auto", "dopri5", "rk4"}) {
    SCOPED_TRACE(method);
    SoftScene scene(
        R"j("wall": {"for": "i in 0..1", "shape": {"type": "rod", "length": 2}, "fixed": true, "position": [0, "i"]},
                        "it": {"position": [0, 0.5], "velocity": [0, 10]})j",
        R"j("stiffness": 1e4)j", R"j("run": {"step": 1e-4, "method": ")j" + method + "\"}");
    EXPECT_NEAR(scene.at(10 * (0.1 + kPi / 100), "it.y"), 0.5, method == "rk4" ? 1e-3 : 1e-8);
    EXPECT_EQ(scene.at(10 * (0.1 + kPi / 100), "hit.count"), 10);
  }
}

TEST(SoftImpact, AFixedStepIsThePlainRecurrence) {
  SoftScene scene(kSoftFloor + R"j("it": {"position": [0, 0.0123]})j", R"j("stiffness": 1e3)j",
                  kSoftGravity + R"j("run": {"method": "verlet", "step": 0.002})j");
  const auto acceleration = [](double y) { return std::max(0.0, -1e3 * y) - 10; };
  double y = 0.0123;
  double v = 0;
  for (int step = 0; step < 500; ++step) {
    v += 0.001 * acceleration(y);
    y += 0.002 * v;
    v += 0.001 * acceleration(y);
  }
  EXPECT_NEAR(scene.at(1, "it.y"), y, 1e-12);
}

TEST(SoftImpact, AFixedStepDoesNotJumpOverAContact) {
  SoftScene scene(R"j("post": {"shape": {"type": "circle", "radius": 0.01}, "fixed": true},
                      "it": {"position": [-1.03, 0], "velocity": [100, 0]})j",
                  R"j("stiffness": 1e10)j", R"j("run": {"method": "verlet"})j");
  EXPECT_EQ(scene.at(1, "hit.count"), 1);
  EXPECT_NEAR(scene.at(1, "it.vx"), -100, 2);
  EXPECT_FALSE(scene.simulation->takeWarnings().empty());
}

// It touches with no depth, so nothing acts on either.
TEST(SoftImpact, ADiscThatGrazesAFaceUpToItsCornerKeepsItsVelocity) {
  for (const std::string speed : {"0.5", "1", "2", "3", "4", "5"}) {
    SoftScene scene(R"j("disc": {"shape": {"type": "circle", "radius": 0.25}, "position": [0, 1.25], "velocity": [)j" +
                        speed + R"j(, 0]},
                        "wedge": {"shape": {"type": "polygon", "points": [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5]]},
                                  "position": [0.5, 2], "velocity": [-1, 0], "mass": 2})j",
                    R"j("stiffness": 1e5)j", R"j("run": {"tolerance": 1e-10})j");
    for (int k = 1; k <= 20; ++k)
      EXPECT_NEAR(scene.at(k / 10.0, "hypot(disc.vx - " + speed + ", disc.vy)"), 0, 1e-7) << speed;
  }
}

}  // namespace
}  // namespace pendula::testing
