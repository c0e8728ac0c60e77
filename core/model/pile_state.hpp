#pragma once

#include <vector>

#include "geometry/contact_point.hpp"

namespace pendula {

/// A place that carried force in the last step of Moreau–Jean stepping.
struct PileContact {
  int first = -1;  ///< the bodies, first < second; for one of Model::gaps, -1 and its index
  int second = 0;
  FeaturePair features;
  int rule = 0;
  bool swapped = false;  ///< the rule names the bodies the other way round
  bool bounced = false;
  Vec2 point;   ///< on the first body
  Vec2 normal;  ///< from first to second
  double gap = 0;
  double normalForce = 0;  ///< the impulse over the step's length
  double frictionForce = 0;
};

/// What Moreau–Jean stepping carries from step to step: its warm start, in the order of the pairs.
struct PileState {
  std::vector<PileContact> contacts;
  /// The rates come from a whole step, whose impulses keep the gaps open until the middle of the next.
  bool lookedAhead = false;
};

}  // namespace pendula
