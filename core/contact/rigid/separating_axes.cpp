#include "contact/rigid/separating_axes.hpp"

namespace pendula {
namespace {

bool areAlternatives(const Contact& a, const Contact& b) {
  return a.point.vertexPair >= 0 && a.point.vertexPair == b.point.vertexPair && a.first == b.first &&
         a.second == b.second;
}

bool hasParticle(const Model& model, const Contact& contact) {
  return model.outlineOf(contact.first).kind == ShapeKind::Point ||
         model.outlineOf(contact.second).kind == ShapeKind::Point;
}

/// Calls visit(from, to) with the range of the island's members that belong to each vertex pair.
template <class Visit>
void forEachVertexPair(const ContactSet& set, const Island& island, const Visit& visit) {
  for (int from = 0; from < island.size();) {
    int to = from + 1;
    while (to < island.size() && areAlternatives(set.contacts[island.members[from]], set.contacts[island.members[to]]))
      ++to;
    if (to - from > 1) visit(from, to);
    from = to;
  }
}

}  // namespace

void chooseSeparatingAxes(const RigidContext& context, ContactSet& set, const Island& island, ConstValues speeds) {
  const auto isBetter = [&](int i, int j) {
    const Contact& a = set.contacts[island.members[i]];
    const Contact& b = set.contacts[island.members[j]];
    const ContactKinematics& ofA = set[island.members[i]];
    const ContactKinematics& ofB = set[island.members[j]];
    if (a.wedging != b.wedging) return a.wedging < b.wedging;
    const double lead =
        speeds[normalRow(i)] / island.weights[normalRow(i)] - speeds[normalRow(j)] / island.weights[normalRow(j)];
    if (std::abs(lead) > ofA.speedTolerance[0]) return lead > 0;
    if (a.isPersistent() != b.isPersistent()) return a.isPersistent();
    // A particle that starts on top of a ramp is meant to be on it, not beside it.
    const ConstValues acceleration = context.dynamics.acceleration;
    const double gain = ofA.rows[0].times(acceleration) - ofB.rows[0].times(acceleration);
    return hasParticle(context.model, a) ? gain < 0 : gain > kForceTolerance * maxAbs(acceleration);
  };
  forEachVertexPair(set, island, [&](int from, int to) {
    int best = from;
    for (int i = from + 1; i < to; ++i) best = isBetter(i, best) ? i : best;

    for (int i = from; i < to; ++i) {
      Contact& contact = set.contacts[island.members[i]];
      contact.binds = i == best;
      if (!contact.binds) contact.mode = Mode::Open;
    }
  });
}

bool switchLoadedAxes(const RigidContext& context, ContactSet& set, const Island& island, std::vector<char>& tried) {
  bool changed = false;
  const double small = kForceTolerance * (island.problem.scale + maxAbs(island.solution.force));
  forEachVertexPair(set, island, [&](int from, int to) {
    int loaded = from;
    while (loaded < to && island.solution.modes[loaded] == Mode::Open) ++loaded;
    if (loaded == to || hasParticle(context.model, set.contacts[island.members[from]])) return;
    Contact& old = set.contacts[island.members[loaded]];
    for (int i = from; i < to && tried[loaded] == 0; ++i) {
      Contact& other = set.contacts[island.members[i]];
      const ContactKinematics& kinematics = set[island.members[i]];
      const double rate = island.solution.rate[normalRow(i)];
      if (i == loaded || other.wedging > old.wedging || tried[i] != 0 ||
          kinematics.speed[0] < -kinematics.speedTolerance[0] || rate < -small) {
        continue;
      }
      tried[loaded] = 1;
      old.binds = false;
      other.binds = changed = true;
    }
  });
  return changed;
}

}  // namespace pendula
