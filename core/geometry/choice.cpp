#include <tuple>

#include "base/short_sort.hpp"
#include "geometry/places.hpp"

namespace pendula {
namespace {

/// Normals whose inner product is above this belong to one flat contact.
constexpr double kAligned = 0.9;

Vec2 middleOf(const Touch& touch) { return 0.5 * (touch.first + touch.second); }
Vec2 pointOn(const Touch& touch, bool first) { return first ? touch.first : touch.second; }

template <class Test>
bool anyOf(const std::vector<Prospect>& prospects, Test test) {
  return std::any_of(prospects.begin(), prospects.end(), test);
}

/// One place may be found from both outlines: at a knot, or where two edges end together.
bool isChosenAlready(const Prospect& it, const SearchSpace& space) {
  return anyOf(space.chosen, [&](const Prospect& other) {
    if (other.touch.isMaximum != it.touch.isMaximum) return false;
    const bool oneCorner = it.ofCorner && other.ofCorner && it.firstsCorner == other.firstsCorner &&
                           pointOn(it.touch, it.firstsCorner) == pointOn(other.touch, it.firstsCorner);
    if (oneCorner && it.touch.distance < 0 && other.touch.distance < 0) return true;
    const double slack = 1e4 * space.scope.noise + 1.05 * std::max(it.tilt, other.tilt) * std::abs(it.touch.distance);
    return dot(it.touch.normal, other.touch.normal) > kFacing &&
           norm(middleOf(it.touch) - middleOf(other.touch)) <= slack;
  });
}

/// Whether `other` is at least as deep as a flank, and further along its edge.
bool leadsTo(const Prospect& flank, const Prospect& other, double noise) {
  const Vec2 along = pointOn(other.touch, flank.firstsCorner) - pointOn(flank.touch, flank.firstsCorner);
  return other.touch.distance <= flank.touch.distance + noise && dot(along, flank.edge) > noise &&
         std::abs(cross(along, flank.edge)) <= 100 * noise && dot(other.touch.normal, flank.touch.normal) > kFacing;
}

/// Against a curve, a flank counts only once its whole edge is at least as deep. A disc that rolls over the corner of a
/// box is thus not pushed twice, while a box on a nearly flat graph stands on two corners.
bool isLifted(const Prospect& it, const SearchSpace& space) {
  return it.role == Role::Flank && it.foot().kind == SpotKind::Curved &&
         !anyOf(space.prospects,
                [&](const Prospect& other) { return other.ofCorner && leadsTo(it, other, space.scope.noise); });
}

/// Whether a maximum lies on a straight edge between two corners, which simply add.
bool isBetweenCorners(const Prospect& it, const Placed& first, const Placed& second, const SearchSpace& space) {
  const bool onFirst = it.touch.onFirst.kind == SpotKind::Straight;
  if (!onFirst && it.touch.onSecond.kind != SpotKind::Straight) return false;
  const Vec2 tangent =
      onFirst ? first.pose.rotate(it.touch.onFirst.tangent) : second.pose.rotate(it.touch.onSecond.tangent);
  const auto hasCorner = [&](Vec2 way) {
    return anyOf(space.chosen, [&](const Prospect& other) {
      const Vec2 along = pointOn(other.touch, onFirst) - pointOn(it.touch, onFirst);
      return other.ofCorner && other.firstsCorner == onFirst &&
             other.touch.distance <= it.touch.distance + space.scope.noise && dot(along, way) >= 0 &&
             std::abs(cross(along, way)) <= 100 * space.scope.noise;
    });
  };
  return hasCorner(tangent) && hasCorner(-tangent);
}

/// Whether a part of `other` that is far behind an open wall got there round its end, as the rest is in front, or
/// touches it lightly.
bool isHookedRound(const Placed& wall, const Placed& other, double depth, SearchSpace& space) {
  const ArcTree& arcs = *other.outline.arcs;
  if (!wall.outline.open || depth < std::min(arcs.radius(), wall.outline.arcs->radius()) / 4) return false;
  const auto isLight = [&](const Prospect& it) {
    return it.role <= Role::Flank && std::abs(it.touch.distance) < depth / 4;
  };
  if (anyOf(space.prospects, isLight)) return true;
  return arcs.radius() < kInfinity && signedDistance(wall, other.pose.toWorld(arcs.centre()), space) > 0;
}

/// Whether a negative distance is a real overlap. It is if one of its points is the other's nearest way out. A minimum
/// also is if one of its points is inside the other body, and no shallower way out of that overlap has been chosen.
bool isRealOverlap(const Prospect& it, const Placed& first, const Placed& second, SearchSpace& space) {
  const double noise = space.scope.noise;
  const double depth = -it.touch.distance;
  const auto onThisEdge = [&](const Prospect& other) {
    return leadsTo(it, other, noise) && dot(other.touch.normal, it.touch.normal) > kAligned;
  };
  if (it.role == Role::Flank && anyOf(space.chosen, onThisEdge)) return true;
  const double intoSecond = signedDistance(second, it.touch.first, space);
  if (std::abs(intoSecond + depth) <= 4 * noise && !isHookedRound(second, first, depth, space)) return true;
  const double intoFirst = signedDistance(first, it.touch.second, space);
  if (std::abs(intoFirst + depth) <= 4 * noise && !isHookedRound(first, second, depth, space)) return true;
  // An outline that only lies against a thin wall has that wall's points on its own boundary, and not inside.
  const auto holds = [&](const Placed& body, const Placed& other, double into) {
    return !body.outline.open && into <= (other.outline.open ? -1e-3 * depth : noise);
  };
  if (it.role != Role::Minimum || !(holds(second, first, intoSecond) || holds(first, second, intoFirst))) return false;
  const auto isNear = [&](const Prospect& other) {
    return other.touch.distance < 4 * noise && norm(middleOf(other.touch) - middleOf(it.touch)) < depth;
  };
  const auto isShallowerFlank = [&](const Prospect& other) {
    return other.role == Role::Flank && other.touch.distance > -depth && isNear(other) &&
           dot(other.touch.normal, it.touch.normal) < -kFacing;
  };
  return !anyOf(space.chosen, isNear) && !anyOf(space.prospects, isShallowerFlank);
}

}  // namespace

// Every stationary pair of points is at least as far apart as the true one, so that is the shortest.
bool chooseOnConvex(SearchSpace& space) {
  space.chosen.clear();
  const Prospect* least = nullptr;
  // Two parallel rods are as far apart by their backs as by their fronts.
  const auto lengthOf = [&](const Prospect& it) {
    return std::max(it.touch.distance, space.scope.noise - it.touch.distance);
  };
  for (const Prospect& it : space.prospects) {
    if (it.role != Role::Minimum) continue;
    if (least == nullptr || lengthOf(it) < lengthOf(*least)) least = &it;
  }
  if (least == nullptr) return false;
  space.chosen.push_back(*least);
  const Vec2 normal = least->touch.normal;
  // Both corners of an edge that is level to round-off are minima, and the shortest is the higher one.
  const double deepest = least->touch.distance - 100 * space.scope.noise;
  sortShort(space.prospects, [&](const Prospect& it) {
    return std::tuple(dot(it.touch.normal, normal) < kAligned, it.overhangs, std::abs(it.touch.distance));
  });
  for (const Prospect& it : space.prospects) {
    if (!it.ofCorner || it.role > Role::Flank || it.touch.distance < deepest) continue;
    if (dot(it.touch.normal, normal) > kFacing && !isLifted(it, space) && !isChosenAlready(it, space)) {
      space.chosen.push_back(it);
    }
  }
  return true;
}

void chooseOnAny(const Placed& first, const Placed& second, SearchSpace& space) {
  space.chosen.clear();
  // The far side of an open wall comes last, since it does not count once the other body has gone through.
  const auto isFar = [&](const Prospect& it) { return isOnFarSide(it.touch, first, second); };
  sortShort(space.prospects, [&](const Prospect& it) {
    return std::tuple(isFar(it), it.role, it.overhangs, std::abs(it.touch.distance));
  });
  bool through = false;
  for (const Prospect& it : space.prospects) {
    if (it.role == Role::Witness || (through && isFar(it)) || isLifted(it, space) || isChosenAlready(it, space))
      continue;
    if (it.role == Role::Maximum && isBetweenCorners(it, first, second, space)) continue;
    const bool overlaps = it.touch.distance < 0;
    if (overlaps && !isRealOverlap(it, first, second, space)) continue;
    through = through || (overlaps && !isFar(it));
    space.chosen.push_back(it);
  }
}

void chooseOnCrossing(SearchSpace& space) {
  const Prospect* shortest = nullptr;
  for (const Prospect& it : space.prospects) {
    if (it.role != Role::Minimum || it.touch.distance >= 0) continue;
    if (shortest == nullptr || it.touch.distance > shortest->touch.distance) shortest = &it;
  }
  if (shortest != nullptr) space.chosen.push_back(*shortest);
}

}  // namespace pendula
