#pragma once

// Dense linear algebra. Eigen does the work, in dense.cpp, so that no header includes it.

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/numbers.hpp"

namespace pendula {

/// A dense matrix, row by row, that keeps its storage when it is reshaped.
class Matrix {
 public:
  /// All entries become 0.
  void reshape(int rows, int columns) {
    rows_ = rows;
    columns_ = columns;
    entries_.assign(static_cast<std::size_t>(rows) * columns, 0);
  }

  [[nodiscard]] int rows() const { return rows_; }
  [[nodiscard]] int columns() const { return columns_; }
  double* operator[](int row) { return entries_.data() + static_cast<std::ptrdiff_t>(row) * columns_; }
  const double* operator[](int row) const { return entries_.data() + static_cast<std::ptrdiff_t>(row) * columns_; }
  bool operator==(const Matrix&) const = default;

 private:
  std::vector<double> entries_;
  int rows_ = 0;
  int columns_ = 0;
};

/// P·A = L·U, with partial pivoting, for a square matrix.
class DenseLu {
 public:
  void factor(const Matrix& a);
  /// Turns b into the x of A·x = b. It is not finite if A is singular.
  void solve(Values b) const;
  /// 1, −1 or 0.
  [[nodiscard]] int determinantSign() const { return sign_; }

 private:
  Matrix factors_;
  std::vector<int> permutation_;
  mutable std::vector<double> permuted_;
  int sign_ = 1;
};

/// Pᵀ·A·P = Uᵀ·U for a positive semi-definite matrix, taking the largest pivot that is left at each step. That reveals
/// the rank: the first rank() rows of order() are independent, and the others are combinations of them.
class PivotedCholesky {
 public:
  /// Of the rows and columns `rows` of `a`. A pivot must exceed `least`, and be marked in `eligible` (by row of `a`)
  /// unless that is empty. Returns the number of multiplications.
  std::int64_t factor(const Matrix& a, const std::vector<int>& rows, double least, const std::vector<char>& eligible);

  [[nodiscard]] int rank() const { return rank_; }
  [[nodiscard]] const std::vector<int>& order() const { return order_; }
  /// Solves with the block of the independent rows, in place.
  void solve(Values b) const;
  /// Writes the rank() coefficients that make up the row order()[position] from the independent ones.
  void express(int position, Values coefficients) const;

 private:
  Matrix upper_;
  std::vector<int> order_;
  std::vector<double> diagonal_;  ///< of the Schur complement
  int rank_ = 0;
};

}  // namespace pendula
