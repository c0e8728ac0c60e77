#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "formula/expr.hpp"
#include "geometry/vec2.hpp"

namespace pendula {

class ArcTree;
class Curve;

/// A box is a Polygon and a rod is a Polyline.
enum class ShapeKind { Point, Circle, Ellipse, Polygon, Polyline, Curve, Line, Graph };
/// In the order of `ShapeKind`.
inline constexpr std::array kShapeKindNames{"point",    "circle", "ellipse", "polygon",
                                            "polyline", "curve",  "line",    "graph"};

/// A shape in its body's frame. The makers throw InputError for a shape that is none, such as a self-crossing polygon.
struct Outline {
  ShapeKind kind = ShapeKind::Point;
  bool hollow = false;  ///< a closed outline that is a thin wall
  bool open = false;    ///< a polyline, or a curve with a range
  double a = 0;         ///< the radius of a circle; the half-axes of an ellipse
  double b = 0;
  std::vector<Vec2> points;  ///< of a polygon, counter-clockwise, or of a polyline
  std::shared_ptr<const Curve>
      curve;  ///< of an ellipse, a hollow circle, a curve or a graph, with the solid on its left
  std::shared_ptr<const ArcTree> arcs;  ///< of all but a point and a solid circle
  double reach = 0;                     ///< no point is further from the origin; infinite for a line or a graph

  static Outline circle(double radius, bool hollow);
  static Outline ellipse(double a, double b, bool hollow);
  static Outline polygon(std::vector<Vec2> points, bool hollow);
  static Outline polyline(std::vector<Vec2> points);
  /// x and y are formulas of InputKind::Argument 0. Closed over [0, 2π], or open over `range` (from x to y).
  static Outline parametric(Expr x, Expr y, std::optional<Vec2> range, bool hollow);
  static Outline line();
  /// y is a formula of InputKind::Argument 0.
  static Outline graph(Expr y);
};

/// Of a unit mass spread evenly over a solid, or along a thin wall. All 0 for a point, a line and a graph.
struct MassProperties {
  Vec2 centroid;
  double inertia = 0;  ///< about the centroid
};
MassProperties massProperties(const Outline& outline);

/// Points to draw the outline through, grown by `margin`, within `tolerance` of the true curve.
/// A line or a graph is traced for x from `from` to `to`. A closed outline does not repeat its first point, and an open
/// wall with a margin gives a closed one. Where a graph has no value, its trace goes far down.
std::vector<Vec2> trace(const Outline& outline, double margin, double tolerance, double from, double to);

}  // namespace pendula
