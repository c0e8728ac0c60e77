#pragma once

#include <span>

#include "geometry/nearest.hpp"

namespace pendula {

// The extrema of a pair's distance come deepest first, and those beyond some depth act. Splits and merges leave the
// number of minima less maxima among them as it is. So that number changes only at an onset or a release, and a step
// can hold it without tracking any one point.

inline int weightOf(const ClosestPoints& extremum) { return extremum.isMaximum ? -1 : 1; }

/// How many extrema are nearer than `margin`.
inline int countWithin(std::span<const ClosestPoints> extrema, double margin) {
  int within = 0;
  while (within < count(extrema) && extrema[within].distance < margin) ++within;
  return within;
}

/// SoftPair::overlaps, if the first `acting` extrema act.
inline int overlapsOf(std::span<const ClosestPoints> extrema, int acting) {
  int sum = 0;
  for (int k = 0; k < acting; ++k) sum += weightOf(extrema[k]);
  return acting > 0 ? std::max(1, sum) : 0;
}

/// How many extrema must act to give `overlaps`, as near to the true number as can be; −1 if none will do.
inline int actingFor(std::span<const ClosestPoints> extrema, double margin, int overlaps) {
  const int within = countWithin(extrema, margin);
  if (overlapsOf(extrema, within) == overlaps) return within;
  int best = -1;
  double least = kInfinity;
  for (int acting = 0; acting <= count(extrema); ++acting) {
    if (overlapsOf(extrema, acting) != overlaps) continue;
    const double error = std::abs(extrema[acting < within ? acting : acting - 1].distance - margin);
    if (error < least) {
      least = error;
      best = acting;
    }
  }
  return best;
}

}  // namespace pendula
