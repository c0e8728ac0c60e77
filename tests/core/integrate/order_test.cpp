#include <gtest/gtest.h>

#include <memory>

#include "integrate/runge_kutta.hpp"
#include "integrate/taylor.hpp"
#include "integrate/verlet.hpp"

namespace pendula {
namespace {

/// x'' = 2x³, solved by x = 1/(1 − t).
class Cubic final : public OdeProblem {
 public:
  void derivative(double /*time*/, ConstValues y, Values rates) override {
    rates[0] = y[1];
    rates[1] = 2 * y[0] * y[0] * y[0];
  }
  bool series(double /*time*/, ConstValues y, int order, DenseOutput& dense) override {
    dense.reshape(2, order);
    for (int k = 0; k <= order; ++k) {
      dense[0][k] = std::pow(y[0], k + 1);
      dense[1][k] = (k + 1) * std::pow(y[0], k + 2);
    }
    return true;
  }
  [[nodiscard]] int positionCount() const override { return 1; }
  [[nodiscard]] bool readsRates() const override { return false; }
  [[nodiscard]] bool forcesReadRates() const override { return false; }
  [[nodiscard]] bool isConstrained() const override { return false; }
  bool constrainPositions(double /*startTime*/, ConstValues /*start*/, double /*endTime*/, Values /*end*/) override {
    return true;
  }
  void constrainRates(double /*time*/, Values /*y*/) override {}
};

/// The error of one step at a fraction of it, from the dense output unless that is 1.
double stepError(Stepper& stepper, double size, double fraction) {
  const std::vector<double> start{1, 1};
  EXPECT_EQ(stepper.step({0, start, size, size}).endTime, size);
  std::vector<double> y(stepper.end().begin(), stepper.end().end());
  if (fraction < 1) stepper.denseOutput().evaluate(fraction * size, y);
  const double x = 1 / (1 - fraction * size);
  return std::hypot(y[0] - x, y[1] - x * x);
}

/// A method of order p errs by size^(p + 1) in one step.
double orderOf(Stepper& stepper, double size, double fraction = 1) {
  return std::log2(stepError(stepper, size, fraction) / stepError(stepper, size / 2, fraction)) - 1;
}

/// Bounds from below: Dormand and Prince made the leading error term so small that the next one shows instead.
TEST(Order, OfEachRungeKuttaMethodAndItsDenseOutput) {
  struct Expected {
    const Tableau& tableau;
    double size;
    int order;
    int denseOrder;
  };
  Cubic problem;
  for (const Expected& method :
       {Expected{eulerTableau(), 0.01, 1, 1}, Expected{bs32Tableau(), 0.01, 3, 3}, Expected{rk4Tableau(), 0.01, 4, 3},
        Expected{dopri5Tableau(), 0.06, 5, 4}, Expected{dop853Tableau(), 0.12, 8, 7}}) {
    RungeKutta stepper(method.tableau, problem, 2, 0.9);
    EXPECT_GT(orderOf(stepper, method.size), method.order - 0.3) << method.order;

    EXPECT_GT(orderOf(stepper, method.size, 0.37), method.denseOrder - 0.3) << method.order;
  }
}

TEST(Order, OfVerletIsTwo) {
  Cubic problem;
  Verlet stepper(problem, 2);
  EXPECT_NEAR(orderOf(stepper, 0.01), 2, 0.1);
  EXPECT_NEAR(orderOf(stepper, 0.01, 0.37), 2, 0.1);
}

TEST(Order, OfTaylorFollowsTheTolerance) {
  Cubic problem;
  Taylor loose(problem, 2, 1e-6);
  EXPECT_NEAR(orderOf(loose, 0.08), 8, 0.2);  // 1 − ln(1e-6)/2, rounded up
  Taylor tight(problem, 2, 1e-14);
  const std::vector<double> start{1, 1};
  const double end = tight.step({0, start}).endTime;
  EXPECT_GT(end, 0.1);
  EXPECT_NEAR(tight.end()[1], 1 / square(1 - end), 1e-14);
}

}  // namespace
}  // namespace pendula
