#pragma once

#include <cstdint>
#include <vector>

#include "formula/interval_tape.hpp"
#include "geometry/box.hpp"

namespace pendula {

/// A point of a curve. Outlines run with their solid on the left, so curvature is positive where they are convex.
struct Knot {
  double s = 0;
  Vec2 point;
  Vec2 tangent;      ///< of length 1
  double speed = 1;  ///< |d point / ds|
  double curvature = 0;

  /// Outward.
  [[nodiscard]] Vec2 normal() const { return -perp(tangent); }
  [[nodiscard]] bool isDefined() const { return std::isfinite(point.x + point.y); }
};

/// What holds on a whole range of a curve's parameter. Only the box holds unless it is smooth.
struct CurveBounds {
  Regularity regularity = Regularity::Smooth;
  bool empty = false;  ///< the curve is defined nowhere on it
  Box box;
  Interval speed;
  Interval curvature;
  Interval curvatureRate;  ///< by s
};

/// Two formulas of InputKind::Argument 0, with their derivatives. It does not need their Graph once it is made.
class Curve {
 public:
  Curve(Expr x, Expr y);

  [[nodiscard]] Knot at(double s) const;
  [[nodiscard]] CurveBounds boundsOn(double from, double to) const;
  /// The values of the formulas' switches, and whether they are defined. Where it changes, the curve may have a kink.
  [[nodiscard]] std::vector<double> branchAt(double s) const;

  /// The operations in one at().
  [[nodiscard]] int cost() const { return tape_.size(); }

 private:
  explicit Curve(const std::vector<Expr>& derivatives);

  mutable Tape tape_;
  mutable IntervalTape ranges_;
};

}  // namespace pendula
