#pragma once

#include <string>

#include "simulation/planned_step.hpp"
#include "simulation/run_context.hpp"

namespace pendula {

/// Checks what must hold in any run, whatever the error control has said: that the energy ledger closes, that the
/// constraints are kept, and that no rigid contact overlaps. The first failure gives a warning, and ends the checks.
class SelfCheck {
 public:
  explicit SelfCheck(RunContext& context) : context_(context) {}

  /// False if the planned step should be taken again, shorter; never so on the `lastTry`. Fills in
  /// PlannedStep::selfCheck.
  bool passes(const State& state, PlannedStep& step, bool lastTry);

 private:
  [[nodiscard]] bool isDue(const State& state, const PlannedStep& step) const;
  // Each looks at the scratch sample, and returns what is wrong, or "".
  std::string checkLedger(const State& state, SelfCheckState& check);
  std::string checkConstraints(const State& state);
  std::string checkGaps(const State& state);

  double energyError();
  double errorFromAllowedErrors(const State& state, double error);
  std::string suspects(const State& state);

  RunContext& context_;
};

}  // namespace pendula
