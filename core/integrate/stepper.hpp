#pragma once

#include <cstdint>
#include <vector>

#include "base/lanes.hpp"
#include "integrate/dense_output.hpp"
#include "integrate/ode_problem.hpp"

namespace pendula {

struct StepRequest {
  double time = 0;
  ConstValues y;  ///< must stay as it is while the step's dense output may be asked for
  /// The end of a fixed step; an adaptive one goes no further.
  double endTime = kInfinity;
  /// For an adaptive method to try; 0 if unknown.
  double size = 0;
  /// Whether f is the one of the last step, so that its last value may serve again. Only a projection may have moved y.
  bool sameProblem = false;
  /// What the tolerance is relative to, by component; see ErrorNorm. It must stay as it is, like y.
  ConstValues scales;
  /// Whether to measure the round-off even if the step does not fail without.
  bool measuresRoundOff = false;
  /// What Stepper::remember() kept of the step before; empty if f or y has jumped since.
  ConstValues memory;
};

struct StepResult {
  bool taken = false;  ///< if not, no step that moves the time has finite values within the tolerance
  double endTime = 0;
  double nextSize = 0;
  int rejections = 0;
  int hardest = -1;  ///< the component that limited the step, or had no value
};

/// Steps and interpolates. Events, projection and limits on work are the driver's.
class Stepper {
 public:
  Stepper() = default;
  Stepper(const Stepper&) = delete;
  Stepper& operator=(const Stepper&) = delete;
  virtual ~Stepper() = default;

  virtual StepResult step(const StepRequest& request) = 0;
  /// The dense output of the latest step, worked out when it is first asked for.
  virtual const DenseOutput& denseOutput() = 0;
  [[nodiscard]] ConstValues end() const { return end_; }
  /// The error, in allowed errors, that the latest step's defect at an elapsed time would make if it lasted for
  /// `length`.
  virtual double errorAt(double /*elapsed*/, double /*length*/) { return 0; }
  /// The round-off in each component over the latest step; empty if it was not measured.
  [[nodiscard]] virtual ConstValues roundOff() const { return {}; }
  /// Writes what the next step may start its iteration from.
  virtual void remember(std::vector<double>& memory) const { memory.clear(); }
  /// Whether that end satisfies the constraints without a projection.
  [[nodiscard]] virtual bool keepsConstraints() const { return false; }

 protected:
  std::vector<double> end_;
  DenseOutput dense_;
};

/// The shortest step that still moves the time by more than round-off.
inline double leastStep(double time) { return std::max(4 * kEpsilon * std::abs(time), 1e-200); }

/// A rough size of a component, for guesses and for the end of an iteration.
inline double scaleOf(double value) { return std::max(1.0, std::abs(value)); }

/// The first component that is not finite, or -1.
inline int firstNotFinite(ConstValues values) {
  // 0·x is 0 or NaN, so one quick pass shows whether there is any.
  Lanes even{};
  Lanes odd{};
  std::size_t clear = 0;
  for (; clear + 4 <= values.size(); clear += 4) {
    even += 0 * loadLanes(&values[clear]);
    odd += 0 * loadLanes(&values[clear + 2]);
  }
  if (even[0] + even[1] + odd[0] + odd[1] != 0) clear = 0;
  const auto found = std::find_if(values.begin() + static_cast<std::ptrdiff_t>(clear), values.end(),
                                  [](double x) { return !(std::abs(x) < kInfinity); });
  return found == values.end() ? -1 : static_cast<int>(found - values.begin());
}

/// The cubic with the given start and slope, whose mean slope over a step and whose slope at the step's end exceed that
/// slope by the given amounts.
inline void hermite(double start, double slope, double meanExcess, double endExcess, double length, Values cubic) {
  cubic[0] = start;
  cubic[1] = slope;
  cubic[2] = (3 * meanExcess - endExcess) / length;
  cubic[3] = (endExcess - 2 * meanExcess) / length / length;
}

}  // namespace pendula
