#include "contact/rigid/rigid_scene.hpp"

namespace pendula {
namespace {

const std::string kRoomOfDiscs =
    R"js("room": {"shape": {"type": "box", "width": 8, "height": 9, "hollow": true}, "fixed": true},
  "disc": {"for": "i in 0..6, j in 0..7", "shape": {"type": "circle", "radius": 0.47}, "position": ["i - 3", "j - 3.9"],
           "velocity": ["sin(3*i + 7*j)", "cos(3*i + 7*j)"]})js";

TEST(Crowd, AnElasticGasStaysExact) {
  auto at = RigidScene::falling(kRoomOfDiscs, 1, 0);
  EXPECT_GT(at(1, "hit.count"), 1000);
  EXPECT_NEAR(at(1, "energy.error"), 0, 1e-9);
  EXPECT_NE(at.simulation->method(), "moreau");
}

TEST(Crowd, ASettlingHeapIsHandedOver) {
  auto at = RigidScene::falling(kRoomOfDiscs, 0.2, 0.3);
  EXPECT_GT(at(1, "hit.gap"), -0.01);
  EXPECT_EQ(at.simulation->method(), "moreau");
}

TEST(Replay, NeitherSamplingNorSeekingChangesABit) {
  const std::string bodies = R"js("street": {"shape": {"type": "graph", "y": "0.3*sin(2*x) - x/4"}},
    "egg": {"shape": {"type": "ellipse", "a": 0.4, "b": 0.25}, "position": [0, 1], "velocity": [2, 0]},
    "die": {"shape": {"type": "box", "width": 0.4, "height": 0.4}, "position": [1.5, 1], "angle": 0.3})js";
  const std::string state = "egg.x + egg.angle + die.x + die.angle";
  const double straight = RigidScene::falling(bodies, 0.4, 0.3)(3, state);
  auto at = RigidScene::falling(bodies, 0.4, 0.3);
  for (double t = 0; t < 3; t += 0.07) at(t, "hit.normal + hit.gap");
  EXPECT_EQ(at(3, state), straight);
  at(4, state);
  at(1.3, state);
  EXPECT_EQ(at(3, state), straight);
}

}  // namespace
}  // namespace pendula
