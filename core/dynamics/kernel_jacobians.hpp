#pragma once

#include <vector>

#include "base/meter.hpp"
#include "base/sparse_lu.hpp"
#include "geometry/broad_phase.hpp"
#include "model/model.hpp"

namespace pendula {

/// The derivatives of the forces of Model::batches by the positions and the rates.
class KernelJacobians {
 public:
  KernelJacobians(const Model& model, Meter& meter);

  /// Appends entries whose rows are coordinates, and whose columns are components of y.
  void append(ConstValues y, std::vector<Triplet>& entries);

 private:
  /// The 2×2 matrix scalar·I + u·vᵀ.
  struct Block {
    double scalar = 0;
    Vec2 u;
    Vec2 v;
  };

  [[nodiscard]] Vec2 positionOf(int index) const;
  [[nodiscard]] Vec2 velocityOf(int index) const;
  void addBlock(int row, int column, int firstColumn, double sign, const Block& block);
  /// For a force on `first`, and its opposite on `second`, whose derivative by (second − first) is the block.
  void addPair(int first, int second, int firstColumn, const Block& block);
  void addSprings();
  void addInverseSquares();
  void addPairPotential(const PairBatch& batch, Tape& derivatives);

  const Model& model_;
  Meter& meter_;
  std::vector<Tape> pairDerivatives_;  ///< V'(r) and V''(r) of each pair potential
  BroadPhase broadPhase_;
  ConstValues y_;
  std::vector<Triplet>* entries_ = nullptr;
};

}  // namespace pendula
