#include "geometry/way_out.hpp"

namespace pendula {
namespace {

/// Whether both outlines are convex between two places: along each, the point moves the way that the normal turns.
bool isConvexBetween(const ClosestPoints& a, const ClosestPoints& b, double noise) {
  const Vec2 turn = b.normal - a.normal;
  return norm(turn) > 1e-9 &&
         std::min(dot(b.first - a.first, turn), dot(a.second - b.second, turn)) >= -noise * norm(turn);
}

/// The least distance that a move along the normal of `it` must undo. A hollow nearby may hold a minimum that is a
/// little deeper.
double distanceAlong(const ClosestPoints& it, const SearchSpace& space) {
  double distance = it.distance;
  for (const ContactCandidate& candidate : space.candidates) {
    const ClosestPoints& other = candidate.closest;
    if (candidate.role == Role::Minimum && areInOneOverlap(it, other, it.distance) &&
        other.distance > 2 * it.distance && dot(it.normal, other.normal) > kFacing &&
        !isConvexBetween(it, other, space.scope.noise))
      distance = std::min(distance, other.distance);
  }
  return distance;
}

}  // namespace

const ContactCandidate& shortestWayOut(const ContactCandidate& it, const Placed& first, const Placed& second,
                                       const SearchSpace& space) {
  const double noise = space.scope.noise;
  const double own = distanceAlong(it.closest, space);
  if (own >= 0 || !isShallow(own, first, second)) return it;
  const ContactCandidate* shortest = &it;
  double greatest = own;
  for (const ContactCandidate& other : space.candidates) {
    if (other.role != Role::Minimum || !areInOneOverlap(it.closest, other.closest, own) || !mayLeaveBy(it, other) ||
        !isConvexBetween(it.closest, other.closest, noise))
      continue;
    // The far side of a wall is no way out, unless it leads the same way.
    if (isOnFarSide(other.closest, first, second) && dot(other.closest.normal, it.closest.normal) < kFacing) continue;
    // Of two that are equal, the earlier counts.
    const double distance = distanceAlong(other.closest, space);
    if (distance <= greatest + (&other < shortest ? -noise : noise)) continue;
    shortest = &other;
    greatest = distance;
  }
  return *shortest;
}

}  // namespace pendula
