#include "geometry/flat_contact.hpp"

#include <utility>

namespace pendula {
namespace {

/// Whether a straight edge is at least as deep as at `it`, from there along `way` up to a corner. The extrema on it
/// alternate, so two minima in a row have a maximum between them that is out of scope.
bool isDeeperUpToCorner(const ContactCandidate& it, bool onFirst, Vec2 way, const SearchSpace& space) {
  const double noise = 100 * space.scope.noise;
  const auto placeOf = [&](const ContactCandidate& other) {
    const Vec2 along = pointOn(other.closest, onFirst) - pointOn(it.closest, onFirst);
    const bool isOnEdge = &other != &it && std::abs(cross(along, way)) <= noise && dot(along, way) >= -noise &&
                          dot(other.closest.normal, it.closest.normal) > kFacing &&
                          (dot(along, way) > noise || (other.ofCorner && !it.ofCorner));
    return isOnEdge ? dot(along, way) : kInfinity;
  };
  double end = kInfinity;
  for (const ContactCandidate& other : space.candidates) {
    // An edge that gets deeper beyond a corner does not end there.
    const bool leadsOn = other.role == Role::RaisedCorner && dot(other.edge, way) > 0;
    if (other.ofCorner && !leadsOn && other.closest.distance <= it.closest.distance + space.scope.noise)
      end = std::min(end, placeOf(other));
  }
  if (end == kInfinity) return false;
  int minima = 0;  // less the maxima; one at an end counts
  double lastMinimum = -kInfinity;
  for (const ContactCandidate& other : space.candidates) {
    const double place = placeOf(other);
    if (place > end + noise || other.role == Role::RaisedCorner || other.role == Role::AvertedCorner) continue;
    if (other.closest.distance > it.closest.distance + space.scope.noise) return false;
    // One on a knot may come twice.
    if (other.role == Role::Maximum) --minima;
    if (other.role == Role::Minimum && std::abs(place - std::exchange(lastMinimum, place)) > 100 * noise) ++minima;
  }
  return minima <= 1;
}

}  // namespace

bool leadsTo(const ContactCandidate& raised, const ClosestPoints& deeper, double noise) {
  const ClosestPoints& own = raised.closest;
  if (own.onFirst.side * deeper.onFirst.side < 0 || own.onSecond.side * deeper.onSecond.side < 0) return false;
  const bool onFirst = raised.edgeIsFirsts;
  const Vec2 along = pointOn(deeper, onFirst) - pointOn(own, onFirst);
  // Past a convex corner of the face that it is over, the edge lies against another face.
  const double rise = (onFirst ? -1 : 1) * dot(pointOn(deeper, !onFirst) - pointOn(own, !onFirst), own.normal);
  if ((onFirst ? own.onSecond : own.onFirst).kind == SurfaceKind::Straight && rise < -100 * noise) return false;
  // A corner that is behind a notch is behind both its faces, whichever way it is pushed.
  const bool inNotch = (onFirst ? deeper.onSecond : deeper.onFirst).curvature == -kInfinity && rise <= 100 * noise;
  return deeper.distance <= own.distance + noise && dot(along, raised.edge) > noise &&
         std::abs(cross(along, raised.edge)) <= 100 * noise &&
         dot(deeper.normal, own.normal) > (inNotch ? -kFacing : kFacing);
}

bool isLifted(const ContactCandidate& it, const SearchSpace& space) {
  const bool hasCurve = it.foot().kind == SurfaceKind::Curved || it.edgeIsFirsts != it.firstsCorner;
  return it.role == Role::RaisedCorner && hasCurve && !isDeeperUpToCorner(it, it.edgeIsFirsts, it.edge, space);
}

bool isBetweenCorners(const ContactCandidate& it, const Placed& first, const Placed& second, const SearchSpace& space) {
  const bool onFirst = it.closest.onFirst.kind == SurfaceKind::Straight;
  if (!onFirst && it.closest.onSecond.kind != SurfaceKind::Straight) return false;
  const Vec2 tangent =
      onFirst ? first.pose.rotate(it.closest.onFirst.tangent) : second.pose.rotate(it.closest.onSecond.tangent);
  return isDeeperUpToCorner(it, onFirst, tangent, space) && isDeeperUpToCorner(it, onFirst, -tangent, space);
}

}  // namespace pendula
