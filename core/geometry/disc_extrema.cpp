#include "geometry/candidates.hpp"

namespace pendula {
namespace {

SurfacePoint centrePoint(const Outline& round) {
  return {SurfaceKind::Round, 1, 0, {}, {}, round.a > 0 ? 1 / round.a : kInfinity};
}

ClosestPoints closestOfDiscs(const Placed& first, const Placed& second) {
  const Vec2 apart = second.pose.origin - first.pose.origin;
  const double length = norm(apart);
  const Vec2 normal = length > 0 ? apart / length : Vec2{0, 1};
  return {length - (first.outline.a + second.outline.a),
          first.pose.origin + first.outline.a * normal,
          second.pose.origin - second.outline.a * normal,
          normal,
          centrePoint(first.outline),
          centrePoint(second.outline)};
}

/// Whether a point has gone through an open wall: seen from the foot nearest to where it last touched.
bool isBehind(const WallSide& side, const std::vector<Extremum>& feet) {
  const Extremum* last = &feet.front();
  for (const Extremum& foot : feet) {
    if (foot.isMinimum && norm(foot.knot.point - side.anchor) < norm(last->knot.point - side.anchor)) last = &foot;
  }
  return !last->arc->wallEnd && side.sign * last->distance <= 0;
}

}  // namespace

SurfacePoint surfacePointOn(const Arc& arc, const Knot& knot, int side) {
  if (arc.kind == ArcKind::Corner) {
    const bool convex = arc.wallEnd || arc.convex == (side > 0);
    return {SurfaceKind::Corner, arc.wallEnd ? 0 : side, knot.s, knot.point, {}, convex ? kInfinity : -kInfinity};
  }
  const bool straight = arc.kind == ArcKind::Straight || (arc.kind == ArcKind::Seam && knot.curvature == 0);
  return {straight ? SurfaceKind::Straight : SurfaceKind::Curved,
          side,
          knot.s,
          knot.point,
          knot.tangent,
          side * knot.curvature};
}

double signedDistance(const Placed& body, Vec2 point, SearchSpace& space) {
  space.scope.restart(0, 0);
  findFeet(body.outline, body.pose.toLocal(point), Feet::WithNearest, space.scope, space.extrema);
  if (space.extrema.empty()) return kInfinity;
  const Extremum& foot = space.extrema.front();
  return sideOf(body) == 0 || foot.arc->wallEnd ? std::abs(foot.distance) : sideOf(body) * foot.distance;
}

void extremaOfDisc(const Placed& round, const Placed& other, double reach, SearchSpace& space,
                   std::vector<ClosestPoints>& found) {
  if (isRound(other)) return found.push_back(closestOfDiscs(round, other));
  const double radius = round.outline.a;
  const Vec2 centre = other.pose.toLocal(round.pose.origin);
  int side = sideOf(other);
  const double toAnchor = other.outline.open && side != 0 ? 1.01 * norm(centre - other.side.anchor) : 0;
  space.scope.restart(std::fmax(std::max(0.0, reach + radius), toAnchor), 0);
  std::vector<Extremum>& feet = space.extrema;
  findFeet(other.outline, centre, Feet::WithNearest, space.scope, feet);
  if (feet.empty()) return;
  if (other.outline.open && side != 0 && !isBehind(other.side, feet)) side = 0;

  for (const Extremum& foot : feet) {
    const int facing = side == 0 || foot.arc->wallEnd ? (foot.distance < 0 ? -1 : 1) : side;
    const double distance = facing * foot.distance;
    // From within a solid only the nearest way out counts.
    if (&foot != &feet.front() && !(distance > 0 && distance - radius < reach)) continue;
    const Vec2 normal = -facing * other.pose.rotate(foot.normal);
    found.push_back({distance - radius, round.pose.origin + radius * normal, other.pose.toWorld(foot.knot.point),
                     normal, centrePoint(round.outline), surfacePointOn(*foot.arc, foot.knot, facing),
                     !foot.isMinimum});
  }
}

}  // namespace pendula
