#pragma once

// The gallery's two loaded ellipses on their wavy street, from the soft law as the format states it.

#include <complex>

#include "horizon/references.hpp"

namespace pendula::reference::street {

using Point = std::complex<Real>;

inline constexpr Real kMargin = 0.4L;
/// A unit mass at (1/2, 1), on an ellipse of unit mass with half-axes 1 and 2.
inline constexpr Point kCentreOfMass{0.25L, 0.5L};
inline constexpr Real kMass = 2;
inline constexpr Real kInertia = 1.875L;

/// `b` in the frame whose x axis is the unit vector `a`: their inner and their cross product.
inline Point seenFrom(Point a, Point b) { return std::conj(a) * b; }

struct Ellipse {
  /// The state is each centre of mass and angle, then their rates.
  Ellipse(const Numbers& y, int first)
      : centre(y[first], y[first + 1]),
        axis(std::polar(Real(1), y[first + 2])),
        origin(centre - axis * kCentreOfMass) {}

  struct Tip {
    Point at;
    Real radius;  ///< of curvature
  };
  /// The point of the outline that has this outward normal.
  [[nodiscard]] Tip tip(Point normal) const {
    const Point own = seenFrom(axis, normal);
    const Real reach = std::sqrt(own.real() * own.real() + 4 * own.imag() * own.imag());
    return {origin + axis * Point(own.real(), 4 * own.imag()) / reach, 4 / (reach * reach * reach)};
  }

  Point centre;
  Point axis;
  Point origin;
};

/// A point of y = x²/16 + Σ sin(j·x/2)/j.
struct Ground {
  explicit Ground(Real x) {
    Real height = x * x / 16;
    Real slope = x / 8;
    Real bend = 0.125L;
    const Point turn = std::polar(Real(1), x / 2);
    Point wave = turn;
    for (int j = 1; j <= 4; ++j, wave *= turn) {
      height += wave.imag() / j;
      slope += wave.real() / 2;
      bend -= wave.imag() * j / 4;
    }
    stretch = std::sqrt(1 + slope * slope);
    at = {x, height};
    normal = Point(-slope, 1) / stretch;
    curvature = bend / (stretch * stretch * stretch);
  }

  Point at;
  Point normal;
  Real stretch;
  Real curvature;
};

/// A point of the street, and the point of an ellipse that faces it. Their distance is stationary where `offset` is 0,
/// and least where that rises with x.
struct Facing {
  Facing(const Ellipse& ellipse, const Ground& ground) : x(ground.at.real()), normal(ground.normal) {
    const Ellipse::Tip tip = ellipse.tip(-normal);
    const Point apart = seenFrom(normal, tip.at - ground.at);
    distance = apart.real();
    offset = apart.imag();
    rise = ground.stretch * (1 - ground.curvature * (distance + tip.radius));
  }

  Real x;
  Point normal;
  Real distance;
  Real offset;
  Real rise;
};

/// A stationary distance within the margin. The body `other` is -1 for the street.
struct Touch {
  int body;
  int other;
  Point normal;  ///< toward `body`
  Real distance;
  Real sign;  ///< -1 at a maximum
};

/// Adds the place between two that is stationary, if there is one. The offset is monotonic there.
inline void addStationary(const Ellipse& ellipse, int body, Facing low, Facing high, std::vector<Touch>& touches) {
  const bool rises = low.offset < 0;
  if (rises == (high.offset < 0)) return;
  Facing here = std::abs(low.offset) < std::abs(high.offset) ? low : high;
  for (int i = 0; i < 100 && std::abs(here.offset) > 1e-17L; ++i) {
    const Real newton = here.x - here.offset / here.rise;
    here = {ellipse, Ground(newton >= low.x && newton <= high.x ? newton : (low.x + high.x) / 2)};
    (rises == (here.offset < 0) ? low : high) = here;
  }
  if (here.distance < kMargin) touches.push_back({body, -1, here.normal, here.distance, rises ? 1.0L : -1.0L});
}

inline void addStreetTouches(const Ellipse& ellipse, int body, std::vector<Touch>& touches) {
  constexpr int kCellsInMetre = 8;
  constexpr int kHalf = 20 * kCellsInMetre;
  static const std::vector<Ground> kGrid = [] {
    std::vector<Ground> grid;
    for (int i = -kHalf; i <= kHalf; ++i) grid.emplace_back(Real(i) / kCellsInMetre);
    return grid;
  }();
  const int middle = kHalf + static_cast<int>(ellipse.origin.real() * kCellsInMetre);
  for (int i = middle - 3 * kCellsInMetre; i < middle + 3 * kCellsInMetre; ++i) {
    // This ellipse holds the margin and the longest cell.
    const Point own = seenFrom(ellipse.axis, kGrid.at(i).at - ellipse.origin);
    if (std::norm(Point(own.real() / 1.9L, own.imag() / 3)) > 1) continue;
    const Facing low(ellipse, kGrid[i]);
    const Facing high(ellipse, kGrid.at(i + 1));
    // A minimum and a maximum are born together, on either side of where the offset turns.
    Facing turn = low;
    for (Real end = high.x; (low.rise < 0) != (high.rise < 0) && end - turn.x > 1e-10L;) {
      const Facing half(ellipse, Ground((turn.x + end) / 2));
      if ((half.rise < 0) == (low.rise < 0)) {
        turn = half;
      } else {
        end = half.x;
      }
      if (std::abs(turn.offset) > 2 * std::abs(turn.rise) * (end - turn.x) + (end - turn.x) * (end - turn.x)) break;
    }
    addStationary(ellipse, body, low, turn, touches);
    addStationary(ellipse, body, turn, high, touches);
  }
}

inline std::vector<Touch> touchesOf(const Numbers& y, const std::array<Ellipse, 2>& both) {
  std::vector<Touch> touches;
  for (int body = 0; body < 2; ++body) addStreetTouches(both[body], body, touches);
  const std::array<Real, 7> pair = ellipseGap(
      {both[0].origin.real(), both[0].origin.imag(), y[2], both[1].origin.real(), both[1].origin.imag(), y[5]}, 4);
  if (pair[0] < 0) touches.push_back({1, 0, {pair[4], pair[5]}, pair[0] + kMargin, 1});
  return touches;
}

inline Numbers ratesOf(const Numbers& y, Real viscous) {
  Numbers rates{y[6], y[7], y[8], y[9], y[10], y[11], 0, -kGravity, 0, 0, -kGravity, 0};
  const std::array<Ellipse, 2> both{Ellipse(y, 0), Ellipse(y, 3)};
  for (const Touch& touch : touchesOf(y, both)) {
    const auto armOf = [&](int body, Real side) { return both[body].tip(-side * touch.normal).at - both[body].centre; };
    const auto velocityOf = [&](int body, Real side) {
      return body < 0 ? Point()
                      : Point(y[3 * body + 6], y[3 * body + 7]) + Point(0, y[3 * body + 8]) * armOf(body, side);
    };
    const Real sliding = seenFrom(touch.normal, velocityOf(touch.body, 1) - velocityOf(touch.other, -1)).imag();
    const Point force = touch.sign * 5000 * (kMargin - touch.distance) * touch.normal * Point(1, -viscous * sliding);
    const auto push = [&](int body, Real side) {
      rates[3 * body + 6] += side * force.real() / kMass;
      rates[3 * body + 7] += side * force.imag() / kMass;
      rates[3 * body + 8] += side * seenFrom(armOf(body, side), force).imag() / kInertia;
    };
    push(touch.body, 1);
    if (touch.other >= 0) push(touch.other, -1);
  }
  return rates;
}

/// The force is not smooth where a touch begins, ends or splits, so a step is halved until that no longer matters.
inline Numbers advanced(const Numbers& y, Real span, Real viscous) {
  const auto touches = [](const Numbers& at) { return touchesOf(at, {Ellipse(at, 0), Ellipse(at, 3)}).size(); };
  const auto rates = [=](const Numbers& at) { return ratesOf(at, viscous); };
  Numbers guess = y + span * rates(Numbers(y + span / 2 * rates(y)));
  if (span < 1e-9L) return guess;
  if (const std::size_t before = touches(y); touches(guess) == before) {
    const Step step = extrapolatedStep(rates, y, span);
    if (step.error < 1e-14L && touches(step.y) == before) return step.y;
  }
  return advanced(advanced(y, span / 2, viscous), span / 2, viscous);
}

/// Blue, then red. Their frames' origins start at rest.
inline Solution ellipses(Real viscous) {
  const Real pi = std::acos(Real(-1));
  Numbers y{5, 7, -pi / 6, -3.5L, 6.5L, pi / 4, 0, 0, -4, 0, 0, 4};
  for (const int first : {0, 3}) {
    const Point arm = std::polar(Real(1), y[first + 2]) * kCentreOfMass;
    y[first] += arm.real();
    y[first + 1] += arm.imag();
    y[first + 6] = -y[first + 8] * arm.imag();
    y[first + 7] = y[first + 8] * arm.real();
  }
  return {y, [=](const Numbers& from, Real, Real span) { return advanced(from, span, viscous); }};
}

}  // namespace pendula::reference::street
