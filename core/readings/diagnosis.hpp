#pragma once

#include <string>

#include "model/state.hpp"
#include "scenario/instance.hpp"

namespace pendula {

/// The first formula of the text that has no finite value at this state, or null.
const Json* formulaWithoutValue(const Instance& instance, double time, ConstValues y);

/// A sentence that names a formula which loses its value just after this state, or "".
std::string nameFailingFormula(const Instance& instance, const State& state);

}  // namespace pendula
