#include "geometry/real_overlap.hpp"

#include "geometry/flat_contact.hpp"
#include "geometry/way_out.hpp"

namespace pendula {
namespace {

/// Whether a part of `other` that is far behind an open wall got there round its end. It did if `other` only touches
/// lightly, or if the part is very far behind and the rest is in front.
bool isHookedRound(const ContactCandidate& it, const Placed& wall, const Placed& other, SearchSpace& space) {
  const ArcTree& arcs = *other.outline.arcs;
  const double depth = -it.closest.distance;
  if (!wall.outline.open || isShallow(-depth, wall, other)) return false;
  const auto touchesLightly = [&](double within) {
    return anyOf(space.candidates, [&](const ContactCandidate& touch) {
      return touch.role <= Role::RaisedCorner && std::abs(touch.closest.distance) < depth / 4 &&
             norm(touch.closest.middle() - it.closest.middle()) < within &&
             !(touch.role == Role::RaisedCorner && leadsTo(touch, it.closest, space.scope.noise));
    });
  };
  const bool isBounded = arcs.radius() < kInfinity;
  if (isBounded && depth < std::min(arcs.radius(), wall.outline.arcs->radius()) / 4) {
    // It may also have gone through here, while it touches far off.
    return touchesLightly(4 * depth) ||
           (touchesLightly(kInfinity) && !surelyCrossNear(wall, other, it.closest.middle(), 4 * depth, space.scope));
  }
  return touchesLightly(kInfinity) || (isBounded && signedDistance(wall, other.pose.toWorld(arcs.centre()), space) > 0);
}

/// Whether a shallow minimum is the way out of a crossing, as where a corner has gone right through a sharp tip.
bool isCrossing(const ContactCandidate& it, const Placed& first, const Placed& second, SearchSpace& space) {
  const double noise = space.scope.noise;
  const double depth = -it.closest.distance;
  const auto isShorter = [&](const ContactCandidate& other) {
    const bool isAlike = other.closest.distance < -noise && dot(other.closest.normal, it.closest.normal) > kAligned;
    return other.role == Role::Minimum && &other != &it && !isAlike && std::abs(other.closest.distance) < depth + noise;
  };
  // Outlines that are apart have a shorter minimum, and two open walls have one to either side of a smooth bulge.
  const bool isBulge = first.outline.open && second.outline.open && !it.ofCorner;
  if (std::count_if(space.candidates.begin(), space.candidates.end(), isShorter) < (isBulge ? 2 : 1)) return true;
  // A shorter one that faces another way elsewhere tells nothing, so the crossing must be seen.
  const auto tellsApart = [&](const ContactCandidate& other) {
    return isShorter(other) && mayLeaveBy(it, other) &&
           (dot(other.closest.normal, it.closest.normal) < -kFacing ||
            (other.closest.distance > -noise && areInOneOverlap(it.closest, other.closest, -depth)));
  };
  return !anyOf(space.candidates, tellsApart) && second.outline.reach < kInfinity &&
         surelyCrossNear(first, second, it.closest.middle(), first.outline.arcs->radius() / 4, space.scope);
}

bool touchesWithin(const ContactCandidate& it, const ContactCandidate& other, double noise) {
  return other.closest.distance < 4 * noise &&
         norm(other.closest.middle() - it.closest.middle()) < -it.closest.distance;
}

}  // namespace

bool isRealOverlap(const ContactCandidate& it, const Placed& first, const Placed& second, SearchSpace& space) {
  const double noise = space.scope.noise;
  const double depth = -it.closest.distance;
  const auto isNearestWayOut = [&](const Placed& body, const Placed& other, double into) {
    // A raised corner has gone through a thin wall only if the deeper end of its edge has.
    if (body.outline.open && it.role == Role::RaisedCorner) return false;
    return std::abs(into + depth) <= 4 * noise && !isHookedRound(it, body, other, space);
  };
  const double intoSecond = signedDistance(second, it.closest.first, space);
  if (isNearestWayOut(second, first, intoSecond)) return true;
  const double intoFirst = signedDistance(first, it.closest.second, space);
  if (isNearestWayOut(first, second, intoFirst)) return true;
  if (it.role != Role::Minimum) return false;

  // A point that is only on the other outline may just touch it. A shallower place within the depth tells that.
  const auto isWithin = [&](const ContactCandidate& other) { return touchesWithin(it, other, noise); };
  const double clearly = -1e-3 * depth;
  if (isShallow(-depth, first, second)) {
    const bool isOn =
        intoSecond <= (second.outline.open ? -noise : noise) || intoFirst <= (first.outline.open ? -noise : noise);
    return std::min(intoFirst, intoSecond) <= clearly || (isOn && !anyOf(space.chosen, isWithin)) ||
           isCrossing(it, first, second, space);
  }
  const auto isShallowerCorner = [&](const ContactCandidate& other) {
    const Vec2 corner = pointOn(other.closest, other.firstsCorner);
    const bool isItsPoint = norm(corner - pointOn(it.closest, other.firstsCorner)) < depth / 8;
    return other.role == Role::RaisedCorner && other.closest.distance > -depth && isWithin(other) &&
           (dot(other.closest.normal, it.closest.normal) < -kFacing ||
            (isItsPoint && other.closest.distance > -depth / 2));
  };
  // An outline that only lies against a thin wall has that wall's points on its own boundary.
  const auto holds = [&](const Placed& body, const Placed& other, double into) {
    return !body.outline.open && into <= (other.outline.open ? clearly : noise);
  };
  return (holds(second, first, intoSecond) || holds(first, second, intoFirst)) && !anyOf(space.chosen, isWithin) &&
         !anyOf(space.candidates, isShallowerCorner);
}

}  // namespace pendula
