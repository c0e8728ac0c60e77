#include "geometry/real_overlap.hpp"

#include "geometry/flat_contact.hpp"

namespace pendula {
namespace {

/// Corners within this many depths of each other are in one overlap.
constexpr double kNearInDepths = 3;

bool overlapsWithin(const ContactCandidate& it, const ContactCandidate& other, double radius, double noise) {
  return other.closest.distance < 4 * noise && norm(other.closest.middle() - it.closest.middle()) < radius;
}

/// Whether a part of `other` that is far behind an open wall got there round its end, as the rest is in front, or
/// touches it lightly.
bool isHookedRound(const Placed& wall, const Placed& other, double depth, SearchSpace& space) {
  const ArcTree& arcs = *other.outline.arcs;
  if (!wall.outline.open || depth < std::min(arcs.radius(), wall.outline.arcs->radius()) / 4) return false;
  const auto isLight = [&](const ContactCandidate& it) {
    return it.role <= Role::RaisedCorner && std::abs(it.closest.distance) < depth / 4;
  };
  if (anyOf(space.candidates, isLight)) return true;
  return arcs.radius() < kInfinity && signedDistance(wall, other.pose.toWorld(arcs.centre()), space) > 0;
}

/// Whether the candidate leads from a point of `other` that is `into` from `body` to the nearest point of that body.
bool isNearestWayOut(const ContactCandidate& it, const Placed& body, const Placed& other, double into,
                     SearchSpace& space) {
  if (std::abs(into - it.closest.distance) > 4 * space.scope.noise) return false;
  // A raised corner has gone through a thin wall only if the deeper end of its edge has.
  return !(body.outline.open && it.role == Role::RaisedCorner) && !isHookedRound(body, other, -into, space);
}

}  // namespace

bool isShallow(const ContactCandidate& it, const Placed& first, const Placed& second) {
  const double size = std::min(first.outline.arcs->radius(), second.outline.arcs->radius());
  return -kNearInDepths * it.closest.distance <= size / 4;
}

bool isRealOverlap(const ContactCandidate& it, const Placed& first, const Placed& second, SearchSpace& space) {
  const double noise = space.scope.noise;
  const auto isAlongEdge = [&](const ContactCandidate& other) { return leadsTo(it, other, noise); };
  if (it.role == Role::RaisedCorner && anyOf(space.chosen, isAlongEdge)) return true;
  const double intoSecond = signedDistance(second, it.closest.first, space);
  if (isNearestWayOut(it, second, first, intoSecond, space)) return true;
  const double intoFirst = signedDistance(first, it.closest.second, space);
  if (isNearestWayOut(it, first, second, intoFirst, space)) return true;
  if (it.role != Role::Minimum) return false;

  const double depth = -it.closest.distance;
  const bool shallow = isShallow(it, first, second);
  const auto isChosenWithin = [&](double radius) {
    return anyOf(space.chosen, [&](const ContactCandidate& other) { return overlapsWithin(it, other, radius, noise); });
  };
  // An outline that only lies against a thin wall has that wall's points on its own boundary, and not inside.
  const auto holds = [&](const Placed& body, const Placed& other, double into) {
    return !body.outline.open && into <= (other.outline.open && !shallow ? -1e-3 * depth : noise);
  };
  if (!holds(second, first, intoSecond) && !holds(first, second, intoFirst)) {
    // A corner may have gone right through a sharp tip. Only the shortest way out of that crossing counts.
    const double radius = kNearInDepths * depth;
    const auto isShorter = [&](const ContactCandidate& other) {
      return other.role == Role::Minimum && other.closest.distance > -depth &&
             overlapsWithin(it, other, 2 * radius, noise);
    };
    return shallow && second.outline.reach < kInfinity && !isChosenWithin(2 * radius) &&
           !anyOf(space.candidates, isShorter) &&
           surelyCrossNear(first, second, it.closest.middle(), radius, space.scope);
  }
  const auto isShallowerCorner = [&](const ContactCandidate& other) {
    return other.role == Role::RaisedCorner && other.closest.distance > -depth &&
           overlapsWithin(it, other, depth, noise) && dot(other.closest.normal, it.closest.normal) < -kFacing;
  };
  return !isChosenWithin(depth) && (shallow || !anyOf(space.candidates, isShallowerCorner));
}

const ContactCandidate& shortestWayOut(const ContactCandidate& it, const Placed& first, const Placed& second,
                                       const SearchSpace& space) {
  const ContactCandidate* shortest = &it;
  if (!it.ofCorner || it.role > Role::RaisedCorner || !isShallow(it, first, second)) return it;
  for (const ContactCandidate& other : space.candidates) {
    if (other.role != Role::Minimum || !other.ofCorner || other.overhangs ||
        other.closest.distance <= shortest->closest.distance + space.scope.noise)
      continue;
    // The far side of a wall is no way out, unless it leads the same way.
    if (isOnFarSide(other.closest, first, second) && dot(other.closest.normal, it.closest.normal) < kFacing) continue;
    const Vec2 apart = pointOn(other.closest, !it.firstsCorner) - pointOn(it.closest, it.firstsCorner);
    const SurfacePoint& surface = it.firstsCorner ? other.closest.onSecond : other.closest.onFirst;
    // On a hollow that turns from one normal to the other, they are two overlaps with a maximum between.
    const double turn = -2 * std::min(it.foot().curvature, other.foot().curvature) * norm(apart);
    if (norm(other.closest.normal - it.closest.normal) < turn && turn < kInfinity) continue;
    if (surface.curvature == kInfinity && norm(apart) < -kNearInDepths * it.closest.distance) shortest = &other;
  }
  return *shortest;
}

}  // namespace pendula
