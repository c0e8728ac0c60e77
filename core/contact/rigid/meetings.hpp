#pragma once

#include "contact/rigid/islands.hpp"

namespace pendula {

// Two corners that meet are kept apart if any one of their sites is. So the site that is least in the way binds: a box
// slides over the seam of two tiles, and yet collides with a box whose corners are level with its own.

/// Lets the site that parts fastest bind, in each meeting of the island. `speeds` are by row, scaled.
void chooseWays(const Stage& stage, ContactSet& set, const Island& island, ConstValues speeds);

/// Where a site that binds carries force in the island's solution, and one that is as much at rest would not need to,
/// lets that one bind. Each contact is given up at most once, as noted in `tried`. False if nothing has changed.
bool yieldWays(const Stage& stage, ContactSet& set, const Island& island, std::vector<char>& tried);

/// Adds the shadows of the sites that are being passed, and keeps the others' shadows only where they are needed.
void castShadows(const ContactSet& set, std::vector<Shadow>& shadows);

}  // namespace pendula
