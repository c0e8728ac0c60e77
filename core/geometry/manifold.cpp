#include "geometry/manifold.hpp"

#include <utility>

#include "geometry/manifold_ties.hpp"

namespace pendula {
namespace {

/// The angle by which a normal may be outside a vertex's cone. Both ends of a flat contact may be off by `zone`.
double tiltFor(double zone, double lever) { return std::min(0.3, 4 * zone / lever) + 8 * kEpsilon; }

/// The vertex at an end of the face that coincides with `vertex`, which is at `point` in the face's frame; or −1.
int coincidentVertex(const Boundary& boundary, const Face& face, const Vertex& vertex, Vec2 point, double zone) {
  for (const Face::End& end : face.ends) {
    if (end.vertex < 0 || vertex.radius > 0) continue;
    const Vertex& other = boundary.vertices[end.vertex];
    const double near = zone * std::max(other.sharpness, vertex.sharpness);
    if (norm(point - other.point) <= std::min({near, other.shortestFace / 3, vertex.shortestFace / 3}))
      return end.vertex;
  }
  return -1;
}

/// False if a vertex, at `offset` from the start of a straight face, is sure to be out of range of the face and its
/// ends.
bool mayBeInRange(const Boundary& owner, const Face& face, const Vertex& vertex, Vec2 offset, ManifoldRange range) {
  double sharpness = std::max(1.0, vertex.sharpness);
  for (const Face::End& end : face.ends) {
    if (end.vertex >= 0) sharpness = std::max(sharpness, owner.vertices[end.vertex].sharpness);
  }
  const double near = 2 * range.zone * sharpness;
  const double gap = dot(offset, face.normalAt(0)) - vertex.radius;
  const double along = dot(offset, face.ends[0].knot.tangent);
  return gap <= range.reach + near && gap >= -(range.depth + vertex.radius + near) && along >= face.range[0] - near &&
         along <= face.range[1] + near;
}

/// How far a branch rises from a face within `length`: the greatest slope·x + (κ₁ + κ₂)·x²/2.
double riseOf(const Vertex::Branch& branch, Vec2 normal, double curvature, double length) {
  const double slope = dot(branch.direction, normal);
  const double bend = curvature + (dot(branch.normal, normal) < 0 ? branch.curvature : -branch.curvature);
  const double x = bend < 0 ? std::clamp(-slope / bend, 0.0, length) : length;
  return (slope + bend * x / 2) * x;
}

/// Whether a branch that starts along a face bends into it before that face ends. A thin wall that does is on the
/// face's other side. `normal` and `tangent`, along the face's parameter, are in the vertex's frame.
bool bendsInto(const Vertex& vertex, const ContactPoint& point, Vec2 normal, Vec2 tangent, double zone, double lever) {
  const double curvature = point.closest.onFirst.curvature;
  return std::any_of(vertex.branches.begin(), vertex.branches.end(), [&](const Vertex::Branch& branch) {
    const double length = std::min(lever, point.room[dot(branch.direction, tangent) > 0 ? 1 : 0]);
    return dot(branch.normal, normal) < 0 &&
           (branch.curvature + curvature) * square(length) < -std::max(kParallel * length, 16 * zone) &&
           riseOf(branch, normal, curvature, length) <= zone;
  });
}

}  // namespace

GraphWindow ManifoldBuilder::windowFor(const Placed& first, const Placed& second, double reach) {
  const bool graphIsFirst = first.outline.kind == ShapeKind::Graph;
  if (!graphIsFirst && second.outline.kind != ShapeKind::Graph) return {};
  const double x = (graphIsFirst ? first.pose.toLocal(second.pose.origin) : second.pose.toLocal(first.pose.origin)).x;
  double spacing = 4 * sizeOfPair(first.outline, second.outline);
  while (spacing < 4 * reach && spacing < 1e12) spacing *= 2;
  return {spacing * std::round(x / spacing), 2 * spacing};
}

PlacedBoundary ManifoldBuilder::boundaryOf(const Placed& placed, GraphWindow window) {
  if (placed.outline.kind != ShapeKind::Graph) window = {};
  const bool fromInside = placed.outline.hollow && placed.side.sign < 0;
  const auto [entry, isNew] = boundaries_.try_emplace({&placed.outline, fromInside, window.centre, window.halfWidth});
  if (isNew) {
    entry->second = Boundary::of(placed.outline, fromInside, window);
    windows_ += window.halfWidth > 0 ? 1 : 0;
  }
  return {placed, entry->second};
}

std::int64_t ManifoldBuilder::takeWork() { return std::exchange(scope_.work, {}) + search_.takeWork(); }

bool ManifoldBuilder::follow(const Placed& first, const Placed& second, ContactPoint& point) {
  scope_.work += point.isCurved ? 300 : 20;
  return point.update(boundaryOf(first, point.id.window), boundaryOf(second, point.id.window));
}

std::vector<ContactPoint>& ManifoldBuilder::all(const Placed& first, const Placed& second, ManifoldRange range) {
  // Between two thin outlines, behind one side is before the other, and nothing shows an overlap.
  const double depth = isThin(first.outline) && isThin(second.outline) ? 0 : range.depth;
  range_ = {std::max(range.reach, range.zone), range.zone, std::max(depth, range.zone)};
  lookingAhead_ = false;
  build(first, second);
  return points_;
}

const std::vector<ContactPoint>& ManifoldBuilder::curvedWithin(const Placed& first, const Placed& second,
                                                               double travel) {
  range_ = {travel, travel, travel};
  lookingAhead_ = true;
  build(first, second);
  return points_;
}

const std::vector<ContactPoint>& ManifoldBuilder::binding(const Placed& first, const Placed& second, double reach,
                                                          double overlap, std::span<const ContactPoint> before) {
  all(first, second, {reach, overlap, 4 * overlap});
  if (isThin(first.outline) && isThin(second.outline))
    keepOneSideOfWalls(points_, before, overlap, sizeOfPair(first.outline, second.outline), 1,
                       [](const ContactPoint& point, int) { return point.gap(); });
  keepWidestAxes(points_, reach, 0, overlap);
  mergeDuplicates(points_, overlap);
  // What is left of a vertex pair is level to the last bit.
  for (int k = count(points_) - 1; k > 0; --k) {
    const auto isRival = [&](const ContactPoint& other) { return other.vertexPair == points_[k].vertexPair; };
    if (points_[k].vertexPair >= 0 && std::any_of(points_.begin(), points_.begin() + k, isRival))
      points_.erase(points_.begin() + k);
  }
  return points_;
}

void ManifoldBuilder::build(const Placed& first, const Placed& second) {
  constexpr int kMostWindows = 256;
  if (windows_ > kMostWindows) {
    boundaries_.clear();
    windows_ = 0;
  }
  for (const Placed* body : {&first, &second}) {
    if (body->outline.arcs) body->outline.arcs->tidy();
  }
  points_.clear();
  window_ = windowFor(first, second, range_.reach);
  const PlacedBoundary a = boundaryOf(first, window_);
  const PlacedBoundary b = boundaryOf(second, window_);
  scope_.noise =
      32 * kEpsilon * (norm(first.pose.origin) + norm(second.pose.origin) + sizeOfPair(first.outline, second.outline));
  swapped_ = true;
  addVerticesOnFaces(b, a);
  swapped_ = false;
  addVerticesOnFaces(a, b);
  if (!lookingAhead_) addDiscsOnVertices(a, b);
  if ((a.boundary.hasCurves || b.boundary.hasCurves) && !a.boundary.faces.empty() && !b.boundary.faces.empty())
    addFacesOnFaces(a, b);
}

void ManifoldBuilder::add(const ContactPoint& point) {
  ContactPoint added = swapped_ ? point.swapped() : point;
  added.id.window = window_;
  // A minimum at a knot, or near the end of a face, is found more than once.
  const auto isFound = [&](const ContactPoint& other) {
    if (other.isPinned() && added.isPinned()) return arePinnedAlike(other, added);
    return other.id == added.id && dot(other.closest.normal, added.closest.normal) > 0 &&
           norm(other.closest.first - added.closest.first) <= 1e6 * scope_.noise;
  };
  if (!added.isCurved || std::none_of(points_.begin(), points_.end(), isFound)) points_.push_back(added);
}

/// The vertices of `other` against the faces of `owner`.
void ManifoldBuilder::addVerticesOnFaces(const PlacedBoundary& owner, const PlacedBoundary& other) {
  const std::vector<Face>& faces = owner.boundary.faces;
  const double far = (lookingAhead_ ? 1 : 100) * range_.zone + std::max(range_.reach, range_.depth);
  const bool areStraight = !owner.boundary.hasCurves && !other.boundary.hasCurves;
  for (int v = 0; v < count(other.boundary.vertices) && !faces.empty(); ++v) {
    const Vertex& vertex = other.boundary.vertices[v];
    const Vec2 point = owner.pose.toLocal(other.pose.toWorld(vertex.point));
    if (norm(point) > owner.outline.reach + vertex.radius + far) continue;
    scope_.work += 6 + 2 * count(faces);
    for (int f = 0; f < count(faces); ++f) {
      const Face& face = faces[f];
      if (areStraight && !mayBeInRange(owner.boundary, face, vertex, point - face.ends[0].knot.point, range_)) continue;
      for (int end = 0; end < 2 && !face.isLoop; ++end) {
        // A straight face has one foot. On a curved one, the feet just past its ends are found from there.
        const Vec2 offset = point - face.ends[end].knot.point;
        const bool isNear = face.curve != nullptr
                                ? norm(offset) <= 2 * far + vertex.radius
                                : end == 0 && std::abs(dot(offset, face.normalAt(0))) <= far + vertex.radius;
        if (isNear) addOnFace(owner, other, ContactPoint::onFace(owner, f, other, v, face.ends[end].knot));
      }
    }
    if (owner.boundary.hasCurves) addOnCurvedFaces(owner, other, v);
  }
}

void ManifoldBuilder::addOnFace(const PlacedBoundary& owner, const PlacedBoundary& other, ContactPoint point) {
  const Face& face = owner.boundary.faces[point.id.first];
  const Vertex& vertex = other.boundary.vertices[point.id.second];
  if (point.isCurved) scope_.work += 300;
  if (!point.update(owner, other)) return;
  if (vertex.radius > 0 && point.gap() <= -vertex.radius) return;
  if (vertex.radius > 0 && point.isCurved) pinIfConforming(point, vertex.radius);
  const double zone = range_.zone;
  const double room = std::min(point.room[0], point.room[1]);
  if (room >= -2 * range_.reach && point.gap() <= 2 * range_.reach && point.gap() >= -range_.depth)
    addOnBranches(owner, other, point);
  if (lookingAhead_) {
    if (point.isCurved && room >= -2 * zone && std::abs(point.gap()) <= zone) add(point);
    return;
  }

  const Vec2 normal = other.pose.unrotate(point.closest.normal);
  const double lever = leverAt(vertex, face.length, point.closest.onFirst.curvature);
  const double tilt = tiltFor(zone, lever);
  if (!vertex.leads(normal, tilt)) return;
  const Vec2 tangent = other.pose.unrotate(owner.pose.rotate(point.closest.onFirst.tangent));
  if (other.outline.open && owner.outline.open && bendsInto(vertex, point, normal, tangent, zone, lever)) return;

  const int met = coincidentVertex(owner.boundary, face, vertex, owner.pose.toLocal(point.closest.second), zone);
  if (met >= 0) {
    point.vertexPair = swapped_ ? point.id.second * count(owner.boundary.vertices) + met
                                : met * count(other.boundary.vertices) + point.id.second;
    return add(point);
  }
  if (point.gap() > range_.reach) return;
  // A curved branch may lean toward a face by this much more, and still turn back within the zone.
  const double lean = tilt + std::sqrt(8 * zone * vertex.greatestCurvature());
  for (int end = 0; end < 2; ++end) {
    const Face::End& it = face.ends[end];
    if (point.room[end] < (it.vertex < 0 || vertex.radius > 0 ? -zone : 0)) return;
    // In a concave joint the vertex must be within the opening, not merely before one of its two faces.
    if (point.room[end] >= zone) continue;
    const Vec2 nextNormal = owner.pose.rotate(it.nextNormal);
    const double nextGap = dot(nextNormal, point.closest.second - owner.pose.toWorld(it.knot.point));
    if (!vertex.leads(other.pose.unrotate(nextNormal), lean) || (owner.outline.open && nextGap < -range_.depth)) return;
  }
  if (vertex.radius > 0 || point.gap() >= -zone || isInsideAtDepth(owner, vertex, point, normal)) add(point);
}

/// Whether a vertex that is well behind a face has gone through it, and not round it.
bool ManifoldBuilder::isInsideAtDepth(const PlacedBoundary& owner, const Vertex& vertex, const ContactPoint& point,
                                      Vec2 normal) {
  const double depth = -point.gap();
  if (depth > range_.depth) return false;
  if (!owner.outline.open) {
    // It is inside the solid, and this face is the nearest way out.
    const Outline particle;
    return std::abs(search_.nearest(owner, {particle, {point.closest.second}}).distance + depth) <= 100 * scope_.noise;
  }
  // One of its branches cuts the wall.
  const double length = std::min({vertex.shortestFace, point.room[0], point.room[1]});
  return std::any_of(vertex.branches.begin(), vertex.branches.end(), [&](const Vertex::Branch& branch) {
    return dot(branch.direction, normal) > 0 && riseOf(branch, normal, point.closest.onFirst.curvature, length) > depth;
  });
}

void ManifoldBuilder::addDiscsOnVertices(const PlacedBoundary& first, const PlacedBoundary& second) {
  const std::vector<Vertex>& ours = first.boundary.vertices;
  const std::vector<Vertex>& theirs = second.boundary.vertices;
  if (ours.empty() || theirs.empty() || ours[0].radius + theirs[0].radius == 0) return;
  for (int i = 0; i < count(ours); ++i) {
    for (int j = 0; j < count(theirs); ++j) {
      scope_.work += 8;
      const double radius = ours[i].radius + theirs[j].radius;
      if (norm(second.pose.toWorld(theirs[j].point) - first.pose.toWorld(ours[i].point)) - radius > range_.reach)
        continue;
      ContactPoint point{{FeaturePairKind::VertexVertex, i, j}};
      point.update(first, second);
      const Vec2 normal = point.closest.normal;
      if (point.leastRoom() >= -range_.zone && ours[i].leads(-first.pose.unrotate(normal), 0.5) &&
          theirs[j].leads(second.pose.unrotate(normal), 0.5)) {
        add(point);
      }
    }
  }
}

}  // namespace pendula
