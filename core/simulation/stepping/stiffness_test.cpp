#include "simulation/stepping/stiffness_test.hpp"

#include <algorithm>

namespace pendula {
namespace {

constexpr int kShortestInterval = 32;

}  // namespace

/// A large model has to take more explicit steps before a factoring is worth trying.
void StiffnessTest::start(State& state) const {
  state.stiffnessTestInterval = kShortestInterval;
  state.stepsToStiffnessTest = kShortestInterval + count(state.y) / 10;
}

/// A change in each component that is small beside its size, yet well above what round-off does to it in a step.
void StiffnessTest::chooseVariations(const State& state, double length) {
  const Model& model = context_.model;
  context_.rhs.roundedDerivative(state.time, state.y, variations_, 1);
  for (int i = 0; i < count(variations_); ++i) variations_[i] = 1e5 * length * std::abs(variations_[i] - rates_[i]);
  for (int i = 0; i < model.coordinateCount(); ++i) variations_[i] += length * variations_[model.rateIndex(i)];
  for (int i = 0; i < count(variations_); ++i) variations_[i] = std::max(variations_[i], 1e-10 * state.scales[i]);
}

/// Power iteration on differences of f. The growth over an even number of rounds also serves a pair ±iω.
double StiffnessTest::spectralRadius(const State& state, double stepLength) {
  constexpr int kWarmUp = 2;
  constexpr int kRounds = 4;
  const int size = count(state.y);
  for (std::vector<double>* values : {&rates_, &variations_, &direction_, &varied_}) values->resize(size);
  context_.rhs.adopt(state);
  context_.rhs.derivative(state.time, state.y, rates_);
  chooseVariations(state, stepLength);
  for (int i = 0; i < size; ++i) direction_[i] = variations_[i] * scatter(i, 0);
  double product = 1;
  for (int round = 0;; ++round) {
    for (const Account account : {Account::Work, Account::Dissipated})
      direction_[context_.model.ledgerIndex(account)] = 0;
    double length = 0;
    for (int i = 0; i < size; ++i) length = std::max(length, std::abs(direction_[i]) / variations_[i]);
    if (!(length > 0) || !allFinite(direction_)) return 0;
    if (round > kWarmUp) product *= length;
    if (round == kWarmUp + kRounds) return std::pow(product, 1.0 / kRounds);
    for (int i = 0; i < size; ++i) varied_[i] = state.y[i] + direction_[i] / length;
    context_.rhs.derivative(state.time, varied_, direction_);
    for (int i = 0; i < size; ++i) direction_[i] -= rates_[i];
  }
}

void StiffnessTest::update(const PlannedStep& step, State& next) {
  if (context_.model.settings.method != Method::Auto || hasFixedStep(next.method) || step.gas != nullptr ||
      --next.stepsToStiffnessTest > 0)
    return;
  const double length = step.taken.endTime - step.startTime;
  const double stiffness = length * spectralRadius(next, length);
  // A contact that begins here has chosen a step that is short enough to feel it.
  const double longest = step.finder != nullptr && next.stepSize > 0 ? next.stepSize : kInfinity;
  int& interval = next.stiffnessTestInterval;
  if (next.method != Method::Radau) {
    // A step that the tolerance limits has h·ρ of about 1 by Taylor series, and less by DOP853.
    if (stiffness > (step.taken.bySeries ? 3 : 1.5) && steppers_.canStepImplicitly()) {
      next.method = Method::Radau;
      next.stepSize = std::min(4 * length, longest);
      next.stepsToStiffnessTest = kShortestInterval;
      return;
    }
    interval = std::max(interval, std::min(2 * interval, 128));
  } else if (stiffness > 5 * steppers_.implicitCostRatio()) {
    interval = kShortestInterval;
  } else {
    // The implicit steps do not pay, so the next trial has to wait for longer.
    next.method = chooseMethod(context_.model);
    next.stepSize = next.seriesStep = std::min(length, longest);
    next.stepperMemory.clear();
    interval = std::min(3 * interval, 100 * kShortestInterval + 10 * count(next.y));
  }
  next.stepsToStiffnessTest = next.method == Method::Radau ? kShortestInterval / 2 : interval;
}

}  // namespace pendula
