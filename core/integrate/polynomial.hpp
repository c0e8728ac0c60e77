#pragma once

#include <optional>

#include "base/numbers.hpp"

namespace pendula {

// A polynomial is its coefficients, the constant first.

inline constexpr int kMaxDegree = 31;

inline double polynomialAt(ConstValues p, double x) {
  double sum = 0;
  for (int k = count(p) - 1; k >= 0; --k) sum = sum * x + p[k];
  return sum;
}

/// p'(x).
inline double slopeAt(ConstValues p, double x) {
  double sum = 0;
  for (int k = count(p) - 1; k >= 1; --k) sum = sum * x + k * p[k];
  return sum;
}

/// Turns p(x) into p(x + by).
void shiftPolynomial(Values p, double by);

/// The first x in [0, length] after which p is negative, to round-off in x; 0 if it is so from the start.
/// No dip is missed, however brief. With a `depth`, dips that stay above −depth do not count, and the answer is where
/// the first deeper one began.
std::optional<double> firstDescent(ConstValues p, double length, double depth = 0);

}  // namespace pendula
