#pragma once

#include <compare>
#include <cstdint>
#include <span>
#include <vector>

#include "geometry/box.hpp"
#include "geometry/outline.hpp"

namespace pendula {

struct IndexPair {
  int first = 0;
  int second = 0;
  auto operator<=>(const IndexPair&) const = default;  // NOLINT(modernize-use-nullptr): clang 14 misreads it
};

/// Holds the whole outline: tightly if it is round or straight, and everywhere for a line or a graph.
Box boxAround(const Outline& outline, const Pose& pose);

/// Finds the boxes that overlap, in a time about linear in their number, with hashed grids of several cell sizes.
/// It keeps only its buffers from call to call.
class BroadPhase {
 public:
  /// Every pair that overlaps or touches, with first < second, in rising order. The answer holds until the next call.
  const std::vector<IndexPair>& overlapping(std::span<const Box> boxes);

 private:
  struct Entry {
    Box box;
    int index = 0;
    std::int32_t column = 0;
    std::int32_t row = 0;
  };

  double gridCell(std::span<const Box> boxes);
  void fillGrid(std::span<const Box> boxes, double cell);
  void searchGrid(std::span<const Box> boxes, double cell);
  void searchCell(const Entry& entry, std::int32_t column, std::int32_t row);
  [[nodiscard]] std::uint32_t bucketOf(std::int32_t column, std::int32_t row) const;
  void add(int a, int b) { found_.push_back(a < b ? IndexPair{a, b} : IndexPair{b, a}); }
  void sortFound(int boxCount);

  std::vector<int> waiting_;  ///< boxes too large for the grids so far
  std::vector<int> done_;     ///< boxes of the finer grids
  std::vector<double> extents_;
  std::vector<Entry> unsorted_;
  std::vector<Entry> entries_;  ///< of the present grid, by bucket
  std::vector<int> starts_;
  std::uint32_t mask_ = 0;
  std::vector<IndexPair> found_;
  std::vector<IndexPair> pairs_;
};

}  // namespace pendula
