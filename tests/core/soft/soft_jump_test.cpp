#include <cstdio>

#include "contact/corner_scene.hpp"
#include "soft/soft_scene.hpp"

namespace pendula::testing {
namespace {

struct ToldJump {
  double time = 0;
  double size = 0;
  std::string text;
};

std::vector<ToldJump> jumpsTold(Scene& scene) {
  std::vector<ToldJump> jumps;
  for (const Message& message : scene.simulation->takeWarnings()) {
    ToldJump jump{.text = message.text};
    if (std::sscanf(jump.text.c_str(), "At t = %lf s the energy jumps by %lf J", &jump.time, &jump.size) == 2)
      jumps.push_back(jump);
    EXPECT_FALSE(mentions(message.text, "shortest step"));
  }
  return jumps;
}

const std::vector<std::string> kEveryMethod{"auto",   "taylor", "dop853", "dopri5", "bs32",
                                            "verlet", "rk4",    "euler",  "moreau"};

// The centre runs level at a height of 0.49, and gets a foot on the slope of 0.04 when it crosses the normal at the
// vertex, at t = 0.9804. The vertex is then a maximum of the same depth, and the two cancel.
TEST(SoftJump, ADiscRollsThroughANotchWithoutOneUnderEveryMethod) {
  for (const std::string& method : kEveryMethod) {
    SCOPED_TRACE(method);
    SoftScene scene(
        R"j("notch": {"shape": {"type": "polygon", "points": [[-5, 0], [0, 0], [5, 0.2], [0, -3]]}, "fixed": true},
            "it": {"shape": {"type": "circle", "radius": 0.5}, "position": [-1, 0.49], "velocity": [1, 0]})j",
        R"j("stiffness": 1e3)j", kSoftGravity, withMethod(method));
    EXPECT_NEAR(scene.at(0.981, "hit.normal"), 10, 0.01);
    // Without the maximum, the energy would jump by 0.046 J. A fixed step has an error of its own.
    const bool isFixed = method == "verlet" || method == "rk4" || method == "euler" || method == "moreau";
    EXPECT_NEAR(scene.at(1.05, "energy.error"), 0, isFixed ? 1e-3 : 1e-9);
    EXPECT_TRUE(jumpsTold(scene).empty());
  }
}

// Two minima less the maximum between them carry the weight at the depth of one: 10 N at 1e4 N/m.
TEST(SoftJump, ANearlyFlatVertexCarriesLikeAFlatRoad) {
  for (const std::string road :
       {R"j("polyline", "points": [[-2, 1e-4], [0, 0], [2, 1e-4]])j", R"j("graph", "y": "5e-5*abs(x)")j",
        R"j("polygon", "points": [[-2, 1e-4], [0, 0], [2, 1e-4], [0, -1]])j"}) {
    for (const std::string wheel : {R"j("circle", "radius": 0.3)j", R"j("ellipse", "a": 0.4, "b": 0.3)j",
                                    R"j("curve", "x": "0.4*cos(s)", "y": "0.3*sin(s)")j"}) {
      SoftScene scene(R"j("road": {"fixed": true, "shape": {"type": )j" + road + R"j(}},
                          "it": {"position": [0, 0.301], "shape": {"type": )j" +
                          wheel + "}}",
                      R"j("stiffness": 1e4, "dissipation": 5)j", kSoftGravity);
      EXPECT_NEAR(scene.at(1, "it.y"), 0.299, 1e-8) << road << wheel;
      EXPECT_NEAR(scene.at(1, "energy.error"), 0, 1e-9) << road << wheel;
    }
  }
}

// The ledger knows nothing of the search for jumps. In these scenes, a wall's end passes a corner and still jumps.
TEST(SoftJump, TheFirstJumpToldIsWhereTheLedgerOpens) {
  for (const int seed : {24684, 27738}) {
    for (const std::string method : {"auto", "rk4"}) {
      SCOPED_TRACE(std::to_string(seed) + method);
      Scene scene(CornerScene(seed).text, withMethod(method, "1e-10", "1e-6"));
      scene.at(0.025, "t");
      const std::vector<ToldJump> jumps = jumpsTold(scene);
      ASSERT_FALSE(jumps.empty());
      const ToldJump& jump = jumps[0];
      EXPECT_TRUE(mentions(jump.text, "`b0` and `floor`"));
      EXPECT_NEAR(scene.at(jump.time - 1e-5, "energy.error"), 0, 1e-6);
      EXPECT_NEAR(scene.at(jump.time + 1e-5, "energy.error"), jump.size, 1e-3 * std::abs(jump.size));
    }
  }
}

// Nothing dissipates, so the ledger closes only if the stored energy is continuous as the corners pass each other.
TEST(SoftJump, NoneArisesWhereOneSlidesOffAnother) {
  const std::string table = R"("shape": {"type": "box", "width": 4, "height": 1}, "position": [0, -0.5])";
  const std::string plank = R"("shape": {"type": "rod", "length": 4})";
  const std::string box = R"("shape": {"type": "box", "width": 1, "height": 1}, "position": [1, 0.5])";
  const std::string rod = R"("shape": {"type": "rod", "length": 1}, "position": [1, 0])";
  for (const auto& [ground, body] : std::vector<std::pair<std::string, std::string>>{
           {table, box}, {plank, box}, {table, rod}, {plank, rod}, {plank, R"("position": [1, 0])"}}) {
    for (const std::string speed : {"1", "4", "16"}) {
      for (const std::string margin : {"0", "0.001"}) {
        SCOPED_TRACE(ground + body + speed + " " + margin);
        SoftScene scene(
            R"("ground": {"fixed": true, )" + ground + R"(}, "it": {"velocity": [)" + speed + ", 0], " + body + "}",
            R"("stiffness": 1e3, "margin": )" + margin, kSoftGravity);
        EXPECT_LT(scene.at(2.5, "it.y"), -1);
        EXPECT_NEAR(scene.at(2.5, "energy.error"), 0, 1e-7);
        EXPECT_TRUE(jumpsTold(scene).empty());
      }
    }
  }
}

// An ellipse in a trough has contacts that split and merge, and a box lands on its corners.
TEST(SoftJump, NoneIsToldWhereTheEnergyIsContinuous) {
  for (const std::string& method : kEveryMethod) {
    for (const std::string shape : {R"j("ellipse", "a": 0.6, "b": 0.5)j", R"j("box", "width": 0.6, "height": 0.4)j"}) {
      SCOPED_TRACE(method + shape);
      SoftScene scene(R"j("valley": {"shape": {"type": "graph", "y": "x^2"}},
                          "it": {"position": [0.05, 0.8], "shape": {"type": )j" +
                          shape + "}}",
                      R"j("stiffness": 1e4, "dissipation": 1)j", kSoftGravity, withMethod(method, "1e-8"));
      EXPECT_GT(scene.at(1, "hit.count"), 0);
      EXPECT_TRUE(jumpsTold(scene).empty());
    }
  }
}

}  // namespace
}  // namespace pendula::testing
