#pragma once

#include <memory>
#include <vector>

#include "base/meter.hpp"
#include "model/model.hpp"
#include "model/state.hpp"

namespace pendula {

class PairForces;

/// The kernels for Model::batches.
class BatchForces {
 public:
  BatchForces(const Model& model, Meter& meter);
  ~BatchForces();
  BatchForces(const BatchForces&) = delete;
  BatchForces& operator=(const BatchForces&) = delete;

  /// Returns the power that is dissipated.
  double addForces(ConstValues y, Values forces);

  struct Energy {
    double potential = 0;
    double elastic = 0;
  };
  Energy energy(ConstValues y);

  std::shared_ptr<const PairsWithinCutoff> pairsWithin;  ///< as in the State

 private:
  [[nodiscard]] const std::vector<IndexPair>* withinOf(int batch) const {
    return pairsWithin ? &(*pairsWithin)[batch] : nullptr;
  }
  /// The positions, followed by the anchors.
  const double* positionsOf(ConstValues y);

  const Model& model_;
  const Batches& batches_;
  Meter& meter_;
  std::vector<std::unique_ptr<PairForces>> pairs_;
  // Where there are anchors, the kernels work on these longer copies.
  std::vector<double> positions_;
  std::vector<double> rates_;
  std::vector<double> forces_;
};

}  // namespace pendula
