#pragma once

#include "contact/soft/overlaps.hpp"
#include "contact/soft/pair_geometry.hpp"
#include "contact/soft/pressure.hpp"

namespace pendula {

/// What the places of a pair store.
inline Stored storedIn(const ContactRule& rule, const PairMotion& motion, std::span<const Touch> places) {
  Stored sum;
  for (const Touch& place : places.first(countWithin(places, rule.margin))) {
    const Pressure elastic = Pressure::of(rule, rule.margin - place.distance, 0, 0, weightOf(place));
    sum.energy += elastic.energy;
    sum.power -= elastic.normal * dot(motion.velocityAt(place), place.normal);
    sum.force += std::abs(elastic.normal);
  }
  return sum;
}

}  // namespace pendula
