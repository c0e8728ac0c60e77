#include "geometry/contact_point.hpp"

namespace pendula {
namespace {

using Room = std::array<double, 2>;

SurfacePoint surfacePointOn(const Vertex& vertex) {
  return {vertex.hasFaces() ? SurfaceKind::Corner : SurfaceKind::Round,
          vertex.side,
          0,
          vertex.point,
          {},
          vertex.radius > 0 ? 1 / vertex.radius : kInfinity};
}

/// The second point lies `radius` short of `centre`, along the normal.
void setPoints(ClosestPoints& closest, Vec2 centre, double radius) {
  closest.second = centre - radius * closest.normal;
  closest.first = closest.second - closest.distance * closest.normal;
}

void closeOnSegment(const PlacedBoundary& first, const Face& face, Vec2 centre, double radius, ClosestPoints& closest) {
  closest.normal = first.pose.rotate(face.normalAt(0));
  closest.distance = dot(closest.normal, centre - first.pose.toWorld(face.ends[0].knot.point)) - radius;
  setPoints(closest, centre, radius);
  closest.onFirst.point = first.pose.toLocal(closest.first);
}

void closeOnRing(const PlacedBoundary& first, Vec2 centre, double radius, ClosestPoints& closest) {
  const Vec2 inward = first.pose.origin - centre;
  closest.normal = norm(inward) > 0 ? inward / norm(inward) : Vec2{0, 1};
  closest.distance = first.boundary.ring - radius - norm(inward);
  setPoints(closest, centre, radius);
  const Vec2 outward = -first.pose.unrotate(closest.normal);
  closest.onFirst = {SurfaceKind::Curved,     -1, 0, first.boundary.ring * outward, perp(outward),
                     -1 / first.boundary.ring};
}

void closeOnVertices(const PlacedBoundary& first, const Vertex& a, const PlacedBoundary& second, const Vertex& b,
                     ClosestPoints& closest) {
  const Vec2 centre = second.pose.toWorld(b.point);
  const Vec2 between = centre - first.pose.toWorld(a.point);
  closest.normal = norm(between) > 0 ? between / norm(between) : Vec2{0, 1};
  closest.distance = norm(between) - (a.radius + b.radius);
  closest.onFirst = surfacePointOn(a);
  closest.onSecond = surfacePointOn(b);
  setPoints(closest, centre, b.radius);
}

/// Vertex `a` acts as a face of no width: across the end of its wall, or for a particle across the normal so far.
/// Returns how far `b` is beside it.
double closeHeadOn(const PlacedBoundary& first, const Vertex& a, const PlacedBoundary& second, const Vertex& b,
                   ClosestPoints& closest) {
  if (a.hasFaces()) closest.normal = -first.pose.rotate(a.branches[0].direction);
  const Vec2 centre = second.pose.toWorld(b.point);
  const Vec2 apart = centre - first.pose.toWorld(a.point);
  closest.distance = dot(closest.normal, apart);
  closest.onFirst = {SurfaceKind::Straight, 0, 0, a.point, perp(first.pose.unrotate(closest.normal)), 0};
  closest.onSecond = surfacePointOn(b);
  setPoints(closest, centre, 0);
  return cross(closest.normal, apart);
}

Room roomOn(const Face& face, const SurfacePoint& at) {
  const Knot& low = face.ends[0].knot;
  const Knot& high = face.ends[1].knot;
  if (face.isLoop) return {kInfinity, kInfinity};
  if (face.curve != nullptr) return {(at.s - low.s) * low.speed, (high.s - at.s) * high.speed};
  const double along = dot(at.point - low.point, low.tangent);
  return {along - face.range[0], face.range[1] - along};
}

/// `normal` is that of the other feature, in the vertex's frame.
Room roomAt(const Vertex& vertex, Vec2 normal, double lever) {
  if (!vertex.hasFaces()) return {kInfinity, kInfinity};
  return {lever * dot(vertex.branches[0].direction, normal), lever * dot(vertex.branches[1].direction, normal)};
}

/// Of the first feature.
Room roomOfFirst(const PlacedBoundary& first, const PlacedBoundary& second, const FeaturePair& id,
                 const SurfacePoint& own, const SurfacePoint& other, Vec2 normal) {
  if (id.isFace(true)) return roomOn(first.boundary.faces[id.first], own);
  const Vertex& vertex = first.boundary.vertices[id.first];
  const double length = id.isFace(false) ? second.boundary.faces[id.second].length : kInfinity;
  return roomAt(vertex, -first.pose.unrotate(normal), leverAt(vertex, length, other.curvature));
}

}  // namespace

SurfacePoint surfacePointOn(const Face& face, const Knot& knot) {
  if (face.curve == nullptr)
    return {SurfaceKind::Straight, face.side, knot.s, knot.point, face.ends[0].knot.tangent, 0};
  return {SurfaceKind::Curved, face.side, knot.s, knot.point, knot.tangent, face.side * knot.curvature};
}

double leverAt(const Vertex& vertex, double length, double curvature) {
  const double lever = std::min({vertex.shortestFace, length, 1 / (vertex.greatestCurvature() + std::abs(curvature))});
  return lever < kInfinity ? lever : 1;
}

FeaturePair FeaturePair::swapped() const {
  FeaturePair other{kind, second, first, window};
  if (kind == FeaturePairKind::VertexFace) other.kind = FeaturePairKind::FaceVertex;
  if (kind == FeaturePairKind::FaceVertex) other.kind = FeaturePairKind::VertexFace;
  return other;
}

ContactPoint ContactPoint::swapped() const {
  return {id.swapped(), closest.swapped(), {room[2], room[3], room[0], room[1]}, vertexPair, isCurved};
}

ContactPoint ContactPoint::onFace(const PlacedBoundary& first, int face, const PlacedBoundary& second, int vertex,
                                  const Knot& foot) {
  ContactPoint point{{FeaturePairKind::FaceVertex, face, vertex}};
  point.closest.onFirst = surfacePointOn(first.boundary.faces[face], foot);
  point.closest.onSecond = surfacePointOn(second.boundary.vertices[vertex]);
  point.isCurved = first.boundary.faces[face].curve != nullptr;
  return point;
}

bool ContactPoint::update(const PlacedBoundary& first, const PlacedBoundary& second) {
  if (id.kind == FeaturePairKind::VertexFace) {
    *this = swapped();
    const bool exists = update(second, first);  // NOLINT(*-suspicious-call-argument)
    *this = swapped();
    return exists;
  }
  if (id.kind == FeaturePairKind::HeadOn) {
    const double aside =
        closeHeadOn(first, first.boundary.vertices[id.first], second, second.boundary.vertices[id.second], closest);
    room = {aside, -aside, kInfinity, kInfinity};
    return true;
  }
  const Face* face = id.isFace(true) ? &first.boundary.faces[id.first] : nullptr;
  const Vertex* vertex = id.isFace(false) ? nullptr : &second.boundary.vertices[id.second];
  if (face == nullptr) {
    closeOnVertices(first, first.boundary.vertices[id.first], second, *vertex, closest);
  } else if (vertex != nullptr && !isCurved) {
    closeOnSegment(first, *face, second.pose.toWorld(vertex->point), vertex->radius, closest);
  } else if (vertex != nullptr && first.boundary.ring > 0 && !isPinned()) {
    closeOnRing(first, second.pose.toWorld(vertex->point), vertex->radius, closest);
  } else {
    const std::optional<ClosestPoints> found =
        follow(first, second, closest, {face, vertex != nullptr ? nullptr : &second.boundary.faces[id.second]});
    if (!found) return false;
    closest = *found;
  }
  const Room a = roomOfFirst(first, second, id, closest.onFirst, closest.onSecond, closest.normal);
  const Room b = roomOfFirst(second, first, id.swapped(), closest.onSecond, closest.onFirst, -closest.normal);
  room = {a[0], a[1], b[0], b[1]};
  return true;
}

}  // namespace pendula
