#pragma once

#include <vector>

#include "geometry/nearest.hpp"

namespace pendula {

/// A particle or a wall's end that has sunk through a thin wall may also leave it past its end, as if that wall were
/// the edge of a slab. This takes that way where it is shorter, so that a depth falls to 0 as one slides off the other.
///
/// With `room` left to that end and a true `gap` on the far side, the distance is at least −room and gap − 2·room. So
/// it meets the gap as the two part, which a margin feels. `first` and `second` must hold no sides.
void limitDepthAtWallEnds(std::vector<ClosestPoints>& extrema, const Placed& first, const Placed& second,
                          PairSearch& search);

}  // namespace pendula
