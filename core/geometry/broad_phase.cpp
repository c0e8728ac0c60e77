#include "geometry/broad_phase.hpp"

#include <numeric>

#include "base/short_sort.hpp"
#include "base/watchdog.hpp"

namespace pendula {
namespace {

/// No more boxes than this are simply tried against all others.
constexpr int kFew = 8;

/// Only boxes that crowd together can make a search long.
void countCrowd(int boxes) {
  if (boxes > 100) Watchdog::count(boxes);
}

double extentOf(const Box& box) {
  const double extent = std::max(box.high.x - box.low.x, box.high.y - box.low.y);
  return std::isnan(extent) ? kInfinity : extent;
}

/// Boxes beyond the range of the integers share the outermost cells.
std::int32_t cellOf(double x, double cell) {
  return static_cast<std::int32_t>(std::fmax(-1e9, std::fmin(1e9, std::floor(x / cell))));
}

}  // namespace

Box boxAround(const Outline& outline, const Pose& pose) {
  if (!(outline.reach < kInfinity)) return Box::everywhere();
  if (outline.kind != ShapeKind::Polygon && outline.kind != ShapeKind::Polyline) {
    return Box::around(pose.origin, outline.reach);
  }
  Box box = Box::around(pose.toWorld(outline.points.front()), 0);
  for (const Vec2 point : outline.points) box.include(pose.toWorld(point));
  return box;
}

const std::vector<IndexPair>& BroadPhase::overlapping(std::span<const Box> boxes) {
  found_.clear();
  done_.clear();
  waiting_.resize(boxes.size());
  std::iota(waiting_.begin(), waiting_.end(), 0);
  // Each grid takes at least the smaller half of the boxes that are left.
  while (count(waiting_) > kFew) {
    const double cell = gridCell(boxes);
    if (!(cell < kInfinity)) break;
    fillGrid(boxes, cell);
    searchGrid(boxes, cell);
  }
  for (const int large : waiting_) {
    for (const int other : done_) {
      if (boxes[large].overlaps(boxes[other])) add(large, other);
    }
    done_.push_back(large);
  }
  sortFound(count(boxes));
  return pairs_;
}

/// A little more than the largest extent that is at most twice the median one.
double BroadPhase::gridCell(std::span<const Box> boxes) {
  extents_.clear();
  for (const int index : waiting_) extents_.push_back(extentOf(boxes[index]));
  const auto middle = extents_.begin() + count(extents_) / 2;
  std::nth_element(extents_.begin(), middle, extents_.end());
  double cell = *middle;
  for (const double extent : extents_) {
    if (extent <= 2 * *middle) cell = std::max(cell, extent);
  }
  // Cells are numbered up to 1e9, so this much keeps round-off from parting neighbours by two cells.
  return std::max(cell * (1 + 1e-6), 1e-6);
}

std::uint32_t BroadPhase::bucketOf(std::int32_t column, std::int32_t row) const {
  return (static_cast<std::uint32_t>(column) + 40503U * static_cast<std::uint32_t>(row)) & mask_;
}

/// Moves the waiting boxes that fit a cell into the grid, each into the cell of its low corner.
void BroadPhase::fillGrid(std::span<const Box> boxes, double cell) {
  unsorted_.clear();
  int kept = 0;
  for (const int index : waiting_) {
    const Box& box = boxes[index];
    if (extentOf(box) * (1 + 1e-6) <= cell) {
      unsorted_.push_back({box, index, cellOf(box.low.x, cell), cellOf(box.low.y, cell)});
    } else {
      waiting_[kept++] = index;
    }
  }
  waiting_.resize(kept);

  std::uint32_t buckets = 16;
  while (buckets < 2 * unsorted_.size()) buckets *= 2;
  mask_ = buckets - 1;
  starts_.assign(buckets + 1, 0);
  for (const Entry& entry : unsorted_) ++starts_[bucketOf(entry.column, entry.row)];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  entries_.resize(unsorted_.size());
  for (const Entry& entry : unsorted_) entries_[--starts_[bucketOf(entry.column, entry.row)]] = entry;
}

void BroadPhase::searchCell(const Entry& entry, std::int32_t column, std::int32_t row) {
  const std::uint32_t bucket = bucketOf(column, row);
  countCrowd(starts_[bucket + 1] - starts_[bucket]);
  for (int k = starts_[bucket]; k < starts_[bucket + 1]; ++k) {
    const Entry& other = entries_[k];
    if (other.column == column && other.row == row && entry.box.overlaps(other.box)) add(entry.index, other.index);
  }
}

/// Pairs the grid's boxes with those of the finer grids, and with each other.
void BroadPhase::searchGrid(std::span<const Box> boxes, double cell) {
  for (const int index : done_) {
    const Entry small{boxes[index], index};
    for (std::int32_t row = cellOf(small.box.low.y, cell) - 1; row <= cellOf(small.box.high.y, cell); ++row) {
      const std::int32_t last = cellOf(small.box.high.x, cell);
      for (std::int32_t column = cellOf(small.box.low.x, cell) - 1; column <= last; ++column) {
        searchCell(small, column, row);
      }
    }
  }
  for (int k = 0; k < count(entries_); ++k) {
    const Entry& entry = entries_[k];
    const int end = starts_[bucketOf(entry.column, entry.row) + 1];
    countCrowd(end - k);
    for (int next = k + 1; next < end; ++next) {
      const Entry& other = entries_[next];
      if (other.column == entry.column && other.row == entry.row && entry.box.overlaps(other.box)) {
        add(entry.index, other.index);
      }
    }
    // Half of the neighbours; the others find this box in their turn.
    searchCell(entry, entry.column + 1, entry.row);
    for (int side = -1; side <= 1; ++side) searchCell(entry, entry.column + side, entry.row + 1);
    done_.push_back(entry.index);
  }
}

/// A counting sort by `first`, which leaves short runs to sort by `second`.
void BroadPhase::sortFound(int boxCount) {
  starts_.assign(boxCount + 1, 0);
  for (const IndexPair& pair : found_) ++starts_[pair.first];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  pairs_.resize(found_.size());
  for (const IndexPair& pair : found_) pairs_[--starts_[pair.first]] = pair;
  for (int first = 0; first < boxCount; ++first) {
    if (starts_[first + 1] - starts_[first] < 2) continue;
    countCrowd(starts_[first + 1] - starts_[first]);
    sortCompactly(std::span(pairs_).subspan(starts_[first], starts_[first + 1] - starts_[first]),
                  [](const IndexPair& pair) { return pair.second; });
  }
}

}  // namespace pendula
