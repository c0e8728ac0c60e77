#pragma once

#include <cstdint>
#include <vector>

#include "geometry/curve.hpp"

namespace pendula {

enum class ArcKind : std::uint8_t {
  Mixed,     ///< only its box is known; ask for its parts
  Curved,    ///< smooth, and turning by less than a radian
  Straight,  ///< a segment, a ray or a line
  Corner,    ///< one point, at which the tangent jumps from `from`'s to `to`'s
  Seam,      ///< one point, at which the formula changes and the tangent does not
  Missing,   ///< the formula has no value
};

/// A stretch of an outline, with bounds that hold on all of it. Neighbours share their knots bit for bit.
struct Arc {
  ArcKind kind = ArcKind::Mixed;
  bool indivisible = false;
  bool convex = true;          ///< of a corner
  bool wallEnd = false;        ///< a corner at which an open wall ends; it is convex from both sides
  bool endlessBefore = false;  ///< a straight arc that goes on before `from`
  bool endlessAfter = false;
  Knot from;
  Knot to;
  Box box;
  Interval curvature;
  double length = 0;  ///< at least the true one
  Vec2 rightmost;     ///< every tangent lies between this one and, counter-clockwise from it, `leftmost`
  Vec2 leftmost;
  mutable std::vector<Arc> parts;  ///< in order; those of a curve are made when first asked for

  static Arc straight(Vec2 from, Vec2 to, double sFrom, double sTo);
  /// The Corner or Seam between the end of one arc and the start of the next.
  static Arc joint(const Knot& before, const Knot& after);
  /// The corner at the start or at the end of an open wall.
  static Arc end(const Knot& knot, bool isStart);
  /// A balanced tree over arcs that follow each other.
  static Arc over(std::vector<Arc> arcs);
  /// The stretch of a curve between two of its knots.
  static Arc of(const Curve& curve, const Knot& from, const Knot& to);

  /// Whether its tangent turns one way only.
  [[nodiscard]] bool isMonotone() const { return curvature.low >= 0 || curvature.high <= 0; }
};

/// The distance from a box to a point, squared.
inline double squaredDistance(const Box& box, Vec2 point) {
  return square(std::max({0.0, box.low.x - point.x, point.x - box.high.x})) +
         square(std::max({0.0, box.low.y - point.y, point.y - box.high.y}));
}

/// The parts of a curve's Mixed or Curved arc: two halves, or the two sides of a kink with what joins them.
/// Where the formula ends, a cliff goes down for ever, as befits a graph.
std::vector<Arc> divide(const Curve& curve, const Arc& arc);

/// The knot nearest to `s`, on the side `direction`, that is clear of a kink or a cusp at `s`.
Knot knotBeside(const Curve& curve, double s, double direction);

/// What joins the end of one arc of a curve to the start of the next: a joint, or a riser between two.
void appendJunction(const Curve& curve, const Knot& before, const Knot& after, std::vector<Arc>& arcs);

}  // namespace pendula
