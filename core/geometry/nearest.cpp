#include "geometry/nearest.hpp"

#include <utility>

#include "base/short_sort.hpp"
#include "geometry/candidates.hpp"

namespace pendula {
namespace {

double radiusOf(const Placed& body) { return body.outline.arcs ? body.outline.arcs->radius() : body.outline.a; }
Vec2 centreOf(const Placed& body) {
  return body.pose.toWorld(body.outline.arcs ? body.outline.arcs->centre() : Vec2());
}

double extentOf(const Placed& body) {
  const double reach = body.outline.reach < kInfinity ? body.outline.reach : 0;
  return std::abs(body.pose.origin.x) + std::abs(body.pose.origin.y) + reach;
}

bool isConvex(const Placed& body) {
  return body.outline.arcs->isConvex() && sideOf(body) == (body.outline.open ? 0 : 1);
}

/// At most the signed distance of two convex outlines; the first is bounded.
double leastPossible(const Placed& first, const Placed& second) {
  if (second.outline.kind == ShapeKind::Line) return second.pose.toLocal(centreOf(first)).y - radiusOf(first);
  return norm(centreOf(second) - centreOf(first)) - radiusOf(first) - radiusOf(second);
}

/// Nothing goes through a line, or through a graph without leaving a point inside it.
bool mayHaveCrossed(const Placed& first, const Placed& second) {
  return second.outline.reach < kInfinity && leastPossible(first, second) < 0;
}

}  // namespace

struct PairSearch::Buffers : SearchSpace {
  std::vector<ClosestPoints> found;

  /// Widens the search until it holds the shortest stationary pair, or that is known to be out of reach.
  void searchConvex(const Placed& first, const Placed& second, double reach) {
    const double least = leastPossible(first, second);
    chosen.clear();
    lifted.clear();
    if (least > reach) return;
    double width = std::max(reach, radiusOf(first) / 8);
    for (int round = 0; round < 40; ++round, width *= 4) {
      scope.restart(width, width);
      findCandidates(first, second, *this);
      if (chooseOnConvex(*this) || !(width < -least)) return;
    }
  }

  /// No point of `first` is deeper than its centre is, plus its radius.
  double deepestPossible(const Placed& first, const Placed& second) {
    const Vec2 centre = centreOf(first);
    if (second.outline.kind != ShapeKind::Graph)
      return radiusOf(first) + std::max(0.0, -signedDistance(second, centre, *this));
    const Vec2 local = second.pose.toLocal(centre);
    return radiusOf(first) + std::fmax(0, second.outline.curve->at(-local.x).point.y - local.y);
  }

  void searchAny(const Placed& first, const Placed& second, double reach) {
    const double below = deepestPossible(first, second) + scope.noise;
    // A minimum just out of reach must be seen: it tells that a way out through the far side is none.
    scope.restart(std::max({4 * scope.noise, reach, radiusOf(first) / 8}), below);
    findCandidates(first, second, *this);
    chooseOnAny(first, second, *this);
    const auto overlaps = [&](const ContactCandidate& it) { return it.closest.distance < -scope.noise; };
    if (std::any_of(chosen.begin(), chosen.end(), overlaps) || !mayHaveCrossed(first, second)) return;
    if (!surelyCross(first, second, scope)) return;
    scope.restart(0, 4 * below);
    findCandidates(first, second, *this);
    chooseOnCrossing(*this);
  }

  void searchAsPlaced(const Placed& first, const Placed& second, double reach) {
    if (isConvex(first) && isConvex(second)) return searchConvex(first, second, reach);
    searchAny(first, second, reach);
  }

  /// The shorter way out changes smoothly as a corner slides off the end of a rod, and the way back to a held
  /// side does not. So a side only decides once the shorter way has become the wrong one. False if it must decide.
  bool searchWithoutSides(const Placed& first, const Placed& second, double reach) {
    const auto holdsSide = [](const Placed& body) { return body.outline.open && body.side.sign != 0; };
    if (!holdsSide(first) && !holdsSide(second)) return false;
    const auto freed = [](const Placed& body) {
      return Placed{body.outline, body.pose, body.outline.open ? WallSide() : body.side};
    };
    if (!isConvex(freed(first)) || !isConvex(freed(second))) return false;
    searchConvex(freed(first), freed(second), reach);
    return !chosen.empty() && !anyOf(chosen, [&](const ContactCandidate& it) {
      return isOnFarSide(it.closest, first, second) || it.closest.onFirst.sideOfEnd * first.side.sign < 0 ||
             it.closest.onSecond.sideOfEnd * second.side.sign < 0;
    });
  }

  /// The first is the smaller. Round ones give their nearest extremum even if it is out of reach.
  void searchInOrder(const Placed& first, const Placed& second, double reach) {
    if (isRound(first)) return extremaOfDisc(first, second, reach, *this, found);
    if (!searchWithoutSides(first, second, reach)) searchAsPlaced(first, second, reach);
    for (const ContactCandidate& it : chosen) found.push_back(it.closest);
  }

  void search(const Placed& first, const Placed& second, double reach) {
    found.clear();
    lifted.clear();
    scope.work += 20;
    scope.noise = 32 * kEpsilon * (extentOf(first) + extentOf(second));
    if (!std::isfinite(scope.noise + first.pose.axis.x + second.pose.axis.x)) return;
    for (const Placed* body : {&first, &second}) {
      if (body->outline.arcs) body->outline.arcs->tidy();
    }
    if (isRound(first) || (!isRound(second) && radiusOf(first) <= radiusOf(second))) {
      searchInOrder(first, second, reach);
    } else {
      searchInOrder(second, first, reach);
      for (ClosestPoints& closest : found) closest = closest.swapped();
      for (ClosestPoints& closest : lifted) closest = closest.swapped();
    }
    sortShort(found, [](const ClosestPoints& closest) { return closest.distance; });
  }
};

PairSearch::PairSearch() : buffers_(std::make_unique<Buffers>()) {}
PairSearch::~PairSearch() = default;

const std::vector<ClosestPoints>& PairSearch::extrema(const Placed& first, const Placed& second, double reach) {
  buffers_->search(first, second, reach);
  std::vector<ClosestPoints>& found = buffers_->found;
  while (!found.empty() && !(found.back().distance < reach)) found.pop_back();
  return found;
}

const std::vector<ClosestPoints>& PairSearch::liftedCorners() const { return buffers_->lifted; }

ClosestPoints PairSearch::nearest(const Placed& first, const Placed& second) {
  const bool round = isRound(first) || isRound(second);
  const double size = std::min(radiusOf(first), radiusOf(second));
  double reach = 0;
  if (!round) {
    // The smaller outline's centre tells about how far to look.
    const bool firstIsSmaller = radiusOf(first) == size;
    const double apart =
        signedDistance(firstIsSmaller ? second : first, centreOf(firstIsSmaller ? first : second), *buffers_);
    reach = std::max(apart, size / 8);
  }
  for (int attempt = 0; attempt < 6 && reach < kInfinity; ++attempt, reach += std::ldexp(size, attempt - 1)) {
    buffers_->search(first, second, reach);
    for (const ClosestPoints& closest : buffers_->found) {
      if (!closest.isMaximum) return closest;
    }
  }
  return {};
}

std::int64_t PairSearch::takeWork() { return std::exchange(buffers_->scope.work, {}); }

std::int64_t PairSearch::evaluations() const { return buffers_->scope.evaluations; }

ClosestPoints nearest(const Placed& first, const Placed& second) { return PairSearch().nearest(first, second); }

double sizeOfPair(const Outline& a, const Outline& b) {
  const double size = std::min(a.reach > 0 ? a.reach : kInfinity, b.reach > 0 ? b.reach : kInfinity);
  return size < kInfinity ? size : 1;
}

bool encloses(const Placed& wall, const Placed& other) {
  if (!(other.outline.reach < wall.outline.reach * 1e6) || radiusOf(other) > 2 * radiusOf(wall)) return false;
  if (norm(centreOf(other) - centreOf(wall)) > radiusOf(other) + radiusOf(wall)) return false;
  SearchSpace space;
  space.scope.noise = 32 * kEpsilon * extentOf(wall);
  const Placed solid{wall.outline, wall.pose};
  const auto vote = [&](Vec2 point) {
    const double distance = signedDistance(solid, point, space);
    return std::abs(distance) <= 100 * space.scope.noise ? 0 : -signOf(distance);
  };
  // Points on the wall abstain; a particle that starts on it is taken to be inside.
  const double atCentre = vote(centreOf(other));
  if (!other.outline.arcs) return atCentre >= 0;
  double votes = atCentre / 2;
  const std::vector<const Arc*> leaves = other.outline.arcs->leavesIn();
  for (int k = 0; k < count(leaves); k += 1 + count(leaves) / 32) {
    for (const Vec2 end : {leaves[k]->from.point, leaves[k]->to.point}) votes += vote(other.pose.toWorld(end)) / 2.0;
  }
  return votes >= 0;
}

}  // namespace pendula
