#pragma once

#include <vector>

#include "integrate/error_norm.hpp"
#include "integrate/stepper.hpp"

namespace pendula {

/// The Taylor method, with order and step chosen as by Jorba and Zou (2005). The series is its own dense output.
/// A step is not taken where the series does not exist or does not reach.
class Taylor final : public Stepper {
 public:
  static constexpr int kHighestOrder = 24;

  Taylor(OdeProblem& problem, int size, double tolerance);

  /// StepRequest::size only bounds the step: a polynomial solution would allow any.
  StepResult step(const StepRequest& request) override;
  const DenseOutput& denseOutput() override { return dense_; }
  double errorAt(double elapsed, double length) override;
  [[nodiscard]] ConstValues roundOff() const override { return norm_.roundOff(); }

  /// One step to `endTime`, over a place where the equations are singular and their solution is not. Round-off then
  /// grows with the order, so the series is cut at its smallest terms. Returns their size in the positions.
  double stepAcrossSingularity(double time, ConstValues y, double endTime);

 private:
  [[nodiscard]] double reachOf(int component, int order) const;
  /// Shortens `size` until the terms of this order are within the tolerance.
  void limitByTerms(int order, double& size, int& hardest) const;
  /// The largest coefficient of one order among the positions, each over its size.
  [[nodiscard]] double largestPositionTerm(int order) const;
  bool solvesAtEnd();

  OdeProblem& problem_;
  ErrorNorm norm_;
  int order_;
};

}  // namespace pendula
