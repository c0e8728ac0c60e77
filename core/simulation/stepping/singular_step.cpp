#include "simulation/stepping/singular_step.hpp"

#include <algorithm>

#include "integrate/verlet.hpp"

namespace pendula {

double SingularStep::timeToSingularity(const State& state) {
  return state.rankMarginSlope > 0 && state.rankMargin > 0 ? state.rankMargin / state.rankMarginSlope : kInfinity;
}

std::optional<TakenStep> SingularStep::take(const State& state, double latest) {
  const double distance = timeToSingularity(state);
  const bool isNear = state.rankMargin < 0.2 && (distance < 10 * state.lastStep || state.rankMargin < 1e-3);
  if (!isNear || !(state.time + 2 * distance < latest)) return std::nullopt;
  return context_.rhs.hasSeries() ? bySeries(state, distance) : byVerlet(state, distance);
}

bool SingularStep::keepsConstraints(const State& state, const DenseOutput& dense, double elapsed, double allowed) {
  y_.resize(state.y.size());
  dense.evaluate(elapsed, y_);
  const double size = context_.model.positionSize(y_);
  return context_.rhs.dynamics.evaluateConstraints(state.time + elapsed, y_) <= allowed * size;
}

/// That the constraints hold at the middle shows that two branches really meet there, and do not just come near.
std::optional<TakenStep> SingularStep::bySeries(const State& state, double distance) {
  const Model& model = context_.model;
  const double endTime = state.time + 2 * distance;
  // Round-off in the positions is magnified by 1/margin, and by more in the series.
  const double allowed = std::max(model.settings.tolerance, 300 * kEpsilon / state.rankMargin);
  const double remoteness = model.positionSize(state.y) / model.lengthUnit;
  if (!taylor_) taylor_ = std::make_unique<Taylor>(context_.rhs, model.stateSize(), model.settings.tolerance);
  // Far from the origin the positions have more round-off, which reaches the angles too.
  const double smallestTerm = taylor_->stepAcrossSingularity(state.time, state.y, endTime);
  if (smallestTerm > std::max(allowed, 10 * kEpsilon * remoteness / state.rankMargin)) return std::nullopt;
  const DenseOutput& dense = taylor_->denseOutput();
  if (!keepsConstraints(state, dense, distance, 10 * allowed) ||
      !keepsConstraints(state, dense, dense.length, 10 * allowed))
    return std::nullopt;
  return TakenStep{taylor_.get(), endTime, std::max(state.seriesStep, distance), true, true};
}

/// Verlet's step evaluates forces only at its two ends, which are clear of the singular position. Its error is of the
/// order of margin³, so it waits until that is small.
std::optional<TakenStep> SingularStep::byVerlet(const State& state, double distance) {
  const double allowed = std::max(context_.model.settings.tolerance, 1e-9);
  if (state.rankMargin * state.rankMargin * state.rankMargin > allowed) return std::nullopt;
  if (!verlet_) verlet_ = std::make_unique<Verlet>(context_.rhs, context_.model.stateSize());
  const double endTime = state.time + 2 * distance;
  if (!verlet_->step({state.time, state.y, endTime}).taken ||
      !keepsConstraints(state, verlet_->denseOutput(), distance, allowed / 10))
    return std::nullopt;
  return TakenStep{verlet_.get(), endTime, state.stepSize, false, true};
}

}  // namespace pendula
