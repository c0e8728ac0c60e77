#include "contact/rigid/rigid_scene.hpp"

namespace pendula {
namespace {

/// The ledger closes, and nothing sinks in, up to this time.
void expectSound(RigidScene& at, double duration) {
  for (int k = 1; k <= 20; ++k) {
    EXPECT_NEAR(at(duration * k / 20, "energy.error"), 0, 1e-8);
    EXPECT_GT(at(duration * k / 20, "hit.gap"), -1e-8);
  }
  EXPECT_TRUE(at.simulation->takeWarnings().empty());
}

// The box's face is tangent to the circle on which it would have to pass the rod's hinge, so it cannot turn at all.
TEST(DeadCentre, ABoxThatIsHeldByAHingeAloneStaysWhereItIs) {
  auto at = RigidScene::falling(R"j("rod": {"position": [0, 1.5], "shape": {"type": "rod", "length": 1}},
      "box": {"position": [-1, 1.5], "shape": {"type": "box", "width": 1, "height": 1}})j",
                                1, 0, R"j("joints": {
      "a": {"type": "pin", "between": [[-0.5, 1.5], {"body": "rod", "at": [-0.5, 0]}]},
      "b": {"type": "pin", "between": [[-1.5, 1.5], {"body": "box", "at": [-0.5, 0]}]}})j");
  expectSound(at, 10);
  EXPECT_NEAR(at(10, "box.angle"), 0, 1e-4);
}

// The link lifts the lowest body by t²/4, but the lid's corner is right below its hinge, and can rise only by θ²/4.
// So the cup is turned back, and the box, on faces that stay all but level, slides on.
TEST(DeadCentre, AStackThatIsLiftedAgainstALidGivesWay) {
  auto at = RigidScene::falling(kFloor + R"j(
      "cup": {"position": [0, 0.5], "velocity": [-1, 0], "shape": {"type": "polygon", "points": [[-0.5, -0.5],
              [0.5, -0.5], [0.5, 0.5], [0.25, 0.5], [0.25, 0], [-0.25, 0], [-0.25, 0.5], [-0.5, 0.5]]}},
      "box": {"position": [0, 1.5], "velocity": [-1, 0], "shape": {"type": "box", "width": 1, "height": 1}},
      "lid": {"position": [0, 2.5], "mass": 10, "shape": {"type": "box", "width": 1, "height": 1}})j",
                                1, 0, R"j("joints": {
      "a": {"type": "link", "between": [[0, 2.5], "cup"]},
      "b": {"type": "pin", "between": [[-0.5, 2.5], {"body": "lid", "at": [-0.5, 0]}]}})j");
  expectSound(at, 0.1);
  EXPECT_GT(at(0.1, "cup.vx"), 0);
  EXPECT_NEAR(at(0.1, "box.vx"), -1, 0.01);
}

// The wall is tangent to the bob's circle at the start, and stops it with an impulse 10⁵ times its momentum.
TEST(DeadCentre, ABlowLeavesTheLedgerClosed) {
  auto at = RigidScene::floating(R"j("ceiling": {"shape": {"type": "line"}, "angle": "pi"},
      "bob": {"velocity": [2, 0], "mass": 10})j",
                                 0, 0, R"j("joints": {"a": {"type": "link", "between": [[0, 1], "bob"]}})j");
  expectSound(at, 1);
  EXPECT_NEAR(at(1, "energy.dissipated"), 20, 1e-8);
}

TEST(DeadCentre, ADiscSwingsIntoAForkOfItsOwnWidth) {
  auto at = RigidScene::floating(R"j("fork": {"shape": {"type": "polygon", "points": [[0, 0.1], [1, 0.1], [1, -0.1],
                                                [0, -0.1], [0, -0.3], [1.2, -0.3], [1.2, 0.3], [0, 0.3]]}},
      "disc": {"shape": {"type": "circle", "radius": 0.1}, "position": [-1, 1], "velocity": [0, -1]})j",
                                 0, 0, R"j("joints": {"a": {"type": "link", "between": [[0, 1], "disc"]}})j");
  expectSound(at, 4);
  EXPECT_GT(at(4, "fork.y"), 0.01);
}

TEST(DeadCentre, ABoxOnALinkGrazesTheFloor) {
  auto at = RigidScene::falling(kFloor + R"j("box": {"shape": {"type": "box", "width": 1, "height": 1},
      "position": ["2*sin(0.5)", "2.5 - 2*cos(0.5)"], "angle": 0.01})j",
                                0, 0, R"j("joints": {"a": {"type": "link", "between": [[0, 2.5], "box"]}})j");
  expectSound(at, 3);
  EXPECT_GT(at(3, "hit.count"), 0);
}

TEST(DeadCentre, AHeartWithCuspsComesToRestOnAPolyline) {
  auto at = RigidScene::falling(R"j(
      "floor": {"shape": {"type": "polyline", "points": [[-5, 2], [-1, 0], [1, 0], [5, 2]]}, "fixed": true},
      "heart": {"position": [0, 1], "angle": 0.3, "shape": {"type": "curve", "x": "0.32*sin(s)^3",
                "y": "0.02*(13*cos(s) - 5*cos(2*s) - 2*cos(3*s) - cos(4*s))"}})j",
                                0.4, 0.5);
  expectSound(at, 3);
}

TEST(DeadCentre, AFollowerThatIsPressedOnItsCamIsNeverStruck) {
  auto at = RigidScene::floating(R"j("cam": {"spin": 20, "shape": {"type": "curve",
        "x": "(0.04 + if(s < pi, 0.02*sin(s)^2, 0))*cos(s)", "y": "(0.04 + if(s < pi, 0.02*sin(s)^2, 0))*sin(s)"}},
      "follower": {"shape": {"type": "circle", "radius": 0.01}, "mass": 0.5, "position": [0, -0.05]})j",
                                 0, 0, R"j("joints": {
      "shaft": {"type": "pin", "between": ["world", "cam"], "angle": "20*t"},
      "guide": {"type": "slider", "between": ["world", "follower"], "axis": [0, 1]}},
      "forces": {"spring": {"type": "spring", "between": [[0, -0.2], "follower"], "stiffness": 500, "length": 0.2}})j");
  expectSound(at, 0.7);
  EXPECT_EQ(at(0.7, "hit.count"), 0);
}

}  // namespace
}  // namespace pendula
