#include "contact/rigid/meetings.hpp"

namespace pendula {
namespace {

bool meet(const Contact& a, const Contact& b) {
  return a.site.meeting >= 0 && a.site.meeting == b.site.meeting && a.first == b.first && a.second == b.second;
}

bool faceAlike(const Contact& a, const Contact& b) { return dot(a.site.touch.normal, b.site.touch.normal) > 1 - 1e-6; }

bool hasParticle(const Model& model, const Contact& contact) {
  return model.outlineOf(contact.first).kind == ShapeKind::Point ||
         model.outlineOf(contact.second).kind == ShapeKind::Point;
}

/// Calls visit(from, to) with the places in the island of each meeting's sites.
template <class Visit>
void forEachMeeting(const ContactSet& set, const Island& island, const Visit& visit) {
  for (int from = 0; from < island.size();) {
    int to = from + 1;
    while (to < island.size() && meet(set.contacts[island.members[from]], set.contacts[island.members[to]])) ++to;
    if (to - from > 1) visit(from, to);
    from = to;
  }
}

}  // namespace

void chooseWays(const Stage& stage, ContactSet& set, const Island& island, ConstValues speeds) {
  const auto isBetter = [&](int i, int j) {
    const Contact& a = set.contacts[island.members[i]];
    const Contact& b = set.contacts[island.members[j]];
    const Measured& ofA = set[island.members[i]];
    const Measured& ofB = set[island.members[j]];
    if (a.squeeze != b.squeeze) return a.squeeze < b.squeeze;
    const double lead =
        speeds[normalRow(i)] / island.weights[normalRow(i)] - speeds[normalRow(j)] / island.weights[normalRow(j)];
    const double roomier = std::min(ofA.room[0], ofA.room[1]) - std::min(ofB.room[0], ofB.room[1]);
    if (faceAlike(a, b)) return std::abs(roomier) > ofA.margins.zone ? roomier > 0 : a.lasts() && !b.lasts();
    if (std::abs(lead) > ofA.still[0]) return lead > 0;
    if (a.lasts() != b.lasts()) return a.lasts();
    // A particle that starts on top of a ramp is meant to be on it, not beside it.
    const ConstValues acceleration = stage.dynamics.acceleration;
    return hasParticle(stage.model, a) && ofA.rows[0].times(acceleration) < ofB.rows[0].times(acceleration);
  };
  forEachMeeting(set, island, [&](int from, int to) {
    int best = from;
    for (int i = from + 1; i < to; ++i) best = isBetter(i, best) ? i : best;
    Contact& chosen = set.contacts[island.members[best]];
    for (int i = from; i < to; ++i) {
      Contact& contact = set.contacts[island.members[i]];
      contact.binds = i == best;
      if (contact.binds || !contact.lasts()) continue;
      if (faceAlike(contact, chosen)) chosen.mode = contact.mode;
      contact.mode = Mode::Open;
    }
  });
}

bool yieldWays(const Stage& stage, ContactSet& set, const Island& island, std::vector<char>& tried) {
  bool changed = false;
  const double small = kForceTolerance * (island.problem.scale + maxAbs(island.solution.force));
  forEachMeeting(set, island, [&](int from, int to) {
    int loaded = from;
    while (loaded < to && island.solution.modes[loaded] == Mode::Open) ++loaded;
    if (loaded == to || hasParticle(stage.model, set.contacts[island.members[from]])) return;
    Contact& old = set.contacts[island.members[loaded]];
    for (int i = from; i < to && tried[loaded] == 0; ++i) {
      Contact& other = set.contacts[island.members[i]];
      const Measured& measured = set[island.members[i]];
      const double rate = island.solution.rate[normalRow(i)];
      if (faceAlike(old, other) || other.squeeze > old.squeeze || tried[i] != 0 ||
          measured.speed[0] < -measured.still[0] || rate < -small) {
        continue;
      }
      tried[loaded] = 1;
      old.binds = false;
      other.binds = changed = true;
    }
  });
  return changed;
}

void castShadows(const ContactSet& set, std::vector<Shadow>& shadows) {
  for (Shadow& shadow : shadows) {
    const std::span<const Contact> contacts = entriesOf(set.contacts, shadow.first, shadow.second);
    shadow.lasts = shadow.isFarSide && std::any_of(contacts.begin(), contacts.end(), [&](const Contact& contact) {
                     const SiteId id = contact.site.id;
                     const bool sameCorner =
                         id.kind == SiteKind::CornerEdge ? id.first == shadow.id.first : id.second == shadow.id.second;
                     return contact.lasts() && id.kind == shadow.id.kind && sameCorner;
                   });
  }
  const std::size_t before = shadows.size();
  for (int i = 0; i < set.size(); ++i) {
    const Contact& contact = set.contacts[i];
    if (contact.binds || set[i].speed[0] >= -set[i].still[0]) continue;
    const std::span<const Contact> rivals = entriesOf(set.contacts, contact.first, contact.second);
    const auto standsFor = [&](const Contact& rival) {
      return rival.binds && meet(rival, contact) && faceAlike(rival, contact);
    };
    if (std::none_of(rivals.begin(), rivals.end(), standsFor))
      shadows.push_back({contact.first, contact.second, contact.site.id});
  }
  if (shadows.size() == before) return;
  std::stable_sort(shadows.begin(), shadows.end(), [](const Shadow& a, const Shadow& b) {
    return std::pair(a.first, a.second) < std::pair(b.first, b.second);
  });
}

}  // namespace pendula
