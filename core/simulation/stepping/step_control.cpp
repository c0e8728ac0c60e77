#include "simulation/stepping/step_control.hpp"

#include <utility>

#include "base/failure.hpp"
#include "base/text.hpp"
#include "integrate/runge_kutta.hpp"
#include "integrate/verlet.hpp"
#include "simulation/events/event_function.hpp"

namespace pendula {

Method chooseMethod(const Model& model) {
  if (model.settings.method != Method::Auto) return model.settings.method;
  return model.batches.empty() ? Method::Taylor : Method::Dop853;
}

StepControl::StepControl(RunContext& context)
    : context_(context), model_(context.model), rhs_(context.rhs), singular_(context) {}

Stepper& StepControl::stepperFor(Method method) {
  if (method == Method::Moreau) return rhs_.moreau();
  std::unique_ptr<Stepper>& stepper = steppers_[static_cast<int>(method)];
  if (stepper) return *stepper;
  const int size = model_.stateSize();
  const double tolerance = model_.settings.tolerance;
  const auto use = [&](const Tableau& tableau) {
    stepper = std::make_unique<RungeKutta>(tableau, rhs_, size, tolerance);
  };
  switch (method) {
    case Method::Taylor: stepper = std::make_unique<Taylor>(rhs_, size, tolerance); break;
    case Method::Radau:
      iterationMatrix_ = std::make_unique<IterationMatrix>(model_, rhs_, context_.meter);
      stepper = std::make_unique<Radau>(rhs_, *iterationMatrix_, size, tolerance);
      break;
    case Method::Verlet: stepper = std::make_unique<Verlet>(rhs_, size); break;
    case Method::Euler: use(eulerTableau()); break;
    case Method::Rk4: use(rk4Tableau()); break;
    case Method::Bs32: use(bs32Tableau()); break;
    case Method::Dopri5: use(dopri5Tableau()); break;
    default: use(dop853Tableau());
  }
  return *stepper;
}

/// The factors of a larger model, or of one in which all bodies attract each other, could fill the memory.
bool StepControl::canStepImplicitly() {
  constexpr int kMostComponents = 100'000;
  constexpr int kMostAllPairsBodies = 300;
  const Batches& batches = model_.batches;
  const auto isLarge = [](const auto& batch) { return count(batch.bodies) > kMostAllPairsBodies; };
  if (isTooLargeForImplicit_ || model_.stateSize() > kMostComponents ||
      std::any_of(batches.gravitation.begin(), batches.gravitation.end(), isLarge) ||
      std::any_of(batches.pairs.begin(), batches.pairs.end(),
                  [&](const PairBatch& batch) { return batch.cutoff == kInfinity && isLarge(batch); }))
    return false;
  try {
    stepperFor(Method::Radau);
  } catch (const InputError&) {
    isTooLargeForImplicit_ = true;
  }
  return !isTooLargeForImplicit_;
}

double StepControl::implicitCostRatio() const {
  const double evaluation = rhs_.dynamics.motionTape().size() + 10.0 * model_.stateSize();
  return 4 + (iterationMatrix_ ? iterationMatrix_->factorOperations() / evaluation : 0);
}

TakenStep StepControl::take(const State& state, bool sameProblem, double latest) {
  if (hasFixedStep(state.method)) return takeFixed(state, sameProblem);
  if (const std::optional<TakenStep> across = singular_.take(state, latest)) {
    latest_ = nullptr;
    return *across;
  }
  const double reach = std::max(0.6 * SingularStep::timeToSingularity(state), 1000 * leastStep(state.time));
  TakenStep step = takeAdaptive(state, sameProblem, std::min(latest, state.time + reach));

  // Rows that are left out as redundant stop being so if the start was itself a singular position.
  const double allowed = 100 * std::max(model_.settings.tolerance, 1e-15);
  for (int round = 0; !state.keptRows.empty() && !singular_.keepsConstraints(state, step.stepper->denseOutput(),
                                                                             step.endTime - state.time, allowed);
       ++round) {
    constexpr int kMostRounds = 12;
    if (round == kMostRounds) {
      throw RunError(ticked(model_.constraintName(rhs_.dynamics.worstRow())) +
                     " can no longer be kept together with the other joints and constraints.");
    }
    step = takeAdaptive(state, false, state.time + (step.endTime - state.time) / 4);
  }
  warnOfMissedTolerance(state, step);
  return step;
}

/// The warning waits until the steps have grown again; a run that never gets past the place fails with its own message.
void StepControl::warnOfMissedTolerance(const State& state, const TakenStep& step) {
  auto& miss = rhs_.miss;
  if (!(miss.error > 10 * miss.reported && step.endTime - state.time > 1e3 * leastStep(state.time))) return;
  miss.reported = miss.error;
  context_.warnings.push_back("At t = " + shortNumber(miss.time) + " s even the shortest step errs by " +
                              shortNumber(miss.error, 2) +
                              ", more than the `tolerance`. A force jumps or is singular there.");
}

/// Steps end on the multiples of the step size, also after an event has cut one short.
TakenStep StepControl::takeFixed(const State& state, bool sameProblem) {
  const double size = model_.settings.step;
  double index = std::floor(state.time / size) + 1;
  if (index * size <= state.time || isSameInstant(index * size, state.time)) index += 1;
  if (!(index * size > state.time))
    throw RunError("The step of " + shortNumber(size) + " s is too small to move the time on.");
  Stepper& stepper = stepperFor(state.method);
  // The soft law asks for shorter steps while a contact lasts that is too brief for the grid.
  const double endTime = state.stepSize > 0 ? std::min(index * size, state.time + state.stepSize) : index * size;
  const StepResult result = stepper.step({state.time, state.y, endTime, 0, sameProblem});
  if (!result.taken) fail(state, result.hardest);
  return {&stepper, result.endTime};
}

/// Where Taylor's method has no series, or the implicit one finds no step, DOP853 stands in.
TakenStep StepControl::takeAdaptive(const State& state, bool sameProblem, double latest) {
  constexpr int kStepsBetweenRoundOffs = 24;
  const bool measuresRoundOff = state.stepCount % kStepsBetweenRoundOffs == kStepsBetweenRoundOffs - 1;
  Method method = state.method == Method::Taylor && !rhs_.hasSeries() ? Method::Dop853 : state.method;
  for (;; method = Method::Dop853) {
    Stepper& stepper = stepperFor(method);
    const bool bySeries = method == Method::Taylor;
    const bool goesOn = std::exchange(latest_, &stepper) == &stepper && sameProblem;
    const StepResult result = stepper.step({state.time, state.y, latest, bySeries ? state.seriesStep : state.stepSize,
                                            goesOn, state.scales, measuresRoundOff, state.stepperMemory});
    context_.meter.rejectedSteps += result.rejections;
    if (result.taken) return {&stepper, result.endTime, result.nextSize, bySeries, false, result.hardest};
    if (!bySeries && method != Method::Radau) fail(state, result.hardest);
  }
}

void StepControl::fail(const State& state, int hardest) {
  const std::string what = model_.describeComponent(context_.componentBehind(state, hardest));
  Dynamics& dynamics = rhs_.dynamics;
  dynamics.factorAt(state.time, state.y);
  const bool fixed = hasFixedStep(state.method);
  if (const int coordinate = dynamics.kkt().coordinateWithoutInertia(); coordinate >= 0) {
    throw RunError(ticked(model_.coordinateName(coordinate)) +
                   " has no inertia here, so its acceleration has no value.");
  }
  if (dynamics.kkt().rankMargin() < 1e-3 || (fixed && hardest < 0 && !model_.constraints.empty())) {
    const int row = std::max(0, dynamics.kkt().weakestRow());
    throw RunError("The mechanism locks: " + ticked(model_.constraintName(row)) +
                   " cannot be kept together with the other joints and constraints" +
                   (fixed ? ", or the step is too long." : "."));
  }
  if (fixed)
    throw RunError("There is no finite value for " + what +
                   ". A formula has left its range, or the step is too long to be stable.");
  throw RunError("No step is short enough to follow " + what +
                 ". It grows without bound, or a force is singular or has no value here.");
}

}  // namespace pendula
