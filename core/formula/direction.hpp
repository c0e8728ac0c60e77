#pragma once

#include <optional>
#include <vector>

#include "formula/graph.hpp"

namespace pendula {

// People type Coulomb's friction as a direction: v/abs(v), or vx/hypot(vx, vy). As a plain quotient it has no value at
// rest, and nothing announces its jump there. These functions restate it with switches.

/// numerator/divisor, if that holds a direction; a divisor that is no product with an `abs` or a speed costs nothing.
///
/// u/|u| becomes sign(u). For a vector u of rates, uᵢ/|u| becomes `moving ? uᵢ/|u| : sign(uᵢ)`, where `moving` is a
/// speed switch: a sign of |u|² that is marked as such. While it is held at 0, the signs can slide as dry friction
/// does.
std::optional<Expr> directionOf(Expr numerator, Expr divisor);

/// Whether a quotient with this divisor can hold a direction.
bool canNormalise(Expr divisor);

inline bool isSpeedSwitch(const Node& node) { return node.op == Op::Sign && node.value != 0; }
Expr speedSwitchOf(Expr squaredSpeed);
/// The switches sign(uᵢ) that go with a speed switch.
std::vector<Expr> componentSignsOf(Expr speedSwitch);

}  // namespace pendula
