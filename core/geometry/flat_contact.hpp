#pragma once

#include "geometry/candidates.hpp"

namespace pendula {

// A straight edge is pushed at both its ends. Against a curve that means: it has the forces of any outline, and one
// more where it is shallowest. At an end, that is a raised corner; in between, it cancels a maximum. So a disc that
// rolls over the corner of a box is not pushed twice, while a box on a nearly flat graph stands on two corners.

/// Whether `deeper` is at least as deep as a raised corner, and further along its edge, on the same side of any wall.
bool leadsTo(const ContactCandidate& raised, const ClosestPoints& deeper, double noise);

/// Whether it is a raised corner that takes no force, since its edge is shallower elsewhere along a curve.
bool isLifted(const ContactCandidate& it, const SearchSpace& space);

/// Whether a maximum is where a straight edge is shallowest, from corner to corner.
bool isBetweenCorners(const ContactCandidate& it, const Placed& first, const Placed& second, const SearchSpace& space);

}  // namespace pendula
