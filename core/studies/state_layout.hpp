#pragma once

#include <vector>

#include "model/model.hpp"
#include "studies/vectors.hpp"

namespace pendula {

/// The places in y of the variables that are unknowns: not the ledger's, a driven body's or an input's.
std::vector<int> typedVariablesOf(const Model& model);

/// Those, after all positions and rates.
std::vector<int> movingPlacesOf(const Model& model);

/// The extent of the bodies at the start, or else their distance from the origin, or else 1.
double sizeOfScene(const Model& model);

/// A change that is large, for each part of y: a radian, the size of the scene, or the size of a typed start value.
/// That of a rate is its position's in a second.
Numbers scalesOf(const Model& model);

}  // namespace pendula
