#pragma once

#include <array>
#include <tuple>
#include <vector>

#include "geometry/nearest.hpp"

namespace pendula {

/// The energy in the overlaps of a pair, its rate, and the sum of the sizes of its forces.
struct Stored {
  double energy = 0;
  double power = 0;
  double force = 0;
};

/// Two bodies under a soft rule, first < second, or one of Model::gaps.
struct SoftPair {
  int first = -1;  ///< −1 for a typed gap, whose number is `second`
  int second = 0;
  int rule = 0;
  /// The places that push less the maxima that pull, held through a step so that its forces are smooth; 0 if apart.
  int overlaps = 0;
  std::array<WallSide, 2> sides{};
  /// Under a fixed-step method, the shorter step that this touch needs; 0 if it needs none.
  double substep = 0;
  Stored stored;  ///< at SoftState::time

  [[nodiscard]] bool isTyped() const { return first < 0; }
  [[nodiscard]] bool isSameAs(const SoftPair& other) const { return first == other.first && second == other.second; }
  bool operator<(const SoftPair& other) const { return std::tie(first, second) < std::tie(other.first, other.second); }
};

/// What the soft law carries from step to step.
struct SoftState {
  /// Those that touch, and those so near an open wall that its side must be remembered; in rising order.
  std::vector<SoftPair> pairs;
  /// For each rule, the pair that touched down last, while it touches; its impulse is still growing.
  std::vector<SoftPair> latest;
  double time = 0;  ///< at which this was brought up to date
  /// For each rule, the largest jump of stored energy that a warning has told of; empty before the first.
  std::vector<double> toldJumps;
  bool warnedOfStep = false;
  bool warnedOfSeam = false;

  [[nodiscard]] const SoftPair* find(const SoftPair& pair) const {
    const auto at = std::lower_bound(pairs.begin(), pairs.end(), pair);
    return at != pairs.end() && at->isSameAs(pair) ? &*at : nullptr;
  }
};

}  // namespace pendula
