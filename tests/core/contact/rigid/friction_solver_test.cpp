#include "contact/rigid/friction_solver.hpp"

#include <gtest/gtest.h>

#include <random>

namespace pendula {
namespace {

using Jacobian = std::vector<std::vector<double>>;

/// Contacts with these rows on unit masses whose free rates are `rates`.
FrictionProblem problemOf(const Jacobian& rows, const std::vector<double>& rates, double friction, Mode closed) {
  FrictionProblem problem;
  problem.contacts.assign(rows.size() / 2, {friction, closed});
  problem.response.reshape(count(rows), count(rows));
  problem.free.assign(rows.size(), 0);
  problem.slack.assign(rows.size(), 0);
  for (int i = 0; i < count(rows); ++i) {
    for (int c = 0; c < count(rates); ++c) {
      problem.free[i] += rows[i][c] * rates[c];
      for (int j = 0; j < count(rows); ++j) problem.response[i][j] += rows[i][c] * rows[j][c];
    }
  }
  problem.scale = maxAbs(rates);
  return problem;
}

/// A body on two corners, at x = ±0.5 and y = −0.25.
const Jacobian kTwoCorners{{0, 1, -0.5}, {1, 0, 0.25}, {0, 1, 0.5}, {1, 0, 0.25}};

TEST(FrictionSolver, SharesRedundantFrictionEvenly) {
  FrictionSolution solution;
  ASSERT_TRUE(FrictionSolver().solve(problemOf(kTwoCorners, {0.1, -1, 0}, 0.5, Mode::Sticks), solution, false));
  EXPECT_NEAR(solution.force[1], -0.05, 1e-14);
  EXPECT_NEAR(solution.force[3], -0.05, 1e-14);
  EXPECT_NEAR(solution.force[0] + solution.force[2], 1, 1e-14);
}

TEST(FrictionSolver, SticksRightUpToTheLimitOfTheSum) {
  FrictionSolution solution;
  ASSERT_TRUE(FrictionSolver().solve(problemOf(kTwoCorners, {0.5 - 1e-9, -1, 0}, 0.5, Mode::Sticks), solution, false));
  EXPECT_NEAR(solution.rate[1], 0, 1e-14);
  ASSERT_TRUE(FrictionSolver().solve(problemOf(kTwoCorners, {0.5 + 1e-9, -1, 0}, 0.5, Mode::Sticks), solution, false));
  EXPECT_NEAR(solution.rate[1], 1e-9, 1e-14);
}

TEST(FrictionSolver, KnowsThatPainlevesProblemHasNoSolution) {
  FrictionSolution solution;
  const Jacobian tip{{0, 1, 1}, {1, 0, 1.5}};
  EXPECT_TRUE(FrictionSolver().solve(problemOf(tip, {0, -1, 0}, 1.3, Mode::Forward), solution, false));
  EXPECT_FALSE(FrictionSolver().solve(problemOf(tip, {0, -1, 0}, 1.4, Mode::Forward), solution, false));
}

// Without restitution an impact always has a solution (Anitescu and Potra 1997).
TEST(FrictionSolver, SolvesRandomRedundantImpacts) {
  std::mt19937 random(7);
  const auto draw = [&] { return static_cast<double>(random() % 2001) / 1000 - 1; };
  FrictionSolver solver;
  FrictionSolution solution;
  for (int trial = 0; trial < 3000; ++trial) {
    const int coordinates = 2 + trial % 7;
    Jacobian rows(2 * static_cast<std::size_t>(1 + trial % 9), std::vector<double>(coordinates));
    // Every other trial has small whole numbers, and so ties and equal rows.
    for (std::vector<double>& row : rows) {
      for (double& entry : row) entry = (trial % 2 == 0 ? draw() : std::round(draw())) / std::sqrt(coordinates);
    }
    std::vector<double> rates(coordinates);
    for (double& rate : rates) rate = draw();
    const double friction = 1.01 + draw();
    ASSERT_TRUE(solver.solve(problemOf(rows, rates, friction, Mode::Sticks), solution, false)) << trial;
    const double small = 1e-7 * (1 + maxAbs(solution.force));
    for (int n = 0; n < count(rows); n += 2) {
      EXPECT_NEAR(std::min(solution.force[n], solution.rate[n]), 0, small) << trial;
      EXPECT_LE(std::abs(solution.force[n + 1]), friction * solution.force[n] + small) << trial;
      const double slip = solution.rate[n + 1];
      EXPECT_NEAR(solution.force[n + 1] * slip, -friction * solution.force[n] * std::abs(slip), small) << trial;
    }
  }
}

}  // namespace
}  // namespace pendula
