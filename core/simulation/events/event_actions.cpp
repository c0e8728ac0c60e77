#include "simulation/events/event_actions.hpp"

#include "base/failure.hpp"
#include "base/text.hpp"
#include "dynamics/assembly.hpp"

namespace pendula {

EventActions::EventActions(RunContext& context, CutoffScan& cutoffs) : context_(context), cutoffs_(cutoffs) {
  for (const Event& event : context.model.events) {
    std::vector<Expr> values;
    for (const Assignment& assignment : event.assignments) values.push_back(assignment.value);
    values_.emplace_back(values);
  }
}

void EventActions::apply(const PlannedStep& step, State& next) {
  if (values_.empty()) return;
  for (const Firing& firing : step.events.firings) {
    Tally& tally = next.eventTallies[firing.event];
    tally = {tally.count + 1, step.timeOf(firing)};
  }
  next.sides = step.events.sides;
  for (const Firing& firing : step.events.firings) {
    const Event& event = context_.model.events[firing.event];
    if (!event.failure.empty()) throw RunError(event.failure);
    next.ended = next.ended || event.stops;
    if (!event.assignments.empty()) assign(firing.event, next);
  }
}

/// The change in energy is booked as work.
void EventActions::assign(int event, State& state) {
  const Model& model = context_.model;
  const auto fail = [&](const std::string& text) {
    throw RunError("The event " + ticked(nameIn(model.eventGroups, event)) + text);
  };
  const double before = context_.scratch.totalEnergyOf(state);
  Tape& values = values_[event];
  context_.scratch.run(values);
  for (int i = 0; i < count(values.outputSlots()); ++i) {
    const int component = model.events[event].assignments[i].index;
    if (!std::isfinite(values[i])) fail(" gives no finite value for " + model.describeComponent(component) + ".");
    state.y[component] = values[i];
  }
  context_.rhs.adopt(state);
  if (!Assembly(model, context_.rhs.dynamics, state).finish())
    fail(" sets a state that the joints and constraints cannot keep.");
  context_.rhs.refreshCompliance(state);
  if (state.pairsWithin) cutoffs_.reset(state);
  state.y[model.ledgerIndex(Account::Work)] += context_.scratch.totalEnergyOf(state) - before;
  state.rankMarginSlope = 0;
}

}  // namespace pendula
