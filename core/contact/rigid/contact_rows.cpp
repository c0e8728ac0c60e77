#include "contact/rigid/contact_rows.hpp"

namespace pendula {
namespace {

/// How a contact point travels: its normal turns at `turn`, and its points move over their bodies along the tangent.
struct Travel {
  double turn = 0;
  double first = 0;
  double second = 0;
};

// With curvatures κ, spins ω and the points' own speeds σ, the normal turns at Ω = ω₁ + κ₁σ₁ = ω₂ − κ₂σ₂, and the
// points stay opposite each other if slip + σ₂ − σ₁ = gap·Ω. The first outline must be the flatter one.
Travel travelOf(double slip, double gap, std::array<double, 2> curvature, std::array<double, 2> spin) {
  if (curvature[0] == kInfinity || curvature[1] == 0) return {spin[0], slip, 0};
  const double radius = 1 / curvature[1];
  // Outlines that fit each other exactly leave the place of the contact point open.
  const double convergence = std::max(1e-12, std::abs(1 + curvature[0] * (radius + gap)));
  const double sign = 1 + curvature[0] * (radius + gap) < 0 ? -1 : 1;
  Travel travel;
  travel.first = sign * (slip - radius * (spin[0] - spin[1]) - gap * spin[0]) / convergence;
  travel.turn = spin[0] + curvature[0] * travel.first;
  travel.second = -radius * (travel.turn - spin[1]);
  return travel;
}

/// Adds the speed along `direction` of the body's point at `arm` from its centre.
void addBody(const Body& body, const BodyMotion& motion, Vec2 arm, Vec2 direction, ConstValues variableRates,
             Row& row) {
  if (body.isFree()) {
    row.entries.push_back({body.first, direction.x});
    row.entries.push_back({body.first + 1, direction.y});
    if (body.mobility == Mobility::Rigid) row.entries.push_back({body.first + 2, cross(arm, direction)});
  } else if (body.mobility == Mobility::Driven) {
    const double* acceleration = &variableRates[body.first + 3];
    row.drift += dot(direction, motion.velocity) + motion.spin * cross(arm, direction);
    row.bias += dot(direction, {acceleration[0], acceleration[1]}) + acceleration[2] * cross(arm, direction);
  }
}

/// A circle's arm lies along the normal exactly, so that round-off does not turn it.
Vec2 armTo(Vec2 point, Vec2 outward, const SurfacePoint& surface, const BodyMotion& motion) {
  if (surface.kind != SurfaceKind::Round) return point - motion.centre;
  return (motion.frame.origin - motion.centre) + outward / surface.curvature;
}

}  // namespace

// With w the velocity of the second body's point over the first's: gap' = n·w and slip = t·w, so that
// gap'' = Ω·slip + n·w' and slip' = −Ω·gap' + t·w'. In w', each arm r changes at ω×r + σ·t.
void writeContactRows(const Model& model, const Contact& contact, const PlacedPair& pair, ConstValues variableRates,
                      std::array<Row, 2>& rows) {
  const ClosestPoints& touch = contact.point.closest;
  const BodyMotion& a = pair.firstMotion;
  const BodyMotion& b = pair.secondMotion;
  const Vec2 n = touch.normal;
  const Vec2 t = perp(n);
  const Vec2 armA = armTo(touch.first, n, touch.onFirst, a);
  const Vec2 armB = armTo(touch.second, -n, touch.onSecond, b);
  const Vec2 w = (b.velocity + b.spin * perp(armB)) - (a.velocity + a.spin * perp(armA));

  const double slip = dot(t, w);
  Travel travel;
  if (std::abs(touch.onFirst.curvature) <= std::abs(touch.onSecond.curvature)) {
    travel = travelOf(slip, touch.distance, {touch.onFirst.curvature, touch.onSecond.curvature}, {a.spin, b.spin});
  } else {
    // Seen from the other body the tangent is reversed and the slip is the same.
    const Travel turned =
        travelOf(slip, touch.distance, {touch.onSecond.curvature, touch.onFirst.curvature}, {b.spin, a.spin});
    travel = {turned.turn, -turned.second, -turned.first};
  }
  const Vec2 swing =
      b.spin * perp(b.spin * perp(armB) + travel.second * t) - a.spin * perp(a.spin * perp(armA) + travel.first * t);

  for (Row& row : rows) {
    row.entries.clear();
    row.drift = row.bias = 0;
  }
  const int used =
      model.contactRules[contact.rule].friction > 0 && contact.point.id.kind != FeaturePairKind::HeadOn ? 2 : 1;
  for (int k = 0; k < used; ++k) {
    const Vec2 direction = k == 0 ? n : t;
    rows[k].bias = dot(direction, swing) + travel.turn * (k == 0 ? slip : -dot(n, w));
    addBody(model.bodies[contact.first], a, armA, -direction, variableRates, rows[k]);
    addBody(model.bodies[contact.second], b, armB, direction, variableRates, rows[k]);
  }
}

}  // namespace pendula
