#pragma once

#include <vector>

#include "base/numbers.hpp"
#include "formula/expr.hpp"
#include "geometry/vec2.hpp"

namespace pendula {

// Forces on many centres of mass, kept as arrays. A body is given by the index of its x coordinate; y follows it.
// Indexes past the last coordinate go on into Batches::anchors.

struct SpringBatch {
  std::vector<int> first;
  std::vector<int> second;
  std::vector<double> stiffness;
  std::vector<double> length;
  std::vector<double> damping;  ///< empty if none has any
};

struct CentralBatch {
  std::vector<int> bodies;
  Vec2 centre;
  double strength = 0;
};

struct GravitationBatch {
  std::vector<int> bodies;
  std::vector<double> masses;
  double constant = 0;
};

struct PairBatch {
  std::vector<int> bodies;
  Expr energy;        ///< of InputKind::Argument 0, shifted to 0 at the cutoff
  double cutoff = 0;  ///< infinite if there is none
};

struct DragBatch {
  std::vector<int> bodies;
  double linear = 0;
  double quadratic = 0;
};

struct Batches {
  std::vector<double> anchors;  ///< x, y of points that stand still
  SpringBatch springs;
  std::vector<CentralBatch> central;
  std::vector<GravitationBatch> gravitation;
  std::vector<PairBatch> pairs;
  std::vector<DragBatch> drag;

  /// The point that an index stands for, given the positions; given the rates and `isRate`, its velocity.
  [[nodiscard]] Vec2 vectorAt(int index, ConstValues values, bool isRate = false) const {
    const int anchor = index - count(values);
    if (anchor < 0) return {values[index], values[index + 1]};
    return isRate ? Vec2() : Vec2{anchors[anchor], anchors[anchor + 1]};
  }

  [[nodiscard]] bool empty() const {
    return springs.first.empty() && central.empty() && gravitation.empty() && pairs.empty() && drag.empty();
  }
};

}  // namespace pendula
