#include "support/scene.hpp"

namespace pendula::testing {
namespace {

/// Atwood's machine with the acceleration 4, if `wheel` is a disc of mass 2 on its pin.
std::string atwoodWith(const std::string& wheel, const std::string& light = "[0.2, -2]") {
  return R"({"gravity": [0, -10], "bodies": {"wheel": {"mass": 2, )" + wheel + R"(},
    "heavy": {"mass": 3, "position": [-0.2, -1]}, "light": {"position": )" +
         light + R"(}},
    "joints": {"shaft": {"type": "pin", "between": [[0, 0], "wheel"]},
      "cord": {"type": "cable", "path": ["heavy", {"around": "wheel", "turn": "cw"}, "light"]}}})";
}

const std::string kDisc = R"("shape": {"type": "circle", "radius": 0.2})";

TEST(Cables, IsTiedWhereTheOtherJointsPutItsPulley) {
  for (const char* method : {"auto", "dopri5", "rk4", "verlet", "moreau"}) {
    Scene scene(atwoodWith(kDisc + R"(, "position": [0.03, 0.1])"), withMethod(method));
    const double within = method == std::string("moreau") ? 1e-2 : 1e-9;
    EXPECT_NEAR(scene.at(0.5, "heavy.y"), -1.5, within) << method;
    EXPECT_NEAR(scene.at(0.5, "cord.tension"), 18, within) << method;
    EXPECT_NEAR(scene.at(0.5, "cord.tension2"), 14, within) << method;
    EXPECT_NEAR(scene.at(0.5, "cord.fy"), 14, within) << method;
  }
}

TEST(Cables, AWeightThatReachesItsPulleyStopsTheRun) {
  Scene scene(atwoodWith(kDisc));
  EXPECT_NEAR(scene.at(0.999, "light.y"), -2 + 2 * square(0.999), 1e-10);
  const std::string failure = scene.failureBefore(2);
  EXPECT_TRUE(mentions(failure, "t = 0.9999"));
  EXPECT_TRUE(mentions(failure, "drawn `light` into the pulley `wheel`"));
  Scene eyelet(R"({"gravity": [0, -10], "bodies": {"a": {"mass": 3, "position": [0, -1]}, "b": {"position": [1, -2.5]}},
    "joints": {"c": {"type": "cable", "path": ["a", [0, 0], [1, 0], "b"]}}})");
  EXPECT_TRUE(mentions(eyelet.failureBefore(2), "drawn `b` into the point `path[2]`"));
}

TEST(Cables, ATetherballWindsUpThroughManyTurns) {
  // It keeps its speed v, and the free length follows L² = L₀² − 2·r·v·t.
  Scene scene(R"({"bodies": {"post": {"shape": {"type": "circle", "radius": 0.05}, "fixed": true},
    "ball": {"position": [2, -0.05], "velocity": [0, 3]}},
    "joints": {"c": {"type": "cable", "path": [{"around": "post", "turn": "ccw"}, "ball"]}}})");
  EXPECT_NEAR(scene.at(10, "ball.x^2 + ball.y^2 - 0.05^2"), 1, 1e-9);
  EXPECT_NEAR(scene.at(10, "ball.vx"), -3 * std::sin(20), 1e-8);
  EXPECT_NEAR(scene.at(10, "c.tension"), 9, 1e-8);
}

TEST(Cables, ACrossedBeltReversesTheTurnAndPullsOnlyOnOneSide) {
  Scene scene(R"({"bodies": {"a": {"shape": {"type": "circle", "radius": 0.1}},
    "b": {"shape": {"type": "circle", "radius": 0.3}, "mass": 4, "position": [1, 0]}},
    "joints": {"p": {"type": "pin", "between": [[0, 0], "a"]}, "q": {"type": "pin", "between": [[1, 0], "b"]},
      "belt": {"type": "cable", "closed": true, "path": [{"around": "a", "turn": "cw"}, {"around": "b", "turn": "ccw"}]}},
    "forces": {"m": {"type": "torque", "on": "a", "value": 0.5}}})");
  EXPECT_NEAR(scene.at(2, "b.angle"), -40.0 / 3, 1e-9);
  EXPECT_NEAR(scene.at(2, "belt.tension"), 4, 1e-9);
  EXPECT_NEAR(scene.at(2, "belt.tension2"), 0, 1e-9);
  EXPECT_NEAR(scene.at(2, "q.force"), 4, 1e-9);
  EXPECT_NEAR(scene.at(2, "belt.torque"), -1.2, 1e-9);
}

TEST(Cables, ComesOffAPulleyThatItOnlyGrazes) {
  Scene scene(R"({"bodies": {"w": {"shape": {"type": "circle", "radius": 0.1}},
    "b": {"position": [1, -0.1], "velocity": [0.2, 1]}}, "joints": {"p": {"type": "pin", "between": [[0, 0], "w"]},
      "c": {"type": "cable", "path": [[-1, 0.1], {"around": "w", "turn": "cw"}, "b"]}}})");
  EXPECT_TRUE(mentions(scene.failureBefore(1), "comes off the pulley `w`"));
}

TEST(Cables, MistakesNameTheStop) {
  EXPECT_TRUE(mentions(refusalOf(atwoodWith(R"("shape": {"type": "rod", "length": 1})")),
                       "path[1]: The pulley `wheel` has no radius"));
  EXPECT_TRUE(mentions(refusalOf(atwoodWith(kDisc, "[0.1, 0]")), "`light` is within the rim of `wheel`"));
  EXPECT_TRUE(mentions(refusalOf(atwoodWith(kDisc, "[0.2, 0]")), "starts inside its pulley"));
}

}  // namespace
}  // namespace pendula::testing
