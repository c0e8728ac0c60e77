// The part of SiteFinder for pairs with an ellipse, a curve or a graph.

#include "geometry/arc_tree.hpp"
#include "geometry/site_finder.hpp"

namespace pendula {
namespace {

/// A rough place on an outline, then which branch of a kink, and in the last bit the side of a thin wall.
int placeOf(const Spot& spot, int branch) {
  return 4 * static_cast<int>(std::fmod(std::floor(spot.s), 1e8)) + 2 * branch + (spot.side < 0 ? 1 : 0);
}

bool isSharp(const Spot& spot) { return spot.curvature == kInfinity; }

/// A point against the tangent at a knot, from the side of the curve that `side` names.
Touch touchOnTangent(const Placed& curve, const Knot& knot, int side, const Touch& near) {
  Touch touch = near;
  touch.normal = side * curve.pose.rotate(knot.normal());
  touch.distance = dot(touch.normal, near.second - curve.pose.toWorld(knot.point));
  touch.first = near.second - touch.distance * touch.normal;
  touch.onFirst = {SpotKind::Straight,   side, knot.s, curve.pose.toLocal(touch.first), knot.tangent,
                   side * knot.curvature};
  return touch;
}

/// Turns the spot into the tangent at the last knot of its branch, if that ends before the parameter `toward`.
bool stopAtKink(const Curve& curve, Spot& spot, double toward) {
  const std::vector<double> branch = curve.branchAt(spot.s);
  if (branch.size() == 1 || curve.branchAt(toward) == branch) return false;
  double within = spot.s;
  for (int halving = 0; halving < 52; ++halving) {
    const double middle = within + (toward - within) / 2;
    (curve.branchAt(middle) == branch ? within : toward) = middle;
  }
  // Exactly at a switch, a derivative may be that of neither side.
  const Knot knot = curve.at(within + (spot.s - within) * 1e-13);
  spot = {SpotKind::Straight, spot.side, knot.s, knot.point, knot.tangent, spot.side * knot.curvature};
  return true;
}

}  // namespace

std::optional<Touch> followOnBranch(const Placed& first, const Placed& second, const Touch& from) {
  const std::optional<Touch> touch = follow(first, second, from);
  for (const auto on : {&Touch::onFirst, &Touch::onSecond}) {
    const Curve* curve = (on == &Touch::onFirst ? first : second).outline.curve.get();
    if ((from.*on).kind != SpotKind::Curved) continue;
    Touch held = from;
    double toward = touch ? ((*touch).*on).s : kNaN;
    if (!touch) {
      // Newton's method may have been lost across the kink; the tangent tells which way the site has gone.
      Touch flat = from;
      (flat.*on).kind = SpotKind::Straight;
      const std::optional<Touch> guess = follow(first, second, flat);
      if (!guess) continue;
      const Spot& spot = from.*on;
      toward = spot.s + 2 * dot(((*guess).*on).point - spot.point, spot.tangent) / curve->at(spot.s).speed;
    }
    if (stopAtKink(*curve, held.*on, toward)) return followOnBranch(first, second, held);
  }
  return touch;
}

void SiteFinder::addCurved(const Touch& touch, int branch, int meeting) {
  sites_.push_back(
      {{SiteKind::Curved, placeOf(touch.onFirst, branch), placeOf(touch.onSecond, branch)}, meeting, touch});
}

/// A point that lies at a kink of a curve, or at its end, has a site on each branch, as at a vertex of a polygon.
/// The touch has the curve first. False if there is no kink.
bool SiteFinder::splitAtKink(const Placed& curve, const Placed& other, const Touch& touch, bool turned,
                             SiteRange range) {
  if (!isCurved(curve.outline) || !isSharp(touch.onSecond) || std::abs(touch.distance) > range.zone) return false;
  const Vec2 point = curve.pose.toLocal(touch.second);
  const std::vector<const Arc*> leaves = curve.outline.arcs->leavesIn(Box::around(point, range.zone));
  const auto found =
      std::find_if(leaves.begin(), leaves.end(), [](const Arc* arc) { return arc->kind == ArcKind::Corner; });
  if (found == leaves.end()) return false;
  const Arc& kink = **found;
  const auto leadsAgainst = [&](Vec2 normal) {
    if (isCurved(other.outline)) return true;
    const std::vector<Facets::Corner>& corners = facetsOf(other).corners;
    return std::any_of(corners.begin(), corners.end(), [&](const Facets::Corner& corner) {
      return corner.point == touch.onSecond.point && leads(corner, other.pose.unrotate(normal), 1e-6);
    });
  };
  // The same kink may be reported from each of its branches.
  const auto isListed = [&](const Touch& branch) {
    return std::any_of(sites_.begin(), sites_.end(), [&](const Site& site) {
      return site.touch.normal == branch.normal && site.touch.first == branch.first;
    });
  };

  const bool bothSides = curve.outline.open;
  const int ownSide = curve.outline.hollow && curve.side.sign < 0 ? -1 : 1;
  bool split = false;
  for (const int side : {1, -1}) {
    if (!bothSides && side != ownSide) continue;
    const bool convex = kink.wallEnd || kink.convex == (side > 0);
    // At the end of a wall, one of the two knots is the other turned round.
    const bool isStart = kink.wallEnd && dot(curve.outline.curve->at(kink.to.s).tangent, kink.to.tangent) > 0;
    for (const int branch : {0, 1}) {
      if (kink.wallEnd && branch != static_cast<int>(isStart)) continue;
      const Touch onBranch = touchOnTangent(curve, branch == 0 ? kink.from : kink.to, side, touch);
      if (!leadsAgainst(onBranch.normal) || (!convex && onBranch.distance > range.reach)) continue;
      split = true;
      const Touch ordered = turned ? onBranch.swapped() : onBranch;
      if (!isListed(ordered)) addCurved(ordered, branch, convex ? std::abs(placeOf(touch.onSecond, 0)) : -1);
    }
  }
  return split;
}

void SiteFinder::curvedSites(const Placed& first, const Placed& second, SiteRange range) {
  const bool firstIsWall = first.outline.open && second.outline.kind == ShapeKind::Point;
  const bool secondIsWall = second.outline.open && first.outline.kind == ShapeKind::Point;
  for (Touch touch : search_.extrema(first, second, std::max(range.reach, range.zone))) {
    if (touch.isMaximum || splitAtKink(first, second, touch, false, range) ||
        splitAtKink(second, first, touch.swapped(), true, range)) {  // NOLINT(*-suspicious-call-argument)
      continue;
    }
    if (isSharp(touch.onFirst) && isSharp(touch.onSecond) && std::abs(touch.distance) <= range.zone) {
      // The line between two corners that meet has no direction to follow, so the normal is held.
      touch.onFirst = {
          SpotKind::Straight, 1, touch.onFirst.s, touch.onFirst.point, first.pose.unrotate(perp(touch.normal)), 0};
    }
    if (touch.distance <= range.reach) addCurved(touch, 0, -1);
    if ((!firstIsWall && !secondIsWall) || std::abs(touch.distance) > range.zone) continue;
    Spot& spot = firstIsWall ? touch.onFirst : touch.onSecond;
    touch.distance = -touch.distance;
    touch.normal = -touch.normal;
    spot.side = -spot.side;
    spot.curvature = -spot.curvature;
    addCurved(touch, 0, -1);
  }
}

}  // namespace pendula
