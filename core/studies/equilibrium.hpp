#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <utility>

#include "studies/continuation.hpp"
#include "studies/static_step.hpp"

namespace pendula {

/// The states of rest of a scenario with t held at 0.
class EquilibriumProblem final : public BranchProblem {
 public:
  explicit EquilibriumProblem(StudyContext& context, std::optional<ParamRange> range = std::nullopt);

  /// The one near the start, by Newton's method; where that fails, the one into which a damped motion settles.
  Iterate find();
  /// The equations about a solution. Throws RunError if they have a kink there.
  const Linearisation& smoothLinearisation(const Iterate& solution);
  /// The run, started again at a solution. Throws RunError if it would not stay there.
  Simulation& runAt(const Iterate& solution);
  [[nodiscard]] std::shared_ptr<RestEquations> equationsAt(double param);
  /// The solution with its contacts as they meet a small disturbance.
  Rest restOf(const Iterate& solution);

  NewtonStep linearise(const Iterate& at, bool byParam) override;
  Stability stabilityOf(const Iterate& solution) override;
  void addRow(const Iterate& solution, const Stability& stability, const Numbers& more) override;

 private:
  struct Lasting {
    std::deque<std::pair<double, std::shared_ptr<RestEquations>>> recent;
    StaticStep::FreeMotions freeMotions = StaticStep::FreeMotions::Possible;
  };

  Iterate settle(const Iterate& start);

  StudyContext& context_;
  Journal& journal_;
  std::optional<ParamRange> range_;
  Lasting& lasting_;
};

}  // namespace pendula
