#pragma once

#include <array>

#include "contact/rigid/rigid_context.hpp"
#include "dynamics/row.hpp"

namespace pendula {

/// Writes the rows of the gap's rate and of the slip, which is the second body's speed over the first along
/// perp(normal). `variableRates` gives the accelerations of driven bodies.
void writeContactRows(const Model& model, const Contact& contact, const PlacedPair& pair, ConstValues variableRates,
                      std::array<Row, 2>& rows);

}  // namespace pendula
