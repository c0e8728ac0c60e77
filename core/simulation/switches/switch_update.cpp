#include "simulation/switches/switch_update.hpp"

#include <algorithm>
#include <utility>

#include "base/failure.hpp"
#include "base/text.hpp"
#include "dynamics/assembly.hpp"

namespace pendula {
namespace {

/// Assembly would carry a point across a step of its outline, or a wheel across a kink, in no time.
void requireUnbrokenOutlines(const Model& model, Dynamics& dynamics, const State& next) {
  const auto followsOutline = [](const Constraint& row) { return row.kind == Constraint::Kind::Outline; };
  if (std::none_of(model.constraints.begin(), model.constraints.end(), followsOutline)) return;
  dynamics.evaluateConstraints(next.time, next.y);
  const double allowed = 1e-9 * std::max(1.0, maxAbs(ConstValues(next.y).first(model.coordinateCount())));
  for (int row = 0; row < count(model.constraints); ++row) {
    if (!followsOutline(model.constraints[row]) || std::abs(dynamics.violations()[row]) <= allowed) continue;
    throw RunError(ticked(model.constraintName(row)) +
                   " reaches a step or a kink in the formula of its outline, which it "
                   "cannot follow. Make the outline smooth, or a `polyline`, or use a contact.");
  }
}

}  // namespace

/// A switch of the time, such as a stiffness that changes at t = 1, does work at a stroke.
void SwitchUpdate::bookJump(const State& previous, bool byMotion, State& next) {
  const Model& model = context_.model;
  std::vector<double> flipped = std::exchange(next.switches, previous.switches);
  std::vector<SlidingSwitch> sliding = std::exchange(next.sliding, previous.sliding);
  const double before = context_.scratch.totalEnergyOf(next);
  next.switches = std::move(flipped);
  next.sliding = std::move(sliding);
  context_.rhs.adopt(next);
  context_.rhs.dynamics.placeDrivenBodies(next.time, next.y);
  requireUnbrokenOutlines(model, context_.rhs.dynamics, next);
  Assembly assembly(model, context_.rhs.dynamics, next);
  if (!assembly.finish())
    throw RunError(ticked(model.constraintName(assembly.unmet()[0])) + " cannot be kept where its formula jumps.");

  const double gain = context_.scratch.totalEnergyOf(next) - before;
  if (!byMotion) {
    next.y[model.ledgerIndex(Account::Work)] += gain;
  } else if (!assembly.broken().empty()) {
    next.y[model.ledgerIndex(Account::Dissipated)] -= gain;  // a corner in a constraint is a plastic impact
  } else if (!next.selfCheck.hasFailed && std::abs(gain) > std::max(1e-9, 1000 * model.settings.tolerance) *
                                                                   (next.selfCheck.energyScale + std::abs(before)) +
                                                               next.selfCheck.roundOff) {
    next.selfCheck.hasFailed = true;
    context_.distrust(
        next.time,
        "At t = " + shortNumber(next.time) +
            " s the energy is a formula that jumps as the system moves. The impulse at such a step is not part of the "
            "motion, so `energy.error` shows the jump. An event or a contact can supply it.");
  }
}

void SwitchUpdate::start(State& state) {
  if (hasFixedStep(state.method)) return;
  scan_.refresh(state);
  cutoffs_.reset(state);
}

void SwitchUpdate::startSliding(State& state) {
  if (!state.switches.empty()) sliding_.enter(nullptr, nullptr, state);
}

void SwitchUpdate::update(const State& previous, const PlannedStep& step, State& next) {
  if (next.switches.empty()) return;

  for (const SwitchScan::Flip& flip : step.flips) sliding_.flip(flip, next);
  if (scan_.refresh(next) || !step.flips.empty()) {
    sliding_.dropLeftSurfaces(next);
    const auto followsMotion = [&](const SwitchScan::Flip& flip) { return scan_.followsMotion(flip.index); };
    bookJump(previous, !step.events.acts && std::all_of(step.flips.begin(), step.flips.end(), followsMotion), next);
  }
  sliding_.enter(&previous, &step, next);
  context_.rhs.sliding.snap(next, next.time, next.y);
}

}  // namespace pendula
