#pragma once

#include <span>

#include "simulation/occurrence.hpp"
#include "simulation/planned_step.hpp"
#include "simulation/run_context.hpp"

namespace pendula {

/// Notices a run that does not move on: one that stands at an instant, or whose steps are too short to get anywhere.
class ProgressCheck {
 public:
  explicit ProgressCheck(RunContext& context) : context_(context) {}

  /// `hits` are those at the step's end. Throws RunError if time stands still.
  void check(const PlannedStep& step, std::span<const Occurrence> hits, State& next);

  /// The time that the host has asked for.
  double target = 0;

 private:
  void countStalls(const PlannedStep& step, std::span<const Occurrence> hits, State& next) const;
  void countShortSteps(const PlannedStep& step, const State& next);

  RunContext& context_;
  std::int64_t shortSteps_ = 0;  ///< in a row
  bool hasWarned_ = false;
};

}  // namespace pendula
