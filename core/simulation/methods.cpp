#include "simulation/methods.hpp"

#include <utility>

#include "base/failure.hpp"
#include "base/text.hpp"
#include "integrate/verlet.hpp"
#include "simulation/crossing.hpp"

namespace pendula {

Method chooseMethod(const Model& model) {
  if (model.settings.method != Method::Auto) return model.settings.method;
  return model.batches.empty() ? Method::Taylor : Method::Dop853;
}

std::string describeComponent(const Model& model, int component) {
  const int size = model.coordinateCount();
  if (component < 0) return "the motion";
  if (component < 2 * size)
    return (component < size ? "" : "the rate of ") + ticked(model.coordinateName(component % size));
  const int variable = component - 2 * size;
  if (variable < 2) return variable == 0 ? "`energy.work`" : "`energy.dissipated`";
  for (const Drive& drive : model.drives) {
    const int part = variable - model.bodies[drive.body].first;
    if (part >= 0 && part < 6) return "the motion of " + ticked(model.bodyName(drive.body));
  }
  return ticked(nameIn(model.variableGroups, variable));
}

Methods::Methods(const Model& model, Motion& motion, Meter& meter) : model_(model), motion_(motion), meter_(meter) {}

Taylor& Methods::taylor() {
  if (!taylor_) taylor_ = std::make_unique<Taylor>(motion_, model_.stateSize(), model_.settings.tolerance);
  return *taylor_;
}

Stepper& Methods::stepperFor(Method method) {
  if (stepper_) return *stepper_;
  const auto use = [&](const Tableau& tableau) {
    stepper_ = std::make_unique<RungeKutta>(tableau, motion_, model_.stateSize(), model_.settings.tolerance);
  };
  switch (method) {
    case Method::Verlet: stepper_ = std::make_unique<Verlet>(motion_, model_.stateSize()); break;
    case Method::Euler: use(eulerTableau()); break;
    case Method::Rk4: use(rk4Tableau()); break;
    case Method::Bs32: use(bs32Tableau()); break;
    case Method::Dopri5: use(dopri5Tableau()); break;
    default: use(dop853Tableau());
  }
  return *stepper_;
}

TakenStep Methods::take(const State& state, bool sameProblem, double latest) {
  if (hasFixedStep(state.method)) return takeFixed(state, sameProblem);
  // The margin of rank falls linearly toward a singular position. No step may end there, or even near.
  const double margin = state.rankMargin;
  const double distance = state.rankFall > 0 && margin > 0 ? margin / state.rankFall : kInfinity;
  if (margin < 0.2 && (distance < 10 * state.lastStep || margin < 1e-3) && state.time + 2 * distance < latest) {
    const std::optional<TakenStep> over =
        motion_.hasSeries() ? leap(state, distance, margin) : hop(state, distance, margin);
    if (over) return *over;
  }
  const double reach = std::max(0.6 * distance, 1000 * leastStep(state.time));
  TakenStep step = takeAdaptive(state, sameProblem, std::min(latest, state.time + reach));

  // Rows that are left out as redundant stop being so if the start was itself a singular position.
  const double allowed = 100 * std::max(model_.settings.tolerance, 1e-15);
  for (int round = 0;
       !state.keptRows.empty() && !keepsConstraints(state, step.stepper->path(), step.endTime - state.time, allowed);
       ++round) {
    constexpr int kMostRounds = 12;
    if (round == kMostRounds) {
      throw RunError(ticked(model_.constraintName(motion_.dynamics.worstRow())) +
                     " can no longer be kept together with the other joints and constraints.");
    }
    step = takeAdaptive(state, false, state.time + (step.endTime - state.time) / 4);
  }
  return step;
}

/// Steps end on the multiples of the step size, also after an event has cut one short.
TakenStep Methods::takeFixed(const State& state, bool sameProblem) {
  const double size = model_.settings.step;
  double index = std::floor(state.time / size) + 1;
  if (index * size <= state.time || isSameInstant(index * size, state.time)) index += 1;
  if (!(index * size > state.time))
    throw RunError("The step of " + shortNumber(size) + " s is too small to move the time on.");
  Stepper& stepper = state.method == Method::Moreau ? motion_.moreau() : stepperFor(state.method);
  // The soft law asks for shorter steps while a contact lasts that is too brief for the grid.
  const double endTime = state.stepSize > 0 ? std::min(index * size, state.time + state.stepSize) : index * size;
  const StepResult result = stepper.step({state.time, state.y, endTime, 0, sameProblem});
  if (!result.taken) fail(state, result.hardest);
  return {&stepper, result.endTime};
}

TakenStep Methods::takeAdaptive(const State& state, bool sameProblem, double latest) {
  if (state.method == Method::Taylor && motion_.hasSeries()) {
    const StepResult result = taylor().step({state.time, state.y, latest, state.seriesStep});
    meter_.rejectedSteps += result.rejections;
    latest_ = taylor_.get();
    if (result.taken) return {taylor_.get(), result.endTime, result.nextSize, true, false, result.hardest};
  }
  Stepper& stepper = stepperFor(state.method);
  const bool goesOn = std::exchange(latest_, &stepper) == &stepper && sameProblem;
  const StepResult result = stepper.step({state.time, state.y, latest, state.stepSize, goesOn});
  meter_.rejectedSteps += result.rejections;
  if (!result.taken) fail(state, result.hardest);
  return {&stepper, result.endTime, result.nextSize, false, false, result.hardest};
}

bool Methods::keepsConstraints(const State& state, const Path& path, double elapsed, double allowed) {
  y_.resize(state.y.size());
  path.evaluate(elapsed, y_);
  const double size = std::max(1.0, maxAbs(ConstValues(y_).first(model_.coordinateCount())));
  return motion_.dynamics.evaluateConstraints(state.time + elapsed, y_) <= allowed * size;
}

/// The motion on its own branch is smooth through a singular position, so its series reaches as far beyond as it starts
/// before. That the constraints hold at the middle shows that the branches really meet, and do not just come near.
std::optional<TakenStep> Methods::leap(const State& state, double distance, double margin) {
  const double endTime = state.time + 2 * distance;
  // Round-off in the positions is magnified by 1/margin, and by more in the series.
  const double allowed = std::max(model_.settings.tolerance, 300 * kEpsilon / margin);
  latest_ = &taylor();
  if (taylor().leap(state.time, state.y, endTime) > allowed) return std::nullopt;
  const Path& path = taylor().path();
  if (!keepsConstraints(state, path, distance, 10 * allowed) ||
      !keepsConstraints(state, path, path.length, 10 * allowed))
    return std::nullopt;
  return TakenStep{taylor_.get(), endTime, std::max(state.seriesStep, distance), true, true};
}

/// A leap without a series: Verlet's step evaluates forces only at its two ends, which are clear of the singular
/// position. Its error is of the order of margin³, so it waits until that is small.
std::optional<TakenStep> Methods::hop(const State& state, double distance, double margin) {
  const double allowed = std::max(model_.settings.tolerance, 1e-9);
  if (margin * margin * margin > allowed) return std::nullopt;
  if (!hopper_) hopper_ = std::make_unique<Verlet>(motion_, model_.stateSize());
  latest_ = hopper_.get();
  const double endTime = state.time + 2 * distance;
  if (!hopper_->step({state.time, state.y, endTime}).taken ||
      !keepsConstraints(state, hopper_->path(), distance, allowed / 10))
    return std::nullopt;
  return TakenStep{hopper_.get(), endTime, state.stepSize, false, true};
}

void Methods::fail(const State& state, int hardest) {
  const std::string what = describeComponent(model_, hardest);
  Dynamics& dynamics = motion_.dynamics;
  dynamics.factorAt(state.time, state.y);
  const bool fixed = hasFixedStep(state.method);
  if (const int coordinate = dynamics.system().coordinateWithoutInertia(); coordinate >= 0) {
    throw RunError(ticked(model_.coordinateName(coordinate)) +
                   " has no inertia here, so its acceleration has no value.");
  }
  if (dynamics.system().rankMargin() < 1e-3 || (fixed && hardest < 0 && !model_.constraints.empty())) {
    const int row = std::max(0, dynamics.system().weakestRow());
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
