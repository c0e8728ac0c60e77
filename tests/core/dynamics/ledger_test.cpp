#include "support/scene.hpp"

namespace pendula::testing {
namespace {

TEST(Ledger, ClosesUnderEveryKindOfWorkAndLoss) {
  const std::string text = R"j({"gravity": [0, "-3 - sin(t)"], "variables": {"k": {"value": 4, "derivative": "cart.x"}},
    "coordinates": {"u": {"value": 0.3, "force": "cos(t)"}}, "lagrangian": "(2 + sin(t))*u'^2/2 - (u - bob.x)^2",
    "bodies": {"arm": {"shape": {"type": "rod", "length": 2}, "fixed": true, "angle": "sin(t)/2"},
      "cart": {"shape": {"type": "box", "width": 1, "height": 0.5}, "masses": [{"mass": 1, "at": [0.2, 0.1]}]},
      "bob": {"position": [0.5, -1], "velocity": [0.2, 0]}},
    "joints": {"rail": {"type": "slider", "between": ["arm", "cart"], "axis": [1, 0], "travel": "sin(2*t)/3"},
      "winch": {"type": "link", "between": [{"body": "cart", "at": [0.5, 0]}, "bob"], "length": "1 + sin(t)/5"}},
    "forces": {"coil": {"type": "spring", "between": [["2 + cos(t)", 1], "bob"], "stiffness": "k", "length": 1, "damping": 0.5},
      "air": {"type": "drag", "linear": 0.1, "quadratic": 0.2}, "sun": {"type": "central", "center": ["t", 5], "strength": 2},
      "push": {"type": "force", "on": {"body": "cart", "at": [0, 1]}, "value": ["bob.vy", 1]}}})j";
  for (const char* method : {"taylor", "dop853", "dopri5"}) {
    Scene scene(text, withMethod(method));
    EXPECT_GT(scene.at(5, "energy.dissipated"), 1);
    EXPECT_NEAR(scene.at(5, "energy.error"), 0, 1e-9) << method;
  }
  for (const char* method : {"verlet", "rk4"})
    EXPECT_NEAR(Scene(text, withMethod(method)).at(5, "energy.error"), 0, 1e-3) << method;
}

TEST(Ledger, BooksAStiffnessThatJumps) {
  Scene scene(R"j({"coordinates": {"x": {"value": 1}}, "lagrangian": "x'^2/2 - if(t < 1, 1, 4)*x^2/2"})j");
  EXPECT_NEAR(scene.at(2, "energy.work"), 1.5 * square(std::cos(1.0)), 1e-11);
  EXPECT_NEAR(scene.at(2, "energy.error"), 0, 1e-11);
}

TEST(Ledger, BooksADriveThatTurnsRoundAtAStroke) {
  Scene scene(R"j({"bodies": {"disc": {"shape": {"type": "circle", "radius": 1}, "mass": 2, "spin": 1}},
    "joints": {"motor": {"type": "pin", "between": [[0, 0], "disc"], "angle": "min(t, 3 - 2*t)"}}})j");
  EXPECT_NEAR(scene.at(2, "disc.angle"), -1, 1e-12);
  EXPECT_NEAR(scene.at(2, "energy.work"), (4 - 1) / 2.0, 1e-12);
}

TEST(Ledger, ThatDoesNotCloseBesideASoftContactIsTold) {
  Scene scene(R"j({"coordinates": {"x": {"value": -1, "rate": 1}}, "lagrangian": "x'^2/2 - 3*(x > 0)",
    "contacts": {"wall": {"gap": "1 - x", "stiffness": 100}}})j");
  EXPECT_NEAR(scene.at(2.5, "energy.error"), 3, 1e-9);
  std::string warnings;
  for (const Message& warning : scene.simulation->takeWarnings()) warnings += warning.text;
  EXPECT_TRUE(mentions(warnings, "the energy is a formula that jumps"));
}

TEST(Ledger, BooksAPullAndReplaysIt) {
  Scene scene(R"j({"bodies": {"puck": {"mass": 2}}})j");
  scene.at(1, "t");
  scene.simulation->pull(0, {}, {1, 0});
  // Critically damped at 12/s.
  EXPECT_NEAR(scene.at(1.1, "puck.x"), 1 - 2.2 * std::exp(-1.2), 1e-10);
  scene.simulation->pull(-1, {}, {});
  const double x = scene.at(3, "puck.x");
  EXPECT_NEAR(scene.at(3, "energy.work"), square(14.4 * std::exp(-1.2)), 1e-9);
  EXPECT_EQ(scene.at(0.5, "puck.x"), 0);
  EXPECT_EQ(scene.at(3, "puck.x"), x);
}

}  // namespace
}  // namespace pendula::testing
