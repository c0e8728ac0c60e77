#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "integrate/taylor.hpp"
#include "simulation/run_context.hpp"
#include "simulation/stepping/taken_step.hpp"

namespace pendula {

/// Steps across a position where the constraints lose rank, as when a parallelogram lies flat. Round-off is magnified
/// without bound there, although the motion on its own branch is smooth, so no step may end at it or near it.
class SingularStep {
 public:
  explicit SingularStep(RunContext& context) : context_(context) {}

  /// The time until the next such position, from the fall of the rank margin, which is linear; or infinity.
  static double timeToSingularity(const State& state);
  /// A step that ends as far beyond the position as it starts before, if that is now near enough for one.
  std::optional<TakenStep> take(const State& state, double latest);
  /// Whether the constraints hold at an elapsed time of the step from `state`, to this share of the positions' size.
  bool keepsConstraints(const State& state, const DenseOutput& dense, double elapsed, double allowed);

 private:
  std::optional<TakenStep> bySeries(const State& state, double distance);
  std::optional<TakenStep> byVerlet(const State& state, double distance);

  RunContext& context_;
  std::unique_ptr<Taylor> taylor_;
  std::unique_ptr<Stepper> verlet_;
  std::vector<double> y_;
};

}  // namespace pendula
