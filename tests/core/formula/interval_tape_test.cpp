#include "formula/interval_tape.hpp"

#include <gtest/gtest.h>

#include <random>

namespace pendula {
namespace {

TEST(IntervalTape, HoldsEveryValue) {
  Graph graph;
  const Expr x = graph.input(InputKind::Argument);
  const std::vector<Expr> formulas{x * sin(3 * x) - cos(x),
                                   tan(x) / (x - 1),
                                   sqrt(x) + log(x),
                                   pow(x, -1.5),
                                   asin(x / 3) - acos(x),
                                   atan2(sin(x), x),
                                   cosh(x) * tanh(x),
                                   sinh(x) + atan(x),
                                   mod(x, 0.7) * abs(x),
                                   min(exp(x), x * x),
                                   select(isLess(x, 0), x, sqrt(x))};
  Tape tape(formulas);
  IntervalTape ranges(tape);
  std::mt19937 random(1);
  const auto uniform = [&] { return static_cast<double>(random()) / 4294967296.0; };
  for (int trial = 0; trial < 2000; ++trial) {
    const double low = 10 * uniform() - 5;
    const double width = 8 * std::pow(uniform(), 4);
    ranges.run({low, low + width});
    tape.run(low + width * uniform());
    for (int k = 0; k < count(formulas); ++k) {
      const bool told = std::isnan(tape[k]) ? ranges[k].regularity == Regularity::Undefined : ranges[k].holds(tape[k]);
      EXPECT_TRUE(told) << "formula " << k << " from " << low << " over " << width;
    }
  }
}

TEST(IntervalTape, IgnoresTheBranchNotTaken) {
  Graph graph;
  const Expr x = graph.input(InputKind::Argument);
  const Expr formula = select(isLess(x, 0), 2 * x, sqrt(x));
  IntervalTape ranges(Tape({&formula, 1}));
  ranges.run({-2, -1});
  EXPECT_EQ(ranges[0].regularity, Regularity::Smooth);
  EXPECT_EQ(ranges[0].low, -4);
  EXPECT_EQ(ranges[0].high, -2);
}

}  // namespace
}  // namespace pendula
