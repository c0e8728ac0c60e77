#include <tuple>
#include <utility>

#include "base/short_sort.hpp"
#include "geometry/candidates.hpp"

namespace pendula {
namespace {

/// Normals whose inner product is above this belong to one flat contact.
constexpr double kAligned = 0.9;

Vec2 middleOf(const ClosestPoints& closest) { return 0.5 * (closest.first + closest.second); }
Vec2 pointOn(const ClosestPoints& closest, bool first) { return first ? closest.first : closest.second; }

template <class Test>
bool anyOf(const std::vector<ContactCandidate>& candidates, Test test) {
  return std::any_of(candidates.begin(), candidates.end(), test);
}

/// One place may be found from both outlines: at a knot, or where two edges end together.
bool isChosenAlready(const ContactCandidate& it, const SearchSpace& space) {
  return anyOf(space.chosen, [&](const ContactCandidate& other) {
    if (other.closest.isMaximum != it.closest.isMaximum) return false;
    const bool oneCorner = it.ofCorner && other.ofCorner && it.firstsCorner == other.firstsCorner &&
                           pointOn(it.closest, it.firstsCorner) == pointOn(other.closest, it.firstsCorner);
    if (oneCorner && it.closest.distance < 0 && other.closest.distance < 0) return true;
    return dot(it.closest.normal, other.closest.normal) > kFacing &&
           norm(middleOf(it.closest) - middleOf(other.closest)) <= 1e4 * space.scope.noise;
  });
}

/// Whether `other` is at least as deep as a raised corner, and further along its edge.
bool leadsTo(const ContactCandidate& raised, const ContactCandidate& other, double noise) {
  const Vec2 along = pointOn(other.closest, raised.edgeIsFirsts) - pointOn(raised.closest, raised.edgeIsFirsts);
  return other.closest.distance <= raised.closest.distance + noise && dot(along, raised.edge) > noise &&
         std::abs(cross(along, raised.edge)) <= 100 * noise &&
         dot(other.closest.normal, raised.closest.normal) > kFacing;
}

/// Whether a straight edge is at least as deep as at `it`, from there along `way` up to a corner. The extrema on it
/// alternate, so two minima in a row have a maximum between them that is out of scope.
bool isDeeperUpToCorner(const ContactCandidate& it, bool onFirst, Vec2 way, const SearchSpace& space) {
  const double noise = 100 * space.scope.noise;
  const auto placeOf = [&](const ContactCandidate& other) {
    const Vec2 along = pointOn(other.closest, onFirst) - pointOn(it.closest, onFirst);
    const bool isOnEdge = &other != &it && std::abs(cross(along, way)) <= noise && dot(along, way) >= -noise &&
                          dot(other.closest.normal, it.closest.normal) > kAligned &&
                          (dot(along, way) > noise || (other.ofCorner && !it.ofCorner));
    return isOnEdge ? dot(along, way) : kInfinity;
  };
  double end = kInfinity;
  for (const ContactCandidate& other : space.candidates) {
    if (other.ofCorner && other.closest.distance <= it.closest.distance + space.scope.noise)
      end = std::min(end, placeOf(other));
  }
  if (end == kInfinity) return false;
  int minima = 0;  // less the maxima; one at an end counts
  double lastMinimum = -kInfinity;
  for (const ContactCandidate& other : space.candidates) {
    const double place = placeOf(other);
    if (place > end + noise || other.role == Role::RaisedCorner || other.role == Role::AvertedCorner) continue;
    if (other.closest.distance > it.closest.distance + space.scope.noise) return false;
    // One on a knot may come twice.
    if (other.role == Role::Maximum) --minima;
    if (other.role == Role::Minimum && std::abs(place - std::exchange(lastMinimum, place)) > 100 * noise) ++minima;
  }
  return minima <= 1;
}

// A straight edge is pushed at both its ends. Against a curve that means: it has the forces of any outline, and one
// more where it is shallowest. At an end, that is a raised corner; in between, it cancels a maximum. So a disc that
// rolls over the corner of a box is not pushed twice, while a box on a nearly flat graph stands on two corners.

bool isLifted(const ContactCandidate& it, const SearchSpace& space) {
  const bool hasCurve = it.foot().kind == SurfaceKind::Curved || it.edgeIsFirsts != it.firstsCorner;
  return it.role == Role::RaisedCorner && hasCurve && !isDeeperUpToCorner(it, it.edgeIsFirsts, it.edge, space);
}

bool isBetweenCorners(const ContactCandidate& it, const Placed& first, const Placed& second, const SearchSpace& space) {
  const bool onFirst = it.closest.onFirst.kind == SurfaceKind::Straight;
  if (!onFirst && it.closest.onSecond.kind != SurfaceKind::Straight) return false;
  const Vec2 tangent =
      onFirst ? first.pose.rotate(it.closest.onFirst.tangent) : second.pose.rotate(it.closest.onSecond.tangent);
  return isDeeperUpToCorner(it, onFirst, tangent, space) && isDeeperUpToCorner(it, onFirst, -tangent, space);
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

/// Whether a negative distance is a real overlap. It is if one of its points is the other's nearest way out. A minimum
/// also is if one of its points is inside the other body, and no shallower way out of that overlap has been chosen.
bool isRealOverlap(const ContactCandidate& it, const Placed& first, const Placed& second, SearchSpace& space) {
  const double noise = space.scope.noise;
  const double depth = -it.closest.distance;
  const auto onThisEdge = [&](const ContactCandidate& other) {
    return leadsTo(it, other, noise) && dot(other.closest.normal, it.closest.normal) > kAligned;
  };
  if (it.role == Role::RaisedCorner && anyOf(space.chosen, onThisEdge)) return true;
  const double intoSecond = signedDistance(second, it.closest.first, space);
  if (std::abs(intoSecond + depth) <= 4 * noise && !isHookedRound(second, first, depth, space)) return true;
  const double intoFirst = signedDistance(first, it.closest.second, space);
  if (std::abs(intoFirst + depth) <= 4 * noise && !isHookedRound(first, second, depth, space)) return true;
  // An outline that only lies against a thin wall has that wall's points on its own boundary, and not inside.
  const auto holds = [&](const Placed& body, const Placed& other, double into) {
    return !body.outline.open && into <= (other.outline.open ? -1e-3 * depth : noise);
  };
  if (it.role != Role::Minimum || !(holds(second, first, intoSecond) || holds(first, second, intoFirst))) return false;
  const auto isNear = [&](const ContactCandidate& other) {
    return other.closest.distance < 4 * noise && norm(middleOf(other.closest) - middleOf(it.closest)) < depth;
  };
  const auto isShallowerCorner = [&](const ContactCandidate& other) {
    return other.role == Role::RaisedCorner && other.closest.distance > -depth && isNear(other) &&
           dot(other.closest.normal, it.closest.normal) < -kFacing;
  };
  return !anyOf(space.chosen, isNear) && !anyOf(space.candidates, isShallowerCorner);
}

/// Where a corner of each outline is near the other, they are locally convex, and only the shortest way out counts.
/// That is `it`, or a minimum at one of those corners; its distance is positive if they are apart after all.
const ContactCandidate& shortestWayOut(const ContactCandidate& it, const Placed& first, const Placed& second,
                                       const SearchSpace& space) {
  constexpr double kDepths = 3;
  const ContactCandidate* shortest = &it;
  const double size = std::min(first.outline.arcs->radius(), second.outline.arcs->radius());
  if (!it.ofCorner || it.role > Role::RaisedCorner || -kDepths * it.closest.distance > size / 4) return it;
  for (const ContactCandidate& other : space.candidates) {
    if (other.role != Role::Minimum || !other.ofCorner || other.overhangs ||
        isOnFarSide(other.closest, first, second) ||
        other.closest.distance <= shortest->closest.distance + space.scope.noise)
      continue;
    const Vec2 apart = pointOn(other.closest, !it.firstsCorner) - pointOn(it.closest, it.firstsCorner);
    const SurfacePoint& surface = it.firstsCorner ? other.closest.onSecond : other.closest.onFirst;
    if (surface.curvature == kInfinity && norm(apart) < -kDepths * it.closest.distance) shortest = &other;
  }
  return *shortest;
}

}  // namespace

// Every stationary pair of points is at least as far apart as the true one, so that is the shortest.
bool chooseOnConvex(SearchSpace& space) {
  space.chosen.clear();
  const ContactCandidate* least = nullptr;
  // Two parallel rods are as far apart by their backs as by their fronts.
  const auto lengthOf = [&](const ContactCandidate& it) {
    return std::max(it.closest.distance, space.scope.noise - it.closest.distance);
  };
  for (const ContactCandidate& it : space.candidates) {
    if (it.role != Role::Minimum) continue;
    if (least == nullptr || lengthOf(it) < lengthOf(*least)) least = &it;
  }
  if (least == nullptr) return false;
  space.chosen.push_back(*least);
  const Vec2 normal = least->closest.normal;
  // Both corners of an edge that is level to round-off are minima, and the shortest is the higher one.
  const double deepest = least->closest.distance - 100 * space.scope.noise;
  sortShort(space.candidates, [&](const ContactCandidate& it) {
    return std::tuple(dot(it.closest.normal, normal) < kAligned, it.overhangs, std::abs(it.closest.distance));
  });
  for (const ContactCandidate& it : space.candidates) {
    if (!it.ofCorner || it.role > Role::RaisedCorner || it.closest.distance < deepest) continue;
    if (dot(it.closest.normal, normal) > kFacing && !isLifted(it, space) && !isChosenAlready(it, space)) {
      space.chosen.push_back(it);
    }
  }
  return true;
}

void chooseOnAny(const Placed& first, const Placed& second, SearchSpace& space) {
  space.chosen.clear();
  // The far side of an open wall comes last, since it does not count once the other body has gone through.
  const auto isFar = [&](const ContactCandidate& it) { return isOnFarSide(it.closest, first, second); };
  sortShort(space.candidates, [&](const ContactCandidate& it) {
    return std::tuple(isFar(it), it.role, it.overhangs, std::abs(it.closest.distance));
  });
  bool through = false;
  for (const ContactCandidate& it : space.candidates) {
    if (it.role == Role::AvertedCorner || (through && isFar(it)) || isLifted(it, space) || isChosenAlready(it, space))
      continue;
    if (it.role == Role::Maximum && isBetweenCorners(it, first, second, space)) continue;
    const bool overlaps = it.closest.distance < 0;
    // What has just come clear of a wall is as far behind its back, which no test can tell from an overlap.
    if (overlaps && isFar(it) && it.closest.distance > -100 * space.scope.noise) continue;
    if (overlaps && !isRealOverlap(it, first, second, space)) continue;
    const ContactCandidate& wayOut = overlaps ? shortestWayOut(it, first, second, space) : it;
    if (&wayOut != &it && isChosenAlready(wayOut, space)) continue;
    through = through || (wayOut.closest.distance < 0 && !isFar(it));
    space.chosen.push_back(wayOut);
  }
}

void chooseOnCrossing(SearchSpace& space) {
  const ContactCandidate* shortest = nullptr;
  for (const ContactCandidate& it : space.candidates) {
    if (it.role != Role::Minimum || it.closest.distance >= 0) continue;
    if (shortest == nullptr || it.closest.distance > shortest->closest.distance) shortest = &it;
  }
  if (shortest != nullptr) space.chosen.push_back(*shortest);
}

}  // namespace pendula
