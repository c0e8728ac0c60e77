#include "formula/calculus.hpp"

#include <gtest/gtest.h>

#include "formula/array_tape.hpp"
#include "formula/series_tape.hpp"

namespace pendula {
namespace {

/// Every operation, on two arguments that stay within all domains near (0.3, 0.8).
std::vector<Expr> everyOperation(Expr x, Expr y) {
  const Expr u = x * y + 0.1;
  return {x + y,
          x - 3 * y,
          x * y / 7,
          x / y,
          pow(u, 5),
          pow(u, -3),
          pow(u, 2.5),
          pow(x, y),
          sqrt(u),
          hypot(x, y),
          exp(u),
          log(u),
          sin(u),
          cos(x) * sin(x),
          tan(u),
          asin(u),
          acos(u),
          atan(u),
          atan2(y, -x),
          sinh(u),
          cosh(x) + sinh(x),
          tanh(u),
          abs(x - y),
          min(x, y * y),
          max(x, y * y),
          mod(y, x),
          pow(hypot(x, y), -3),
          select(isLess(x, y), u * u, sqrt(x - y))};
}

double valueAt(Expr f, double x, double y) {
  Tape tape({&f, 1});
  const std::array<double, 2> q{x, y};
  tape.run(Inputs().with(InputKind::Position, q.data()));
  return tape[0];
}

TEST(Calculus, BothModesAgreeWithFiniteDifferences) {
  Graph graph;
  int number = 0;
  for (const Expr f : everyOperation(graph.input(InputKind::Position, 0), graph.input(InputKind::Position, 1))) {
    SCOPED_TRACE(number++);
    std::array<double, 2> reverse{};
    for (const Partial& partial : gradient(f, InputKind::Position))
      reverse[partial.index] = valueAt(partial.value, 0.3, 0.8);
    for (const int i : {0, 1}) {
      const double h = 1e-4;
      const auto moved = [&](double by) { return valueAt(f, 0.3 + (1 - i) * by, 0.8 + i * by); };
      const double expected = (8 * (moved(h) - moved(-h)) - (moved(2 * h) - moved(-2 * h))) / (12 * h);
      const double within = 1e-9 * std::max(1.0, std::abs(expected));
      EXPECT_NEAR(valueAt(derivative(f, InputKind::Position, i), 0.3, 0.8), expected, within);
      EXPECT_NEAR(reverse[i], expected, within);
    }
  }
}

TEST(SeriesTape, SumsToTheValueFurtherOn) {
  constexpr int kOrder = 24;
  constexpr double kTime = 0.04;
  Graph graph;
  const Expr t = graph.time();
  const std::vector<Expr> formulas = everyOperation(0.3 + t - t * t, 0.8 + 0.5 * t);
  Tape tape(formulas);
  const double zero = 0;
  tape.run(Inputs().with(InputKind::Time, &zero));
  SeriesTape series(tape, kOrder);
  series.start(tape);
  series[tape.firstInput()][1] = 1;
  series.expandTo(kOrder);
  tape.run(Inputs().with(InputKind::Time, &kTime));
  for (int i = 0; i < count(formulas); ++i) {
    double sum = 0;
    for (int order = kOrder; order >= 0; --order) sum = sum * kTime + series[tape.outputSlots()[i]][order];
    EXPECT_NEAR(sum, tape[i], 1e-14 * std::max(1.0, std::abs(tape[i]))) << i;
  }
}

TEST(ArrayTape, GivesTheBitsOfTheTape) {
  Graph graph;
  const Expr r = graph.input(InputKind::Argument);
  const std::array<double, 3> arguments{0.3, 0.31, 0.7};
  for (const Expr f : everyOperation(r, 1.1 - r)) {
    Tape tape({&f, 1});
    ArrayTape array(f);
    const double* values = array.run(arguments);
    for (int i = 0; i < count(arguments); ++i) {
      tape.run(arguments[i]);
      EXPECT_EQ(values[i], tape[0]);
    }
  }
}

TEST(Graph, StoresACommonSubexpressionOnce) {
  Graph graph;
  const Expr x = graph.input(InputKind::Position, 0);
  const Expr y = graph.input(InputKind::Position, 1);
  EXPECT_TRUE((sin(2 * x * y) - sin(y * (x * 2))).is(0));
}

// f = Σ √qᵢ where q₀ > 0, and Σ qᵢ² elsewhere.
TEST(Calculus, AChoiceOverManyInputsCostsLinearWorkAndIgnoresTheOtherBranch) {
  constexpr int kSize = 2000;
  Graph graph;
  std::vector<Expr> roots;
  std::vector<Expr> squares;
  for (int i = 0; i < kSize; ++i) {
    roots.push_back(sqrt(graph.input(InputKind::Position, i)));
    squares.push_back(pow(graph.input(InputKind::Position, i), 2));
  }
  const Expr f = select(isLess(0, graph.input(InputKind::Position, 0)), sumOf(roots), sumOf(squares));
  std::vector<Expr> partials;
  for (const Partial& partial : gradient(f, InputKind::Position)) partials.push_back(partial.value);
  ASSERT_EQ(count(partials), kSize);
  EXPECT_LT(graph.work, 1000 * kSize);
  Tape tape(partials);
  for (const double sign : {1.0, -1.0}) {
    std::vector<double> q(kSize);
    for (int i = 0; i < kSize; ++i) q[i] = sign * (i + 1);
    tape.run(Inputs().with(InputKind::Position, q.data()));
    for (int i = 0; i < kSize; ++i) EXPECT_DOUBLE_EQ(tape[i], sign > 0 ? 0.5 / std::sqrt(q[i]) : 2 * q[i]);
  }
}

}  // namespace
}  // namespace pendula
