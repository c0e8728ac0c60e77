#include "contact/soft/pair_geometry.hpp"

#include <utility>

#include "base/short_sort.hpp"
#include "contact/nearest_of_rule.hpp"
#include "contact/soft/meeting_corners.hpp"
#include "contact/soft/wall_ends.hpp"
#include "geometry/arc_tree.hpp"
#include "geometry/candidates.hpp"
#include "geometry/manifold_ties.hpp"

namespace pendula {
namespace {

double boundingRadius(const Outline& outline) { return outline.arcs ? outline.arcs->radius() : outline.a; }

/// A convex outline hides no small feature.
double travelOver(const Placed& ground, const Placed& other, double margin, double most) {
  const ArcTree* arcs = ground.outline.arcs.get();
  if (arcs == nullptr || arcs->isConvex() || !(other.outline.reach < kInfinity)) return most;
  const Vec2 centre =
      ground.pose.toLocal(other.pose.toWorld(other.outline.arcs ? other.outline.arcs->centre() : Vec2()));
  const double radius = boundingRadius(other.outline) + margin;
  double travel = most;
  for (const Arc* leaf : arcs->leavesIn(Box::around(centre, radius + most))) {
    // Toward a cusp or an endless slope the arcs shrink without limit, and mark no feature.
    if (leaf->kind != ArcKind::Straight && (leaf->kind != ArcKind::Curved || leaf->indivisible)) continue;
    const double away = std::max(0.0, std::sqrt(squaredDistance(leaf->box, centre)) - radius);
    travel =
        std::min(travel, away + std::max(2 * leaf->length, 1e-3 * std::max(radius, std::min(1.0, arcs->radius()))));
  }
  return travel;
}

/// A way for the second body that opens the minima within `tie` of 0, or 0 if there are none. Between two corners the
/// normals are round-off, so the line of the centres is taken where it will do.
Vec2 wayApart(const std::vector<ClosestPoints>& extrema, const PairMotion& motion, double tie) {
  const Vec2 centres = motion.second.centre - motion.first.centre;
  bool centresPart = true;
  Vec2 normals;
  for (const ClosestPoints& it : extrema) {
    if (!(std::abs(it.distance) < tie) || it.isMaximum || dot(it.normal, normals) <= -0.5) continue;
    normals += it.normal;
    centresPart = centresPart && dot(it.normal, centres) > kFacing * norm(centres);
  }
  return centresPart && norm(normals) > 0 ? centres : normals;
}

}  // namespace

bool PairGeometry::areBothThin(const SoftPair& pair) const {
  return isThin(model_.outlineOf(pair.first)) && isThin(model_.outlineOf(pair.second));
}

int PairGeometry::sideAtStart(int wall, int other) {
  if (!model_.outlineOf(wall).hollow) return 0;
  const auto [entry, isNew] =
      startingSides_.try_emplace(static_cast<std::uint64_t>(wall) << 32U | static_cast<std::uint64_t>(other));
  if (isNew) entry->second = startingSide(model_, wall, other);
  return entry->second;
}

void PairGeometry::appendPairs(const SoftState& state, const std::vector<CandidatePair>& candidates,
                               std::vector<SoftPair>& pairs) {
  auto known = std::find_if(state.pairs.begin(), state.pairs.end(), [](const SoftPair& it) { return !it.isTyped(); });
  for (const CandidatePair& candidate : candidates) {
    SoftPair pair{candidate.first, candidate.second, candidate.cover.rule};
    while (known != state.pairs.end() && *known < pair) pairs.push_back(*known++);
    if (known != state.pairs.end() && known->isSameAs(pair)) continue;
    pair.sides[0].sign = sideAtStart(pair.first, pair.second);
    pair.sides[1].sign = sideAtStart(pair.second, pair.first);
    pairs.push_back(pair);
  }
  pairs.insert(pairs.end(), known, state.pairs.end());
}

const std::vector<ClosestPoints>& PairGeometry::search(const SoftPair& pair, const PairMotion& motion, double beyond,
                                                       Vec2 shift) {
  const Pose shifted{motion.second.frame.origin + shift, motion.second.frame.axis};
  const std::vector<ClosestPoints>& found = search_.extrema(
      {edges_.outlineOf(pair.first, pair.second, pair.rule), motion.first.frame, pair.sides[0]},
      {edges_.outlineOf(pair.second, pair.first, pair.rule), shifted, pair.sides[1]}, marginOf(pair) + beyond);
  meter_.work += search_.takeWork();
  return found;
}

const std::vector<ClosestPoints>& PairGeometry::extrema(const SoftPair& pair, const PairMotion& motion, double beyond) {
  const std::vector<ClosestPoints>& found = search(pair, motion, beyond, {});
  const bool mayTie = found.size() > 1 || (found.size() == 1 && found[0].onFirst.curvature == kInfinity &&
                                           found[0].onSecond.curvature == kInfinity);
  if (!mayTie && !areBothThin(pair)) return found;
  adjusted_ = found;
  // At a distance of 0, round-off would decide which corners count, each with the whole margin as its depth. The forces
  // are those of any pose close by, so one is taken that is a little apart and a little aside.
  const double tie = kTieInNoise * noiseOf(pair, motion);
  const Vec2 apart = marginOf(pair) > 0 && mayTie ? wayApart(found, motion, tie) : Vec2();
  if (norm(apart) > 0) {
    const Vec2 shift = Pose::of({}, 0.3).rotate(kTieShift * tie / norm(apart) * apart);
    adjusted_ = search(pair, motion, beyond, shift);
    for (ClosestPoints& extremum : adjusted_) {
      extremum.distance -= dot(extremum.normal, shift);
      extremum.second = extremum.first + extremum.distance * extremum.normal;
    }
  }
  limitDepthAtMeetingCorners(adjusted_, search_.liftedCorners(), marginOf(pair), kTieShift * tie);
  limitDepthAtWallEnds(adjusted_, {model_.outlineOf(pair.first), motion.first.frame},
                       {model_.outlineOf(pair.second), motion.second.frame}, search_);
  sortShort(adjusted_, [](const ClosestPoints& extremum) { return extremum.distance; });
  while (!adjusted_.empty() && !(adjusted_.back().distance < marginOf(pair) + beyond)) adjusted_.pop_back();
  return adjusted_;
}

double PairGeometry::sizeOf(const SoftPair& pair) const {
  const Interval radii =
      Interval::between(boundingRadius(model_.outlineOf(pair.first)), boundingRadius(model_.outlineOf(pair.second)));
  if (radii.low > 0) return radii.low;
  if (radii.high == 0 && marginOf(pair) > 0) return marginOf(pair);
  return radii.high > 0 && radii.high < kInfinity ? radii.high : 1;
}

double PairGeometry::noiseOf(const SoftPair& pair, const PairMotion& motion) const {
  double extent = marginOf(pair);
  for (const Vec2 origin : {motion.first.frame.origin, motion.second.frame.origin}) {
    extent += std::abs(origin.x) + std::abs(origin.y);
  }
  for (const int body : {pair.first, pair.second}) {
    if (model_.outlineOf(body).reach < kInfinity) extent += model_.outlineOf(body).reach;
  }
  return 4 * kEpsilon * std::max(extent, 1e-3 * sizeOf(pair));
}

double PairGeometry::safeTravel(const SoftPair& pair, const PairMotion& motion, double most) {
  const Placed first{model_.outlineOf(pair.first), motion.first.frame};
  const Placed second{model_.outlineOf(pair.second), motion.second.frame};
  meter_.work += 20;
  return travelOver(first, second, marginOf(pair), travelOver(second, first, marginOf(pair), most));
}

void PairGeometry::chooseStartingSides(SoftPair& pair, const PairMotion& motion) {
  if (!areBothThin(pair) || !hasOpenWall(pair)) return;
  // Far enough for a curve that is tangent to the wall to be seen to cross it.
  const double nudge = 1e-4 * sizeOf(pair);
  const std::vector<ClosestPoints>& found = extrema(pair, motion, nudge);
  if (found.empty() || std::abs(found[0].distance) > 1e-5 * nudge) return;
  // Of two free bodies, the second is taken to be on top.
  const Vec2 above = norm(model_.gravity) > 0 ? -model_.gravity : Vec2{0, 1};
  const Vec2 up = model_.bodies[pair.second].isFree() ? above : -above;
  for (const Vec2 direction : {motion.second.velocity - motion.first.velocity, up}) {
    if (norm(direction) == 0) continue;
    PairMotion apart = motion;
    apart.second.frame.origin += nudge / norm(direction) * direction;
    const std::vector<ClosestPoints>& seen = extrema(pair, apart, 2 * nudge);
    if (seen.empty() || seen[0].distance < 1e-3 * nudge) continue;
    takeSides(pair, apart, seen, 2 * nudge);
    return;
  }
}

bool PairGeometry::takeSides(SoftPair& pair, const PairMotion& motion, const std::vector<ClosestPoints>& extrema,
                             double near) {
  const std::array<WallSide, 2> before = pair.sides;
  bool remembers = false;
  for (const int which : {0, 1}) {
    if (!model_.outlineOf(which == 0 ? pair.first : pair.second).open) continue;
    const int held = std::exchange(pair.sides[which], {}).sign;
    for (const ClosestPoints& extremum : extrema) {
      const WallSide side = sideAt(which == 0 ? extremum.onFirst : extremum.onSecond);
      if (side.sign == 0 || extremum.isMaximum || extremum.distance > marginOf(pair) + near) continue;
      // Two walls that just touch are at a distance of 0 by their backs too, so the held side comes first.
      if (pair.sides[which].sign == 0 || side.sign == held) pair.sides[which] = side;
      remembers = true;
      if (side.sign == held) break;
    }
  }
  if (pair.sides[0].sign == before[0].sign && pair.sides[1].sign == before[1].sign) return remembers;

  // A body that reaches round the end of a wall is on both its sides. A change of side must not alter what overlaps.
  const auto totalDepth = [&](const std::vector<ClosestPoints>& found) {
    double sum = 0;
    for (const ClosestPoints& extremum : found) sum += std::max(0.0, marginOf(pair) - extremum.distance);
    return sum;
  };
  const double depth = totalDepth(extrema);
  if (std::abs(totalDepth(this->extrema(pair, motion, 0)) - depth) <= 1e3 * noiseOf(pair, motion)) return remembers;
  pair.sides = before;
  return true;
}

}  // namespace pendula
