#pragma once

#include <vector>

#include "geometry/meeting.hpp"
#include "geometry/nearest.hpp"

namespace pendula {

/// Normals whose inner product is above this face the same way: about 70°, which no regular polygon's edges make.
inline constexpr double kFacing = 0.35;

enum class Role : std::uint8_t {
  Minimum,
  Flank,  ///< a corner from which a straight edge leads closer still, as the higher corner of a tilted box
  Maximum,
  Witness,  ///< a corner that does not face the other outline; it only tells how deep its edges lie
};

/// A place where two outlines may touch. Many with a negative distance are only their backs, turned to each other.
struct Prospect {
  Touch touch;
  Role role = Role::Minimum;
  bool ofCorner = false;     ///< it was found as the foot of a corner, or of the end of a straight stretch
  bool firstsCorner = true;  ///< whose
  bool overhangs = false;    ///< the foot is just past the end of its edge
  Vec2 edge;                 ///< of a flank: the way along that edge, in the world
  double tilt = 0;           ///< the tangent of the angle between that edge and the other outline

  [[nodiscard]] const Spot& foot() const { return firstsCorner ? touch.onSecond : touch.onFirst; }
};

/// What the stages of a search share.
struct SearchSpace {
  Scope scope;
  std::vector<Meeting> meetings;
  std::vector<ArcMeeting> arcMeetings;
  std::vector<Prospect> prospects;
  std::vector<Prospect> chosen;
};

/// Whether it is a point or a solid disc, so that only its centre matters.
inline bool isRound(const Placed& body) {
  return body.outline.kind == ShapeKind::Point ||
         (body.outline.kind == ShapeKind::Circle && !(body.outline.hollow && body.side.sign < 0));
}

/// The side on which the other body belongs: 1, −1, or 0 for both.
inline int sideOf(const Placed& body) {
  if (body.outline.open) return body.side.sign;
  return body.outline.hollow && body.side.sign < 0 ? -1 : 1;
}

/// Whether a place is on the side of an open wall on which the other body does not belong.
inline bool isOnFarSide(const Touch& touch, const Placed& first, const Placed& second) {
  return (first.outline.open && touch.onFirst.side * first.side.sign < 0) ||
         (second.outline.open && touch.onSecond.side * second.side.sign < 0);
}

inline Pose poseIn(const Pose& frame, const Pose& pose) {
  return {frame.toLocal(pose.origin), frame.unrotate(pose.axis)};
}

/// The spot of a knot on an arc, as seen from `side`.
Spot spotOn(const Arc& arc, const Knot& knot, int side);

/// From a point in the world to an outline that has arcs; never negative if both sides count.
double signedDistance(const Placed& body, Vec2 point, SearchSpace& space);

/// Appends the places of a point or a disc, the first body, below `reach`, and the nearest one in any case.
void placesOfRound(const Placed& round, const Placed& other, double reach, SearchSpace& space,
                   std::vector<Touch>& places);

/// Fills SearchSpace::prospects with all that are in scope. The first outline must be bounded.
void findProspects(const Placed& first, const Placed& second, SearchSpace& space);

/// Whether two outlines are seen to cut through each other; never if they only touch. Both must be bounded.
bool surelyCross(const Placed& first, const Placed& second, Scope& scope);

/// Fills SearchSpace::chosen for two convex outlines. False if no minimum was in scope.
bool chooseOnConvex(SearchSpace& space);
/// Fills SearchSpace::chosen for any two outlines.
void chooseOnAny(const Placed& first, const Placed& second, SearchSpace& space);
/// Adds the shortest way out for outlines that have gone through each other, so that neither holds the other's point.
void chooseOnCrossing(SearchSpace& space);

}  // namespace pendula
