#pragma once

#include "geometry/candidates.hpp"

namespace pendula {

// Where two corners overlap, each face near them offers a minimum: a move along its normal that would part them. Only
// the shortest such move counts, as for two convex shapes. That length changes continuously with the poses.

/// Whether an overlap is so shallow that the outlines may be taken as convex around it.
inline bool isShallow(double distance, const Placed& first, const Placed& second) {
  return -distance <= std::min(first.outline.arcs->radius(), second.outline.arcs->radius()) / 12;
}

/// Whether two places are in one overlap of this negative distance. That holds both ways out of a tip of 7°.
inline bool areInOneOverlap(const ClosestPoints& a, const ClosestPoints& b, double distance) {
  return norm(a.middle() - b.middle()) < -8 * distance;
}

/// Whether `other` is another way out for `it`. A maximum belongs to the minima that face its way. A curve that bulges
/// through a wall cannot leave by the far side, however near to that its end may be.
inline bool mayLeaveBy(const ContactCandidate& it, const ContactCandidate& other) {
  const double alignment = dot(it.closest.normal, other.closest.normal);
  return it.closest.isMaximum ? alignment < kAligned : it.ofCorner || alignment > -kAligned;
}

/// `it`, or a minimum nearby that parts the outlines by a shorter move. Its distance is positive if they are apart.
const ContactCandidate& shortestWayOut(const ContactCandidate& it, const Placed& first, const Placed& second,
                                       const SearchSpace& space);

}  // namespace pendula
