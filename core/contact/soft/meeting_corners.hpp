#pragma once

#include <span>
#include <vector>

#include "geometry/nearest.hpp"

namespace pendula {

/// Where a corner of each body presses on the other, two forces act; where those corners meet, only one can. So that
/// the stored energy does not jump, the shallower one's depth is limited to
///
///     r − max(1.5·d, 3·p)
///
/// where r is the distance between the corners, d its own distance, and p the other's penetration. That is negative
/// wherever either can appear or vanish, and is no limit once the corners are a few depths apart.
///
/// A limited extremum gets the gradient of its new distance as its normal, which is then no unit vector. `extrema` must
/// be sorted. The `lifted` corners set limits too, but take no force. Corners within `coincident` of each other are
/// one.
void limitDepthAtMeetingCorners(std::vector<ClosestPoints>& extrema, std::span<const ClosestPoints> lifted,
                                double margin, double coincident);

}  // namespace pendula
