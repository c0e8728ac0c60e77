#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "base/numbers.hpp"
#include "formula/routine.hpp"

namespace pendula {

using IndexPairs = std::vector<std::pair<int, int>>;

/// An order of elimination with little fill for a symmetric pattern: the index that comes first, then the next, ….
std::vector<int> fillReducingOrder(int size, const IndexPairs& pattern);

/// L·D·Lᵀ of a sparse symmetric matrix [M Jᵀ; J 0] in the given order, with the pattern analysed once.
/// It is our own because rows of J that depend on earlier ones must be dropped as they turn up.
class SparseLdl {
 public:
  SparseLdl() = default;
  /// `pattern` has each entry off the diagonal once. The indexes from `firstRow` on are the rows of J.
  /// Throws InputError if the factors would be too large.
  SparseLdl(int size, int firstRow, const IndexPairs& pattern);

  std::vector<double> diagonal;  ///< to be set before factor()
  std::vector<double> entries;   ///< the same, in the order of the pattern
  /// The rows that are left out, by index. factor() adds those whose relative pivot is below its threshold.
  std::vector<char> dropped;

  /// Returns the first index of M that has no positive pivot, or -1. `damping` is taken off the diagonal of the rows.
  int factor(double threshold, double damping = 0);
  void solve(Values x) const {
    Interpreter interpreter;
    solve(interpreter, x.data());
  }
  /// Flat loops over the entries: the columns are too short to be loops of their own.
  template <class Machine>
  void solve(Machine& machine, double* x) const {
    const int total = count(values_);
    const int* rows = rows_.data();
    const int* columns = columns_.data();
    const auto values = machine.at(values_.data());
    const auto inverse = machine.at(inverse_.data());
    const auto out = machine.at(x);
    for (int p = 0; p < total; ++p) out[rows[p]] = out[rows[p]] - values[p] * out[columns[p]];
    for (int k = 0; k < count(inverse_); ++k) out[k] = out[k] * inverse[k];
    for (int p = total - 1; p >= 0; --p) out[columns[p]] = out[columns[p]] - values[p] * out[rows[p]];
  }
  /// The factors, as solve() reads them.
  [[nodiscard]] std::array<Storage, 2> storage() const { return {values_, inverse_}; }

  /// A row's pivot over the one it would have alone: the squared sine of its angle to the rows before it.
  [[nodiscard]] double relativePivot(int index) const { return relative_[index]; }
  /// J·M⁻¹·Jᵀ on the diagonal.
  [[nodiscard]] double rowWeight(int index) const { return weight_[index]; }
  [[nodiscard]] std::int64_t factorWork() const { return factorWork_; }
  [[nodiscard]] std::int64_t solveWork() const { return 2 * count(values_) + count(diagonal); }

 private:
  /// An entry of L, listed by rows.
  struct Link {
    int column = 0;
    int place = 0;  ///< in values_
  };

  int firstRow_ = 0;
  std::vector<int> givenStart_;
  std::vector<Link> given_;  ///< the matrix's entries by rows; `place` is in `entries`
  std::vector<int> rowStart_;
  std::vector<Link> links_;
  std::vector<int> columnStart_;
  std::vector<int> rows_;
  std::vector<int> columns_;
  std::vector<double> values_;
  std::vector<double> inverse_;  ///< 1/D, and 0 for a dropped row
  std::vector<double> relative_;
  std::vector<double> weight_;
  std::vector<double> scratch_;
  std::int64_t factorWork_ = 0;
};

}  // namespace pendula
