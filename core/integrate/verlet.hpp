#pragma once

#include <vector>

#include "integrate/stepper.hpp"

namespace pendula {

/// Velocity Verlet, which is RATTLE (Andersen 1983) under constraints. The rates, and all that follows them in y, go by
/// the trapezoidal rule, which is implicit where forces depend on them.
class Verlet final : public Stepper {
 public:
  Verlet(Problem& problem, int size);

  StepResult step(const StepRequest& request) override;
  const Path& path() override;

 private:
  /// The second half of the kick. Returns how far it moved the last guess.
  double finishKick();
  void iterateKick();

  Problem& problem_;
  std::vector<double> first_;    ///< y' at the start
  std::vector<double> last_;     ///< y' at the end
  std::vector<double> halfway_;  ///< y after the first half of the kick
  std::vector<double> guess_;
  ConstValues start_;
  double endTime_ = kNaN;
  bool hasPath_ = false;
};

}  // namespace pendula
