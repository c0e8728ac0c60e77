#pragma once

#include "contact/soft/overlaps.hpp"
#include "contact/soft/pair_geometry.hpp"
#include "contact/soft/pressure.hpp"

namespace pendula {

/// What the extrema of a pair store.
inline Stored storedIn(const ContactRule& rule, const PairMotion& motion, std::span<const ClosestPoints> extrema) {
  Stored sum;
  for (const ClosestPoints& extremum : extrema.first(countWithin(extrema, rule.margin))) {
    const Pressure elastic = Pressure::of(rule, rule.margin - extremum.distance, 0, 0, weightOf(extremum));
    sum.energy += elastic.energy;
    sum.power -= elastic.normal * dot(motion.velocityAt(extremum), extremum.normal);
    sum.force += std::abs(elastic.normal);
  }
  return sum;
}

}  // namespace pendula
