#include "simulation/self_check.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "base/text.hpp"

namespace pendula {
namespace {

/// The error control does not follow quantities this small, such as the far tail of a pulse.
constexpr double kNegligibleEnergy = 1e-60;

/// The share of a quantity's size by which it may be off. It leaves room for the errors of many components and of a few
/// steps. A fixed step has no error control to fail: its errors pass until the step no longer resolves the motion.
double allowedShare(const Settings& settings, Method method) {
  constexpr double kUnresolved = 0.1;
  if (hasFixedStep(method)) return kUnresolved;
  return std::clamp(1e4 * settings.tolerance, 1e-10, std::max(1e-10, std::sqrt(settings.tolerance)));
}

}  // namespace

/// Where the energy costs about as much as the forces, it is checked every few steps, and whenever a step is much
/// longer than the last.
bool SelfCheck::isDue(const State& state, const PlannedStep& step) const {
  const Model& model = context_.model;
  if (state.selfCheck.hasFailed || model.coordinateCount() == 0) return false;
  if (hasFixedStep(state.method))
    return state.stepCount % 64 == 63 || (state.stepCount < 256 && model.stateSize() < 100);
  const bool isCheap =
      model.batches.empty() && !context_.rhs.hasCompliance() && model.contactPairs.bodies().size() < 50;
  return isCheap || state.stepCount % 16 == 0 || (step.elapsed > 4 * state.lastStep && !step.endsEarly);
}

double SelfCheck::energyError() {
  Sample& sample = context_.scratch;
  const Model& model = context_.model;
  return sample.state().energyError(sample.energy().total(), sample.y[model.ledgerIndex(Account::Work)],
                                    sample.y[model.ledgerIndex(Account::Dissipated)]);
}

/// Far from the origin, or at rest under large forces, the errors that the tolerance allows show more in the energy
/// than its turnover does. This measures by how much.
double SelfCheck::errorFromAllowedErrors(const State& state, double error) {
  Sample& sample = context_.scratch;
  const std::vector<double> y = sample.y;
  const double time = sample.time;
  const double tolerance = std::max(context_.model.settings.tolerance, 1e-14);
  double most = 0;
  for (int round = 1; round <= 4; ++round) {
    sample.reset(state);
    sample.time = time;
    sample.y = y;
    for (int i = 0; i < context_.model.variableIndex(0) && round < 4; ++i) {
      const double size = std::max(std::abs(y[i]), state.scales.empty() ? context_.model.lengthUnit : state.scales[i]);
      sample.y[i] += tolerance * size * std::sin(round * square(i + 1.0));
    }
    most = std::max(most, std::abs(energyError() - error));
  }
  return most;
}

/// The part whose velocity changed most in the step, or else the fastest, and the contacts that act.
std::string SelfCheck::suspects(const State& state) {
  const Model& model = context_.model;
  Sample& sample = context_.scratch;
  const auto rankOf = [&](int i) {
    const double rate = sample.y[model.rateIndex(i)];
    const double mass = model.mass[i] > 0 ? model.mass[i] : 1;
    return std::pair(mass * square(rate - state.y[model.rateIndex(i)]), mass * square(rate));
  };
  int coordinate = 0;
  for (int i = 1; i < model.coordinateCount(); ++i) coordinate = rankOf(i) > rankOf(coordinate) ? i : coordinate;
  std::set<int> rules;
  for (const ContactForce& force : sample.contactForces()) rules.insert(force.rule);
  std::vector<std::string> names{ticked(model.coordinateName(coordinate))};
  for (const int rule : rules) names.push_back(ticked(model.contactName(rule)));
  return listOf(names, "and", 4);
}

std::string SelfCheck::checkLedger(const State& state, SelfCheckState& check) {
  const Model& model = context_.model;
  Sample& sample = context_.scratch;
  const double error = energyError();
  const Dynamics::Energy energy = sample.energy();
  const double turnover = std::abs(energy.kinetic) + std::abs(energy.elastic) +
                          std::abs(sample.y[model.ledgerIndex(Account::Work)]) +
                          std::abs(sample.y[model.ledgerIndex(Account::Dissipated)]);
  check.energyScale = std::max(check.energyScale, turnover);
  const double change = std::abs(error - std::exchange(check.energyError, error));
  // A fixed step's error does not shrink with the turnover while that is still growing from rest.
  const double size = hasFixedStep(state.method) && state.stepCount < 16 ? kInfinity : check.energyScale;
  const double allowed = allowedShare(model.settings, state.method) * size +
                         1000 * kEpsilon * std::abs(energy.potential) + kNegligibleEnergy;
  if (!(change > allowed + check.roundOff)) return "";
  check.roundOff = std::max(check.roundOff, 100 * errorFromAllowedErrors(state, error));
  if (!(change > allowed + check.roundOff)) return "";
  return "the energy ledger is off by " + shortNumber(change, 2) + " J (see `energy.error`), most likely through " +
         suspects(state);
}

std::string SelfCheck::checkConstraints(const State& state) {
  const Model& model = context_.model;
  if (model.constraints.empty()) return "";
  Dynamics& dynamics = context_.rhs.dynamics;
  const double distance = dynamics.evaluateConstraints(context_.scratch.time, context_.scratch.y);
  if (!(distance > allowedShare(model.settings, state.method) * model.positionSize(state.y))) return "";
  return ticked(model.constraintName(dynamics.worstRow())) + " is broken by " + shortNumber(distance, 2) +
         " within one step";
}

/// The search costs as much as a step or more, so it is made rarely; an overlap in a solid stays, and is then still
/// there. A thin wall is soon passed, and the coincidences that people type come early, so a few walls are checked in
/// each of the first steps.
std::string SelfCheck::checkGaps(const State& state) {
  const Model& model = context_.model;
  constexpr int kFirstSteps = 1024;
  if (model.contactRules.empty()) return "";
  const int crowding = (count(model.contactPairs.bodies()) + count(model.gaps)) / 8;
  const bool isEarly =
      state.stepCount < kFirstSteps && crowding == 0 && !hasFixedStep(state.method) &&
      std::any_of(model.outlines.begin(), model.outlines.end(), [](const Outline& it) { return it.open; });
  if (!isEarly && state.stepCount % (64 * (1 + crowding)) != (hasFixedStep(state.method) ? 63 : 1)) return "";
  double allowed = std::max(1e-6, allowedShare(model.settings, Method::Auto)) * model.positionSize(state.y);
  if (hasFixedStep(state.method)) {
    const double speed = maxAbs(ConstValues(state.y).subspan(model.rateIndex(0), model.mass.size()));
    allowed += 10 * model.settings.step * (speed + std::sqrt(norm(model.gravity) * model.lengthUnit));
  }
  for (int rule = 0; rule < count(model.contactRules); ++rule) {
    if (model.contactRules[rule].soft) continue;
    const double gap = context_.scratch.nearest(rule, 1).distance;
    if (gap < -allowed) return ticked(model.contactName(rule)) + " has a gap of " + shortNumber(gap, 2);
  }
  return "";
}

bool SelfCheck::passes(const State& state, PlannedStep& step, bool lastTry) {
  step.selfCheck = state.selfCheck;
  if (!isDue(state, step)) return true;
  // A fixed step, or that of a gas, cannot be taken again, so its result is checked once it has become the state.
  const bool canRetake =
      !hasFixedStep(state.method) && step.gas == nullptr && step.elapsed > 0 && !step.taken.crossesSingularity;
  Sample& sample = context_.scratch;
  sample.reset(state);
  std::string fault;
  if (canRetake) {
    sample.time = step.endTime;
    step.endState(sample.y);
    context_.rhs.adopt(state);
    fault = checkConstraints(state);
  }
  if (fault.empty()) fault = checkGaps(state);
  if (fault.empty()) fault = checkLedger(state, step.selfCheck);
  step.selfCheck.checkedAt = sample.time;
  if (fault.empty()) return true;
  if (canRetake && !lastTry) return false;

  step.selfCheck.hasFailed = true;
  // The fault may be of any step since the last check.
  context_.distrust(state.selfCheck.checkedAt, "The run fails its self-check at t = " + shortNumber(state.time) +
                                                   " s: " + fault + ". The motion from there on is not to be trusted." +
                                                   (hasFixedStep(state.method) ? " Take a shorter `step`." : ""));
  return true;
}

}  // namespace pendula
