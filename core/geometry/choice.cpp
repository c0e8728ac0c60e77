#include <tuple>

#include "base/short_sort.hpp"
#include "geometry/flat_contact.hpp"
#include "geometry/real_overlap.hpp"
#include "geometry/way_out.hpp"

namespace pendula {
namespace {

bool coincide(const ContactCandidate& a, const ContactCandidate& b, double noise) {
  return dot(a.closest.normal, b.closest.normal) > kFacing &&
         norm(a.closest.middle() - b.closest.middle()) <= 1e4 * noise;
}

/// One place may be found from both outlines: at a knot, or where two edges end together.
bool isChosenAlready(const ContactCandidate& it, const SearchSpace& space) {
  return anyOf(space.chosen, [&](const ContactCandidate& other) {
    if (other.closest.isMaximum != it.closest.isMaximum) return false;
    const bool oneCorner = it.ofCorner && other.ofCorner && it.firstsCorner == other.firstsCorner &&
                           pointOn(it.closest, it.firstsCorner) == pointOn(other.closest, it.firstsCorner);
    if (!oneCorner) return coincide(it, other, space.scope.noise);
    // A corner has one way out, and is on one side of a wall. But it faces both sides of a notch, however near.
    return (it.closest.distance < 0 && other.closest.distance < 0) ||
           (it.role == Role::RaisedCorner && it.closest.middle() == other.closest.middle()) ||
           (coincide(it, other, space.scope.noise) && norm(it.closest.normal - other.closest.normal) <= 1e-6);
  });
}

/// A corner that is passed over for a smooth minimum in the same place still limits the corners that it meets.
void liftCoincidentCorners(SearchSpace& space) {
  for (const ContactCandidate& smooth : space.chosen) {
    for (const ContactCandidate& it : space.candidates) {
      if (!smooth.ofCorner && it.ofCorner && it.role <= Role::RaisedCorner && coincide(it, smooth, space.scope.noise))
        space.lifted.push_back(it.closest);
    }
  }
}

/// A maximum lies between two deeper minima. Where those coincide and count as one, it must not cancel that.
void dropLoneMaxima(SearchSpace& space) {
  for (int k = count(space.chosen) - 1; k >= 0; --k) {
    const ClosestPoints& it = space.chosen[k].closest;
    if (!it.isMaximum || it.distance >= 0) continue;
    int net = 0;
    for (const ContactCandidate& other : space.chosen) {
      if (other.closest.distance <= it.distance + space.scope.noise) net += other.closest.isMaximum ? -1 : 1;
    }
    if (net < 1) space.chosen.erase(space.chosen.begin() + k);
  }
}

/// Adds the raised corners whose edges lead to what has been chosen, and those that lead to these in turn.
void chooseRaisedCorners(SearchSpace& space) {
  std::vector<const ContactCandidate*>& raised = space.raised;
  space.lifted.clear();
  liftCoincidentCorners(space);
  for (int k = 0, lifted = 0; k < count(space.chosen) || lifted < count(space.lifted);) {
    const ClosestPoints deeper = k < count(space.chosen) ? space.chosen[k++].closest : space.lifted[lifted++];
    if (deeper.isMaximum) continue;
    raised.clear();
    for (const ContactCandidate& it : space.candidates) {
      if (it.role == Role::RaisedCorner && leadsTo(it, deeper, space.scope.noise)) raised.push_back(&it);
    }
    // A corner that is behind two faces stays on the one along which its edge lies.
    sortShort(raised, [&](const ContactCandidate* it) {
      return std::tuple(dot(it->closest.normal, deeper.normal) < kAligned, it->overhangs,
                        std::abs(it->closest.distance));
    });
    for (const ContactCandidate* it : raised) {
      if (isChosenAlready(*it, space)) continue;
      const auto isThis = [&](const ClosestPoints& other) {
        return other.first == it->closest.first && other.second == it->closest.second;
      };
      if (!isLifted(*it, space)) {
        space.chosen.push_back(*it);
      } else if (std::none_of(space.lifted.begin(), space.lifted.end(), isThis)) {
        space.lifted.push_back(it->closest);
      }
    }
  }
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
  // Both corners of an edge that is level to round-off are minima.
  for (const ContactCandidate& it : space.candidates) {
    const bool isLevel = std::abs(it.closest.distance - least->closest.distance) <= 100 * space.scope.noise &&
                         dot(it.closest.normal, least->closest.normal) > kAligned;
    if (it.role == Role::Minimum && it.ofCorner && isLevel && !isChosenAlready(it, space)) space.chosen.push_back(it);
  }
  chooseRaisedCorners(space);
  return true;
}

void chooseOnAny(const Placed& first, const Placed& second, SearchSpace& space) {
  space.chosen.clear();
  // The far side of an open wall comes last, since it does not count once the other body has gone through.
  const auto isFar = [&](const ContactCandidate& it) { return isOnFarSide(it.closest, first, second); };
  sortShort(space.candidates,
            [&](const ContactCandidate& it) { return std::tuple(isFar(it), it.role, std::abs(it.closest.distance)); });
  // A trial step may land far below a staircase, where each of its many candidates takes a search of as many arcs.
  constexpr std::int64_t kMostWork = 20'000'000;
  const std::int64_t workBefore = space.scope.work;
  bool through = false;
  const auto consider = [&](const ContactCandidate& it) {
    if (space.scope.work - workBefore > kMostWork) Scope::giveUp();
    if ((through && isFar(it)) || isChosenAlready(it, space) || isLifted(it, space)) return;
    if (it.role == Role::Maximum && isBetweenCorners(it, first, second, space)) return;
    const bool overlaps = it.closest.distance < 0;
    // What has just come clear of a wall is as far behind its back, which no test can tell from an overlap.
    if (isFar(it) && std::abs(it.closest.distance) < 100 * space.scope.noise && (overlaps || !space.chosen.empty()))
      return;
    if (overlaps && !isRealOverlap(it, first, second, space)) return;
    const ContactCandidate& wayOut = shortestWayOut(it, first, second, space);
    if (&wayOut != &it && isChosenAlready(wayOut, space)) return;
    through = through || (wayOut.closest.distance < 0 && !isFar(it));
    space.chosen.push_back(wayOut);
  };
  for (const ContactCandidate& it : space.candidates) {
    if (it.role == Role::Minimum || it.role == Role::Maximum) consider(it);
  }
  chooseRaisedCorners(space);
  // An edge may lead to no minimum, as in the corner of a room. One that leads to a longer way out takes no force.
  for (const ContactCandidate& it : space.candidates) {
    const auto isDeeperEnd = [&](const ContactCandidate& other) {
      return other.role == Role::Minimum && isShallow(other.closest.distance, first, second) &&
             leadsTo(it, other.closest, space.scope.noise);
    };
    if (it.role == Role::RaisedCorner && !it.overhangs && !anyOf(space.candidates, isDeeperEnd)) consider(it);
  }
  dropLoneMaxima(space);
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
