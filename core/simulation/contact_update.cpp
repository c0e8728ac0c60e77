#include "simulation/contact_update.hpp"

#include "base/text.hpp"

namespace pendula {

void updateContacts(RunContext& context, const ContactLaw* finder, State& state, std::vector<Occurrence>& hits) {
  ContactEvents& events = context.rhs.contactEvents;
  std::vector<std::string>& warnings = context.warnings;
  events.hits.clear();
  events.warnings.clear();
  events.jumped = events.crowded = false;
  context.rhs.adopt(state);
  for (ContactLaw* law : context.rhs.laws()) law->settle(state, law == finder);
  for (const Hit& hit : events.hits) hits.push_back({state.time, true, hit.rule, hit.point, hit.impulse});
  context.meter.events += count(events.hits);
  warnings.insert(warnings.end(), events.warnings.begin(), events.warnings.end());
  if (events.jumped) state.rankMarginSlope = 0;
  if (!events.crowded) return;

  const Settings& settings = context.model.settings;
  if (settings.method != Method::Auto) {
    warnings.emplace_back("So many contacts last that exact impacts are slow. The method `moreau` is made for piles.");
    return;
  }
  context.rhs.changeToMoreau(state);
  warnings.push_back("At t = " + shortNumber(state.time) +
                     " s so many contacts last that `auto` changes to `moreau`, with a step of " +
                     shortNumber(settings.step) + " s. From there on the error is of the order of that step.");
}

}  // namespace pendula
