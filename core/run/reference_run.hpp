#pragma once

#include "dynamics/equations.hpp"
#include "model/state.hpp"

namespace pendula {

// The trust horizon compares a run with a more exact reference run.

/// A tighter tolerance, half the step, or exact impacts.
Settings referenceSettings(const Model& model, Settings settings);
/// Moves the start, before assembly, by round-off.
void perturbReferenceStart(const Model& model, const Equations& equations, State& start);

/// The run's error over its difference from a reference of this method: 2^p/(2^p − 1) for a fixed step of order p,
/// else 1.
double errorOverDifference(Method method);

}  // namespace pendula
