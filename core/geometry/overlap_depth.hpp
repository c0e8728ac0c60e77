#pragma once

#include "geometry/nearest.hpp"

namespace pendula {

/// How far two outlines overlap; negative if they are apart. Lengths up to `zone` count as 0.
///
/// That is the least distance with its sign changed, except where an open wall enters the other outline exactly
/// through a vertex or along a face. It then only touches at every closest point, so points along it are tried.
double depthOfOverlap(PairSearch& search, const Placed& first, const Placed& second, double zone);

}  // namespace pendula
