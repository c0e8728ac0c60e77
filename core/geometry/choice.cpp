#include <tuple>

#include "base/short_sort.hpp"
#include "geometry/flat_contact.hpp"
#include "geometry/real_overlap.hpp"

namespace pendula {
namespace {

/// Normals whose inner product is above this belong to one flat contact.
constexpr double kAligned = 0.9;

/// One place may be found from both outlines: at a knot, or where two edges end together.
bool isChosenAlready(const ContactCandidate& it, const SearchSpace& space) {
  return anyOf(space.chosen, [&](const ContactCandidate& other) {
    if (other.closest.isMaximum != it.closest.isMaximum) return false;
    const bool oneCorner = it.ofCorner && other.ofCorner && it.firstsCorner == other.firstsCorner &&
                           pointOn(it.closest, it.firstsCorner) == pointOn(other.closest, it.firstsCorner);
    if (oneCorner && it.closest.distance < 0 && other.closest.distance < 0) return true;
    return dot(it.closest.normal, other.closest.normal) > kFacing &&
           norm(it.closest.middle() - other.closest.middle()) <= 1e4 * space.scope.noise;
  });
}

bool endsFlatOverlap(const ContactCandidate& raised, const Placed& first, const Placed& second,
                     const SearchSpace& space) {
  if (raised.closest.distance >= 0 || !isShallow(raised, first, second)) return false;
  return anyOf(space.candidates, [&](const ContactCandidate& other) {
    return other.role == Role::Minimum && isShallow(other, first, second) && leadsTo(raised, other, space.scope.noise);
  });
}

}  // namespace

// Every stationary pair of points is at least as far apart as the true one, so that is the shortest.
bool chooseOnConvex(SearchSpace& space) {
  space.chosen.clear();
  space.lifted.clear();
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
    if (dot(it.closest.normal, normal) <= kFacing || isChosenAlready(it, space)) continue;
    if (isLifted(it, space)) {
      space.lifted.push_back(it.closest);
    } else {
      space.chosen.push_back(it);
    }
  }
  return true;
}

void chooseOnAny(const Placed& first, const Placed& second, SearchSpace& space) {
  space.chosen.clear();
  space.lifted.clear();
  // The far side of an open wall comes last, since it does not count once the other body has gone through.
  const auto isFar = [&](const ContactCandidate& it) { return isOnFarSide(it.closest, first, second); };
  // A corner that is behind two faces stays on the one along which its edge lies, if there is one.
  for (ContactCandidate& it : space.candidates)
    it.isAlone = it.role == Role::RaisedCorner && !endsFlatOverlap(it, first, second, space);
  sortShort(space.candidates, [&](const ContactCandidate& it) {
    return std::tuple(isFar(it), it.role, it.overhangs, it.isAlone, std::abs(it.closest.distance));
  });
  bool through = false;
  for (const ContactCandidate& it : space.candidates) {
    if (it.role == Role::AvertedCorner || (through && isFar(it)) || isChosenAlready(it, space)) continue;
    if (isLifted(it, space)) {
      if (isShallow(it, first, second)) space.lifted.push_back(it.closest);
      continue;
    }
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
