#pragma once

#include <vector>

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
  Expr energy;        ///< of Source::Argument 0, shifted to 0 at the cutoff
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

  [[nodiscard]] bool empty() const {
    return springs.first.empty() && central.empty() && gravitation.empty() && pairs.empty() && drag.empty();
  }
};

}  // namespace pendula
