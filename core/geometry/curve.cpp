#include "geometry/curve.hpp"

#include "formula/calculus.hpp"
#include "formula/operation.hpp"

namespace pendula {
namespace {

/// x, y, x', y', and so on to the third derivatives.
std::vector<Expr> withDerivatives(Expr x, Expr y) {
  std::vector<Expr> all{x, y};
  for (int i = 0; i < 6; ++i) all.push_back(derivative(all[i], InputKind::Argument));
  return all;
}

}  // namespace

Curve::Curve(Expr x, Expr y) : Curve(withDerivatives(x, y)) {}

Curve::Curve(const std::vector<Expr>& derivatives)
    : tape_(std::span(derivatives).first(6)), ranges_(Tape(derivatives)) {}

Knot Curve::at(double s) const {
  tape_.run(s);
  const Vec2 velocity{tape_[2], tape_[3]};
  const double speed = norm(velocity);
  const Vec2 tangent = velocity / speed;
  return {s, {tape_[0], tape_[1]}, tangent, speed, cross(tangent, {tape_[4], tape_[5]}) / square(speed)};
}

// With v = p', κ = (v × p'')/|v|³ and κ' = (v × p''')/|v|³ − 3κ·(v · p'')/|v|².
CurveBounds Curve::boundsOn(double from, double to) const {
  ranges_.run({from, to});
  const IntervalTape& p = ranges_;
  CurveBounds bounds;
  bounds.empty = p[0].isEmpty() || p[1].isEmpty();
  bounds.box = {{p[0].low, p[1].low}, {p[0].high, p[1].high}};
  bounds.regularity = std::max(p[0].regularity, p[1].regularity);
  for (int i = 2; i < 8; ++i) {
    if (p[i].regularity != Regularity::Smooth) bounds.regularity = std::max(bounds.regularity, Regularity::Kinked);
  }
  if (bounds.regularity != Regularity::Smooth) return bounds;

  const Interval speedSquared = squared(p[2]) + squared(p[3]);
  bounds.speed = {std::sqrt(speedSquared.low), std::sqrt(speedSquared.high)};
  if (!(bounds.speed.low > 0 && bounds.speed.high < kInfinity)) bounds.regularity = Regularity::Kinked;
  const Interval overCube = reciprocal(speedSquared * bounds.speed);
  bounds.curvature = (p[2] * p[5] - p[3] * p[4]) * overCube;
  bounds.curvatureRate = (p[2] * p[7] - p[3] * p[6]) * overCube -
                         3 * bounds.curvature * (p[2] * p[4] + p[3] * p[5]) * reciprocal(speedSquared);
  return bounds;
}

std::vector<double> Curve::branchAt(double s) const {
  tape_.run(s);
  std::vector<double> branch{std::isfinite(tape_[0] + tape_[1]) ? 1.0 : 0.0};
  for (int i = tape_.firstOperation(); i < tape_.size(); ++i) {
    if (isSwitch(tape_.instructions()[i].op)) branch.push_back(std::isnan(tape_.slot(i)) ? 0.5 : tape_.slot(i));
  }
  return branch;
}

}  // namespace pendula
