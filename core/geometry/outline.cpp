#include "geometry/outline.hpp"

#include "base/failure.hpp"
#include "base/text.hpp"
#include "formula/calculus.hpp"
#include "geometry/arc_tree.hpp"
#include "geometry/broad_phase.hpp"

namespace pendula {
namespace {

std::string pointText(Vec2 point) { return "[" + shortNumber(point.x, 4) + ", " + shortNumber(point.y, 4) + "]"; }

void requirePositive(double size, const std::string& name) {
  if (!(size > 0 && size < kInfinity)) throw InputError(ticked(name) + " must be above 0, not " + shortNumber(size));
}

/// Positive for counter-clockwise points.
double enclosedArea(const std::vector<Vec2>& points) {
  double twice = 0;
  for (int k = 2; k < count(points); ++k) twice += cross(points[k - 1] - points[0], points[k] - points[0]);
  return twice / 2;
}

void dropRepeats(std::vector<Vec2>& points, bool closed) {
  points.erase(std::unique(points.begin(), points.end()), points.end());
  if (closed && count(points) > 1 && points.front() == points.back()) points.pop_back();
}

/// Where two edges of a closed chain meet that are not neighbours.
std::optional<Vec2> selfCrossing(const std::vector<Vec2>& points) {
  const int size = count(points);
  std::vector<Box> boxes;
  for (int k = 0; k < size; ++k) boxes.emplace_back(Box::around(points[k], 0)).include(points[(k + 1) % size]);
  BroadPhase broadPhase;
  for (const IndexPair& pair : broadPhase.overlapping(boxes)) {
    if (pair.second - pair.first == 1 || pair.second - pair.first == size - 1) continue;
    const Vec2 a = points[pair.first];
    const Vec2 b = points[pair.first + 1];
    const Vec2 c = points[pair.second];
    const Vec2 d = points[(pair.second + 1) % size];
    const double atC = cross(b - a, c - a);
    const double atD = cross(b - a, d - a);
    if (atC * atD > 0 || cross(d - c, a - c) * cross(d - c, b - c) > 0) continue;
    return atC == atD ? c : c + atC / (atC - atD) * (d - c);
  }
  return std::nullopt;
}

Outline outlineOfPoints(ShapeKind kind, std::vector<Vec2> points) {
  Outline outline;
  outline.kind = kind;
  outline.open = kind == ShapeKind::Polyline;
  outline.arcs = ArcTree::ofPoints(points, !outline.open);
  for (const Vec2 point : points) outline.reach = std::max(outline.reach, norm(point));
  outline.points = std::move(points);
  return outline;
}

Outline outlineOfCurve(ShapeKind kind, Expr x, Expr y, std::optional<Vec2> range) {
  Outline outline;
  outline.kind = kind;
  outline.open = range.has_value();
  outline.curve = std::make_shared<Curve>(x, y);
  const Vec2 ends = range.value_or(Vec2{0, 2 * kPi});
  outline.arcs = ArcTree::ofCurve(outline.curve, std::min(ends.x, ends.y), std::max(ends.x, ends.y), !outline.open);
  outline.reach = outline.arcs->reachFrom({});
  return outline;
}

/// f(offset − s).
Expr runBackwards(Expr f, double offset) {
  if (f.isConstant()) return f;
  const Expr s = f.graph()->input(InputKind::Argument);
  return substitute(f, bit(InputKind::Argument), [&](InputKind, int) { return offset - s; });
}

void requireClosed(const Outline& outline) {
  const Vec2 first = knotBeside(*outline.curve, 0, 1).point;
  const Vec2 last = knotBeside(*outline.curve, 2 * kPi, -1).point;
  // Loose enough for a superellipse, whose roots of sin(s) magnify round-off.
  if (norm(last - first) > 1e-3 * outline.arcs->radius()) {
    throw InputError("the curve does not close: it is at " + pointText(first) + " for s = 0 and at " + pointText(last) +
                     " for s = 2π. For an open wall, give it a `range`");
  }
}

/// Points along a closed curve, without those so close that round-off could make their chords cross.
std::vector<Vec2> spacedPoints(const Outline& outline) {
  const double size = outline.arcs->radius();
  std::vector<Vec2> points;
  for (const Vec2 point : trace(outline, 0, 1e-5 * size, 0, 0)) {
    if (points.empty() || std::min(norm(point - points.back()), norm(point - points.front())) > 1e-3 * size) {
      points.push_back(point);
    }
  }
  return points;
}

}  // namespace

Outline Outline::circle(double radius, bool hollow) {
  requirePositive(radius, "radius");
  Outline outline = hollow ? ellipse(radius, radius, true) : Outline();
  outline.kind = ShapeKind::Circle;
  outline.a = outline.b = outline.reach = radius;
  return outline;
}

Outline Outline::ellipse(double a, double b, bool hollow) {
  requirePositive(a, "a");
  requirePositive(b, "b");
  Graph graph;
  const Expr s = graph.input(InputKind::Argument);
  Outline outline = outlineOfCurve(ShapeKind::Ellipse, a * cos(s), b * sin(s), std::nullopt);
  outline.hollow = hollow;
  outline.a = a;
  outline.b = b;
  outline.reach = std::max(a, b);
  return outline;
}

Outline Outline::polygon(std::vector<Vec2> points, bool hollow) {
  dropRepeats(points, true);
  if (count(points) < 3) throw InputError("a polygon needs at least 3 different points");
  if (const std::optional<Vec2> crossing = selfCrossing(points)) {
    throw InputError("the polygon crosses itself at " + pointText(*crossing) + ": list its points in order around it");
  }
  const double area = enclosedArea(points);
  if (!(std::abs(area) > 8 * kEpsilon * dot(points[1] - points[0], points[1] - points[0]))) {
    throw InputError("the polygon has no area; for a thin wall, use a `polyline`");
  }
  if (area < 0) std::reverse(points.begin(), points.end());
  Outline outline = outlineOfPoints(ShapeKind::Polygon, std::move(points));
  outline.hollow = hollow;
  return outline;
}

Outline Outline::polyline(std::vector<Vec2> points) {
  dropRepeats(points, false);
  if (count(points) < 2) throw InputError("a polyline needs at least 2 different points");
  return outlineOfPoints(ShapeKind::Polyline, std::move(points));
}

Outline Outline::parametric(Expr x, Expr y, std::optional<Vec2> range, bool hollow) {
  if (x.isConstant() && y.isConstant()) throw InputError("the curve is one point: `x` or `y` must depend on `s`");
  if (range && !(std::abs(range->y - range->x) > 1e-12 * std::max(1.0, std::abs(range->x)))) {
    throw InputError("the two ends of `range` must differ");
  }
  Outline outline = outlineOfCurve(ShapeKind::Curve, x, y, range);
  if (range) return outline;
  requireClosed(outline);
  const std::vector<Vec2> points = spacedPoints(outline);
  const double area = enclosedArea(points);
  const std::optional<Vec2> crossing = selfCrossing(points);
  if (crossing || !(std::abs(area) > 1e-9 * square(outline.arcs->radius()))) {
    throw InputError("the curve crosses or retraces itself" + (crossing ? " near " + pointText(*crossing) : "") +
                     ", so it has no inside. It must go round once as `s` goes from 0 to 2π, or have a `range`");
  }
  if (area < 0) outline = outlineOfCurve(ShapeKind::Curve, runBackwards(x, 2 * kPi), runBackwards(y, 2 * kPi), range);
  outline.hollow = hollow;
  return outline;
}

Outline Outline::line() {
  Outline outline;
  outline.kind = ShapeKind::Line;
  outline.arcs = ArcTree::ofLine();
  outline.reach = kInfinity;
  return outline;
}

Outline Outline::graph(Expr y) {
  Graph own;
  const Expr s = (y.isConstant() ? own : *y.graph()).input(InputKind::Argument);
  Outline outline;
  outline.kind = ShapeKind::Graph;
  outline.curve = std::make_shared<Curve>(-s, runBackwards(y, 0));
  if (outline.curve->boundsOn(-1e12, 1e12).empty) throw InputError("the graph has no value for any `x`");
  outline.arcs = ArcTree::ofGraph(outline.curve);
  outline.reach = kInfinity;
  return outline;
}

}  // namespace pendula
