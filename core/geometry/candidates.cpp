#include "geometry/candidates.hpp"

namespace pendula {
namespace {

constexpr double kConeNoise = 1e-13;

bool hasCurves(const Outline& outline) { return outline.curve != nullptr; }
bool isSolidEllipse(const Placed& body) { return body.outline.kind == ShapeKind::Ellipse && sideOf(body) > 0; }

/// Calls `visit` with each side of an outline on which it can be touched.
template <class Visit>
void forEachSide(const Placed& body, Visit visit) {
  if (!body.outline.open) return visit(sideOf(body));
  visit(1);
  visit(-1);
}

/// With SurfacePoint::sideOfEnd, from the `outward` normal in the outline's frame.
SurfacePoint surfacePointFacing(const Arc& arc, const Knot& knot, int side, Vec2 outward) {
  SurfacePoint surface = surfacePointOn(arc, knot, side);
  const double across = dot(outward, (arc.from.speed < 0 ? arc.to : arc.from).normal());
  if (arc.wallEnd && std::abs(across) > kAligned) surface.sideOfEnd = across > 0 ? 1 : -1;
  return surface;
}

Role roleOf(bool isMinimum) { return isMinimum ? Role::Minimum : Role::Maximum; }

void addEllipseExtrema(const Placed& ellipse, const Placed& track, bool swapped, SearchSpace& space) {
  const Pose pose = poseIn(track.pose, ellipse.pose);
  forEachSide(track, [&](int side) {
    space.extrema.clear();
    findEllipseExtrema(*track.outline.arcs, side, ellipse.outline, pose, space.scope, space.extrema);
    for (const Extremum& it : space.extrema) {
      const SurfacePoint surface{
          SurfaceKind::Curved, 1, it.probe.s, pose.toLocal(it.probe.point), perp(pose.unrotate(-it.normal)),
          1 / it.probe.radius};
      const ClosestPoints closest{it.distance,
                                  track.pose.toWorld(it.probe.point),
                                  track.pose.toWorld(it.knot.point),
                                  -track.pose.rotate(it.normal),
                                  surface,
                                  surfacePointOn(*it.arc, it.knot, side),
                                  !it.isMinimum};
      space.candidates.push_back({swapped ? closest.swapped() : closest, roleOf(it.isMinimum)});
    }
  });
}

void addArcExtrema(const Placed& first, const Placed& second, SearchSpace& space) {
  const Pose pose = poseIn(second.pose, first.pose);
  forEachSide(first, [&](int firstSide) {
    forEachSide(second, [&](int secondSide) {
      findArcExtrema(*first.outline.arcs, firstSide, pose, *second.outline.arcs, secondSide, space.scope,
                     space.arcExtrema);
      for (const ArcExtremum& it : space.arcExtrema) {
        const ClosestPoints closest{it.distance,
                                    first.pose.toWorld(it.first.point),
                                    second.pose.toWorld(it.second.point),
                                    -secondSide * second.pose.rotate(it.second.normal()),
                                    surfacePointOn(*it.firstArc, it.first, firstSide),
                                    surfacePointOn(*it.secondArc, it.second, secondSide),
                                    !it.isMinimum};
        space.candidates.push_back({closest, roleOf(it.isMinimum)});
      }
    });
  });
}

/// Drops each corner of `owner` that is near the track onto it.
class CornerScan {
 public:
  CornerScan(const Placed& owner, const Placed& track, bool ownerIsFirst, SearchSpace& space)
      : owner_(owner), track_(track), first_(ownerIsFirst), space_(space), pose_(poseIn(track.pose, owner.pose)) {}

  void run() {
    const ArcTree& track = *track_.outline.arcs;
    const Vec2 centre = pose_.toLocal(track.centre());
    const double reach = track.radius() + space_.scope.widest();
    for (const Arc& root : owner_.outline.arcs->rootsNear(centre, reach)) scan(root, centre, reach);
  }

 private:
  void scan(const Arc& arc, Vec2 centre, double reach) {
    space_.scope.visit();
    const bool endsStraight = arc.kind == ArcKind::Seam && (arc.from.curvature == 0) != (arc.to.curvature == 0);
    if (arc.kind != ArcKind::Mixed && arc.kind != ArcKind::Corner && !endsStraight) return;
    if (!(squaredDistance(arc.box, centre) <= square(reach))) return;
    if (arc.kind == ArcKind::Mixed) {
      for (const Arc& part : owner_.outline.arcs->partsOf(arc)) scan(part, centre, reach);
      return;
    }
    if (!owner_.outline.open) return dropOnTrack(arc, sideOf(owner_));
    dropOnTrack(arc, arc.convex ? 1 : -1);
    if (!arc.wallEnd) dropOnTrack(arc, arc.convex ? -1 : 1);
  }

  void dropOnTrack(const Arc& arc, int side) {
    // A concave vertex counts against a curve only: a straight face rests on its own corners.
    if (isNotch(arc, side) && !hasCurves(track_.outline)) return;
    // Where a straight stretch turns toward the other body, that body meets the curve.
    if (arc.kind == ArcKind::Seam && side * (arc.from.curvature + arc.to.curvature) < 0) return;
    findFeet(track_.outline, pose_.toWorld(arc.from.point), Feet::WithOverhang, space_.scope, space_.extrema);
    for (const Extremum& foot : space_.extrema) {
      if (foot.arc->wallEnd) {
        add(arc, side, foot, 1);
      } else {
        forEachSide(track_, [&](int trackSide) { add(arc, side, foot, trackSide); });
      }
    }
  }

  [[nodiscard]] static bool isNotch(const Arc& arc, int side) {
    return arc.kind == ArcKind::Corner && !arc.wallEnd && arc.convex != (side > 0);
  }

  void add(const Arc& corner, int side, const Extremum& foot, int trackSide) {
    const double distance = trackSide * foot.distance;
    ContactCandidate candidate;
    candidate.overhangs = foot.overhang > space_.scope.noise;
    if (!space_.scope.covers(distance) || (candidate.overhangs && distance >= 0)) return;
    const Vec2 normal = -trackSide * track_.pose.rotate(foot.normal);
    const ClosestPoints closest{distance,
                                owner_.pose.toWorld(corner.from.point),
                                track_.pose.toWorld(foot.knot.point),
                                normal,
                                surfacePointFacing(corner, corner.from, side, owner_.pose.unrotate(normal)),
                                surfacePointFacing(*foot.arc, foot.knot, trackSide, trackSide * foot.normal),
                                isNotch(corner, side) == foot.isMinimum};
    if (!classify(corner, side, closest, candidate)) return;
    if (candidate.overhangs && candidate.role != Role::AvertedCorner &&
        foot.overhang > space_.scope.noise - candidate.tilt * distance) {
      return;
    }
    candidate.closest = first_ ? closest : closest.swapped();
    candidate.ofCorner = true;
    candidate.firstsCorner = first_;
    space_.candidates.push_back(candidate);
  }

  /// Sets the role by how the two edges at the corner lead away from the track. False if it has none.
  bool classify(const Arc& corner, int side, const ClosestPoints& closest, ContactCandidate& candidate) const {
    const Vec2 normal = owner_.pose.unrotate(closest.normal);
    const double bulge = isNotch(corner, side) ? -1 : 1;
    const bool closerBefore = bulge * dot(normal, corner.from.tangent) < -kConeNoise;
    const bool closerAfter = bulge * dot(normal, corner.to.tangent) > kConeNoise;
    const bool onTip = closest.onSecond.curvature == kInfinity;
    if (!closerBefore && !closerAfter) {
      // A seam has no width, so its back passes the test too.
      if (corner.kind == ArcKind::Seam && !owner_.outline.open && side * dot(normal, corner.from.normal()) < 0)
        return false;
      // Behind a convex corner only the shortest way out counts, so there are no two minima to part.
      if (bulge > 0 && onTip && closest.isMaximum) return false;
      candidate.role = roleOf(!closest.isMaximum);
      return bulge > 0 ? first_ || !onTip : closest.onSecond.kind == SurfaceKind::Curved;
    }
    const bool inNotch = closest.isMaximum && closest.onSecond.kind == SurfaceKind::Corner;
    if (bulge < 0 || onTip || (closest.isMaximum && !inNotch)) return false;
    const Knot& edge = closerBefore ? corner.from : corner.to;
    const double facing = dot(normal, edge.normal());
    const bool isRaised = (closerBefore != closerAfter || corner.wallEnd) &&
                          (edge.curvature == 0 || closest.onSecond.kind == SurfaceKind::Straight) &&
                          (owner_.outline.open ? std::abs(facing) : side * facing) > kFacing;
    // A notch parts two faces that press on a corner, also if it is raised over one of them.
    candidate.role = inNotch ? Role::Maximum : isRaised ? Role::RaisedCorner : Role::AvertedCorner;
    candidate.edge = owner_.pose.rotate(closerBefore ? -edge.tangent : edge.tangent);
    candidate.edgeIsFirsts = first_ == (edge.curvature == 0);
    if (edge.curvature != 0) candidate.edge = signOf(cross(closest.normal, candidate.edge)) * perp(closest.normal);
    candidate.tilt = isRaised ? std::abs(dot(normal, edge.tangent) / facing) : 0;
    return isRaised || closest.onSecond.kind == SurfaceKind::Curved;
  }

  const Placed& owner_;
  const Placed& track_;
  bool first_;
  SearchSpace& space_;
  Pose pose_;
};

}  // namespace

void findCandidates(const Placed& first, const Placed& second, SearchSpace& space) {
  space.candidates.clear();
  if (isSolidEllipse(first)) {
    addEllipseExtrema(first, second, false, space);
  } else if (isSolidEllipse(second)) {
    addEllipseExtrema(second, first, true, space);
  } else if (hasCurves(first.outline) || hasCurves(second.outline)) {
    addArcExtrema(first, second, space);
  }
  if (!first.outline.arcs->isRounded()) CornerScan(first, second, true, space).run();
  if (!second.outline.arcs->isRounded()) CornerScan(second, first, false, space).run();
}

}  // namespace pendula
