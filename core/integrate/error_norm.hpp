#pragma once

#include <algorithm>
#include <functional>
#include <vector>

#include "integrate/ode_problem.hpp"

namespace pendula {

/// The error that a step may make in each component: the tolerance times the largest size that the component has had,
/// and no less than the round-off that reaches it.
class ErrorNorm {
 public:
  /// Turns a change of f into the change of y that it causes over a step, in place.
  using Response = std::function<void(Values)>;

  ErrorNorm(OdeProblem& problem, int size, double tolerance);

  /// Begins a step. `scales` must last through it; if it is empty, each is 1.
  void start(ConstValues scales);

  [[nodiscard]] double tolerance() const { return tolerance_; }
  [[nodiscard]] double scale(int i) const { return std::max(scales_[i], roundOff_[i] / tolerance_); }
  /// For a component that now has this value. `share` applies to the tolerance alone.
  [[nodiscard]] double allowed(int i, double value, double share = 1) const {
    return std::max(share * tolerance_ * std::max(scales_[i], std::abs(value)), roundOff_[i]);
  }

  /// Finds the round-off of a step of this length, from how f answers a change in the last digits of t, of y and of
  /// its own intermediate results. That serves formulas, kernels and contacts alike. Without a `response` the step is
  /// taken to be explicit.
  void measureRoundOff(double time, ConstValues y, ConstValues rates, double length, const Response& response = {});
  /// The same at the latest point of defectAt().
  void measureRoundOff(double length) { measureRoundOff(time_, point_, rates_, length); }
  /// Empty unless it was measured for this step.
  [[nodiscard]] ConstValues roundOff() const { return isMeasured_ ? ConstValues(roundOff_) : ConstValues(); }

  /// The error, in allowed errors, that the defect f − u' of the dense output u at one time makes over `length`, or
  /// through `response`. `hardest` becomes the component with the most.
  double defectAt(const DenseOutput& dense, double elapsed, double length, int& hardest, const Response& response = {});
  /// u at the latest such time.
  [[nodiscard]] const std::vector<double>& point() const { return point_; }

 private:
  void sampleRoundOff(double time, ConstValues y, ConstValues rates, double length, const Response& response);

  OdeProblem& problem_;
  double tolerance_;
  ConstValues scales_;
  std::vector<double> ones_;
  std::vector<double> roundOff_;
  bool isMeasured_ = false;
  double time_ = 0;
  std::vector<double> point_;
  std::vector<double> rates_;
  std::vector<double> varied_;
  std::vector<double> change_;
};

}  // namespace pendula
