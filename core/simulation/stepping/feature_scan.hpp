#pragma once

#include <optional>

#include "dynamics/step_resolution.hpp"
#include "simulation/run_context.hpp"
#include "simulation/stepping/kernel_approach.hpp"
#include "simulation/stepping/taken_step.hpp"

namespace pendula {

/// A stepper knows the forces only at a few points, or by their series at one. This finds a pulse or a wall that it has
/// passed over unseen. The step is cut into pieces on which the formulas can hide nothing, and the equations are tested
/// at the end of each.
class FeatureScan {
 public:
  struct Limit {
    double elapsed = 0;
    /// The step has passed something, and must be taken again to end there. Else it is right that far, and no further.
    bool needsRetake = false;
  };

  explicit FeatureScan(RunContext& context);

  std::optional<Limit> scan(const State& state, const TakenStep& step);

 private:
  RunContext& context_;
  Tape tape_;
  StepResolution resolution_;
  KernelApproach kernels_;
};

}  // namespace pendula
