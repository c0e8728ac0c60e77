#pragma once

#include <vector>

#include "simulation/occurrence.hpp"
#include "simulation/run_context.hpp"

namespace pendula {

/// Lets each contact law resolve its impacts and choose its modes at this state, and appends the hits. `finder` is the
/// law that ended the step, if any. Under `auto`, it changes to `moreau` where a law asks for that. Throws RunError.
void updateContacts(RunContext& context, const ContactLaw* finder, State& state, std::vector<Occurrence>& hits);

}  // namespace pendula
