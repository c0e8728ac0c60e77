#pragma once

#include <array>
#include <cstdint>

#include "base/watchdog.hpp"

namespace pendula {

enum class Phase { Stepping, Forces, Solving, ContactSearch };

/// Counts what a run has cost. Nothing in it may influence a step.
struct Meter {
  Work work;  ///< what budgets are counted in
  std::int64_t steps = 0;
  std::int64_t rejectedSteps = 0;
  std::int64_t evaluations = 0;
  std::int64_t events = 0;  ///< events fired, impacts and touch-downs

  double (*clock)() = nullptr;      ///< the host's, in seconds; without one no time is measured
  std::array<double, 4> seconds{};  ///< by Phase
  int phase = -1;
  double phaseStart = 0;

  void enter(int next) {
    if (clock == nullptr) return;
    const double now = clock();
    if (phase >= 0) seconds[phase] += now - phaseStart;
    phase = next;
    phaseStart = now;
  }
};

/// Books the time of a scope to a phase; an inner scope takes its time from the outer one.
class Timed {
 public:
  Timed(Meter& meter, Phase phase) : meter_(meter), outer_(meter.phase) { meter.enter(static_cast<int>(phase)); }
  ~Timed() { meter_.enter(outer_); }
  Timed(const Timed&) = delete;
  Timed& operator=(const Timed&) = delete;

 private:
  Meter& meter_;
  int outer_;
};

}  // namespace pendula
