#include "geometry/facets.hpp"

namespace pendula {
namespace {

/// Joins the edges into a loop, and puts a corner at each convex vertex.
void closeLoop(Facets& facets) {
  const int n = count(facets.edges);
  for (int k = 0; k < n; ++k) {
    Facets::Edge& before = facets.edges[(k + n - 1) % n];
    Facets::Edge& after = facets.edges[k];
    before.next = k;
    after.previous = (k + n - 1) % n;
    const bool isEnd = before.twin == k;
    if (!isEnd && cross(before.tangent, after.tangent) < -4 * kEpsilon) continue;
    before.cornerAtHigh = after.cornerAtLow = count(facets.corners);
    Facets::Corner& corner = facets.corners.emplace_back();
    corner.point = after.start;
    corner.back = -before.tangent;
    corner.ahead = after.tangent;
    corner.outward = before.normal() + after.normal();
    corner.shortest = std::min(before.high, after.high);
    corner.sharpness = isEnd ? 1 : std::clamp(2 / norm(corner.ahead - corner.back), 1.0, 100.0);
    corner.before = after.previous;
    corner.after = k;
    corner.side = isEnd ? 0 : after.side;
    corner.isThin = isEnd;
  }
}

void addEdge(Facets& facets, Vec2 from, Vec2 to, int side) {
  const double length = norm(to - from);
  if (length == 0) return;
  facets.edges.push_back({from, (to - from) / length, 0, length});
  facets.edges.back().side = side;
}

Spot spotOn(const Facets::Corner& corner) {
  Spot spot;
  spot.kind = corner.before < 0 ? SpotKind::Round : SpotKind::Corner;
  spot.side = corner.side;
  spot.point = corner.point;
  spot.curvature = corner.radius > 0 ? 1 / corner.radius : kInfinity;
  return spot;
}

/// A corner of the second outline against the first one's edge, ring or corner.
Touch againstCorner(const PlacedFacets& first, const PlacedFacets& second, SiteId id) {
  const Facets::Corner& corner = second.facets.corners[id.second];
  const Vec2 centre = second.pose.toWorld(corner.point);
  Touch touch;
  if (id.kind == SiteKind::EdgeCorner) {
    const Facets::Edge& edge = first.facets.edges[id.first];
    touch.normal = first.pose.rotate(edge.normal());
    touch.distance = dot(touch.normal, centre - first.pose.toWorld(edge.start)) - corner.radius;
    touch.onFirst.kind = SpotKind::Straight;
    touch.onFirst.side = edge.side;
  } else if (id.kind == SiteKind::RingCorner) {
    const Vec2 inward = first.pose.origin - centre;
    touch.normal = inward / norm(inward);
    touch.distance = first.facets.ring - corner.radius - norm(inward);
    touch.onFirst.kind = SpotKind::Curved;
    touch.onFirst.side = -1;
    touch.onFirst.curvature = -1 / first.facets.ring;
  } else {
    const Facets::Corner& other = first.facets.corners[id.first];
    const Vec2 between = centre - first.pose.toWorld(other.point);
    touch.normal = norm(between) > 0 ? between / norm(between) : Vec2{0, 1};
    touch.distance = norm(between) - (corner.radius + other.radius);
    touch.onFirst = spotOn(other);
  }
  touch.onSecond = spotOn(corner);
  touch.second = centre - corner.radius * touch.normal;
  touch.first = touch.second - touch.distance * touch.normal;
  return touch;
}

std::array<double, 2> roomOnEdge(const PlacedFacets& owner, int index, Vec2 point) {
  const Facets::Edge& edge = owner.facets.edges[index];
  const double along = dot(edge.tangent, owner.pose.toLocal(point) - edge.start);
  return {along - edge.low, edge.high - along};
}

/// How far a circle's centre, at `offset` from a vertex, is from facing either edge of it.
std::array<double, 2> roomAtVertex(const PlacedFacets& owner, int index, Vec2 offset) {
  const Facets::Corner& corner = owner.facets.corners[index];
  const Vec2 local = owner.pose.unrotate(offset);
  // A vertex in a straight stretch has both its edges square to the far side too.
  if (dot(local, corner.outward) < 0) return {-kInfinity, -kInfinity};
  return {-dot(local, corner.back), -dot(local, corner.ahead)};
}

}  // namespace

Facets Facets::of(const Outline& outline, bool fromInside) {
  Facets facets;
  const std::vector<Vec2>& points = outline.points;
  const int n = count(points);
  if (outline.kind == ShapeKind::Circle && fromInside) {
    facets.ring = outline.a;
  } else if (outline.kind == ShapeKind::Circle || outline.kind == ShapeKind::Point) {
    Corner& corner = facets.corners.emplace_back();
    corner.isThin = outline.kind == ShapeKind::Point;
    corner.radius = corner.isThin ? 0 : outline.a;
  } else if (outline.kind == ShapeKind::Line) {
    facets.edges.push_back({{}, {-1, 0}, -kInfinity, kInfinity});
  } else if (outline.kind == ShapeKind::Polyline) {
    for (int k = 0; k + 1 < n; ++k) addEdge(facets, points[k], points[k + 1], 1);
    for (int k = n - 1; k > 0; --k) addEdge(facets, points[k], points[k - 1], -1);
    for (int k = 0; k < count(facets.edges); ++k) facets.edges[k].twin = count(facets.edges) - 1 - k;
    closeLoop(facets);
  } else if (outline.kind == ShapeKind::Polygon) {
    for (int k = 0; k < n && !fromInside; ++k) addEdge(facets, points[k], points[(k + 1) % n], 1);
    for (int k = n; k > 0 && fromInside; --k) addEdge(facets, points[k % n], points[k - 1], -1);
    closeLoop(facets);
  }
  return facets;
}

Touch touchOf(const PlacedFacets& first, const PlacedFacets& second, SiteId id, Vec2 normal) {
  if (id.kind == SiteKind::Points) {
    Touch touch{dot(normal, second.pose.origin - first.pose.origin), first.pose.origin, second.pose.origin, normal};
    touch.onSecond.curvature = kInfinity;
    return touch;
  }
  if (id.kind != SiteKind::CornerEdge && id.kind != SiteKind::CornerRing) return againstCorner(first, second, id);
  const SiteKind turned = id.kind == SiteKind::CornerEdge ? SiteKind::EdgeCorner : SiteKind::RingCorner;
  return againstCorner(second, first, {turned, id.second, id.first}).swapped();  // NOLINT(*-suspicious-call-argument)
}

std::array<double, 2> roomOf(const PlacedFacets& first, const PlacedFacets& second, SiteId id, const Touch& touch) {
  if (id.kind == SiteKind::EdgeCorner) return roomOnEdge(first, id.first, touch.second);
  if (id.kind == SiteKind::CornerEdge) return roomOnEdge(second, id.second, touch.first);
  if (id.kind == SiteKind::Points) {
    const double aside = cross(touch.normal, touch.second - touch.first);
    return {aside, -aside};
  }
  if (id.kind == SiteKind::CornerCorner) {
    const Facets::Corner& a = first.facets.corners[id.first];
    const Facets::Corner& b = second.facets.corners[id.second];
    const Vec2 offset = (a.radius + b.radius) * touch.normal;
    if (a.before >= 0) return roomAtVertex(first, id.first, offset);
    if (b.before >= 0) return roomAtVertex(second, id.second, -offset);
  }
  return {kInfinity, kInfinity};
}

bool leads(const Facets::Corner& corner, Vec2 normal, double tilt) {
  return dot(corner.back, normal) >= -tilt && dot(corner.ahead, normal) >= -tilt &&
         dot(corner.outward, normal) <= 2 * tilt;
}

}  // namespace pendula
