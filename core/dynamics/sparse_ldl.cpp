#include "dynamics/sparse_ldl.hpp"

#include <numeric>

#include "base/failure.hpp"
#include "base/short_sort.hpp"
#include "base/watchdog.hpp"
#include "dynamics/fill_estimate.hpp"

namespace pendula {

/// Row k of L is what the entries of row k reach in the elimination tree (Liu 1990).
SparseLdl::SparseLdl(int size, int firstRow, const IndexPairs& pattern)
    : diagonal(size),
      entries(pattern.size()),
      dropped(size),
      firstRow_(firstRow),
      givenStart_(size + 1),
      given_(pattern.size()),
      rowStart_(1),
      columnStart_(size + 1),
      inverse_(size),
      relative_(size),
      weight_(size),
      scratch_(size) {
  for (const auto& [a, b] : pattern) ++givenStart_[std::max(a, b) + 1];
  std::partial_sum(givenStart_.begin(), givenStart_.end(), givenStart_.begin());
  std::vector<int> next = givenStart_;
  for (int i = 0; i < count(pattern); ++i) {
    const auto [column, row] = std::minmax(pattern[i].first, pattern[i].second);
    given_[next[row]++] = {column, i};
  }

  std::vector<int> parent(size, -1);
  std::vector<int> seenBy(size, -1);
  for (int k = 0; k < size; ++k) {
    seenBy[k] = k;
    for (int i = givenStart_[k]; i < givenStart_[k + 1]; ++i) {
      for (int j = given_[i].column; seenBy[j] != k; j = parent[j]) {
        if (parent[j] < 0) parent[j] = k;
        seenBy[j] = k;
        links_.push_back({j, 0});
        factorWork_ += 2 + columnStart_[j + 1]++;
      }
    }
    const std::string limit = factorLimitPassed(count(links_), static_cast<double>(factorWork_));
    if (!limit.empty()) throw InputError("The joints and masses are coupled past the limit of " + limit + ".");
    sortCompactly(std::span(links_).subspan(rowStart_.back()), [](Link link) { return link.column; });
    rowStart_.push_back(count(links_));
  }
  std::partial_sum(columnStart_.begin(), columnStart_.end(), columnStart_.begin());
  next = columnStart_;
  rows_.resize(links_.size());
  columns_.resize(links_.size());
  values_.resize(links_.size());
  for (int k = 0; k < size; ++k) {
    for (int i = rowStart_[k]; i < rowStart_[k + 1]; ++i) {
      const int place = links_[i].place = next[links_[i].column]++;
      rows_[place] = k;
      columns_[place] = links_[i].column;
    }
  }
  factorWork_ += 5 * std::int64_t{size};
}

int SparseLdl::factor(double threshold, double damping) {
  double* row = scratch_.data();
  int singular = -1;
  for (int k = 0; k < count(diagonal); ++k) {
    for (int i = givenStart_[k]; i < givenStart_[k + 1]; ++i) row[given_[i].column] = entries[given_[i].place];
    if (k % 64 == 63) Watchdog::count(64 * factorWork_ / count(diagonal));
    double fromMass = 0;
    double fromRows = 0;
    for (int i = rowStart_[k]; i < rowStart_[k + 1]; ++i) {
      const Link link = links_[i];
      const double entry = row[link.column];
      row[link.column] = 0;
      for (int p = columnStart_[link.column]; p < link.place; ++p) row[rows_[p]] -= values_[p] * entry;
      values_[link.place] = entry * inverse_[link.column];
      (link.column < firstRow_ ? fromMass : fromRows) += values_[link.place] * entry;
    }
    if (k < firstRow_) {
      const double pivot = diagonal[k] - fromMass;
      const bool positive = pivot > 1e-13 * diagonal[k] && pivot > 0;
      if (!positive && singular < 0 && !std::isnan(pivot)) singular = k;
      inverse_[k] = positive ? 1 / pivot : kNaN;
      continue;
    }
    const double pivot = fromMass + fromRows + damping;
    weight_[k] = fromMass;
    relative_[k] = pivot == 0 ? 0 : pivot / (fromMass + damping);
    if (relative_[k] <= threshold) dropped[k] = 1;
    inverse_[k] = dropped[k] != 0 ? 0 : -1 / pivot;
  }
  return singular;
}

}  // namespace pendula
