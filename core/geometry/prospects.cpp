#include "geometry/places.hpp"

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

Role roleOf(bool isMinimum) { return isMinimum ? Role::Minimum : Role::Maximum; }

void addMeetingsOfEllipse(const Placed& ellipse, const Placed& track, bool swapped, SearchSpace& space) {
  const Pose pose = poseIn(track.pose, ellipse.pose);
  forEachSide(track, [&](int side) {
    space.meetings.clear();
    meetEllipse(*track.outline.arcs, side, ellipse.outline, pose, space.scope, space.meetings);
    for (const Meeting& it : space.meetings) {
      const Spot spot{SpotKind::Curved,   1, it.probe.s, pose.toLocal(it.probe.point), perp(pose.unrotate(-it.normal)),
                      1 / it.probe.radius};
      const Touch touch{it.distance,
                        track.pose.toWorld(it.probe.point),
                        track.pose.toWorld(it.knot.point),
                        -track.pose.rotate(it.normal),
                        spot,
                        spotOn(*it.arc, it.knot, side),
                        !it.isMinimum};
      space.prospects.push_back({swapped ? touch.swapped() : touch, roleOf(it.isMinimum)});
    }
  });
}

void addMeetingsOfArcs(const Placed& first, const Placed& second, SearchSpace& space) {
  const Pose pose = poseIn(second.pose, first.pose);
  forEachSide(first, [&](int firstSide) {
    forEachSide(second, [&](int secondSide) {
      meetArcs(*first.outline.arcs, firstSide, pose, *second.outline.arcs, secondSide, space.scope, space.arcMeetings);
      for (const ArcMeeting& it : space.arcMeetings) {
        const Touch touch{it.distance,
                          first.pose.toWorld(it.first.point),
                          second.pose.toWorld(it.second.point),
                          -secondSide * second.pose.rotate(it.second.normal()),
                          spotOn(*it.firstArc, it.first, firstSide),
                          spotOn(*it.secondArc, it.second, secondSide),
                          !it.isMinimum};
        space.prospects.push_back({touch, roleOf(it.isMinimum)});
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
    const int side = owner_.outline.open ? (arc.convex ? 1 : -1) : sideOf(owner_);
    // A notch can only be touched by a curve, from within.
    if (isNotch(arc, side) && !hasCurves(track_.outline)) return;
    findFeet(track_.outline, pose_.toWorld(arc.from.point), Feet::WithOverhang, space_.scope, space_.meetings);
    for (const Meeting& foot : space_.meetings) {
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

  void add(const Arc& corner, int side, const Meeting& foot, int trackSide) {
    const double distance = trackSide * foot.distance;
    Prospect prospect;
    prospect.overhangs = foot.overhang > space_.scope.noise;
    if (!space_.scope.covers(distance) || (prospect.overhangs && distance >= 0)) return;
    const Vec2 normal = -trackSide * track_.pose.rotate(foot.normal);
    const Touch touch{distance,
                      owner_.pose.toWorld(corner.from.point),
                      track_.pose.toWorld(foot.knot.point),
                      normal,
                      spotOn(corner, corner.from, side),
                      spotOn(*foot.arc, foot.knot, trackSide),
                      isNotch(corner, side) == foot.isMinimum};
    if (!classify(corner, side, touch, prospect)) return;
    if (prospect.overhangs && prospect.role != Role::Witness &&
        foot.overhang > space_.scope.noise - prospect.tilt * distance) {
      return;
    }
    prospect.touch = first_ ? touch : touch.swapped();
    prospect.ofCorner = true;
    prospect.firstsCorner = first_;
    space_.prospects.push_back(prospect);
  }

  /// Sets the role by how the two edges at the corner lead away from the track. False if it has none.
  bool classify(const Arc& corner, int side, const Touch& touch, Prospect& prospect) const {
    const Vec2 normal = owner_.pose.unrotate(touch.normal);
    const double bulge = isNotch(corner, side) ? -1 : 1;
    const bool closerBefore = bulge * dot(normal, corner.from.tangent) < -kConeNoise;
    const bool closerAfter = bulge * dot(normal, corner.to.tangent) > kConeNoise;
    const bool onTip = touch.onSecond.curvature == kInfinity;
    if (!closerBefore && !closerAfter) {
      // A seam has no width, so its back passes the test too.
      if (corner.kind == ArcKind::Seam && !owner_.outline.open && side * dot(normal, corner.from.normal()) < 0)
        return false;
      prospect.role = roleOf(!touch.isMaximum);
      return bulge > 0 ? first_ || !onTip : !touch.isMaximum && touch.onSecond.kind == SpotKind::Curved;
    }
    if (bulge < 0 || onTip || touch.isMaximum) return false;
    const Knot& edge = closerBefore ? corner.from : corner.to;
    const double facing = dot(normal, edge.normal());
    const bool flanks = (closerBefore != closerAfter || corner.wallEnd) && edge.curvature == 0 &&
                        (owner_.outline.open ? std::abs(facing) : side * facing) > kFacing;
    prospect.role = flanks ? Role::Flank : Role::Witness;
    prospect.edge = owner_.pose.rotate(closerBefore ? -edge.tangent : edge.tangent);
    prospect.tilt = flanks ? std::abs(dot(normal, edge.tangent) / facing) : 0;
    return flanks || touch.onSecond.kind == SpotKind::Curved;
  }

  const Placed& owner_;
  const Placed& track_;
  bool first_;
  SearchSpace& space_;
  Pose pose_;
};

}  // namespace

void findProspects(const Placed& first, const Placed& second, SearchSpace& space) {
  space.prospects.clear();
  if (isSolidEllipse(first)) {
    addMeetingsOfEllipse(first, second, false, space);
  } else if (isSolidEllipse(second)) {
    addMeetingsOfEllipse(second, first, true, space);
  } else if (hasCurves(first.outline) || hasCurves(second.outline)) {
    addMeetingsOfArcs(first, second, space);
  }
  if (!first.outline.arcs->isRounded()) CornerScan(first, second, true, space).run();
  if (!second.outline.arcs->isRounded()) CornerScan(second, first, false, space).run();
}

}  // namespace pendula
