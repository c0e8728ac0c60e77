#pragma once

#include <string>

#include "studies/rest_equations.hpp"

namespace pendula {

// Where the equations about a rest are not linear, however small the motion.

/// Opens the contacts that carry no force, and lets those stick that are at the limit of their friction and not moving.
void releaseIdleContacts(const Linearisation& system, Rest& rest);

/// Says which open contact touches, and would be hit by a small motion; else "".
std::string describeIdleContact(const RestEquations& equations, const Rest& rest, const Linearisation& system,
                                Work& work);

struct Kink {
  std::string text;  ///< empty if there is none
  Numbers nudge;     ///< a change of y to one side of it
  bool jumpsWithPosition = false;
};

/// Compares the equations on opposite sides of the rest. If they are smooth, the difference shrinks with the distance.
Kink findKink(RestEquations& equations, const Rest& rest);

}  // namespace pendula
