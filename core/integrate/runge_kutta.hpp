#pragma once

#include <vector>

#include "integrate/error_norm.hpp"
#include "integrate/stepper.hpp"
#include "integrate/tableaus.hpp"

namespace pendula {

/// Any explicit Runge–Kutta method: adaptive if its tableau has an error estimate.
class RungeKutta final : public Stepper {
 public:
  RungeKutta(const Tableau& tableau, OdeProblem& problem, int size, double tolerance);

  StepResult step(const StepRequest& request) override;
  const DenseOutput& denseOutput() override;
  double errorAt(double elapsed, double length) override;
  [[nodiscard]] ConstValues roundOff() const override { return norm_.roundOff(); }

 private:
  /// Σ weights[j]·(stage j − stage 0), in sum_. Differences keep a constant derivative exact.
  void weigh(const Tableau::Weights& weights);
  void takeStage(int stage);
  double firstSize();
  /// In units of the tolerance.
  double error(int& hardest);
  /// 0 unless it is above 1.
  double errorOfUnstableInterpolant(int& hardest);
  [[nodiscard]] double errorAtJump(double estimate, int hardest) const;
  double largestScaled(const Tableau::Weights& weights, int& where);

  const Tableau& tableau_;
  OdeProblem& problem_;
  ErrorNorm norm_;
  std::vector<std::vector<double>> stages_;
  std::vector<double> sum_;
  std::vector<double> trial_;
  ConstValues start_;
  double endTime_ = kNaN;
  bool hasDense_ = false;
};

}  // namespace pendula
