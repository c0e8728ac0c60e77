#include "simulation/progress_check.hpp"

#include "base/failure.hpp"
#include "base/text.hpp"

namespace pendula {

void ProgressCheck::check(const PlannedStep& step, std::span<const Occurrence> hits, State& next) {
  countStalls(step, hits, next);
  countShortSteps(step, next);
}

void ProgressCheck::countStalls(const PlannedStep& step, std::span<const Occurrence> hits, State& next) const {
  constexpr double kNoProgress = 1e-13;
  const Model& model = context_.model;
  next.stalls = step.endsEarly && step.elapsed <= kNoProgress * next.time ? next.stalls + 1 : 0;
  if (step.events.acts && next.stalls > 30 + 2 * count(model.events)) {
    throw RunError("The event " + ticked(nameIn(model.eventGroups, step.events.firings.back().event)) +
                   " fires without end at one instant. For something that comes to rest, use a contact instead.");
  }
  if (!step.cutoffCrossings.empty() && next.stalls > 100 + 20 * count(model.bodies)) {
    throw RunError(
        "Two bodies rest on the `cutoff` of a `pair` force that jumps there. Use an energy whose slope is 0 at the "
        "cutoff.");
  }
  if (!step.flips.empty() && next.stalls > 30 + 3 * count(next.switches)) {
    throw RunError(
        "A `sign`, `floor`, `if` or comparison switches back and forth without end. Use a contact with `friction`, or "
        "smooth the formula, as in `tanh(v/0.001)`.");
  }
  if (next.stalls <= 2000 + 20 * count(model.bodies)) return;
  if (model.contactRules.empty())
    throw RunError("A formula changes here faster than time can be resolved. Write a jump with `sign` or `if`.");
  const std::string names = hits.empty() ? "" : " of " + ticked(model.contactName(hits.back().item));
  throw RunError("The contacts" + names + " change without end at one instant.");
}

void ProgressCheck::countShortSteps(const PlannedStep& step, const State& next) {
  constexpr double kManySteps = 5e6;
  constexpr int kStepsBeforeWarning = 10'000;
  if (hasWarned_ || step.endsEarly || hasFixedStep(next.method)) return;
  shortSteps_ = step.elapsed * kManySteps < target - next.time ? shortSteps_ + 1 : 0;
  if (shortSteps_ < kStepsBeforeWarning) return;
  hasWarned_ = true;
  const Method chosen = context_.model.settings.method;
  const bool isImplicitAtHand = chosen == Method::Auto || chosen == Method::Radau;
  context_.warnings.push_back(
      "The model is stiff: " + context_.model.describeComponent(context_.componentBehind(next, step.taken.hardest)) +
      " holds the steps to " + shortNumber(step.elapsed, 2) + " s, so " + shortNumber(target) + " s take about " +
      shortNumber(target / step.elapsed, 1) + " of them. " +
      (isImplicitAtHand ? "A fast vibration has to be followed until damping has ended it. Try some damping, "
                        : "Try the method `auto` or `radau`, ") +
      "a joint for a very stiff spring, `restitution` for a very stiff contact, or a looser `tolerance`.");
}

}  // namespace pendula
