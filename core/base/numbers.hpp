#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <span>

namespace pendula {

inline constexpr double kPi = 3.141592653589793;
inline constexpr double kEpsilon = std::numeric_limits<double>::epsilon();
inline constexpr double kLargest = std::numeric_limits<double>::max();
inline constexpr double kInfinity = std::numeric_limits<double>::infinity();
inline constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();

using Values = std::span<double>;
using ConstValues = std::span<const double>;

template <class Container>
int count(const Container& container) {
  return static_cast<int>(container.size());
}

inline double square(double x) { return x * x; }

/// -1, 0 or 1; NaN stays NaN.
inline double signOf(double x) {
  if (x > 0) return 1;
  return x < 0 ? -1 : x * 0 + 0.0;
}

/// From 0.5 to 1.5 in size and of either sign, with no pattern in `index` or `round` that a model could share.
inline double scatter(int index, int round) {
  std::uint32_t bits = (static_cast<std::uint32_t>(index) + 7919U * round + 1) * 0x9E3779B1U;
  bits = (bits ^ (bits >> 15U)) * 0x85EBCA6BU;
  const double unit = (bits ^ (bits >> 13U)) * 0x1p-31 - 1;
  return unit + std::copysign(0.5, unit);
}

inline bool allFinite(ConstValues values) {
  return std::all_of(values.begin(), values.end(), [](double x) { return std::abs(x) < kInfinity; });
}

inline double maxAbs(ConstValues values) {
  double most = 0;
  for (const double x : values) most = std::max(most, std::abs(x));
  return most;
}

}  // namespace pendula
