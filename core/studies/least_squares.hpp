#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/eigenvalues.hpp"
#include "studies/study_context.hpp"

namespace pendula {

/// The params that `solve` or `fit` varies.
struct VariedParams {
  explicit VariedParams(const StudyContext& context);

  [[nodiscard]] ParamValues named(const Numbers& values) const;
  [[nodiscard]] Numbers clamped(Numbers values) const;
  /// The size of each: its value, or a share of its start or its range where it is near 0.
  [[nodiscard]] Numbers scalesAt(const Numbers& values) const;
  /// A sentence that names those which are at their `min` or `max`, or "".
  [[nodiscard]] std::string describeBounds(const Numbers& values) const;

  std::vector<std::string> names;
  Numbers start;
  Numbers low;
  Numbers high;
  Numbers usual;  ///< the size of each at the start
};

/// It may pause, and throws RunError where it has no value.
using Residuals = std::function<Numbers(const Numbers& params)>;

struct LeastSquares {
  Numbers params;
  Numbers residuals;
  std::vector<Numbers> jacobian;  ///< a column for each param
  bool converged = false;         ///< to a local minimum, perhaps on a bound
  double damping = 1e-3;
  int rounds = 0;
};

/// Central differences, or one-sided ones of the same order where a bound or a failure is in the way.
Numbers differenceOf(const Residuals& residuals, const VariedParams& varied, const Numbers& params,
                     const Numbers& value, int which, double step);

/// The Levenberg–Marquardt method within bounds. A `rough` search takes only a few short steps.
LeastSquares minimiseSquares(StudyContext& context, const Residuals& residuals, const VariedParams& varied,
                             const Numbers& start, bool rough = false);

/// JᵀJ with the columns of J scaled to length 1, and those lengths; a column of zeros stays one.
Matrix correlationsOf(const std::vector<Numbers>& jacobian, Numbers& lengths);

}  // namespace pendula
