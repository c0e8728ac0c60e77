#pragma once

#include <string>
#include <vector>

#include "simulation/events/event_actions.hpp"
#include "simulation/progress_check.hpp"
#include "simulation/step_planner.hpp"
#include "simulation/stepping/stiffness_test.hpp"
#include "simulation/switches/switch_update.hpp"

namespace pendula {

/// Runs every method in the same way: plan() takes a step from the state and finds where it must end, samples come from
/// its dense output, and commit() makes its end the state. Both throw RunError, and leave the state as it was.
class Driver {
 public:
  Driver(const Model& model, Dynamics& dynamics, Meter& meter);

  /// Takes the assembled start. Throws InputError.
  void start(const State& state);
  void restore(const State& state);
  [[nodiscard]] const State& state() const { return state_; }

  void plan();
  void commit();
  /// Stores what the measures have gathered up to the state, so that a snapshot has it.
  void keepMeasures(std::vector<MeasureState> measures) { state_.measures = std::move(measures); }

  [[nodiscard]] bool isPlanned() const { return planned_; }
  /// The planned step, or else the latest one, without its firings.
  [[nodiscard]] const PlannedStep& step() const { return step_; }
  /// Of the planned step; infinite once an event has ended the run.
  [[nodiscard]] double endTime() const { return state_.ended ? kInfinity : step_.endTime; }
  /// At the state's time, or within the planned step.
  void sampleAt(double time, Sample& sample);

  /// Replaces the pulls from that time on. It must not be before the state's.
  void addPull(const Pull& pull);

  [[nodiscard]] RightHandSide& rhs() { return context_.rhs; }
  /// Says which time the host has asked for, so that a run which would take too long can warn of that.
  void aimAt(double time) { progress_.target = time; }
  /// The time from which the self-check has found the run wrong, or infinity.
  [[nodiscard]] double untrustedFrom() const { return context_.untrustedFrom; }
  /// Those that nobody has taken yet.
  [[nodiscard]] std::vector<std::string>& warnings() { return context_.warnings; }
  /// The impacts and touch-downs at the instant of the latest commit() or start().
  [[nodiscard]] const std::vector<Occurrence>& hits() const { return hits_; }

 private:
  void moveToEnd();

  RunContext context_;
  StepControl stepControl_;
  SwitchScan switchScan_;
  CutoffScan cutoffScan_;
  StepPlanner planner_;
  EventActions actions_;
  SwitchUpdate switches_;
  StiffnessTest stiffness_;
  ProgressCheck progress_;

  State state_;
  State next_;
  PlannedStep step_;
  std::vector<Occurrence> hits_;
  bool planned_ = false;
  bool sameProblem_ = false;  ///< as in StepRequest
};

}  // namespace pendula
