#pragma once

#include "run/compiler.hpp"
#include "scenario/instance.hpp"

namespace pendula {

/// Gears mesh, wheels touch down and cables are tied where the other joints have put the bodies. This assembles a
/// rough start without the constraints on those phases, and returns the instance with the constants found there.
Instance withAssembledConstants(const CompiledScenario& compiled, Instance instance);

/// The guard of a joint that this start breaks, or null.
const Event* brokenGuard(const Model& model, ConstValues y);

}  // namespace pendula
