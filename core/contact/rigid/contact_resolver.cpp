#include "contact/rigid/contact_resolver.hpp"

#include "base/failure.hpp"
#include "base/text.hpp"
#include "contact/rigid/separating_axes.hpp"

namespace pendula {
namespace {

/// So many steps in a row that end almost at once, for no impact, mean that the contacts cannot decide.
constexpr int kMostStalls = 2000;
/// `auto` leaves the exact law once its counted work is this far ahead of the allowance for the simulated time. A unit
/// is about a nanosecond, so that is where a run falls behind the clock.
constexpr double kMostWork = 1e8;
constexpr double kWorkPerSecond = 5e8;
/// What a round of impacts costs, in solves with known modes.
constexpr int kSolvesPerRound = 10;
/// The work on so few moving bodies is not counted: their exact motion is worth waiting for.
constexpr int kFewBodies = 8;

bool haveSameModes(const std::vector<Contact>& before, const std::vector<Contact>& after) {
  const auto lasts = [](const Contact& contact) { return contact.isPersistent(); };
  auto a = std::find_if(before.begin(), before.end(), lasts);
  auto b = std::find_if(after.begin(), after.end(), lasts);
  for (; a != before.end() && b != after.end();
       a = std::find_if(a + 1, before.end(), lasts), b = std::find_if(b + 1, after.end(), lasts)) {
    if (a->mode != b->mode || a->gap != b->gap || a->first != b->first || a->second != b->second) return false;
    if (!(a->point.id == b->point.id)) return false;
  }
  return a == before.end() && b == after.end();
}

}  // namespace

ContactResolver::ContactResolver(RigidContext& context)
    : context_(context),
      set_(context),
      islands_(context, set_),
      finder_(context, set_),
      projection_(context, set_, islands_),
      impacts_(context, set_, islands_),
      modes_(context, set_, islands_, projection_, impacts_),
      overlaps_(context, set_, islands_, projection_) {}

void ContactResolver::start(State& state) try {
  state.rigid = {};
  if (const std::optional<std::string> fault = overlaps_.part(state, true)) throw InputError(*fault);
  if (findContacts(state, true)) modes_.chooseAtStart();
  state.rigid.contacts = set_.contacts;
} catch (const TooManyContacts& crowd) {
  if (state.method == Method::Moreau) return;  // which finds its own contacts
  if (context_.model.settings.method != Method::Auto) {
    throw InputError(withCommas(crowd.count) +
                     " contacts touch in one heap, too many for exact impacts. Use the method `moreau`.");
  }
  leaveToTimeStepping(state, crowd.count);
}

void ContactResolver::settle(State& state, bool found, int samples) try {
  before_ = state.y;
  if (state.time > state.rigid.settledAt || found) projection_.removeDrift(state);
  followEvents(state);
  int impacts = 0;
  state.rigid.chatter /= 1 + 10 * (state.time - state.rigid.settledAt);
  if (findContacts(state, false)) {
    impacts_.begin();
    resolve(state);
    impacts = impacts_.tally(state);
    // Blows too slight for the tally are chatter too: lifting a foot that has sunk in can keep a body rocking.
    if (impacts > 0 || (found && impacts_.rounds() > 0)) ++state.rigid.chatter;
    if (found) countWork(state, samples + kSolvesPerRound * impacts_.rounds());
  }
  if (state.y != before_ || !haveSameModes(state.rigid.contacts, set_.contacts)) context_.news.jumped = true;
  state.rigid.contacts = set_.contacts;
  std::erase_if(state.rigid.contacts, [](const Contact& contact) { return !contact.binds; });
  countStalls(state, found, impacts);
} catch (const TooManyContacts& crowd) {
  leaveToTimeStepping(state, crowd.count);
}

/// An event's action may have put a body anywhere.
void ContactResolver::followEvents(State& state) {
  double events = 0;
  for (const Tally& tally : state.eventTallies) events += tally.count;
  if (events == state.rigid.eventsSeen) return;
  state.rigid.eventsSeen = events;
  const auto movesBodies = [&](const Event& event) {
    return std::any_of(event.assignments.begin(), event.assignments.end(), [&](const Assignment& assignment) {
      return assignment.index < context_.model.coordinateCount();
    });
  };
  if (std::none_of(context_.model.events.begin(), context_.model.events.end(), movesBodies)) return;
  if (const std::optional<std::string> fault = overlaps_.part(state, false))
    throw RunError("After an event's action: " + *fault);
}

void ContactResolver::measure(const State& state) {
  context_.accelerateFreelyAt(state);
  set_.measure(state.time, state.y);
}

void ContactResolver::chooseAllAxes() {
  for (const Island& island : islands_.all()) {
    islands_.loadSpeeds(island, speeds_);
    chooseSeparatingAxes(context_, set_, island, speeds_);
  }
}

bool ContactResolver::findContacts(State& state, bool atStart) {
  set_.contacts = state.rigid.contacts;
  set_.measure(state.time, state.y);
  // Parting one overlap may close a gap beside it.
  for (int pass = 0;; ++pass) {
    finder_.find(state, atStart);
    if (set_.contacts.empty()) return false;
    measure(state);
    islands_.build();
    chooseAllAxes();
    if (pass == 3 || !projection_.part(state)) return true;
  }
}

/// Impacts, and then modes; ending a jam or an endless rebound is an impulse of its own, after which both come again.
void ContactResolver::resolve(State& state) {
  const int passes = 12 + 2 * set_.size();
  for (int pass = 0;; ++pass) {
    if (impacts_.resolve(state, pass == 0)) {
      measure(state);
      chooseAllAxes();
    }
    if (modes_.choose(state, pass < 6) == ModeChoice::Outcome::Chosen) break;
    if (pass == passes)
      throw RunError("The friction between " + context_.nameOf(set_.contacts[0]) + " jams again and again.");
    measure(state);
    chooseAllAxes();
  }
  projection_.holdRates(state, true);
  for (int i = 0; i < set_.size(); ++i) {
    if (set_.contacts[i].binds && set_.gapOf(i) < -set_[i].margins.deepest()) throw context_.jamOf(set_.contacts[i]);
  }
}

void ContactResolver::countStalls(State& state, bool found, int impacts) {
  RigidState& rigid = state.rigid;
  const double elapsed = state.time - rigid.settledAt;
  rigid.settledAt = state.time;
  rigid.excessWork = std::max(0.0, rigid.excessWork - kWorkPerSecond * elapsed);
  if (elapsed > 0)
    rigid.searchInterval =
        found ? std::max(2 * elapsed, 0.9 * rigid.searchInterval) : std::max(16 * elapsed, rigid.searchInterval);
  if (found && impacts == 0 && elapsed < kStalledStep) {
    if (++rigid.stallCount < kMostStalls) return;
    const std::string who = rigid.contacts.empty() ? "" : " of " + context_.nameOf(rigid.contacts[0]);
    throw RunError("The contacts" + who + " change without end.");
  }
  if (elapsed >= kStalledStep) rigid.stallCount /= 2;
}

/// Adds the work of a step that a contact has ended. It is counted from the solves and the sizes of the islands, since
/// the meter's work also depends on caches and on sampling. A gas, or a stack that stands still, adds none.
void ContactResolver::countWork(State& state, int solves) {
  const std::vector<int>& bodies = context_.swept.bodies();
  if (std::count_if(bodies.begin(), bodies.end(), [&](int body) { return context_.model.bodies[body].isFree(); }) <=
      kFewBodies)
    return;
  double work = 0;
  for (const Island& island : islands_.all()) {
    if (std::none_of(island.members.begin(), island.members.end(),
                     [&](int i) { return set_.contacts[i].isPersistent(); }))
      continue;

    work += 1000.0 * (1 + island.size()) + std::pow(island.size(), 3);
  }

  constexpr int kStages = 20;
  state.rigid.excessWork += (kStages + solves) * work;
  if (state.rigid.excessWork > kMostWork) context_.news.crowded = true;
}

void ContactResolver::leaveToTimeStepping(State& state, int contacts) {
  if (context_.model.settings.method != Method::Auto) {
    throw RunError(withCommas(contacts) +
                   " contacts touch in one heap, too many for exact impacts. Use the method `moreau`.");
  }
  state.rigid.contacts.clear();
  context_.news.crowded = true;
}

}  // namespace pendula
