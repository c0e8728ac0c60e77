#pragma once

#include "dynamics/equations.hpp"
#include "model/state.hpp"

namespace pendula {

/// Turns a model and its start, before assembly, into the more exact twin that the trust horizon compares with: a
/// tighter tolerance, half the step or exact impacts, from a start moved by round-off.
void becomeShadow(Model& model, const Equations& equations, State& start);

/// The run's error over its difference from a shadow of this method: 2^p/(2^p − 1) for a fixed step of order p, else 1.
double errorOverDifference(Method method);

}  // namespace pendula
