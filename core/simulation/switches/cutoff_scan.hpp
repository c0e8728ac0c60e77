#pragma once

#include <vector>

#include "base/meter.hpp"
#include "integrate/dense_output.hpp"
#include "model/model.hpp"
#include "model/state.hpp"

namespace pendula {

/// The cutoff of a pair potential in a kernel is a switch for each pair. Adaptive methods hold the set of pairs within
/// it over a step, and this finds where that set stops being right.
class CutoffScan {
 public:
  struct Crossing {
    int batch = 0;
    IndexPair pair;
  };

  CutoffScan(const Model& model, Meter& meter);

  /// Finds the pairs from the positions alone: at the start, or after an event has moved bodies.
  void reset(State& state);
  /// The elapsed time of the first crossings, or `until` if there is none before it.
  double scan(const State& state, const DenseOutput& dense, double until, std::vector<Crossing>& crossings);
  static void apply(const std::vector<Crossing>& crossings, State& state);

 private:
  /// The pairs that can come within the cutoff, if each body moves by at most its `moves_`.
  const std::vector<IndexPair>& candidates(const PairBatch& batch, ConstValues positions);

  const Model& model_;
  Meter& meter_;
  bool isIdle_ = true;
  BroadPhase broadPhase_;
  std::vector<Box> boxes_;
  std::vector<double> moves_;
};

}  // namespace pendula
