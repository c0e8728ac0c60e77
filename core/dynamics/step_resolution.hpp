#pragma once

#include <vector>

#include "base/meter.hpp"
#include "formula/resolution.hpp"
#include "integrate/dense_output.hpp"
#include "model/model.hpp"

namespace pendula {

/// Finds how far along a step's dense output a tape's formulas of the state can hide no feature; see Resolution.
class StepResolution {
 public:
  /// It looks at the first `outputs` formulas of `tape`, which must outlive it, with the switches of its latest run.
  StepResolution(const Model& model, const Tape& tape, int outputs, Meter& meter);

  [[nodiscard]] bool isIdle() const { return resolution_.isIdle(); }
  [[nodiscard]] bool needsSwitches() const { return resolution_.needsSwitches(); }

  /// The length of a resolved piece from the elapsed time `from`: at most `most`, and `guess` if that will do.
  double resolvedLength(const DenseOutput& dense, double from, double most, double guess = kInfinity);

 private:
  void expandAbout(const DenseOutput& dense, double from);
  bool isResolved(double length);
  [[nodiscard]] Values termsOf(int slot) {
    return {&terms_[static_cast<std::size_t>(placeOf_[slot]) * stride_], stride_};
  }

  const Model& model_;
  const Tape& tape_;
  Meter& meter_;
  Resolution resolution_;
  std::vector<int> placeOf_;   ///< by slot, among the affine ones
  std::vector<double> terms_;  ///< their polynomials
  std::size_t stride_ = 0;
};

}  // namespace pendula
