#include "geometry/arc_tree.hpp"
#include "geometry/outline.hpp"

namespace pendula {
namespace {

constexpr int kMostChords = 512;  // for one arc, whatever the tolerance

struct Tracer {
  double margin;
  double tolerance;
  std::vector<Vec2> points;

  void add(Vec2 point) {
    if (points.empty() || norm(point - points.back()) > 1e-6 * tolerance) points.push_back(point);
  }

  /// A chord of length l on a curvature κ is off by κl²/8, which is l·turn/8.
  [[nodiscard]] int chordsFor(double length, double turn) const {
    return static_cast<int>(std::fmin(kMostChords, 1 + std::sqrt((length + margin * turn) * turn / (8 * tolerance))));
  }

  void addRound(Vec2 centre, double radius, Vec2 normal, double turn) {
    const int chords = std::max(chordsFor(radius * turn, turn), static_cast<int>(turn));
    for (int k = 0; k <= chords; ++k) add(centre + (radius + margin) * Pose::of({}, turn * k / chords).rotate(normal));
  }

  /// `side` is −1 on the way back along an open wall.
  void addCorner(const Arc& arc, double side) {
    const Vec2 in = side * (side > 0 ? arc.from : arc.to).normal();
    const Vec2 out = side * (side > 0 ? arc.to : arc.from).normal();
    if (margin > 0 && (arc.wallEnd || arc.convex == (side > 0))) {
      if (side > 0 || !arc.wallEnd) addRound(arc.from.point, 0, in, std::atan2(std::abs(cross(in, out)), dot(in, out)));
    } else {
      // The two grown edges meet on the bisector.
      add(arc.from.point + margin / std::max(0.05, 1 + dot(in, out)) * (in + out));
    }
  }

  void addArc(const ArcTree& arcs, const Arc& arc, double side) {
    if (arc.kind == ArcKind::Corner || arc.kind == ArcKind::Seam) return addCorner(arc, side);
    if (arc.kind != ArcKind::Curved) return;
    const double width = arc.to.s - arc.from.s;
    const double length = std::max(arc.length, width * std::max(arc.from.speed, arc.to.speed));
    const int chords = arc.indivisible ? 1 : chordsFor(length, arc.curvature.largest() * length);
    for (int k = 0; k <= chords; ++k) {
      const Knot knot = arcs.curve().at(arc.from.s + width * (side > 0 ? k : chords - k) / chords);
      add(knot.point + side * margin * knot.normal());
    }
  }

  /// Only the part with x from `from` to `to`; a graph runs from right to left.
  void addGraph(const ArcTree& arcs, double from, double to) {
    const auto addAt = [&](double x) {
      const Knot knot = arcs.curve().at(-x);
      if (knot.isDefined())
        add(margin > 0 && knot.speed < kInfinity ? knot.point + margin * knot.normal() : knot.point);
    };
    addAt(to);
    for (const Arc* arc : arcs.leavesIn({{from, -kInfinity}, {to, kInfinity}})) {
      if (arc->endlessBefore || arc->endlessAfter) {
        add(arc->from.point + margin * arc->from.normal() - Vec2{0, 1e3 * (to - from)});
      } else if (arc->kind == ArcKind::Curved) {
        Arc shown = *arc;
        if (shown.from.s < -to) shown.from = arcs.curve().at(-to);
        if (shown.to.s > -from) shown.to = arcs.curve().at(-from);
        shown.length = std::min(shown.length, 1.1 * norm(shown.to.point - shown.from.point));
        if (shown.from.s < shown.to.s) addArc(arcs, shown, 1);
      } else {
        addArc(arcs, *arc, 1);
      }
    }
    addAt(from);
    std::reverse(points.begin(), points.end());
  }
};

}  // namespace

std::vector<Vec2> trace(const Outline& outline, double margin, double tolerance, double from, double to) {
  if (outline.kind == ShapeKind::Line) return {{from, margin}, {to, margin}};
  Tracer tracer{margin, tolerance, {}};
  if (outline.kind == ShapeKind::Graph) {
    tracer.addGraph(*outline.arcs, from, to);
    return tracer.points;
  }
  if (outline.kind == ShapeKind::Point || outline.kind == ShapeKind::Circle) {
    tracer.addRound({}, outline.a, {1, 0}, 2 * kPi);
  } else {
    const std::vector<const Arc*> leaves = outline.arcs->leavesIn();
    for (const Arc* arc : leaves) tracer.addArc(*outline.arcs, *arc, 1);
    if (outline.open && margin == 0) return tracer.points;
    for (int k = count(leaves) - 1; outline.open && k >= 0; --k) tracer.addArc(*outline.arcs, *leaves[k], -1);
  }
  std::vector<Vec2>& points = tracer.points;
  if (count(points) > 1 && norm(points.back() - points.front()) <= 1e-6 * tolerance) points.pop_back();
  return points;
}

}  // namespace pendula
