#pragma once

#include <array>
#include <vector>

#include "formula/expr.hpp"

namespace pendula {

/// Coulomb friction in a joint: a force along `slip` of at most the rule's coefficient times the size of `reaction`.
struct JointFriction {
  Expr slip;                     ///< linear in the rates
  std::array<Expr, 2> reaction;  ///< linear in the multipliers
  int rule = 0;

  /// The force of each is reported like that of a gap, under a number that no gap has.
  static constexpr int asGap(int friction) { return -2 - friction; }
};

/// What the friction of one joint does over a step.
struct JointFrictionMode {
  bool rests = true;
  /// Its force is whatever keeps it at rest. One that rests and does not stick is held by something else.
  bool sticks = false;
  /// Of one that does not stick, the force over its limit: 1 or −1 while it slides.
  double share = 0;
};

struct JointFrictionState {
  std::vector<JointFrictionMode> modes;
  double spacing = 0;  ///< of the samples with which the forces of sticking joints were last watched
};

}  // namespace pendula
