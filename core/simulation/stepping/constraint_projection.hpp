#pragma once

#include "simulation/planned_step.hpp"
#include "simulation/run_context.hpp"

namespace pendula {

/// Moves `next`, the end of a step from `previous`, onto the constraints. Renews the choice of independent rows where
/// their rank may have changed, and notes how near they are to losing it. Throws RunError.
void projectStepEnd(RunContext& context, const State& previous, const PlannedStep& step, State& next);

}  // namespace pendula
