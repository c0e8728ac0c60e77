#pragma once

#include <span>
#include <vector>

#include "geometry/broad_phase.hpp"

namespace pendula {

/// A broad phase for boxes that move little from call to call (Verlet's list). It pairs enlarged boxes, and does so
/// again only once a box has left its enlarged one. The answer does not depend on when that was.
class NeighbourList {
 public:
  /// As BroadPhase::overlapping().
  const std::vector<IndexPair>& overlapping(std::span<const Box> boxes);

 private:
  [[nodiscard]] bool serves(std::span<const Box> boxes) const;

  BroadPhase broadPhase_;
  std::vector<Box> enlarged_;
  std::vector<IndexPair> neighbours_;
  std::vector<IndexPair> pairs_;
};

}  // namespace pendula
