#pragma once

#include <cstdint>
#include <vector>

#include "base/numbers.hpp"

namespace pendula {

using Numbers = std::vector<double>;

inline double innerProduct(ConstValues a, ConstValues b) {
  double sum = 0;
  for (int i = 0; i < count(a); ++i) sum += a[i] * b[i];
  return sum;
}

inline double lengthOf(ConstValues a) { return std::sqrt(innerProduct(a, a)); }

/// a += factor·b, as far as a goes.
inline void addScaled(Values a, double factor, ConstValues b) {
  for (int i = 0; i < count(a); ++i) a[i] += factor * b[i];
}

inline Numbers sumOf(Numbers a, double factor, ConstValues b) {
  addScaled(a, factor, b);
  return a;
}

inline Numbers scaledBy(double factor, Numbers a) {
  for (double& x : a) x *= factor;
  return a;
}

/// The largest |a|/scale; infinite if a is not finite.
inline double sizeAgainst(ConstValues a, ConstValues scales) {
  double most = 0;
  for (int i = 0; i < count(scales); ++i) most = std::max(most, std::abs(a[i]) / scales[i]);
  return allFinite(a) ? most : kInfinity;
}

/// Fixed numbers from −1 to 1 without a pattern, so that no symmetry of a model makes them special (SplitMix64).
inline Numbers irregular(int size, int seed) {
  Numbers values(size);
  std::uint64_t state = static_cast<std::uint64_t>(seed) << 32;
  for (double& value : values) {
    std::uint64_t z = state += 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    value = static_cast<double>((z ^ (z >> 31)) >> 11) * 0x1p-52 - 1;
  }
  return values;
}

}  // namespace pendula
