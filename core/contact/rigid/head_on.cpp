// The part of ContactFinder for things without thickness that meet along one line: two particles, or two ends of open
// walls. No face of either is in the other's way, yet the thinnest discs or boxes would collide.

#include "contact/rigid/contact_finder.hpp"

namespace pendula {

/// Particles meet only head on, and then push each other along the line on which they came.
void ContactFinder::findCoincidentParticles(const State& state, const CandidatePair& candidate,
                                            const PlacedPair& pair) {
  const double zone = context_.marginsFor(pair).zone;
  if (norm(pair.second.pose.origin - pair.first.pose.origin) > zone) return;
  const std::span<const Contact> known = entriesOf(known_, candidate.first, candidate.second);
  if (!known.empty()) {
    if (known[0].point.gap() <= zone / 8) set_.contacts.push_back(known[0]);
    return;
  }
  const Vec2 approach = pair.firstMotion.velocity - pair.secondMotion.velocity;
  // Those that were together all along pass through each other.
  if (!(norm(approach) * (state.time - state.rigid.settledAt) > 4 * zone)) return;
  ContactPoint point{{FeaturePairKind::HeadOn}};
  point.closest.normal = approach / norm(approach);
  set_.contacts.push_back({candidate.cover.rule, -1, candidate.first, candidate.second, point});
}

void ContactFinder::findMeetingEnds(const CandidatePair& candidate) {
  if (!context_.model.outlineOf(candidate.first).open || !context_.model.outlineOf(candidate.second).open) return;
  const PlacedPair pair = context_.placeAtStart(candidate);
  const PlacedBoundary first = context_.manifolds.boundaryOf(pair.first, {});
  const PlacedBoundary second = context_.manifolds.boundaryOf(pair.second, {});
  const Margins margins = context_.marginsFor(pair);
  const std::span<const Contact> known = entriesOf(known_, candidate.first, candidate.second);
  for (const int own : first.boundary.wallEnds()) {
    for (const int other : second.boundary.wallEnds()) {
      Contact contact{
          candidate.cover.rule, -1, candidate.first, candidate.second, {{FeaturePairKind::HeadOn, own, other}}};
      ContactPoint& point = contact.point;
      point.update(first, second);
      if (point.leastRoom() < -margins.zone || point.gap() < -margins.zone) continue;
      const auto old =
          std::find_if(known.begin(), known.end(), [&](const Contact& it) { return it.point.id == point.id; });
      if (old != known.end()) {
        if (point.gap() > 2 * margins.slack) continue;
        contact.mode = old->mode;
      } else {
        const Vec2 normal = point.closest.normal;
        const Vec2 velocity = pair.velocityAt(point.closest);
        const Vec2 onward = second.pose.rotate(second.boundary.vertices[other].branches[0].direction);
        if (point.gap() > margins.exact || norm(onward - normal) > kTypedAngle ||
            std::abs(cross(normal, velocity)) > margins.slack + kTypedAngle * norm(velocity) ||
            isSeamOfGround(contact, margins.zone))
          continue;
      }
      replaceSides(contact, margins.zone);
    }
  }
}

/// Whether one wall is fixed, and the other lies on something else that is fixed there. It then slides on, as from
/// plank to plank or from a floor on to a ramp.
bool ContactFinder::isSeamOfGround(const Contact& ends, double zone) const {
  const auto isFree = [&](int body) { return context_.model.bodies[body].isFree(); };
  if (isFree(ends.first) && isFree(ends.second)) return false;
  const int mover = isFree(ends.first) ? ends.first : ends.second;
  return std::any_of(set_.contacts.begin(), set_.contacts.end(), [&](const Contact& other) {
    const int support = other.first == mover ? other.second : other.first;
    return (other.first == mover || other.second == mover) && support != ends.first && support != ends.second &&
           !isFree(support) && norm(other.point.location() - ends.point.location()) <= 4 * zone;
  });
}

/// Lists the contact of two ends in the place of those that would let them pass, one on top of the other.
void ContactFinder::replaceSides(const Contact& ends, double zone) {
  std::erase_if(set_.contacts, [&](const Contact& other) {
    return other.first == ends.first && other.second == ends.second &&
           norm(other.point.location() - ends.point.location()) <= 4 * zone;
  });
  const auto before = entriesOf(set_.contacts, ends.first, ends.second).data() - set_.contacts.data();
  set_.contacts.insert(set_.contacts.begin() + before, ends);
}

}  // namespace pendula
