#pragma once

#include <vector>

#include "base/numbers.hpp"

namespace pendula {

/// A small dense matrix, row by row, that keeps its storage when it is reshaped.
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

 private:
  std::vector<double> entries_;
  int rows_ = 0;
  int columns_ = 0;
};

}  // namespace pendula
