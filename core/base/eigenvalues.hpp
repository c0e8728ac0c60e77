#pragma once

#include <vector>

#include "base/dense.hpp"
#include "base/sparse_lu.hpp"

namespace pendula {

struct EigenPairs {
  std::vector<Complex> values;
  std::vector<std::vector<Complex>> vectors;  ///< empty unless they were asked for
};

/// Of a real square matrix, which is balanced first. Throws RunError if the QR iteration fails.
EigenPairs eigenPairsOf(const Matrix& a, bool withVectors);

/// Gaussian elimination with complete pivoting, for a matrix of any shape and rank.
class RankRevealingLu {
 public:
  /// A pivot counts if it exceeds both `least` and `share` times the largest.
  RankRevealingLu(const Matrix& a, double share, double least = 0);

  [[nodiscard]] int rank() const { return rank_; }
  /// The columns without a pivot, in rising order.
  [[nodiscard]] std::vector<int> freeColumns() const;
  /// The x that meets the rows with a pivot, and is 0 in the free columns.
  [[nodiscard]] std::vector<double> solve(ConstValues b) const;
  /// The x with A·x = 0 that is 1 in this free column and 0 in the others.
  [[nodiscard]] std::vector<double> nullVector(int column) const;
  /// Of a square matrix.
  [[nodiscard]] int determinantSign() const { return sign_; }

 private:
  void substituteBack(std::vector<double>& pivoted, std::vector<double>& x) const;

  Matrix factors_;
  std::vector<int> rows_;  ///< in the order of the pivots, like the columns
  std::vector<int> columns_;
  int rank_ = 0;
  int sign_ = 1;
};

}  // namespace pendula
