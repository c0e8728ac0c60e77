#pragma once

#include <vector>

#include "simulation/planned_step.hpp"
#include "simulation/run_context.hpp"

namespace pendula {

/// Carries out the events that fire in a step.
class EventActions {
 public:
  EventActions(RunContext& context, CutoffScan& cutoffs);

  /// Counts the firings, and applies their `set` and `stop` to the step's end. Throws RunError.
  void apply(const PlannedStep& step, State& next);

 private:
  void assign(int event, State& state);

  RunContext& context_;
  CutoffScan& cutoffs_;
  std::vector<Tape> values_;  ///< the right-hand sides of each event's `set`
};

}  // namespace pendula
