#include "contact/rigid/settler.hpp"

#include "base/failure.hpp"
#include "base/text.hpp"
#include "contact/rigid/meetings.hpp"

namespace pendula {
namespace {

/// So many steps in a row that end almost at once, for no impact, mean that the contacts cannot decide.
constexpr int kMostHaste = 2000;
/// With fewer free bodies than this, exact treatment is always kept up.
constexpr int kLeastCrowd = 30;
/// In a simulated second; a unit is about the cost of one body in one step.
constexpr double kMostStrain = 5e5;

bool haveSameModes(const std::vector<Contact>& before, const std::vector<Contact>& after) {
  const auto lasts = [](const Contact& contact) { return contact.lasts(); };
  auto a = std::find_if(before.begin(), before.end(), lasts);
  auto b = std::find_if(after.begin(), after.end(), lasts);
  for (; a != before.end() && b != after.end();
       a = std::find_if(a + 1, before.end(), lasts), b = std::find_if(b + 1, after.end(), lasts)) {
    if (a->mode != b->mode || a->gap != b->gap || a->first != b->first || a->second != b->second) return false;
    if (a->site.id.kind != SiteKind::Curved && !(a->site.id == b->site.id)) return false;
  }
  return a == before.end() && b == after.end();
}

}  // namespace

Settler::Settler(Stage& stage)
    : stage_(stage),
      set_(stage),
      islands_(stage, set_),
      finder_(stage, set_),
      projection_(stage, set_, islands_),
      impacts_(stage, set_, islands_),
      modes_(stage, set_, islands_, projection_, impacts_),
      overlaps_(stage, set_, islands_, projection_) {}

void Settler::start(State& state) try {
  state.rigid = {};
  if (const std::optional<std::string> fault = overlaps_.part(state, true)) throw InputError(*fault);
  if (findContacts(state, true)) modes_.chooseAtStart();
  state.rigid.contacts = set_.contacts;
} catch (const TooManyContacts& crowd) {
  if (state.method == Method::Moreau) return;  // which finds its own contacts
  if (stage_.model.settings.method != Method::Auto) {
    throw InputError(withCommas(crowd.count) +
                     " contacts touch in one heap, too many for exact impacts. Use the method `moreau`.");
  }
  giveUpCrowd(state, crowd.count);
}

void Settler::settle(State& state, bool found) try {
  before_ = state.y;
  if (state.time > state.rigid.settledAt || found) projection_.removeDrift(state);
  followEvents(state);
  int impacts = 0;
  if (findContacts(state, false)) {
    impacts_.begin();
    resolve(state);
    impacts = impacts_.tally(state);
    castShadows(set_, state.rigid.shadows);
    if (found) weighCrowd(state);
  }
  if (state.y != before_ || !haveSameModes(state.rigid.contacts, set_.contacts)) stage_.context.news.jumped = true;
  state.rigid.contacts = set_.contacts;
  keepPace(state, found, impacts);
} catch (const TooManyContacts& crowd) {
  giveUpCrowd(state, crowd.count);
}

/// An event's action may have put a body anywhere.
void Settler::followEvents(State& state) {
  double events = 0;
  for (const Tally& tally : state.eventTallies) events += tally.count;
  if (events == state.rigid.eventsSeen) return;
  state.rigid.eventsSeen = events;
  const auto movesBodies = [&](const Event& event) {
    return std::any_of(event.assignments.begin(), event.assignments.end(),
                       [&](const Assignment& assignment) { return assignment.index < stage_.model.coordinateCount(); });
  };
  if (std::none_of(stage_.model.events.begin(), stage_.model.events.end(), movesBodies)) return;
  if (const std::optional<std::string> fault = overlaps_.part(state, false))
    throw RunError("After an event's action: " + *fault);
}

void Settler::measure(const State& state) {
  stage_.accelerateFreely(state);
  set_.measure(state.time, state.y);
}

void Settler::chooseAllWays() {
  for (const Island& island : islands_.all()) {
    islands_.loadSpeeds(island, speeds_);
    chooseWays(stage_, set_, island, speeds_);
  }
}

bool Settler::findContacts(State& state, bool atStart) {
  set_.contacts = state.rigid.contacts;
  set_.measure(state.time, state.y);
  // Parting one overlap may close a gap beside it.
  for (int pass = 0;; ++pass) {
    finder_.find(state, atStart);
    if (set_.contacts.empty()) return false;
    measure(state);
    islands_.build();
    chooseAllWays();
    if (pass == 3 || !projection_.part(state)) return true;
  }
}

/// Impacts, and then modes; ending a jam or an endless rebound is an impulse of its own, after which both come again.
void Settler::resolve(State& state) {
  const int passes = 12 + 2 * set_.size();
  for (int pass = 0;; ++pass) {
    if (impacts_.resolve(state, pass == 0)) {
      measure(state);
      chooseAllWays();
    }
    if (modes_.choose(state, pass < 6) == ModeChoice::Outcome::Chosen) break;
    if (pass == passes)
      throw RunError("The friction between " + stage_.nameOf(set_.contacts[0]) + " jams again and again.");
    measure(state);
    chooseAllWays();
  }
  projection_.holdRates(state, true);
}

void Settler::keepPace(State& state, bool found, int impacts) {
  RigidState& rigid = state.rigid;
  const double elapsed = state.time - rigid.settledAt;
  rigid.settledAt = state.time;
  rigid.strain /= 1 + elapsed;
  rigid.chatter = rigid.chatter / (1 + 10 * elapsed) + (impacts > 0 ? 1 : 0);
  if (elapsed > 0) rigid.slab = found ? std::max(2 * elapsed, 0.9 * rigid.slab) : std::max(16 * elapsed, rigid.slab);
  if (found && impacts == 0 && elapsed < 1e-6) {
    if (++rigid.haste < kMostHaste) return;
    const std::string who = rigid.contacts.empty() ? "" : " of " + stage_.nameOf(rigid.contacts[0]);
    throw RunError("The contacts" + who + " change without end.");
  }
  if (elapsed >= 1e-6) rigid.haste /= 2;
}

/// Adds the cost of this step's end to the strain, if it happened in a heap.
void Settler::weighCrowd(State& state) {
  const int bodies = count(stage_.slab.bodies());
  if (bodies < kLeastCrowd) return;
  double cost = 0;
  for (const Island& island : islands_.all()) {
    const auto lasting =
        std::count_if(island.members.begin(), island.members.end(), [&](int i) { return set_.contacts[i].lasts(); });
    if (lasting >= 3) cost += bodies + 20.0 * island.size() + std::pow(island.size(), 3) / 10;
  }
  state.rigid.strain += cost;
  if (state.rigid.strain > kMostStrain) stage_.context.news.crowded = true;
}

void Settler::giveUpCrowd(State& state, int contacts) {
  if (stage_.model.settings.method != Method::Auto) {
    throw RunError(withCommas(contacts) +
                   " contacts touch in one heap, too many for exact impacts. Use the method `moreau`.");
  }
  state.rigid.contacts.clear();
  stage_.context.news.crowded = true;
}

}  // namespace pendula
