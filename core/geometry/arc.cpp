#include "geometry/arc.hpp"

#include <iterator>

namespace pendula {
namespace {

/// The most that a Curved arc turns. Below a right angle, it stays within the circle over its chord.
constexpr double kMostTurn = 0.8;
/// Below this share of the parameter's size, a stretch whose ends agree is taken to be as smooth as they are.
/// Interval arithmetic cannot settle a formula such as sqrt(x^2 - 2*x + 1) near its zero, however short the stretch.
constexpr double kShortestProved = 1e-6;
/// Just off a half, so that no knot falls on a round number, where formulas have their kinks.
constexpr double kCut = 0.4987654321;

double scaleAt(double s) { return std::max(1.0, std::abs(s)); }
double resolutionAt(double s) { return 4 * kEpsilon * scaleAt(s); }
Vec2 turned(Vec2 direction, double angle) { return Pose::of({}, angle).rotate(direction); }
double angleBetween(Vec2 from, Vec2 to) { return std::atan2(cross(from, to), dot(from, to)); }

Arc arcBetween(ArcKind kind, const Knot& from, const Knot& to) {
  Arc arc;
  arc.kind = kind;
  arc.indivisible = kind != ArcKind::Mixed && kind != ArcKind::Curved;
  arc.from = from;
  arc.to = to;
  arc.box = Box::around(from.point, 0);
  arc.box.include(to.point);
  arc.length = norm(to.point - from.point);
  arc.rightmost = from.tangent;
  arc.leftmost = to.tangent;
  if (kind == ArcKind::Missing) arc.box = {{kInfinity, kInfinity}, {-kInfinity, -kInfinity}};
  return arc;
}

/// The range of a function from its values at both ends, and the range of its change per whole width.
Interval rangeFromEnds(double first, double last, Interval change) {
  Interval range = Interval::between(first, last);
  if (change.low >= 0 || change.high <= 0) return range;
  // The steepest rise from one end meets the steepest fall to the other.
  const double spread = change.high - change.low;
  range.high = std::max(range.high, first + change.high * (last - first - change.low) / spread);
  range.low = std::min(range.low, first + change.low * (change.high - last + first) / spread);
  return range;
}

Arc curvedArc(const Knot& from, const Knot& to, Interval curvature, double length) {
  Arc arc = arcBetween(ArcKind::Curved, from, to);
  arc.curvature = curvature;
  if (curvature.high <= 0) std::swap(arc.rightmost, arc.leftmost);
  if (!arc.isMonotone()) {
    const Interval angles = rangeFromEnds(0, angleBetween(from.tangent, to.tangent), length * curvature);
    arc.rightmost = turned(from.tangent, angles.low);
    arc.leftmost = turned(from.tangent, angles.high);
  }
  const double spread = std::abs(angleBetween(arc.rightmost, arc.leftmost));
  arc.length = std::min(length, arc.length / std::cos(spread / 2));
  arc.box = arc.box.grown(arc.length * std::sin(spread / 2) / 2);
  return arc;
}

Arc unprovedArc(const Curve& curve, Arc arc) {
  const Knot& from = arc.from;
  const Knot& to = arc.to;
  if (curve.branchAt(from.s) != curve.branchAt(to.s)) return arc;
  if (!from.isDefined()) return arcBetween(ArcKind::Missing, from, to);
  if (!(dot(from.tangent, to.tangent) > 0.995 && dot(from.tangent, to.point - from.point) > -resolutionAt(0)))
    return arc;
  const double curvature = angleBetween(from.tangent, to.tangent) / std::max(arc.length, kEpsilon);
  arc = curvedArc(from, to, {curvature, curvature}, 1.01 * arc.length);
  arc.indivisible = true;
  return arc;
}

/// Regula falsi, with the Illinois rule, between knots that curve opposite ways.
Knot inflectionBetween(const Curve& curve, Knot a, Knot b) {
  for (int i = 0; i < 60 && std::abs(b.s - a.s) > resolutionAt(a.s) && b.curvature != 0; ++i) {
    const Knot next = curve.at(b.s - b.curvature * (b.s - a.s) / (b.curvature - a.curvature));
    if (next.curvature * b.curvature < 0) {
      a = b;
    } else {
      a.curvature /= 2;
    }
    b = next;
  }
  b.curvature = 0;
  return b;
}

std::vector<Arc> divideAtKink(const Curve& curve, const Arc& arc) {
  const std::vector<double> branch = curve.branchAt(arc.from.s);
  double low = arc.from.s;
  double high = arc.to.s;
  while (high - low > resolutionAt(low)) {
    const double middle = (low + high) / 2;
    (curve.branchAt(middle) == branch ? low : high) = middle;
  }
  Knot before = knotBeside(curve, low, -1);
  Knot after = knotBeside(curve, high, 1);
  if (before.s <= arc.from.s) before = arc.from;
  if (after.s >= arc.to.s) after = arc.to;
  std::vector<Arc> parts;
  if (before.s > arc.from.s) parts.push_back(Arc::of(curve, arc.from, before));
  appendJunction(curve, before, after, parts);
  if (after.s < arc.to.s) parts.push_back(Arc::of(curve, after, arc.to));
  return parts;
}

void appendCliff(const Knot& edge, bool falls, std::vector<Arc>& arcs) {
  const Knot top{edge.s, edge.point, {0, falls ? -1.0 : 1.0}};
  Arc cliff = arcBetween(ArcKind::Straight, top, top);
  (falls ? cliff.endlessAfter : cliff.endlessBefore) = true;
  cliff.box.low.y = -kInfinity;
  cliff.length = kInfinity;
  Arc rim = falls ? Arc::joint(edge, top) : Arc::joint(top, edge);
  rim.convex = true;
  arcs.push_back(falls ? rim : cliff);
  arcs.push_back(falls ? cliff : rim);
}

}  // namespace

Arc Arc::straight(Vec2 from, Vec2 to, double sFrom, double sTo) {
  const Vec2 tangent = (to - from) / norm(to - from);
  return arcBetween(ArcKind::Straight, {sFrom, from, tangent}, {sTo, to, tangent});
}

Arc Arc::joint(const Knot& before, const Knot& after) {
  const double turn = angleBetween(before.tangent, after.tangent);
  Arc arc = arcBetween(std::abs(turn) > 1e-12 ? ArcKind::Corner : ArcKind::Seam, before, after);
  arc.convex = turn >= 0;
  return arc;
}

Arc Arc::end(const Knot& knot, bool isStart) {
  Knot back = knot;
  back.tangent = -knot.tangent;
  back.speed = -knot.speed;
  back.curvature = -knot.curvature;
  Arc arc = arcBetween(ArcKind::Corner, isStart ? back : knot, isStart ? knot : back);
  arc.wallEnd = true;
  return arc;
}

Arc Arc::over(std::vector<Arc> arcs) {
  constexpr int kMostParts = 8;
  if (count(arcs) > kMostParts) {
    const auto middle = std::make_move_iterator(arcs.begin() + count(arcs) / 2);
    std::vector<Arc> halves;
    halves.push_back(over({std::make_move_iterator(arcs.begin()), middle}));
    halves.push_back(over({middle, std::make_move_iterator(arcs.end())}));
    arcs = std::move(halves);
  }
  Arc arc = arcBetween(ArcKind::Mixed, arcs.front().from, arcs.back().to);
  for (const Arc& part : arcs) {
    arc.box.include(part.box.low);
    arc.box.include(part.box.high);
  }
  arc.parts = std::move(arcs);
  return arc;
}

Arc Arc::of(const Curve& curve, const Knot& from, const Knot& to) {
  const CurveBounds bounds = curve.boundsOn(from.s, to.s);
  if (bounds.empty) return arcBetween(ArcKind::Missing, from, to);
  const double width = to.s - from.s;
  const bool brief = width < kShortestProved * scaleAt(from.s);
  if (bounds.regularity == Regularity::Smooth) {
    Interval curvature = bounds.curvature;
    if (bounds.curvatureRate.largest() < kInfinity) {
      const Interval sharper = rangeFromEnds(from.curvature, to.curvature, width * bounds.curvatureRate);
      curvature = Interval::between(std::max(curvature.low, sharper.low), std::min(curvature.high, sharper.high));
    }
    const double length = bounds.speed.high * width;
    const double turn = curvature.largest() * length;
    if (turn <= kMostTurn) {
      if (turn < 1e-14) return arcBetween(ArcKind::Straight, from, to);
      Arc arc = curvedArc(from, to, curvature, length);
      arc.indivisible = brief;
      return arc;
    }
  }
  Arc arc = arcBetween(ArcKind::Mixed, from, to);
  arc.box = bounds.box;
  if (bounds.regularity == Regularity::Undefined) arc.box.low.y = -kInfinity;
  return brief ? unprovedArc(curve, arc) : arc;
}

Knot knotBeside(const Curve& curve, double s, double direction) {
  Knot knot;
  double offset = resolutionAt(s);
  for (int i = 0; i < 16; ++i, offset *= 4) {
    knot = curve.at(s + direction * offset);
    if (!knot.isDefined() || std::isfinite(knot.tangent.x + knot.tangent.y + knot.curvature)) break;
  }
  return knot;
}

void appendJunction(const Curve& curve, const Knot& before, const Knot& after, std::vector<Arc>& arcs) {
  if (!before.isDefined() || !after.isDefined()) {
    if (before.isDefined()) appendCliff(before, true, arcs);
    if (after.isDefined()) appendCliff(after, false, arcs);
    return;
  }
  if (norm(after.point - before.point) > 1e-9 * (1 + norm(before.point))) {
    const Arc riser = Arc::straight(before.point, after.point, before.s, after.s);
    arcs.push_back(Arc::joint(before, riser.from));
    arcs.push_back(riser);
    arcs.push_back(Arc::joint(riser.to, after));
    return;
  }
  Arc joint = Arc::joint(before, after);
  if (dot(before.tangent, after.tangent) < -1 + 1e-12) {
    // At a cusp the tangents do not tell a spike from a notch, but points a little further on do.
    joint.convex =
        cross(before.point - curve.at(before.s - 1e-3).point, curve.at(after.s + 1e-3).point - after.point) > 0;
  }
  arcs.push_back(joint);
}

std::vector<Arc> divide(const Curve& curve, const Arc& arc) {
  const Knot& from = arc.from;
  const Knot& to = arc.to;
  const double width = to.s - from.s;
  std::vector<Arc> parts;
  Knot middle = curve.at(from.s + kCut * width);
  if (arc.kind == ArcKind::Curved) {
    if (from.curvature * to.curvature < 0) {
      const Knot inflection = inflectionBetween(curve, from, to);
      if (inflection.s > from.s && inflection.s < to.s) middle = inflection;
    }
  } else {
    if (width <= 4 * resolutionAt(from.s)) {
      appendJunction(curve, from, to, parts);
      return parts;
    }
    const std::vector<double> first = curve.branchAt(from.s);
    const std::vector<double> last = curve.branchAt(to.s);
    const std::vector<double> between = curve.branchAt(middle.s);
    // Where both halves have kinks, halving first keeps the tree shallow.
    if (first != last && (between == first || between == last)) return divideAtKink(curve, arc);
    if (middle.isDefined() && !std::isfinite(middle.curvature)) middle = knotBeside(curve, middle.s, 1);
    if (middle.s >= to.s) {
      appendJunction(curve, from, to, parts);
      return parts;
    }
  }
  parts.push_back(Arc::of(curve, from, middle));
  parts.push_back(Arc::of(curve, middle, to));
  return parts;
}

}  // namespace pendula
