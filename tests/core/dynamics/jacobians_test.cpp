#include "dynamics/jacobians.hpp"
#include "support/scene.hpp"

namespace pendula::testing {
namespace {

/// Compares the derivative of the forces with central differences, for a model whose mass matrix is constant.
void expectExactForceDerivatives(const std::string& text) {
  const auto simulation = loaded(text);
  const Model& model = simulation->model();
  Meter meter;
  Dynamics dynamics(model, simulation->equations(), meter);
  Jacobians jacobians(model, simulation->equations(), meter);
  dynamics.evaluate(0, model.start);
  dynamics.solve();
  ASSERT_TRUE(jacobians.evaluate(0, model.start, dynamics));

  for (int column = 0; column < 2 * model.coordinateCount(); column += 7) {
    const auto forcesAt = [&](double change) {
      std::vector<double> y = model.start;
      y[column] += change;
      dynamics.evaluate(0, y);
      return dynamics.force;
    };
    std::vector<double> exact(model.coordinateCount());
    for (const Triplet& entry : jacobians.forces) exact[entry.row] += entry.column == column ? entry.value : 0;
    const std::vector<double> above = forcesAt(1e-6);
    const std::vector<double> below = forcesAt(-1e-6);
    for (int row = 0; row < count(exact); ++row)
      ASSERT_NEAR(exact[row], (above[row] - below[row]) / 2e-6, 1e-6) << row << ", " << column;
  }
}

TEST(Jacobians, OfFormulasAndOfEveryKernelMatchDifferences) {
  for (const std::string members : {"4", "110"}) {
    expectExactForceDerivatives(R"j({"params": {"n": )j" + members + R"j(},
      "bodies": {"b": {"for": "i in 0..n", "position": ["i + sin(i)/5", "cos(3*i)/3"], "velocity": ["sin(2*i)", 1]},
                 "post": {"fixed": true, "position": [-1, 0]}},
      "forces": {"coil": {"for": "i in 1..n", "type": "spring", "between": ["b[i-1]", "b[i]"], "stiffness": 3,
                          "length": 0.8, "damping": 0.5},
                 "air": {"type": "drag", "linear": 0.2, "quadratic": 0.3},
                 "sun": {"type": "central", "center": [5, 4], "strength": 2},
                 "all": {"type": "gravitation", "G": 0.4},
                 "near": {"type": "pair", "energy": "exp(-r)/r", "cutoff": 2.5}}})j");
  }
}

TEST(SparseLu, SolvesWhateverTheUnitsOfTheRows) {
  SparseLu lu;
  ASSERT_TRUE(lu.factor(2, std::vector<Triplet>{{0, 0, 1}, {0, 1, 1e20}, {1, 0, 0.5}, {1, 0, 0.5}, {1, 1, 1}}));
  std::vector<double> b{2e20, 5};
  lu.solve(b);
  EXPECT_NEAR(b[0], 3, 1e-14);
  EXPECT_NEAR(b[1], 2, 1e-14);
  EXPECT_FALSE(lu.factor(2, std::vector<Triplet>{{0, 0, 1}, {0, 1, 2}, {1, 0, 2}, {1, 1, 4}}));
}

}  // namespace
}  // namespace pendula::testing
