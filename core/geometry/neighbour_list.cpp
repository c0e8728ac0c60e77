#include "geometry/neighbour_list.hpp"

namespace pendula {
namespace {

/// How much a box is enlarged on each side, as a share of its width and height together.
constexpr double kSkin = 0.125;

double girthOf(const Box& box) { return (box.high.x - box.low.x) + (box.high.y - box.low.y); }

}  // namespace

/// Boxes that have shrunk far would leave the list needlessly long.
bool NeighbourList::serves(std::span<const Box> boxes) const {
  if (enlarged_.size() != boxes.size()) return false;
  int shrunk = 0;
  for (int i = 0; i < count(boxes); ++i) {
    if (!enlarged_[i].contains(boxes[i])) return false;
    shrunk += girthOf(enlarged_[i]) > 3 * girthOf(boxes[i]) ? 1 : 0;
  }
  return 2 * shrunk <= count(boxes);
}

const std::vector<IndexPair>& NeighbourList::overlapping(std::span<const Box> boxes) {
  if (!serves(boxes)) {
    enlarged_.clear();
    for (const Box& box : boxes) enlarged_.push_back(box.grown(kSkin * girthOf(box)));
    neighbours_ = broadPhase_.overlapping(enlarged_);
  }
  pairs_.clear();
  for (const IndexPair pair : neighbours_) {
    if (boxes[pair.first].overlaps(boxes[pair.second])) pairs_.push_back(pair);
  }
  return pairs_;
}

}  // namespace pendula
