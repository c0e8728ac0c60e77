#pragma once

#include <vector>

#include "studies/spectrum.hpp"

namespace pendula {

// Large models, by Arnoldi's method on the shifted and inverted equations. Both may pause, and throw RunError.

/// At least the `wanted` lowest modes that are not free, if there are so many, in no order.
std::vector<Eigenmode> lowestSparseModes(Journal& journal, const Linearisation& system, int wanted, bool hasFreeMotions,
                                         bool withShapes);

/// Whether a mode grows about as fast as it swings, or faster, however high its frequency.
bool hasFastGrowth(Journal& journal, const Linearisation& system);

}  // namespace pendula
