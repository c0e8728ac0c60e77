#include "simulation/driver.hpp"

#include <algorithm>
#include <utility>

#include "contact/gas/gas_stepper.hpp"
#include "simulation/contact_update.hpp"
#include "simulation/stepping/constraint_projection.hpp"
#include "simulation/stepping/error_scales.hpp"

namespace pendula {

Driver::Driver(const Model& model, Dynamics& dynamics, Meter& meter)
    : context_(model, dynamics, meter),
      stepControl_(context_),
      switchScan_(model, dynamics.equations(), meter),
      cutoffScan_(model, meter),
      planner_(context_, stepControl_, switchScan_, cutoffScan_),
      actions_(context_, cutoffScan_),
      switches_(context_, switchScan_, cutoffScan_),
      stiffness_(context_, stepControl_),
      progress_(context_) {}

void Driver::start(const State& state) {
  const Model& model = context_.model;
  restore(state);
  hits_.clear();
  state_.method = chooseMethod(model);
  state_.sides.resize(model.events.size());
  state_.eventTallies.resize(model.events.size());
  state_.contactTallies.resize(model.contactRules.size());
  switches_.start(state_);
  stiffness_.start(state_);
  rhs().adopt(state_);
  rhs().dynamics.placeDrivenBodies(state_.time, state_.y);
  rhs().start(state_);
  state_.startEnergy = context_.scratch.totalEnergyOf(state_);
  state_.selfCheck.energyScale =
      std::abs(context_.scratch.energy().kinetic) + std::abs(context_.scratch.energy().elastic);
  // Where assembly has cancelled the start's velocities, their round-off is all that moves.
  for (int i = 0; i < model.coordinateCount(); ++i)
    state_.selfCheck.energyScale += 1e-20 * model.mass[i] * square(model.start[model.rateIndex(i)]);
  if (!hasFixedStep(state_.method)) state_.scales.resize(state_.y.size());
  updateScales(model, {}, state_);
  updateContacts(context_, nullptr, state_, hits_);
  switches_.startSliding(state_);
}

void Driver::restore(const State& state) {
  state_ = state;
  planned_ = sameProblem_ = false;
  step_.events.firings.clear();
  step_.hits.clear();
}

void Driver::plan() {
  if (planned_ || state_.ended) return;
  const Timed timed(context_.meter, Phase::Stepping);
  planner_.plan(state_, std::exchange(sameProblem_, false), step_);
  planned_ = true;
}

void Driver::commit() {
  const Timed timed(context_.meter, Phase::Stepping);
  hits_.clear();
  moveToEnd();
  projectStepEnd(context_, state_, step_, next_);
  CutoffScan::apply(step_.cutoffCrossings, next_);
  updateContacts(context_, step_.finder, next_, hits_);
  actions_.apply(step_, next_);
  updateScales(context_.model, step_.gas != nullptr ? ConstValues() : step_.taken.stepper->roundOff(), next_);
  switches_.update(state_, step_, next_);
  const std::vector<Pull>& pulls = rhs().pulls;
  while (next_.pullsApplied < count(pulls) && pulls[next_.pullsApplied].time <= next_.time) ++next_.pullsApplied;
  const bool forcesJump = next_.switches != state_.switches || next_.pairsWithin != state_.pairsWithin ||
                          next_.pullsApplied != state_.pullsApplied;
  if (step_.events.acts || forcesJump) updateContacts(context_, nullptr, next_, hits_);
  progress_.check(step_, hits_, next_);
  if (step_.endsEarly || forcesJump) next_.stepperMemory.clear();
  stiffness_.update(step_, next_);

  ++context_.meter.steps;
  context_.meter.events += count(step_.events.firings) + count(step_.hits);
  sameProblem_ =
      !step_.endsEarly && !forcesJump && context_.model.contactRules.empty() && next_.keptRows == state_.keptRows;
  std::swap(state_, next_);
  planned_ = false;
  step_.events.firings.clear();
  step_.hits.clear();
}

/// Makes next_ the state at the end of the step, as the stepper has it.
void Driver::moveToEnd() {
  // The copy leaves out y, which is about to be written anyway.
  std::vector<double> spare = std::move(next_.y);
  std::vector<double> y = std::move(state_.y);
  next_ = state_;
  state_.y = std::move(y);
  next_.y = std::move(spare);

  const TakenStep& taken = step_.taken;
  rhs().adopt(state_);
  if (step_.gas != nullptr) {
    next_.y = state_.y;
    step_.gas->advance(next_, step_.elapsed);
  } else {
    step_.endState(next_.y);
    taken.stepper->remember(next_.stepperMemory);
  }
  next_.time = step_.endTime;
  if (step_.elapsed > 0) next_.lastStep = step_.elapsed;
  const double whole = taken.endTime - state_.time;
  next_.selfCheck = step_.selfCheck;
  ++next_.stepCount;
  // A step that was cut short says nothing for a longer one.
  (taken.bySeries ? next_.seriesStep : next_.stepSize) =
      step_.endsEarly ? std::min(taken.nextSize, std::max(whole, 10 * step_.elapsed)) : taken.nextSize;
}

void Driver::addPull(const Pull& pull) {
  std::vector<Pull>& pulls = rhs().pulls;
  while (count(pulls) > state_.pullsApplied && pulls.back().time >= pull.time) pulls.pop_back();
  pulls.push_back(pull);
  planned_ = sameProblem_ = false;
}

void Driver::sampleAt(double time, Sample& sample) {
  if (planned_ && !state_.ended)
    return planner_.sampleWithin(state_, step_, std::min(time - state_.time, step_.elapsed), time, sample);
  sample.reset(state_);
  sample.time = time;
}

}  // namespace pendula
