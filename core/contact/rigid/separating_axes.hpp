#pragma once

#include "contact/rigid/islands.hpp"

namespace pendula {

// Two vertices that coincide are kept apart by any one axis that separates them, so only one of their contact points
// binds: the one that resists the motion least. A box then slides over the seam of two tiles, and yet collides with a
// box whose corners are level with its own.

/// For each vertex pair of the island, lets the contact point that opens fastest bind. `speeds` are by row, scaled.
void chooseSeparatingAxes(const RigidContext& context, ContactSet& set, const Island& island, ConstValues speeds);

/// Where a contact point that binds carries force in the island's solution, and one that is as much at rest would not
/// need to, lets that one bind. Each contact is given up at most once, as noted in `tried`. False if nothing has
/// changed.
bool switchLoadedAxes(const RigidContext& context, ContactSet& set, const Island& island, std::vector<char>& tried);

}  // namespace pendula
