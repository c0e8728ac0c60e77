#pragma once

#include "geometry/candidates.hpp"

namespace pendula {

/// Whether a candidate is so shallow that the outlines may be taken as convex around it.
bool isShallow(const ContactCandidate& it, const Placed& first, const Placed& second);

/// Whether a negative distance is an overlap, given the shallower ones that have been chosen. It is if one of its
/// points is the other's nearest way out. A raised corner also is if its edge leads to an overlap. A minimum also is if
/// the outlines cut into each other there, and no shallower way out has been chosen.
bool isRealOverlap(const ContactCandidate& it, const Placed& first, const Placed& second, SearchSpace& space);

/// Where a corner of each outline is near the other, they are locally convex, and only the shortest way out counts.
/// That is `it`, or a minimum at one of those corners; its distance is positive if they are apart after all.
const ContactCandidate& shortestWayOut(const ContactCandidate& it, const Placed& first, const Placed& second,
                                       const SearchSpace& space);

}  // namespace pendula
