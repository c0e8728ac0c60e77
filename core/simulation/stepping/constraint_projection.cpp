#include "simulation/stepping/constraint_projection.hpp"

#include <algorithm>

#include "base/failure.hpp"
#include "base/text.hpp"

namespace pendula {
namespace {

void renewIndependentRows(const Model& model, Dynamics& dynamics, const State& previous, State& next) {
  dynamics.chooseRows(next);
  if (next.keptRows != previous.keptRows) {
    const double chosen = dynamics.kkt().rankMargin();
    const int weakest = std::max(0, dynamics.kkt().weakestRow());
    dynamics.project(next.time, next.y);
    // Newton's method goes back to the singular position only if the constraints meet nowhere else.
    if (dynamics.kkt().rankMargin() < chosen / 20) {
      throw RunError(ticked(model.constraintName(weakest)) +
                     " is held at a singular position, like a straight chain with a load across it, where no finite "
                     "force can keep it. Give it some slack, or use a spring.");
    }
  }
  const double size = model.positionSize(next.y);
  if (dynamics.evaluateConstraints(next.time, next.y) > std::max(1e-6, 1000 * model.settings.tolerance) * size) {
    throw RunError(ticked(model.constraintName(dynamics.worstRow())) +
                   " can no longer be kept together with the other joints and constraints.");
  }
}

}  // namespace

void projectStepEnd(RunContext& context, const State& previous, const PlannedStep& step, State& next) {
  const Model& model = context.model;
  Dynamics& dynamics = context.rhs.dynamics;
  context.rhs.adopt(next);
  dynamics.placeDrivenBodies(next.time, next.y);
  if (model.constraints.empty()) return;

  const std::vector<double>& unprojected = context.scratch.y = next.y;
  if (step.taken.stepper->keepsConstraints() && !step.endsEarly) {
    dynamics.factorAt(next.time, next.y);
  } else if (!dynamics.project(next.time, next.y)) {
    throw RunError(ticked(model.constraintName(dynamics.worstRow())) + " can no longer be kept.");
  }
  const double margin = dynamics.kkt().rankMargin();
  if (!next.keptRows.empty() || margin < KktSolver::kSafeRankMargin)
    renewIndependentRows(model, dynamics, previous, next);

  next.projected = 0;
  for (int i = 0; i < count(next.y); ++i)
    next.projected = std::max(next.projected, std::abs(next.y[i] - unprojected[i]));
  if (step.elapsed <= 0) return;
  // The margins of two different choices of rows cannot be compared.
  const bool comparable = !step.taken.crossesSingularity && next.keptRows == previous.keptRows;
  next.rankMarginSlope = comparable ? (next.rankMargin - margin) / step.elapsed : 0;
  next.rankMargin = dynamics.kkt().rankMargin();
}

}  // namespace pendula
