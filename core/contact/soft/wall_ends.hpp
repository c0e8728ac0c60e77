#pragma once

#include <vector>

#include "geometry/nearest.hpp"

namespace pendula {

/// A particle or a wall's end that has sunk through a thin wall may also leave it past its end, as if that wall were
/// the edge of a slab. This takes that way where it is shorter, so that a depth falls to 0 as one slides off the other.
void limitDepthAtWallEnds(std::vector<ClosestPoints>& extrema, const Placed& first, const Placed& second);

}  // namespace pendula
