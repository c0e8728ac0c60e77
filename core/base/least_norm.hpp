#pragma once

#include "base/dense.hpp"

namespace pendula {

/// Turns b into the shortest x that makes A·x − b shortest, for a square A. Directions in which A is below `threshold`
/// times its largest count as singular.
void solveLeastNorm(const Matrix& a, double threshold, Values b);

}  // namespace pendula
