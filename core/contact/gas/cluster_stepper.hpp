#pragma once

#include <memory>
#include <vector>

#include "base/meter.hpp"
#include "contact/gas/gas_paths.hpp"
#include "integrate/runge_kutta.hpp"
#include "model/state.hpp"

namespace pendula {

/// Integrates one cluster of discs that touch softly, by DOP853, apart from the rest of their gas. The short steps that
/// an onset or a release needs are then taken by those discs alone.
class ClusterStepper final : OdeProblem {
 public:
  ClusterStepper(const Model& model, const DiscGas& gas, Meter& meter)
      : model_(model), gas_(gas), meter_(meter), slotOf_(gas.discs) {}

  /// Adds a piece for these discs, from `time` on, with the pairs `touching` among `pairs`. It tries a step of `size`
  /// first. `state` is the start of the gas's step. False, with nothing added, if no step meets the tolerance.
  bool step(const State& state, GasPaths& paths, std::span<const int> discs, std::span<const GasPair> pairs,
            std::span<const int> touching, double time, double size);

 private:
  void derivative(double time, ConstValues y, Values rates) override;
  bool series(double /*time*/, ConstValues /*y*/, int /*order*/, DenseOutput& /*dense*/) override { return false; }
  void missTolerance(double /*time*/, double /*error*/) override { hasMissed_ = true; }
  [[nodiscard]] int positionCount() const override { return 0; }
  [[nodiscard]] bool readsRates() const override { return true; }
  [[nodiscard]] bool forcesReadRates() const override { return true; }
  [[nodiscard]] bool isConstrained() const override { return false; }
  bool constrainPositions(double /*startTime*/, ConstValues /*start*/, double /*endTime*/, Values /*end*/) override {
    return true;
  }
  void constrainRates(double /*time*/, Values /*y*/) override {}

  const Model& model_;
  const DiscGas& gas_;
  Meter& meter_;
  std::vector<std::unique_ptr<RungeKutta>> steppers_;  ///< by the size of y
  std::span<const int> discs_;
  std::vector<GasPair> pairs_;
  std::vector<int> slotOf_;  ///< by disc, for those of the cluster
  std::vector<double> y_;
  std::vector<double> scales_;
  bool hasMissed_ = false;
};

}  // namespace pendula
