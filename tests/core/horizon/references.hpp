#pragma once

// Solutions that share nothing with the engine, in long double: 2,000 times finer than its numbers, or more.

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <valarray>
#include <vector>

namespace pendula::reference {

using Real = long double;
using Numbers = std::valarray<Real>;

inline constexpr Real kGravity = 9.81L;

/// A motion that is smooth between the zeros of its gaps. Its state starts with the positions, in the engine's order.
struct Solution {
  Numbers y;
  std::function<Numbers(const Numbers& y, Real time, Real span)> flow;
  /// Each is positive until something happens.
  std::function<std::vector<Real>(const Numbers& y)> gaps = [](const Numbers&) { return std::vector<Real>(); };
  std::function<void(Numbers& y, int gap)> happen;
  bool isClosedForm = false;  ///< then each state comes straight from the last impact
  Real time = 0;
  Real seen = 0;

  /// For rising times that are close enough for no gap to close and open again between them.
  Numbers at(Real target) {
    const auto closed = [&](Real when) {
      const std::vector<Real> all = gaps(flow(y, time, when - time));
      const auto least = std::min_element(all.begin(), all.end());
      return least != all.end() && *least < 0 ? static_cast<int>(least - all.begin()) : -1;
    };
    while (happen && closed(target) >= 0) {
      Real after = target;
      for (Real middle = (seen + after) / 2; middle > seen && middle < after; middle = (seen + after) / 2)
        (closed(middle) >= 0 ? after : seen) = middle;
      const int gap = closed(after);
      const Real when = isClosedForm ? seen : after;
      y = flow(y, time, when - time);
      time = seen = when;
      happen(y, gap);
    }
    seen = target;
    Numbers now = flow(y, time, target - time);
    if (!isClosedForm) y = now;
    if (!isClosedForm) time = target;
    return now;
  }
};

struct Step {
  Numbers y;
  Real error;  ///< that of order 10
};

/// Gragg's midpoint rule, extrapolated to order 12.
template <class Rates>
Step extrapolatedStep(Rates rates, const Numbers& y, Real span) {
  constexpr int kLevels = 6;
  std::array<Numbers, kLevels> table;
  const Numbers first = rates(y);
  for (int level = 0; level < kLevels; ++level) {
    const Real h = span / (2 * level + 2);
    Numbers before(y.size());
    Numbers change = h * first;
    for (int step = 1; step < 2 * level + 2; ++step) {
      before += 2 * h * rates(Numbers(y + change));
      before.swap(change);
    }
    table[level] = change;
    for (int k = level - 1; k >= 0; --k) {
      const Real ratio = Real(level + 1) / (k + 1);
      table[k] = table[k + 1] + (table[k + 1] - table[k]) / (ratio * ratio - 1);
    }
  }
  return {y + table[0], Numbers(std::abs(table[0] - table[1])).max()};
}

template <class Rates>
auto extrapolated(Rates rates) {
  return [rates](const Numbers& y, Real, Real span) { return extrapolatedStep(rates, y, span).y; };
}

/// Two rods of mass 1 and length 1; the state is the two angles and their rates.
inline Solution doublePendulum() {
  return {{1.1L, -1.5L, 0, 0}, extrapolated([](const Numbers& y) {
            const Real coupling = std::cos(y[0] - y[1]) / 2;
            const Real sine = std::sin(y[0] - y[1]) / 2;
            const Real upper = -sine * y[3] * y[3] - 1.5L * kGravity * std::cos(y[0]);
            const Real lower = sine * y[2] * y[2] - 0.5L * kGravity * std::cos(y[1]);
            const Real determinant = 4.0L / 9 - coupling * coupling;
            return Numbers{y[2], y[3], (upper / 3 - coupling * lower) / determinant,
                           (4 * lower / 3 - coupling * upper) / determinant};
          })};
}

/// A point that falls and rebounds in the unit circle.
inline Solution billiard() {
  return {{0.5L, 0.5L, 0, 0},
          [](const Numbers& y, Real, Real s) {
            return Numbers{y[0] + y[2] * s, y[1] + (y[3] - kGravity * s / 2) * s, y[2], y[3] - kGravity * s};
          },
          [](const Numbers& y) { return std::vector{1 - y[0] * y[0] - y[1] * y[1]}; },
          [](Numbers& y, int) {
            const Real push = 2 * (y[0] * y[2] + y[1] * y[3]) / (y[0] * y[0] + y[1] * y[1]);
            y[2] -= push * y[0];
            y[3] -= push * y[1];
          },
          true};
}

/// Balls of radius 0.1 over a floor. Of n, ball i is at x = i, and falls from a gap of 1 + i/n.
inline Solution bouncingBalls(int balls, Real restitution) {
  return {Numbers(3 * balls), [=](const Numbers&, Real t, Real s) {
            Numbers y(3 * balls);
            for (int i = 0; i < balls; ++i) {
              Real speed = std::sqrt(2 * kGravity * (1 + Real(i) / balls));
              Real flown = t + s + speed / kGravity;
              for (; flown > 2 * speed / kGravity && speed > 1e-20L; speed *= restitution)
                flown -= 2 * speed / kGravity;
              y[3 * i] = i;
              y[3 * i + 1] = 0.1L + std::max(Real(0), (speed - kGravity * flown / 2) * flown);
            }
            return y;
          }};
}

/// The gap between a corner of the die and a wall of the cup, then its gradient by the six positions.
inline std::array<Real, 7> cornerToWall(const Numbers& y, int pair) {
  const Real quarter = std::acos(Real(0));
  const int wall = pair / 4;
  const Real nx = std::cos(y[2] + quarter * wall);
  const Real ny = std::sin(y[2] + quarter * wall);
  const Real rx = std::sqrt(0.5L) * std::cos(y[5] + quarter * (pair % 4 + 0.5L));
  const Real ry = std::sqrt(0.5L) * std::sin(y[5] + quarter * (pair % 4 + 0.5L));
  const Real dx = y[3] + rx - y[0];
  const Real dy = y[4] + ry - y[1];
  return {2 - nx * dx - ny * dy, nx, ny, ny * dx - nx * dy, -nx, -ny, nx * ry - ny * rx};
}

/// A unit square in a shaken hollow square of side 4 and mass 20, whose weight is borne.
inline Solution dieInCup() {
  return {{0, 0, 0, 0, 0.5L, 0.3L, 0, 0, 0, 0, 0, 0},
          [](const Numbers& y, Real t, Real s) {
            Numbers next = y;
            for (int i = 0; i < 6; ++i) next[i] += y[i + 6] * s;
            next[0] += 10 * ((std::cos(3 * t) - std::cos(3 * (t + s))) / 9 - s * std::sin(3 * t) / 3);
            next[6] += 10 * (std::sin(3 * (t + s)) - std::sin(3 * t)) / 3;
            next[4] -= kGravity * s * s / 2;
            next[10] -= kGravity * s;
            return next;
          },
          [](const Numbers& y) {
            std::vector<Real> gaps(16);
            for (int pair = 0; pair < 16; ++pair) gaps[pair] = cornerToWall(y, pair)[0];
            return gaps;
          },
          [](Numbers& y, int pair) {
            const std::array<Real, 6> mass{20, 20, 20 * 16 / 3.0L, 1, 1, 1 / 6.0L};
            const std::array<Real, 7> row = cornerToWall(y, pair);
            Real speed = 0;
            Real yield = 0;
            for (int i = 0; i < 6; ++i) speed += row[i + 1] * y[i + 6];
            for (int i = 0; i < 6; ++i) yield += row[i + 1] * row[i + 1] / mass[i];
            for (int i = 0; i < 6; ++i) y[i + 6] -= 2 * speed / yield * row[i + 1] / mass[i];
          },
          true};
}

/// How far an ellipse with half-axes 1 and 2 reaches in a direction of its own frame, with two derivatives.
inline std::array<Real, 3> support(Real direction) {
  const Real cosine = std::cos(2 * direction);
  const Real reach = std::sqrt(2.5L - 1.5L * cosine);
  const Real slope = 1.5L * std::sin(2 * direction) / reach;
  return {reach, slope, (3 * cosine - slope * slope) / reach};
}

/// A distance less the margin of 0.4, then its gradient. Contacts 0 to 3 are each ellipse with each slope of a
/// valley, and contact 4 is the two ellipses: the widest of their separations over all directions.
inline std::array<Real, 7> ellipseGap(const Numbers& y, int contact) {
  std::array<Real, 7> gap{};
  if (contact < 4) {
    const int first = contact / 2 * 3;
    const Real normal = std::acos(Real(0)) + (contact % 2 == 0 ? 0.5L : -0.5L);
    const std::array<Real, 3> own = support(normal - y[first + 2]);
    gap[first + 1] = std::cos(normal);
    gap[first + 2] = std::sin(normal);
    gap[first + 3] = own[1];
    gap[0] = gap[first + 1] * y[first] + gap[first + 2] * y[first + 1] - own[0] - 0.4L;
    return gap;
  }
  const Real apart = std::hypot(y[3] - y[0], y[4] - y[1]);
  if (apart > 4.5L) return {1};
  const Real line = std::atan2(y[4] - y[1], y[3] - y[0]);
  Real normal = line;
  for (Real turn = 1; std::abs(turn) > 1e-17L; normal += turn) {
    const std::array<Real, 3> a = support(normal - y[2]);
    const std::array<Real, 3> b = support(normal - y[5]);
    const Real along = apart * std::cos(normal - line);
    gap = {along - a[0] - b[0] - 0.4L,
           -std::cos(normal),
           -std::sin(normal),
           a[1],
           std::cos(normal),
           std::sin(normal),
           b[1]};
    turn =
        std::clamp((-apart * std::sin(normal - line) - a[1] - b[1]) / std::max(along + a[2] + b[2], 0.3L), -0.2L, 0.2L);
  }
  return gap;
}

/// Two such ellipses of mass 1 in that valley, with a stiffness of 5000. The state ends with which contacts act.
inline Solution ellipses() {
  return {{-3.5L, 6.5L, 0.8L, 5, 7, -0.5L, 0, 0, 4, 0, 0, -4, 0, 0, 0, 0, 0},
          extrapolated([](const Numbers& y) {
            Numbers rates(y.size());
            for (int i = 0; i < 6; ++i) rates[i] = y[i + 6];
            rates[7] = rates[10] = -kGravity;
            for (int contact = 0; contact < 5; ++contact) {
              if (y[12 + contact] == 0) continue;
              const std::array<Real, 7> gap = ellipseGap(y, contact);
              for (int i = 0; i < 6; ++i) rates[i + 6] -= 5000 * gap[0] * gap[i + 1] / (i % 3 == 2 ? 1.25L : 1);
            }
            return rates;
          }),
          [](const Numbers& y) {
            std::vector<Real> gaps(5);
            for (int contact = 0; contact < 5; ++contact)
              gaps[contact] = ellipseGap(y, contact)[0] * (1 - 2 * y[12 + contact]);
            return gaps;
          },
          [](Numbers& y, int contact) { y[12 + contact] = 1 - y[12 + contact]; }};
}

/// The unit circle at unit speed.
inline Solution orbit() {
  return {{1, 0}, [](const Numbers&, Real t, Real s) { return Numbers{std::cos(t + s), std::sin(t + s)}; }};
}

}  // namespace pendula::reference
