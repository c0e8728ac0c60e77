#include "base/dense.hpp"

#include <gtest/gtest.h>

namespace pendula {
namespace {

Matrix matrixOf(const std::vector<std::vector<double>>& rows) {
  Matrix matrix;
  matrix.reshape(count(rows), count(rows));
  for (int i = 0; i < count(rows); ++i) std::copy(rows[i].begin(), rows[i].end(), matrix[i]);
  return matrix;
}

TEST(Dense, LuPivotsPastAZeroAndKnowsTheSignOfTheDeterminant) {
  DenseLu lu;
  lu.factor(matrixOf({{0, 2, 0}, {0, 1, 3}, {-4, 0, 1}}));
  std::vector<double> b{4, 11, -1};
  lu.solve(b);
  for (int i = 0; i < 3; ++i) EXPECT_NEAR(b[i], i + 1, 1e-15);
  EXPECT_EQ(lu.determinantSign(), -1);
}

// The Gram matrix of u = (2, 0), 0.9·u and v = (0, 1). Pivots taken from its own diagonal would stop at the second.
TEST(Dense, CholeskyFindsTheDependentRow) {
  PivotedCholesky cholesky;
  cholesky.factor(matrixOf({{4, 3.6, 0}, {3.6, 3.24, 0}, {0, 0, 1}}), {0, 1, 2}, 1e-12, {});
  ASSERT_EQ(cholesky.rank(), 2);
  EXPECT_EQ(cholesky.order(), (std::vector<int>{0, 2, 1}));
  std::vector<double> coefficients(2);
  cholesky.express(2, coefficients);
  EXPECT_NEAR(coefficients[0], 0.9, 1e-15);
  EXPECT_EQ(coefficients[1], 0);
}

}  // namespace
}  // namespace pendula
