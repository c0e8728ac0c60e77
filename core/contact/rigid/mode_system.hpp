#pragma once

#include <cstdint>
#include <vector>

#include "base/watchdog.hpp"
#include "contact/rigid/friction_problem.hpp"

namespace pendula {

/// The linear system of a FrictionProblem whose modes are known: closed contacts stay closed, sticking ones do not
/// slip, and sliding ones have the full friction. Redundant rows share their force as equally stiff springs would,
/// which without sliding is the answer of least norm.
class ModeSystem {
 public:
  /// Which of the enforced rows count as independent.
  enum class Rows {
    Distinct,    ///< those that differ from the others by kDependentAngle
    Resolvable,  ///< those that differ by more than round-off could explain
    Kept,        ///< those that the solution names, so that the forces are smooth within a step
  };

  /// Factors for the solution's modes.
  void factor(const FrictionProblem& problem, FrictionSolution& solution, Rows rows = Rows::Distinct);
  /// Sets the solution's forces and rates.
  void solve(const FrictionProblem& problem, FrictionSolution& solution);
  /// Adds to `force` what brings `rate` to 0 in the independent rows.
  void cancel(ConstValues rate, Values force);

  /// False where sliding friction has turned the determinant negative: such forces balance, but are unstable.
  [[nodiscard]] bool isStable() const { return symmetric_ || lu_.determinantSign() >= 0; }
  /// How many times larger the forces are than they would be without sliding friction. It has a pole at a jam.
  [[nodiscard]] double amplification(const FrictionProblem& problem, const FrictionSolution& solution);

  Work work;

 private:
  void factorCoupling(const FrictionProblem& problem, const FrictionSolution& solution);

  std::vector<int> rows_;  ///< the enforced rows, the independent ones first
  int rank_ = 0;
  PivotedCholesky cholesky_;
  Matrix shares_;                        ///< the dependent rows in terms of the independent ones
  std::vector<double> frictionPerUnit_;  ///< by enforced row: the friction that comes with a unit force
  bool symmetric_ = true;                ///< no row is dependent and none slides with friction, so `lu_` is not needed
  Matrix coupling_;
  Matrix factored_;  ///< the matrix of `lu_`
  DenseLu lu_;
  std::vector<double> unknown_;
};

/// Sets the solution's rates from its forces.
void computeRates(const FrictionProblem& problem, FrictionSolution& solution);

}  // namespace pendula
