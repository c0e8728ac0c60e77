#pragma once

#include <array>
#include <vector>

#include "base/meter.hpp"
#include "formula/array_tape.hpp"
#include "geometry/broad_phase.hpp"
#include "model/batches.hpp"

namespace pendula {

/// A typed pair potential over a batch, with a list of neighbours if it has a cutoff. Pairs are always taken in one
/// order, so no bit depends on when the list was made.
class PairForces {
 public:
  /// Indexes from `firstAnchor` on stand still.
  PairForces(const PairBatch& batch, int firstAnchor, Meter& meter);

  // With `within`, exactly those pairs of the batch's bodies act, whatever their distance. That keeps a step smooth.
  void addForces(const double* positions, const std::vector<IndexPair>* within, double* forces);
  double energy(const double* positions, const std::vector<IndexPair>* within);

 private:
  /// Calls `use` for each block of pairs within the cutoff, with their number.
  template <class Use>
  void forBlocks(const double* positions, const std::vector<IndexPair>* within, Use use);
  void refreshNeighbours(const double* positions);

  const PairBatch& batch_;
  int firstAnchor_;
  Meter& meter_;
  ArrayTape energy_;
  ArrayTape pull_;  ///< V'(r)/r

  BroadPhase broadPhase_;
  std::vector<Box> boxes_;
  std::vector<Vec2> listedAt_;
  std::vector<IndexPair> neighbours_;

  std::array<IndexPair, ArrayTape::kBlock> pairs_{};
  std::array<double, ArrayTape::kBlock> distances_{};
};

}  // namespace pendula
