#pragma once

#include <algorithm>
#include <vector>

#include "geometry/extrema.hpp"
#include "geometry/nearest.hpp"

namespace pendula {

/// Normals whose inner product is above this face the same way: about 70°, which no regular polygon's edges make.
inline constexpr double kFacing = 0.35;
/// Above this, about 25°, they belong to one flat contact.
inline constexpr double kAligned = 0.9;

enum class Role : std::uint8_t {
  Minimum,
  RaisedCorner,  ///< a corner from which a straight edge leads closer still, as the higher corner of a tilted box
  Maximum,
  AvertedCorner,  ///< a corner that does not face the other outline; it only tells how deep its edges lie
};

/// A stationary point of the distance, or a corner, at which two outlines may be in contact. Many with a negative
/// distance are no overlap, but two sides that face away from each other.
struct ContactCandidate {
  ClosestPoints closest;
  Role role = Role::Minimum;
  bool ofCorner = false;     ///< it was found as the foot of a corner, or of the end of a straight stretch
  bool firstsCorner = true;  ///< whose
  bool overhangs = false;    ///< the foot is just past the end of its edge
  Vec2 edge;                 ///< of a raised corner: the way along that straight edge, in the world
  bool edgeIsFirsts = true;  ///< whose it is: the corner's own, or else the one that it is over
  double tilt = 0;           ///< the tangent of the angle between the outlines there

  [[nodiscard]] const SurfacePoint& foot() const { return firstsCorner ? closest.onSecond : closest.onFirst; }
};

inline Vec2 pointOn(const ClosestPoints& closest, bool first) { return first ? closest.first : closest.second; }

template <class Test>
bool anyOf(const std::vector<ContactCandidate>& candidates, Test test) {
  return std::any_of(candidates.begin(), candidates.end(), test);
}

/// What the stages of a search share.
struct SearchSpace {
  Scope scope;
  std::vector<Extremum> extrema;
  std::vector<ArcExtremum> arcExtrema;
  std::vector<ContactCandidate> candidates;
  std::vector<ContactCandidate> chosen;
  std::vector<const ContactCandidate*> raised;
  std::vector<ClosestPoints> lifted;  ///< raised corners that are passed over, since a curve takes their force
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

/// Whether an extremum is on the side of an open wall on which the other body does not belong.
inline bool isOnFarSide(const ClosestPoints& closest, const Placed& first, const Placed& second) {
  return (first.outline.open && closest.onFirst.side * first.side.sign < 0) ||
         (second.outline.open && closest.onSecond.side * second.side.sign < 0);
}

/// The surface point of a knot on an arc, as seen from `side`.
SurfacePoint surfacePointOn(const Arc& arc, const Knot& knot, int side);

/// From a point in the world to an outline that has arcs; never negative if both sides count.
double signedDistance(const Placed& body, Vec2 point, SearchSpace& space);

/// Appends the extrema of a point or a disc, the first body, below `reach`, and the nearest one in any case.
void extremaOfDisc(const Placed& round, const Placed& other, double reach, SearchSpace& space,
                   std::vector<ClosestPoints>& found);

/// Fills SearchSpace::candidates with all that are in scope. The first outline must be bounded.
void findCandidates(const Placed& first, const Placed& second, SearchSpace& space);

/// Whether two outlines are seen to cut through each other; never if they only touch. Both must be bounded.
bool surelyCross(const Placed& first, const Placed& second, Scope& scope);
/// The same, within about `radius` of a point in the world.
bool surelyCrossNear(const Placed& first, const Placed& second, Vec2 centre, double radius, Scope& scope);

/// Fills SearchSpace::chosen for two convex outlines. False if no minimum was in scope.
bool chooseOnConvex(SearchSpace& space);
/// Fills SearchSpace::chosen for any two outlines.
void chooseOnAny(const Placed& first, const Placed& second, SearchSpace& space);
/// Adds the shortest way out for outlines that have gone through each other, so that neither holds the other's point.
void chooseOnCrossing(SearchSpace& space);

}  // namespace pendula
