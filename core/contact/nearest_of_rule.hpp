#pragma once

#include <optional>

#include "geometry/nearest.hpp"
#include "model/model.hpp"
#include "model/state.hpp"

namespace pendula {

/// A ClosestPoints with its two bodies, in the order of the rule's `between`.
struct BodyDistance : ClosestPoints {
  int firstBody = 0;
  int secondBody = 0;
};

/// The least signed distance over the pairs of bodies that a rule covers, at the state `y` within the step from
/// `state`. The margin is not taken off. Empty if the rule covers no pair.
std::optional<BodyDistance> nearestOfRule(const Model& model, const State& state, int rule, ConstValues y);

/// −1 if the body `wall` is hollow and `other` started inside it, else 0: the sign for its WallSide.
int startingSide(const Model& model, int wall, int other);

}  // namespace pendula
