#pragma once

#include <cstdint>
#include <vector>

#include "base/dense.hpp"
#include "base/watchdog.hpp"

namespace pendula {

/// Lemke's pivoting method for the linear complementarity problem: z ≥ 0, w = A·z + q ≥ 0, z·w = 0.
class Lemke {
 public:
  /// False if the method ends on a ray or goes round in circles. A and q should be of order 1.
  bool solve(const Matrix& a, ConstValues q, std::vector<double>& z, Work& work);

 private:
  [[nodiscard]] int leavingRow(int column) const;
  void pivot(int row, int column);

  /// Each row gives a basic variable as its last entry plus the others times the variables that are not basic.
  Matrix table_;
  /// Variables are numbered w: 0…n−1, z: n…2n−1, and the artificial one: 2n.
  std::vector<int> basic_;
  std::vector<int> nonBasic_;
};

}  // namespace pendula
