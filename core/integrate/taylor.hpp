#pragma once

#include <vector>

#include "integrate/stepper.hpp"

namespace pendula {

/// The Taylor method, with order and step chosen as by Jorba and Zou (2005). The series is its own dense output.
/// A step is not taken where the series does not exist or does not reach.
class Taylor final : public Stepper {
 public:
  static constexpr int kHighestOrder = 24;

  Taylor(Problem& problem, int size, double tolerance);

  /// StepRequest::size only bounds the step: a polynomial solution would allow any.
  StepResult step(const StepRequest& request) override;
  const Path& path() override { return path_; }

  /// One step to `endTime`, over a place where the equations are singular and their solution is not. Round-off then
  /// grows with the order, so the series is cut at its smallest terms. Returns their size in the positions.
  double leap(double time, ConstValues y, double endTime);

 private:
  /// The largest scaled coefficient of one order among the first components.
  double largestTerm(int order, int components, int& where) const;
  bool solvesAtEnd(double endTime);

  Problem& problem_;
  double tolerance_;
  int order_;
  std::vector<double> rates_;
};

}  // namespace pendula
