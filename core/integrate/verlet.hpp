#pragma once

#include <vector>

#include "integrate/stepper.hpp"

namespace pendula {

/// Velocity Verlet, which is RATTLE (Andersen 1983) under constraints. The rates, and all that follows them in y, go by
/// the trapezoidal rule, which is implicit where forces depend on them.
class Verlet final : public Stepper {
 public:
  Verlet(OdeProblem& problem, int size);

  StepResult step(const StepRequest& request) override;
  const DenseOutput& denseOutput() override;
  [[nodiscard]] bool keepsConstraints() const override { return true; }

 private:
  /// The second half of the kick. Returns how far it moved the last guess.
  double finishKick();
  void iterateKick();

  OdeProblem& problem_;
  std::vector<double> first_;    ///< y' at the start
  std::vector<double> last_;     ///< y' at the end
  std::vector<double> halfway_;  ///< y after the first half of the kick
  std::vector<double> guess_;
  ConstValues start_;
  double endTime_ = kNaN;
  bool hasDense_ = false;
};

}  // namespace pendula
