#include "base/quadrature.hpp"
#include "geometry/arc_tree.hpp"
#include "geometry/outline.hpp"

namespace pendula {
namespace {

/// ∫dm, ∫r dm and ∫r² dm.
struct Moments {
  double mass = 0;
  Vec2 first;
  double second = 0;

  Moments operator+(const Moments& other) const {
    return {mass + other.mass, first + other.first, second + other.second};
  }
};

/// Sums moments along an outline: of the wall itself, or of the thin triangles from `origin` to it.
struct MomentSum {
  const ArcTree& arcs;
  Vec2 origin;
  bool wall;

  [[nodiscard]] Moments ofElement(Vec2 point, Vec2 along) const {
    const Vec2 r = point - origin;
    if (wall) return {norm(along), norm(along) * r, norm(along) * dot(r, r)};
    const double area = cross(r, along) / 2;
    return {area, (2 * area / 3) * r, area * dot(r, r) / 2};
  }

  [[nodiscard]] Moments ofChord(Vec2 from, Vec2 to) const {
    Moments sum;
    for (const QuadratureNode& node : kGaussRule) {
      sum = sum + ofElement(from + node.at * (to - from), node.weight * (to - from));
    }
    return sum;
  }

  [[nodiscard]] Moments byGauss(double from, double to) const {
    Moments sum;
    for (const QuadratureNode& node : kGaussRule) {
      const Knot knot = arcs.curve().at(from + node.at * (to - from));
      sum = sum + ofElement(knot.point, (node.weight * (to - from) * knot.speed) * knot.tangent);
    }
    return sum;
  }

  /// Halves the range until that changes nothing.
  [[nodiscard]] Moments ofRange(double from, double to, const Moments& whole, int depth) const {
    const double middle = (from + to) / 2;
    const Moments left = byGauss(from, middle);
    const Moments right = byGauss(middle, to);
    const Moments sum = left + right;
    const double size = arcs.radius();
    const double change = std::abs(sum.mass - whole.mass) + norm(sum.first - whole.first) / size +
                          std::abs(sum.second - whole.second) / square(size);
    if (depth == 0 || change < 1e-14 * (wall ? size : square(size))) return sum;
    return ofRange(from, middle, left, depth - 1) + ofRange(middle, to, right, depth - 1);
  }

  [[nodiscard]] Moments ofArc(const Arc& arc) const {
    if (arc.indivisible) return ofChord(arc.from.point, arc.to.point);
    return ofRange(arc.from.s, arc.to.s, byGauss(arc.from.s, arc.to.s), 8);
  }
};

}  // namespace

MassProperties massProperties(const Outline& outline) {
  if (outline.kind == ShapeKind::Point || !(outline.reach < kInfinity)) return {};
  if (outline.kind == ShapeKind::Circle) return {{}, square(outline.a) / (outline.hollow ? 1 : 2)};
  if (outline.kind == ShapeKind::Ellipse && !outline.hollow) return {{}, (square(outline.a) + square(outline.b)) / 4};

  const ArcTree& arcs = *outline.arcs;
  const MomentSum sum{arcs, arcs.centre(), outline.hollow || outline.open};
  Moments total;
  for (const Arc* arc : arcs.leavesIn()) total = total + sum.ofArc(*arc);
  const Vec2 offset = total.first / total.mass;
  // A symmetric shape's centroid is its origin exactly.
  const auto cleaned = [&](double x) { return std::abs(x) < 32 * kEpsilon * arcs.radius() ? 0 : x; };
  const Vec2 centroid = sum.origin + offset;
  return {{cleaned(centroid.x), cleaned(centroid.y)}, total.second / total.mass - dot(offset, offset)};
}

}  // namespace pendula
