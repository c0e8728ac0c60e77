#include "contact/soft/wall_ends.hpp"

#include "geometry/arc_tree.hpp"
#include "geometry/manifold_ties.hpp"

namespace pendula {
namespace {

/// A wall's end in the world, or a particle, which has no direction and no size.
struct Tip {
  Vec2 point;
  Vec2 outward;
  double size = 0;
};

Tip tipNearest(const Placed& thin, Vec2 point) {
  if (!thin.outline.open) return {thin.pose.origin};
  // An end is a corner that turns back, so the tree's first and last tangents are opposite to the wall's own.
  const Arc& whole = thin.outline.arcs->whole();
  const Vec2 local = thin.pose.toLocal(point);
  const bool isStart = norm(whole.from.point - local) < norm(whole.to.point - local);
  return {thin.pose.toWorld(isStart ? whole.from.point : whole.to.point),
          thin.pose.rotate(isStart ? whole.from.tangent : -whole.to.tangent), thin.outline.arcs->radius()};
}

/// The way for `tip`, as the first body, along the tangent at a wall's `end`. If its own wall leads inward from there,
/// that must get clear too.
ClosestPoints wayPast(const Tip& tip, const Tip& end) {
  const Vec2 last = dot(tip.outward, end.outward) > 0 ? tip.point - tip.size * tip.outward : tip.point;
  const double distance = dot(last - end.point, end.outward);
  return {distance, last, last - distance * end.outward, -end.outward};
}

/// `way` with the distance gap − 2·room, where room is its own depth. The normal is the gradient of that, so it acts
/// where the lines of its two parts meet.
ClosestPoints joinedTo(const ClosestPoints& way, const ClosestPoints& gap) {
  const double slant = cross(way.normal, gap.normal);
  const Vec2 point = way.first + (slant != 0 ? cross(gap.first - way.first, gap.normal) / slant : 0) * way.normal;
  return {gap.distance + 2 * way.distance, point, point, gap.normal + 2 * way.normal};
}

}  // namespace

void limitDepthAtWallEnds(std::vector<ClosestPoints>& extrema, const Placed& first, const Placed& second,
                          PairSearch& search) {
  if (!isThin(first.outline) || !isThin(second.outline)) return;
  for (ClosestPoints& extremum : extrema) {
    if (!(extremum.distance < 0) || extremum.isMaximum) continue;
    const Tip a = tipNearest(first, extremum.first);
    const Tip b = tipNearest(second, extremum.second);
    // Farther off, a tangent says nothing about a curved wall.
    const double near = sizeOfPair(first.outline, second.outline) / 4;
    if (norm(a.point - extremum.first) > near || norm(b.point - extremum.second) > near) continue;
    const auto takeIfShorter = [&](const ClosestPoints& way) {
      if (way.distance > extremum.distance)
        extremum = {way.distance, way.first, way.second, way.normal, extremum.onFirst, extremum.onSecond};
    };
    const double depth = -extremum.distance;
    const auto leaveBy = [&](const ClosestPoints& way) {
      if (!(way.distance > -depth)) return;
      takeIfShorter(way);
      for (const ClosestPoints& gap : search.extrema(first, second, 2 * depth)) {
        if (gap.isMaximum || norm(gap.middle() - way.middle()) > 4 * depth) continue;
        return takeIfShorter(joinedTo(way, gap));
      }
    };
    // An end that presses on a face does not let that face's own end out.
    const bool firstPresses = extremum.onFirst.curvature == kInfinity && extremum.onSecond.curvature < kInfinity;
    const bool secondPresses = extremum.onSecond.curvature == kInfinity && extremum.onFirst.curvature < kInfinity;
    if (b.size > 0 && !secondPresses) leaveBy(wayPast(a, b));
    if (a.size > 0 && !firstPresses) leaveBy(wayPast(b, a).swapped());
  }
}

}  // namespace pendula
