#pragma once

#include <span>

#include "geometry/nearest.hpp"

namespace pendula {

// A pair's places come deepest first, and those above some depth act. Splits and merges leave the number of minima less
// maxima among them as it is, so that number changes only at an onset or a release, and holding it names no place.

inline int weightOf(const Touch& place) { return place.isMaximum ? -1 : 1; }

/// How many places are nearer than `margin`.
inline int countWithin(std::span<const Touch> places, double margin) {
  int within = 0;
  while (within < count(places) && places[within].distance < margin) ++within;
  return within;
}

/// SoftPair::overlaps, if the first `acting` places act.
inline int overlapsOf(std::span<const Touch> places, int acting) {
  int sum = 0;
  for (int k = 0; k < acting; ++k) sum += weightOf(places[k]);
  return acting > 0 ? std::max(1, sum) : 0;
}

/// How many places must act to give `overlaps`, as near to the true number as can be; −1 if none will do.
inline int actingFor(std::span<const Touch> places, double margin, int overlaps) {
  const int within = countWithin(places, margin);
  if (overlapsOf(places, within) == overlaps) return within;
  int best = -1;
  double least = kInfinity;
  for (int acting = 0; acting <= count(places); ++acting) {
    if (overlapsOf(places, acting) != overlaps) continue;
    const double error = std::abs(places[acting < within ? acting : acting - 1].distance - margin);
    if (error < least) {
      least = error;
      best = acting;
    }
  }
  return best;
}

}  // namespace pendula
