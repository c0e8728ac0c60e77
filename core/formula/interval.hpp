#pragma once

#include <algorithm>
#include <cstdint>

#include "base/numbers.hpp"

namespace pendula {

/// The worst that a formula may do on a range of its argument.
enum class Regularity : std::uint8_t { Smooth, Kinked, Undefined };

/// Holds every value that a formula takes on a range of its argument, up to round-off; NaN if it takes none.
struct Interval {
  double low = 0;
  double high = 0;
  Regularity regularity = Regularity::Smooth;

  static Interval between(double a, double b) { return {std::min(a, b), std::max(a, b)}; }
  static Interval nowhere() { return {kNaN, kNaN, Regularity::Undefined}; }

  [[nodiscard]] bool isEmpty() const { return std::isnan(low); }
  [[nodiscard]] bool holds(double x) const { return low <= x && x <= high; }
  [[nodiscard]] double largest() const { return std::max(-low, high); }
};

// The arithmetic is for intervals that are not empty, and leaves `regularity` to the caller.

inline Interval operator+(Interval a, Interval b) { return {a.low + b.low, a.high + b.high}; }
inline Interval operator-(Interval a, Interval b) { return {a.low - b.high, a.high - b.low}; }

inline Interval operator*(Interval a, Interval b) {
  // An infinite end is never reached, so 0 times it is 0.
  const auto times = [](double x, double y) { return x == 0 || y == 0 ? 0 : x * y; };
  const Interval first = Interval::between(times(a.low, b.low), times(a.low, b.high));
  const Interval second = Interval::between(times(a.high, b.low), times(a.high, b.high));
  return {std::min(first.low, second.low), std::max(first.high, second.high)};
}

inline Interval operator*(double k, Interval a) { return Interval{k, k} * a; }

inline Interval reciprocal(Interval a) {
  if (!a.holds(0)) return {1 / a.high, 1 / a.low};
  if (a.low == 0 && a.high > 0) return {1 / a.high, kInfinity};
  if (a.high == 0 && a.low < 0) return {-kInfinity, 1 / a.low};
  return {-kInfinity, kInfinity};
}

inline Interval absolute(Interval a) { return {std::max({0.0, a.low, -a.high}), a.largest()}; }

inline Interval squared(Interval a) {
  const Interval size = absolute(a);
  return {square(size.low), square(size.high)};
}

}  // namespace pendula
