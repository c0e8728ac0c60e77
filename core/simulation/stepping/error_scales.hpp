#pragma once

#include "model/model.hpp"
#include "model/state.hpp"

namespace pendula {

/// Raises State::scales to the sizes of y, and so far that the tolerance is no finer than `roundOff`, which may be
/// empty.
void updateScales(const Model& model, ConstValues roundOff, State& state);

}  // namespace pendula
