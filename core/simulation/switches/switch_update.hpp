#pragma once

#include "simulation/switches/sliding_update.hpp"

namespace pendula {

/// Gives the switches their values for the next step, and books the energy that jumps with them. Methods with a fixed
/// step hold no switches: they take formulas as they come.
class SwitchUpdate {
 public:
  SwitchUpdate(RunContext& context, SwitchScan& scan, CutoffScan& cutoffs)
      : context_(context), scan_(scan), cutoffs_(cutoffs), sliding_(context, scan) {}

  /// From the start's values alone.
  void start(State& state);
  /// Once the contacts are known, finds the surfaces that the start rests on.
  void startSliding(State& state);
  /// `next` is the end of the step from `previous`. Throws RunError.
  void update(const State& previous, const PlannedStep& step, State& next);

 private:
  void bookJump(const State& previous, bool byMotion, State& next);

  RunContext& context_;
  SwitchScan& scan_;
  CutoffScan& cutoffs_;
  SlidingUpdate sliding_;
};

}  // namespace pendula
