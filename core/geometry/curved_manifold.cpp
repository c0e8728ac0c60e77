// The part of ManifoldBuilder that finds the local minima of the distance on curved faces.

#include "geometry/candidates.hpp"
#include "geometry/manifold.hpp"

namespace pendula {
namespace {

/// The face that holds a knot of an arc. Risers and cliffs have no range of the parameter, so straight faces are told
/// by where they are.
int faceOf(const Boundary& boundary, const Arc& arc, const Knot& knot, int side) {
  const int curved = boundary.faceAt(knot.s, side);
  if (arc.kind != ArcKind::Straight) return curved;
  for (int k = 0; k < count(boundary.faces); ++k) {
    const Face& face = boundary.faces[k];
    const Knot& start = face.ends[0].knot;
    if (face.curve == nullptr && face.side == side && start.s <= arc.from.s && arc.to.s <= face.ends[1].knot.s &&
        dot(start.tangent, arc.from.tangent) > 1 - kParallel) {
      return k;
    }
  }
  return curved;
}

template <class Visit>
void forEachFacingSide(const Placed& body, Visit visit) {
  if (body.outline.open) visit(-1);
  visit(body.outline.open ? 1 : sideOf(body));
}

}  // namespace

bool isSameMinimum(const ContactPoint& a, const ContactPoint& b, double zone, double size) {
  if (!a.isCurved && a.id.window == b.id.window) return a.id == b.id;
  // Where outlines nearly fit each other, round-off moves the closest points far.
  const double near = zone + 1e-7 * size;
  return a.id.kind == b.id.kind && norm(a.closest.first - b.closest.first) <= near &&
         dot(a.closest.normal, b.closest.normal) > 1 - kParallel;
}

bool arePinnedAlike(const ContactPoint& a, const ContactPoint& b) {
  constexpr double kTurn = 0.3;
  const double curvature = std::min(std::abs(a.closest.onFirst.curvature), std::abs(a.closest.onSecond.curvature));
  return a.isPinned() && b.isPinned() && a.id.kind == b.id.kind && norm(a.closest.normal - b.closest.normal) < kTurn &&
         norm(a.closest.first - b.closest.first) * curvature < kTurn;
}

// Moving along the tangent by x, the gap grows as (κ₁ + κ₂ + κ₁κ₂·gap)·x²/2.
void pinIfConforming(ContactPoint& point, double size) {
  SurfacePoint& a = point.closest.onFirst;
  SurfacePoint& b = point.closest.onSecond;
  if (point.isPinned() ||
      std::abs(a.curvature + b.curvature + a.curvature * b.curvature * point.gap()) * size > kParallel)
    return;
  const bool first = b.kind != SurfaceKind::Curved || (a.kind == SurfaceKind::Curved && a.curvature < b.curvature);
  (first ? a : b).kind = SurfaceKind::Corner;
  (first ? a : b).curvature = kInfinity;
}

void ManifoldBuilder::addOnCurvedFaces(const PlacedBoundary& owner, const PlacedBoundary& other, int vertex) {
  const Vertex& it = other.boundary.vertices[vertex];
  const Vec2 point = owner.pose.toLocal(other.pose.toWorld(it.point));
  if (owner.boundary.ring > 0 && std::abs(owner.boundary.ring - it.radius) > kParallel * it.radius)
    return addOnFace(owner, other, ContactPoint::onFace(owner, 0, other, vertex, {}));
  scope_.restart(it.radius + std::max(2 * range_.reach, range_.depth), 0);
  findFeet(owner.outline, point, Feet::WithOverhang, scope_, extrema_);
  for (const Extremum& foot : extrema_) {
    if (foot.isAtCorner()) continue;
    forEachFacingSide(owner, [&](int side) {
      const int face = owner.boundary.faceAt(foot.knot.s, side);
      if (face < 0) return;
      ContactPoint found = ContactPoint::onFace(owner, face, other, vertex, foot.knot);
      found.closest.distance = side * foot.distance - it.radius;
      found.closest.normal = side * owner.pose.rotate(foot.knot.normal());
      if (it.radius > 0) pinIfConforming(found, it.radius);
      if (foot.isMinimum || found.isPinned()) addOnFace(owner, other, found);
    });
  }
}

/// Where a vertex lies against a face with one of its own faces nearly along it, those two faces have their closest
/// points close by, perhaps just past the end.
void ManifoldBuilder::addOnBranches(const PlacedBoundary& owner, const PlacedBoundary& other,
                                    const ContactPoint& point) {
  const Vertex& vertex = other.boundary.vertices[point.id.second];
  if (!vertex.hasFaces()) return;
  const Vec2 normal = other.pose.unrotate(point.closest.normal);
  for (const Vertex::Branch& branch : vertex.branches) {
    const double convergence = branch.curvature + point.closest.onFirst.curvature;
    if (dot(branch.normal, normal) > -0.5 || !(convergence * vertex.shortestFace > kParallel)) continue;
    if (std::abs(dot(branch.direction, normal)) > convergence * 2 * range_.zone + (lookingAhead_ ? 0.5 : 0)) continue;
    const Face& face = other.boundary.faces[branch.face];
    ContactPoint seed{{FeaturePairKind::FaceFace, point.id.first, branch.face}, point.closest};
    seed.closest.onSecond = surfacePointOn(face, face.ends[branch.end].knot);
    addFacePair(owner, other, seed);
  }
}

void ManifoldBuilder::addFacePair(const PlacedBoundary& first, const PlacedBoundary& second, ContactPoint point) {
  point.isCurved = true;
  scope_.work += 300;
  pinIfConforming(point, sizeOfPair(first.outline, second.outline));
  if (!point.update(first, second) || point.gap() > range_.reach || point.gap() < -range_.depth) return;
  // Thin walls that curve alike up to a vertex are held by that, which also tells on which side of each other they are.
  const auto isLevelVertex = [&](const ContactPoint& other) {
    return other.id.kind != FeaturePairKind::FaceFace &&
           std::abs(other.gap() - point.gap()) <= 4 * kParallel * sizeOfPair(first.outline, second.outline);
  };
  if (point.isPinned() && first.outline.open && second.outline.open &&
      std::any_of(points_.begin(), points_.end(), isLevelVertex))
    return;
  if (lookingAhead_) return add(point);
  if (point.leastRoom() < -range_.zone) return;
  // A face that is well behind a thin wall need not have gone through it.
  const bool isSure = point.gap() >= -range_.zone || !(first.outline.open || second.outline.open);
  if (isSure || search_.nearest(first, second).distance <= point.gap() / 2) add(point);
}

void ManifoldBuilder::addFacesOnFaces(const PlacedBoundary& first, const PlacedBoundary& second) {
  const auto isEllipse = [](const Placed& body) { return body.outline.kind == ShapeKind::Ellipse && sideOf(body) > 0; };
  // The searches move one outline, the probe, in the frame of the other. It must be bounded; an ellipse is quickest.
  swapped_ = !isEllipse(first) && (isEllipse(second) || second.outline.reach < first.outline.reach);
  const PlacedBoundary& probe = swapped_ ? second : first;
  const PlacedBoundary& track = swapped_ ? first : second;
  const Pose pose = poseIn(track.pose, probe.pose);
  const auto addFound = [&](int probeFace, const Knot& onProbe, int trackFace, const Knot& onTrack, double gap,
                            bool isMinimum) {
    if (probeFace < 0 || trackFace < 0) return;
    ContactPoint point{{FeaturePairKind::FaceFace, probeFace, trackFace}};
    point.closest.distance = gap;
    point.closest.onFirst = surfacePointOn(probe.boundary.faces[probeFace], onProbe);
    point.closest.onSecond = surfacePointOn(track.boundary.faces[trackFace], onTrack);
    pinIfConforming(point, sizeOfPair(first.outline, second.outline));
    if (isMinimum || point.isPinned()) addFacePair(probe, track, point);
  };
  forEachFacingSide(track, [&](int trackSide) {
    if (isEllipse(probe)) {
      scope_.restart(range_.reach, range_.depth);
      extrema_.clear();
      findEllipseExtrema(*track.outline.arcs, trackSide, probe.outline, pose, scope_, extrema_);
      for (const Extremum& it : extrema_) {
        addFound(0, probe.boundary.faces[0].knotAt(it.probe.s), faceOf(track.boundary, *it.arc, it.knot, trackSide),
                 it.knot, it.distance, it.isMinimum);
      }
      return;
    }
    forEachFacingSide(probe, [&](int probeSide) {
      scope_.restart(range_.reach, range_.depth);
      findArcExtrema(*probe.outline.arcs, probeSide, pose, *track.outline.arcs, trackSide, scope_, arcExtrema_);
      for (const ArcExtremum& it : arcExtrema_) {
        addFound(faceOf(probe.boundary, *it.firstArc, it.first, probeSide), it.first,
                 faceOf(track.boundary, *it.secondArc, it.second, trackSide), it.second, it.distance, it.isMinimum);
      }
    });
  });
}

}  // namespace pendula
