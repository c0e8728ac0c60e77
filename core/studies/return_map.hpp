#pragma once

#include <memory>
#include <vector>

#include "studies/state_chart.hpp"
#include "studies/study_context.hpp"

namespace pendula {

/// Where in its period an orbit is cut open. That is in the middle of a smooth stretch, not at an impact or at the
/// section, so that a state near the orbit's is valid and meets the same impacts.
struct OrbitCut {
  double phase = 0;    ///< as a share of the period: after one of its multiples, or after the section
  double periods = 0;  ///< of a driven system: how many have passed before
  State tallies;
};

/// One turn of a run.
struct Turn {
  Numbers y;  ///< at its end
  double period = 0;
  double firing = 0;  ///< when it passed the section, or a multiple of the period
  Numbers jolts;      ///< the phases of its impacts and events
};

/// Takes states once round, for one value of the params. Its methods may pause, and throw RunError.
class ReturnMap {
 public:
  ReturnMap(StudyContext& context, SharedRun run);

  [[nodiscard]] double startTime(const OrbitCut& cut) const { return (cut.periods + cut.phase) * period_; }
  /// From the cut to the cut. For a section, `period` is a guess, and the turn ends phase·period after the firing.
  Turn turn(const Numbers& y, double period, const OrbitCut& cut);
  /// Advances the run to the section's next firing after `after`, and returns its time.
  double nextFiring(double after, double latest);
  void restart(const Numbers& y, const OrbitCut& cut, double measuresFrom = kInfinity);
  Numbers stateAt(double time);

  [[nodiscard]] Simulation& run() const { return *run_; }
  /// 0 for a section.
  [[nodiscard]] double drivenPeriod() const { return period_; }

  StateConstraints constraints;

 private:
  StudyContext& context_;
  SharedRun run_;
  double period_;
  Numbers jolts_;  ///< the times of those passed since the start
};

}  // namespace pendula
