#pragma once

#include <cstdint>
#include <vector>

#include "base/watchdog.hpp"
#include "geometry/arc_tree.hpp"
#include "geometry/outline.hpp"

namespace pendula {

// A probe is a point or a curve that bends one way; a track is an outline. To each knot of the track belongs the
// probe's point with the opposite normal. With n the track's normal there and t its tangent, the two are `distance`
// apart along n and `offset` apart along t. The distance is stationary where the offset is 0, and by the track's length
//
//     offset' = 1 + κ·(distance + r),    distance' = −κ·offset,
//
// where κ is the track's curvature and r the probe's radius of curvature. All is in the track's frame.

/// The point of a probe with a given normal.
struct Support {
  Vec2 point;
  double radius = 0;  ///< of curvature; negative where the probe is concave
  double s = 0;
};

/// A knot of a track, and the probe's point that belongs to it.
struct Facing {
  Knot knot;
  Support probe;
  double offset = 0;
  double distance = 0;

  /// `side` is −1 for the track's left, or inside.
  static Facing of(const Knot& knot, const Support& probe, double side) {
    const Vec2 apart = knot.point - probe.point;
    return {knot, probe, dot(apart, knot.tangent), -side * dot(apart, knot.normal())};
  }
};

/// A local extremum of the distance: a zero of the offset.
struct Extremum : Facing {
  const Arc* arc = nullptr;
  Vec2 normal;            ///< of the track, toward the probe's side
  bool isMinimum = true;  ///< of the distance; otherwise it is a maximum
  double overhang = 0;    ///< how far it is past the end of a straight arc

  [[nodiscard]] bool isAtCorner() const { return arc->kind == ArcKind::Corner; }
};

/// The distances that a search must cover, and what it has cost.
struct Scope {
  double above = 0;
  double below = 0;  ///< it covers the distances from −below to `above`
  double noise = 0;  ///< the round-off in a length
  Work work;
  std::int64_t evaluations = 0;  ///< of an arc's bounds, or of a curve
  int visits = 0;
  int refinements = 0;

  [[nodiscard]] double widest() const { return std::max(above, below); }
  [[nodiscard]] bool covers(double distance) const { return distance <= above && distance >= -below; }
  void restart(double newAbove, double newBelow) {
    above = newAbove;
    below = newBelow;
    visits = refinements = 0;
  }
  Knot evaluate(const Curve& curve, double s) {
    work += 20 + 2 * curve.cost();
    ++evaluations;
    return curve.at(s);
  }
  /// Throws RunError if one search has visited too many arcs.
  void visit();
  [[noreturn]] static void giveUp();
  /// Whether an arc may be halved again. Where not, a minimum and a maximum so close that they cancel may go unseen.
  bool mayRefine(const Arc& arc, int depth);
};

/// What bounds prove of the zeros of the offset between two facings.
enum class Zeros : std::uint8_t { None, AtMostOne, Unknown };

struct StretchBounds {
  Interval curvature;  ///< of the track, as seen from the probe's side
  Interval radius;     ///< of the probe
  double length = 0;   ///< of the track
  double travel = 0;   ///< of the probe's point
};
/// None also if all zeros are out of scope.
Zeros zerosBetween(const Facing& a, const Facing& b, const StretchBounds& bounds, const Scope& scope);

/// The zero of the offset between two facings at which its signs differ: Newton's method, kept within the bracket.
template <class Probe>
Facing zeroBetween(const Curve& curve, const Probe& probe, double side, Facing a, Facing b, Scope& scope) {
  const double width = std::abs(b.knot.s - a.knot.s);
  Facing best = std::abs(a.offset) < std::abs(b.offset) ? a : b;
  for (int i = 0; i < 80 && best.offset != 0; ++i) {
    Knot knot = best.knot;
    const double step = -best.offset / (1 + side * knot.curvature * (best.distance + best.probe.radius));
    double s = knot.s + step / knot.speed;
    // The square of so short a step is lost in round-off, so it needs no evaluation. The probe's point moves by the
    // offset, which beside an inflection is far more than the step.
    if (std::max(std::abs(step), std::abs(best.offset)) < 2e-9 * width * knot.speed &&
        std::abs(best.probe.radius) < kInfinity) {
      knot.s = s;
      knot.point += step * knot.tangent;
      knot.tangent += (step * knot.curvature) * perp(knot.tangent);
      return Facing::of(knot, probe(-side * knot.normal()), side);
    }
    if (!((s - a.knot.s) * (s - b.knot.s) < 0) || (i > 8 && i % 2 == 0)) s = (a.knot.s + b.knot.s) / 2;
    if (s == a.knot.s || s == b.knot.s) break;
    knot = scope.evaluate(curve, s);
    best = Facing::of(knot, probe(-side * knot.normal()), side);
    ((best.offset < 0) == (a.offset < 0) ? a : b) = best;
  }
  return best;
}

/// Where the perpendicular from the probe's point falls on the line of a straight arc.
Extremum extremumOnLine(const Arc& arc, const Support& probe, double side);

/// Which feet of a point are wanted, beside those in scope.
enum class Feet : std::uint8_t {
  WithNearest,   ///< the nearest, however far; it comes first
  WithOverhang,  ///< those a little past the end of a straight arc
};

/// The local extrema of the distance from a point to an outline that has arcs, but for maxima at the ends of a wall.
/// A distance is positive on the outline's right, and past an open wall's end.
void findFeet(const Outline& track, Vec2 point, Feet wanted, Scope& scope, std::vector<Extremum>& feet);

/// Appends the extrema between a solid ellipse, posed in the track's frame, and the track's smooth arcs.
void findEllipseExtrema(const ArcTree& track, double side, const Outline& ellipse, const Pose& pose, Scope& scope,
                        std::vector<Extremum>& extrema);

/// A local extremum of the distance between the smooth arcs of two outlines, each in its own frame.
struct ArcExtremum {
  const Arc* firstArc = nullptr;
  const Arc* secondArc = nullptr;
  Knot first;
  Knot second;
  double distance = 0;
  bool isMinimum = true;
};

/// Appends those of a bounded outline, posed in the frame of the second. One on a knot may come twice.
void findArcExtrema(const ArcTree& first, double firstSide, const Pose& pose, const ArcTree& second, double secondSide,
                    Scope& scope, std::vector<ArcExtremum>& extrema);

}  // namespace pendula
