#pragma once

#include <array>
#include <memory>

#include "simulation/run_context.hpp"
#include "simulation/stepping/iteration_matrix.hpp"
#include "simulation/stepping/singular_step.hpp"

namespace pendula {

/// What `auto` stands for at the start.
Method chooseMethod(const Model& model);

/// Takes the next step by whichever stepper suits the state's method and the moment. Only this class makes steppers.
class StepControl {
 public:
  explicit StepControl(RunContext& context);

  /// An adaptive step ends by `latest`. Throws RunError.
  TakenStep take(const State& state, bool sameProblem, double latest = kInfinity);

  /// Whether the model is small enough for `auto` to use the implicit method.
  bool canStepImplicitly();
  /// About how many explicit steps cost as much as the latest implicit one.
  [[nodiscard]] double implicitCostRatio() const;

 private:
  TakenStep takeFixed(const State& state, bool sameProblem);
  TakenStep takeAdaptive(const State& state, bool sameProblem, double latest);
  void warnOfMissedTolerance(const State& state, const TakenStep& step);
  Stepper& stepperFor(Method method);
  [[noreturn]] void fail(const State& state, int hardest);

  RunContext& context_;
  const Model& model_;
  RightHandSide& rhs_;
  SingularStep singular_;
  std::unique_ptr<IterationMatrix> iterationMatrix_;
  bool isTooLargeForImplicit_ = false;
  std::array<std::unique_ptr<Stepper>, kMethods.size()> steppers_;  ///< by Method
  const Stepper* latest_ = nullptr;
};

}  // namespace pendula
