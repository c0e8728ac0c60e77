#pragma once

#include <string>
#include <vector>

#include "studies/newton.hpp"

namespace pendula {

/// Which eigenvalues or Floquet multipliers of a solution make disturbances grow.
struct Stability {
  bool stable = true;
  int growing = 0;        ///< all of them
  int oscillating = 0;    ///< those that are complex
  int flipping = 0;       ///< the real multipliers below −1
  double pairMargin = 0;  ///< how far the nearest complex one is from the boundary of stability
  double flipMargin = 0;  ///< how far the nearest real multiplier is from −1
};

/// A problem whose solutions can be followed along a param.
class BranchProblem : public NewtonProblem {
 public:
  virtual Stability stabilityOf(const Iterate& solution) = 0;
  /// Adds a solution's row: its own cells, then `more`, then the host's formulas.
  virtual void addRow(const Iterate& solution, const Stability& stability, const Numbers& more) = 0;
  /// The same solution in other unknowns, if its present ones are about to fail.
  virtual std::optional<Iterate> restate(const Iterate& /*solution*/) { return std::nullopt; }

  SpecialPoint pairCrossing = SpecialPoint::Hopf;
  bool followsCrossingBranches = true;
};

/// The range of `along`.
struct ParamRange {
  std::string name;
  double from = 0;
  double to = 0;

  /// A step for a one-sided difference, toward the middle of the range, outside which the scenario need not be valid.
  [[nodiscard]] double differenceStep(double param, double share) const {
    return std::copysign(share * std::max(std::abs(to - from), 1e-3 * std::abs(param)), (from + to) / 2 - param);
  }
};

/// Empty for a study without `along`.
std::optional<ParamRange> rangeOf(const StudyContext& context);

/// Adds the row of a solution. With a range it follows the branch through it by pseudo-arclength continuation, and adds
/// a row for each step and each special point. Throws RunError, after the rows that it could find.
void addSolutionRows(StudyContext& context, BranchProblem& problem, const Iterate& solution,
                     const std::optional<ParamRange>& range);

}  // namespace pendula
