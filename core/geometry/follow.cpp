#include "geometry/curve.hpp"
#include "geometry/nearest.hpp"

namespace pendula {
namespace {

/// A spot that may slide along its outline.
struct Slider {
  const Placed& body;
  Spot spot;
  double speed = 1;

  [[nodiscard]] bool slides() const { return spot.kind == SpotKind::Straight || spot.kind == SpotKind::Curved; }
  [[nodiscard]] Vec2 point() const { return body.pose.toWorld(spot.point); }
  [[nodiscard]] Vec2 normal() const { return -spot.side * perp(body.pose.rotate(spot.tangent)); }
  [[nodiscard]] double radius() const { return spot.kind == SpotKind::Round ? body.outline.a : 0; }

  /// Moves by a length, counter-clockwise as seen with its normal outward.
  void slide(double length) {
    if (spot.kind == SpotKind::Straight) spot.point += (spot.side * length) * spot.tangent;
    if (spot.kind != SpotKind::Curved) return;
    const Knot knot = body.outline.curve->at(spot.s + spot.side * length / speed);
    spot = {spot.kind, spot.side, knot.s, knot.point, knot.tangent, spot.side * knot.curvature};
    speed = knot.speed;
  }
};

/// One step of Newton's method for the first spot, which slides; returns its length, or NaN past a fold.
/// With t = perp(n), sliding the two by x and y changes the offset (p₂ − p₁)·t by −(1 + κ₁d)·x − y, and the angle from
/// n to −n₂ by κ₂·y − κ₁·x.
double slideToward(Slider& a, Slider& b, bool isMaximum) {
  const Vec2 normal = a.normal();
  const Vec2 apart = b.point() - a.point();
  const double offset = cross(normal, apart);
  const double lever = 1 + a.spot.curvature * dot(apart, normal);
  const double angle = b.slides() ? std::atan2(cross(normal, -b.normal()), dot(normal, -b.normal())) : 0;
  const double stiffness = b.slides() ? a.spot.curvature + b.spot.curvature * lever : lever;
  if ((stiffness > 0) != (isMaximum == (b.spot.curvature == -kInfinity))) return kNaN;
  const double x = (b.slides() ? angle + b.spot.curvature * offset : offset) / stiffness;
  const double y = b.slides() ? offset - lever * x : 0;
  // A step must not leave the stretch over which its curvature holds.
  const double turn = std::max(std::abs(x * a.spot.curvature), b.slides() ? std::abs(y * b.spot.curvature) : 0);
  const double share = turn > 0.5 ? 0.5 / turn : 1;
  a.slide(share * x);
  b.slide(share * y);
  return std::abs(x) + std::abs(y);
}

}  // namespace

std::optional<Touch> follow(const Placed& first, const Placed& second, const Touch& from) {
  Slider a{first, from.onFirst};
  Slider b{second, from.onSecond};
  if (!a.slides() && b.slides()) {
    const std::optional<Touch> found = follow(second, first, from.swapped());
    return found ? std::optional(found->swapped()) : std::nullopt;
  }
  a.slide(0);
  b.slide(0);
  Vec2 normal = from.normal;
  if (a.slides()) {
    const double size = norm(a.point()) + norm(a.spot.point) + norm(b.spot.point);
    for (int i = 0;; ++i) {
      const double step = slideToward(a, b, from.isMaximum);
      if (std::isnan(step) || i == 40) return std::nullopt;
      const double bend = std::abs(a.spot.curvature) + (b.slides() ? std::abs(b.spot.curvature) : 0);
      // What is left is about the square of the step.
      if (step * (bend + 1e-3 / size) < 1e-9 || step < 64 * kEpsilon * size || bend == 0) break;
    }
    normal = a.normal();
  } else if (const Vec2 apart = b.point() - a.point(); norm(apart) > 0) {
    normal = apart / (dot(apart, normal) < 0 && a.radius() + b.radius() == 0 ? -norm(apart) : norm(apart));
  }
  return Touch{dot(b.point() - a.point(), normal) - a.radius() - b.radius(),
               a.point() + a.radius() * normal,
               b.point() - b.radius() * normal,
               normal,
               a.spot,
               b.spot,
               from.isMaximum};
}

}  // namespace pendula
