#pragma once

#include <algorithm>

#include "contact/contact_law.hpp"
#include "simulation/events/event_scan.hpp"
#include "simulation/occurrence.hpp"
#include "simulation/stepping/taken_step.hpp"
#include "simulation/switches/cutoff_scan.hpp"
#include "simulation/switches/switch_scan.hpp"

namespace pendula {

class GasStepper;

/// A step that has been taken and searched, with where it must end and why.
struct PlannedStep {
  TakenStep taken;
  double startTime = 0;
  double elapsed = 0;  ///< up to its end; unlike endTime, it is not rounded to the digits of the time
  double endTime = 0;
  bool endsEarly = false;  ///< at something that happens, not just where the stepper stopped

  std::vector<SwitchScan::Flip> flips;  ///< at its end
  std::vector<CutoffScan::Crossing> cutoffCrossings;
  const ContactLaw* finder = nullptr;  ///< the law that asked for this end
  EventScan::Findings events;
  SelfCheckState selfCheck;  ///< for the state at its end

  /// If set, this took the step, and there is no TakenStep::stepper and no dense output.
  const GasStepper* gas = nullptr;
  std::vector<Occurrence> hits;  ///< within such a step

  /// Whether it ends where the stepper stopped.
  [[nodiscard]] bool isWhole() const { return elapsed == taken.endTime - startTime; }
  /// y at its end, as the stepper has it.
  void endState(std::vector<double>& y) const {
    const ConstValues end = taken.stepper->end();
    y.assign(end.begin(), end.end());
    if (!isWhole()) taken.stepper->denseOutput().evaluate(elapsed, y);
  }

  [[nodiscard]] double timeOf(const Firing& firing) const { return std::min(startTime + firing.elapsed, endTime); }

  /// Ends the step at an elapsed time, if that is earlier, and forgets what was found at the later end.
  void cutAt(double earlier) {
    if (earlier >= elapsed) return;
    elapsed = earlier;
    endTime = std::min(endTime, startTime + earlier);
    endsEarly = true;
    flips.clear();
    cutoffCrossings.clear();
    finder = nullptr;
  }
};

}  // namespace pendula
