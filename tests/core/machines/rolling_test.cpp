#include "support/scene.hpp"

namespace pendula::testing {
namespace {

std::string gearsAt(const std::string& written, const std::string& pinned) {
  return R"({"bodies": {"a": {"shape": {"type": "circle", "radius": 0.1}},
    "b": {"shape": {"type": "circle", "radius": 0.3}, "mass": 4, "position": )" +
         written + R"(}},
    "joints": {"p": {"type": "pin", "between": [[0, 0], "a"]}, "q": {"type": "pin", "between": [)" +
         pinned + R"(, "b"]},
      "mesh": {"type": "gear", "between": ["a", "b"], "radii": [0.1, 0.3]}},
    "forces": {"m": {"type": "torque", "on": "a", "value": 0.5}}})";
}

/// The body `b` is joined to the fixed body `way`, of this shape.
std::string onWay(const std::string& type, const std::string& shape, const std::string& body, double gravity = 0) {
  return R"({"gravity": [0, )" + std::to_string(-gravity) + R"(], "bodies": {"way": {"shape": )" + shape +
         R"(, "fixed": true}, "b": {)" + body + R"(}}, "joints": {"j": {"type": ")" + type +
         R"(", "between": ["way", "b"]}}})";
}

const std::string kWheel = R"("shape": {"type": "circle", "radius": 0.5}, )";

TEST(Gears, MeshWhereTheirPinsPutThem) {
  for (const char* method : {"taylor", "dop853", "rk4", "verlet"}) {
    Scene scene(gearsAt("[0.45, 0.05]", "[0.4, 0]"), withMethod(method));
    EXPECT_NEAR(scene.at(2, "a.angle"), 40, 1e-8) << method;
    EXPECT_NEAR(scene.at(2, "b.angle"), -40.0 / 3, 1e-8) << method;
    EXPECT_NEAR(scene.at(2, "mesh.fy"), 4, 1e-9) << method;
  }
}

TEST(Gears, MustTouch) {
  EXPECT_TRUE(mentions(refusalOf(gearsAt("[0.41, 0]", "[0.41, 0]")),
                       "`a` and `b` do not touch: their centres must be 0.4 apart"));
  Scene parting(gearsAt("[0.4, 0]", R"(["0.4 + t^3", 0])"));
  EXPECT_TRUE(mentions(parting.failureBefore(1), "no longer touch"));
}

TEST(Roll, DownASlopeWithThePhysicalReaction) {
  for (const char* shape :
       {R"({"type": "graph", "y": "-0.75*x"})", R"({"type": "polyline", "points": [[40, -30], [-4, 3]]})",
        R"({"type": "curve", "x": "4*s^3", "y": "-3*s^3", "range": [-1, 3]})"}) {
    Scene scene(onWay("roll", shape, kWheel + R"("position": [4.3, -2.6])", 10));
    EXPECT_EQ(scene.messages, "");
    EXPECT_NEAR(scene.at(2, "b.x"), 4.3 + 0.8 * 8, 1e-9) << shape;
    EXPECT_NEAR(scene.at(2, "b.angle"), -16, 1e-9) << shape;
    EXPECT_NEAR(scene.at(2, "j.force"), std::hypot(8, 2), 1e-9) << shape;
  }
}

TEST(Roll, RoundTheCornersOfABox) {
  Scene scene(onWay("roll", R"({"type": "box", "width": 2, "height": 1})",
                    kWheel + R"("position": [0, 1], "velocity": [1, 0], "spin": -2)"));
  const double lap = 6 + kPi;
  EXPECT_NEAR(scene.at(1 + kPi / 8, "b.x"), 1 + std::sqrt(0.125), 1e-10);
  EXPECT_NEAR(scene.at(2 * lap, "hypot(b.x, b.y - 1)"), 0, 1e-9);
  EXPECT_NEAR(scene.at(2 * lap, "b.angle"), -4 * lap, 1e-9);
}

TEST(Roll, IntoAHollowCornerKeepsTheAngularMomentumAboutTheNewContact) {
  Scene scene(onWay("roll", R"({"type": "polyline", "points": [[-5, 0], [2, 0], [2, 9]]})",
                    kWheel + R"("position": [0, 0.5], "velocity": [3, 0], "spin": -6)"));
  EXPECT_NEAR(scene.at(1.5, "b.y"), 1.5, 1e-10);
  EXPECT_NEAR(scene.at(1.5, "energy.error"), 0, 1e-10);
}

TEST(Roll, AHoopSwingsOnAPeg) {
  // Small swings have ω² = g/2(R − r).
  Scene scene(onWay(
      "roll", R"({"type": "circle", "radius": 0.1})",
      R"json("shape": {"type": "circle", "radius": 0.6, "hollow": true}, "position": [1e-5, "-sqrt(0.25 - 1e-10)"])json",
      1));
  EXPECT_NEAR(scene.at(kPi, "b.x"), -1e-5, 1e-12);
}

TEST(Roll, SaysWhereItCannotGoOn) {
  const std::string start = kWheel + R"("position": [-3, 0.5], "velocity": [1, 0], "spin": -2)";
  EXPECT_TRUE(
      mentions(Scene(onWay("roll", R"json({"type": "graph", "y": "max(0, x)"})json", start)).failureBefore(9), "kink"));
  EXPECT_TRUE(
      mentions(Scene(onWay("roll", R"json({"type": "graph", "y": "max(0, x)^4*50"})json", start)).failureBefore(9),
               "too narrow"));
  EXPECT_TRUE(mentions(refusalOf(onWay("roll", R"({"type": "line"})", "")), "is a circle"));
}

TEST(Track, TurnsACornerLikeAPlasticImpactAndRunsOffTheEnd) {
  Scene scene(onWay("track", R"({"type": "polyline", "points": [[0, 0], [5, 0], [8, 4]]})", R"("velocity": [5, 0])"));
  EXPECT_EQ(scene.messages, "");
  EXPECT_NEAR(scene.at(2, "b.y"), 2.4, 1e-11);
  EXPECT_NEAR(scene.at(2, "energy.dissipated"), 8, 1e-11);
  const std::string failure = scene.failureBefore(3);
  EXPECT_TRUE(mentions(failure, "t = 2.66666"));
  EXPECT_TRUE(mentions(failure, "`b` runs off the end of `way`"));
}

TEST(Track, ABeadLetGoAtOneEndJustReachesTheOther) {
  for (const char* method : {"taylor", "dop853", "rk4"}) {
    Scene scene(onWay("track", R"json({"type": "curve", "x": "s + sin(s)", "y": "1 - cos(s)", "range": [-2, 2]})json",
                      R"json("position": ["2 + sin(2)", "1 - cos(2)"])json", 4),
                withMethod(method));
    EXPECT_NEAR(scene.at(5 * kPi, "b.x"), -2 - std::sin(2), 1e-8) << method;
  }
}

TEST(Track, ARoughStartGoesToTheNearestPoint) {
  // The parabola is nearest to (3, 0) at x = 1.
  Scene scene(onWay("track", R"({"type": "graph", "y": "x^2"})", R"("position": [3, 0], "velocity": [5, 0])"));
  EXPECT_TRUE(mentions(scene.messages, "The start breaks `j`"));
  EXPECT_NEAR(scene.at(0, "b.x"), 1, 1e-9);
  EXPECT_NEAR(scene.at(0, "b.vy"), 2, 1e-9);
}

TEST(Track, ServesOtherParamsWithoutCompilingAgain) {
  std::string text =
      onWay("track", R"({"type": "ellipse", "a": "a", "b": 1})", R"json("position": ["a*cos(a)", "sin(a)"])json", 1);
  Scene scene(text.insert(1, R"("params": {"a": 2}, )"));
  LoadOptions options;
  options.set = {{"a", "4"}};
  Loader loader(*scene.simulation, options);
  loader.resume();
  const std::unique_ptr<Simulation> other = loader.take();
  EXPECT_EQ(other->compiled(), scene.simulation->compiled());
  EXPECT_TRUE(loader.messages().empty());
  EXPECT_NEAR(other->read("b.y"), std::sin(4), 1e-12);
}

}  // namespace
}  // namespace pendula::testing
