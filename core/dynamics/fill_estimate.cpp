#include "dynamics/fill_estimate.hpp"

#include <algorithm>
#include <cmath>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace pendula {

std::string factorLimitPassed(double entries, double operations) {
  if (entries > limits::kFactorEntries) return withCommas(limits::kFactorEntries) + " matrix entries";
  if (operations > limits::kFactorOperations)
    return withCommas(limits::kFactorOperations) + " operations for one solve";
  return "";
}

/// The k-th column from the end holds fewer than k entries, so E entries cost least when spread as evenly as that
/// allows: at a level L with n·L − L²/2 = E.
std::string FillEstimate::addMassEntries(int entries, int size) {
  massEntries_ += entries;
  const double n = size;
  const double level = n - std::sqrt(std::max(0.0, n * n - 2 * massEntries_));
  return factorLimitPassed(massEntries_, level * level * (n / 2 - level / 3));
}

/// The coordinates are eliminated first. One with d rows on it has a column of d entries, and joins those rows into a
/// dense block, which takes d³/6.
std::string FillEstimate::addJacobianEntry(int coordinate) {
  const double rows = ++rowsOn_[coordinate];
  ++jacobianEntries_;
  jacobianOperations_ += rows;
  mostRows_ = std::max(mostRows_, rows);
  const double block = mostRows_ * (mostRows_ - 1) / 2;
  return factorLimitPassed(jacobianEntries_ + block, jacobianOperations_ + block * (mostRows_ + 1) / 3);
}

}  // namespace pendula
