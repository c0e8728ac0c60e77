#pragma once

#include "contact/soft/overlaps.hpp"
#include "contact/soft/pair_geometry.hpp"
#include "formula/operation.hpp"

namespace pendula {

/// What the places of a pair store.
inline Stored storedIn(const ContactRule& rule, const PairMotion& motion, std::span<const Touch> places) {
  Stored sum;
  for (const Touch& place : places.first(countWithin(places, rule.margin))) {
    const double depth = rule.margin - place.distance;
    const double force = rule.stiffness * (rule.exponent == 1 ? depth : power(depth, rule.exponent));
    sum.energy += weightOf(place) * force * depth / (rule.exponent + 1);
    sum.power -= weightOf(place) * force * dot(motion.velocityAt(place), place.normal);
    sum.force += force;
  }
  return sum;
}

}  // namespace pendula
