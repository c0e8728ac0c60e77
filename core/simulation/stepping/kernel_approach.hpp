#pragma once

#include <vector>

#include "base/meter.hpp"
#include "model/model.hpp"
#include "model/state.hpp"

namespace pendula {

/// Bounds how far the pairs in the kernels may approach in one step, so that none passes over a feature of its force.
/// The distances are cut into cells on which the force is resolved (see Resolution), and in one step a pair's distance
/// may stay in a cell or go on to the next.
class KernelApproach {
 public:
  KernelApproach(const Model& model, Meter& meter) : model_(model), meter_(meter) {}

  /// The share of the step from `state` to `end`, which lasts for `length`, that keeps to that rule; 1 if all does.
  double allowedShare(const State& state, ConstValues end, double length);

 private:
  /// The motion of a point over the step: along the chord from `start` by `shift`, or at most `bulge` beside it.
  struct Sweep {
    Vec2 start;
    Vec2 shift;
    double bulge = 0;
  };
  struct Cells {
    std::vector<double> edges;
    double narrowest = 1;  ///< the least width of a cell over its distance
  };

  static Cells cellsOf(Expr force, double cutoff);
  void sweep(const std::vector<int>& bodies, const State& state, ConstValues end, double length);
  void limit(const Sweep& first, const Sweep& second, const Cells& cells);
  void limitAllPairs(const Cells& cells);

  const Model& model_;
  Meter& meter_;
  std::vector<Cells> pairCells_;
  Cells inverseSquareCells_;
  std::vector<Sweep> sweeps_;
  double share_ = 1;
};

}  // namespace pendula
