#pragma once

#include "geometry/candidates.hpp"

namespace pendula {

/// Whether a negative distance is an overlap, given the shallower ones that have been chosen. It is if one of its
/// points is the other's nearest way out. A minimum also is if the outlines cut into each other there.
bool isRealOverlap(const ContactCandidate& it, const Placed& first, const Placed& second, SearchSpace& space);

}  // namespace pendula
