#include "geometry/boundary.hpp"
#include "geometry/curve.hpp"
#include "geometry/nearest.hpp"

namespace pendula {
namespace {

/// A surface point that may slide along its outline.
struct Slider {
  const Placed& body;
  SurfacePoint surface;
  const Face* face;  ///< if given, a curve goes on past the ends of this
  double speed = 1;

  [[nodiscard]] bool slides() const {
    return surface.kind == SurfaceKind::Straight || surface.kind == SurfaceKind::Curved;
  }
  [[nodiscard]] Vec2 point() const { return body.pose.toWorld(surface.point); }
  [[nodiscard]] Vec2 normal() const { return -surface.side * perp(body.pose.rotate(surface.tangent)); }
  [[nodiscard]] double radius() const { return surface.kind == SurfaceKind::Round ? body.outline.a : 0; }

  /// Moves by a length, counter-clockwise as seen with its normal outward.
  void slide(double length) {
    if (surface.kind == SurfaceKind::Straight) surface.point += (surface.side * length) * surface.tangent;
    if (surface.kind != SurfaceKind::Curved) return;
    const double s = surface.s + surface.side * length / speed;
    const Knot knot = face != nullptr ? face->knotAt(s) : body.outline.curve->at(s);
    surface = {surface.kind, surface.side, knot.s, knot.point, knot.tangent, surface.side * knot.curvature};
    speed = knot.speed;
  }
};

/// One step of Newton's method for the first surface point, which slides; returns its length, or NaN past a fold.
/// With t = perp(n), sliding the two by x and y changes the offset (p₂ − p₁)·t by −(1 + κ₁d)·x − y, and the angle from
/// n to −n₂ by κ₂·y − κ₁·x.
double slideToward(Slider& a, Slider& b, bool isMaximum, double roundOff) {
  const Vec2 normal = a.normal();
  const Vec2 apart = b.point() - a.point();
  const double offset = cross(normal, apart);
  const double lever = 1 + a.surface.curvature * dot(apart, normal);
  const double angle = b.slides() ? std::atan2(cross(normal, -b.normal()), dot(normal, -b.normal())) : 0;
  const double stiffness = b.slides() ? a.surface.curvature + b.surface.curvature * lever : lever;
  if ((stiffness > 0) != (isMaximum == (b.surface.curvature == -kInfinity))) return kNaN;
  const double residual = b.slides() ? angle + b.surface.curvature * offset : offset;
  // Where the outlines nearly fit each other, the steps that round-off asks for are long, and would never end.
  const double noise = b.slides() ? kEpsilon + std::abs(b.surface.curvature) * roundOff : roundOff;
  const double x = std::abs(residual) > noise ? residual / stiffness : 0;
  const double y = b.slides() ? offset - lever * x : 0;
  // A step must not leave the stretch over which its curvature holds.
  const double turn = std::max(std::abs(x * a.surface.curvature), b.slides() ? std::abs(y * b.surface.curvature) : 0);
  const double share = turn > 0.5 ? 0.5 / turn : 1;
  a.slide(share * x);
  b.slide(share * y);
  return std::abs(x) + std::abs(y);
}

}  // namespace

std::optional<ClosestPoints> follow(const Placed& first, const Placed& second, const ClosestPoints& from,
                                    std::array<const Face*, 2> faces) {
  Slider a{first, from.onFirst, faces[0]};
  Slider b{second, from.onSecond, faces[1]};
  if (!a.slides() && b.slides()) {
    const std::optional<ClosestPoints> found = follow(second, first, from.swapped(), {faces[1], faces[0]});
    return found ? std::optional(found->swapped()) : std::nullopt;
  }
  a.slide(0);
  b.slide(0);
  Vec2 normal = from.normal;
  if (a.slides()) {
    // The points may all be at the origin, so the outlines' own size counts too.
    const double size = norm(a.point()) + norm(a.surface.point) + norm(b.surface.point) +
                        std::min(sizeOfPair(first.outline, second.outline), 1 / std::abs(a.surface.curvature));
    for (int i = 0;; ++i) {
      const double step = slideToward(a, b, from.isMaximum, 2 * kEpsilon * size);
      if (std::isnan(step) || i == 40) return std::nullopt;
      const double bend = std::abs(a.surface.curvature) + (b.slides() ? std::abs(b.surface.curvature) : 0);
      // What is left is about the square of the step.
      if (step * (bend + 1e-3 / size) < 1e-9 || step < 64 * kEpsilon * size || bend == 0) break;
    }
    normal = a.normal();
  } else if (const Vec2 apart = b.point() - a.point(); norm(apart) > 0) {
    normal = apart / (dot(apart, normal) < 0 && a.radius() + b.radius() == 0 ? -norm(apart) : norm(apart));
  }
  return ClosestPoints{dot(b.point() - a.point(), normal) - a.radius() - b.radius(),
                       a.point() + a.radius() * normal,
                       b.point() - b.radius() * normal,
                       normal,
                       a.surface,
                       b.surface,
                       from.isMaximum};
}

}  // namespace pendula
