#pragma once

#include <memory>
#include <vector>

#include "simulation/planned_step.hpp"
#include "simulation/self_check.hpp"
#include "simulation/stepping/feature_scan.hpp"
#include "simulation/stepping/step_control.hpp"

namespace pendula {

/// Takes a step from a state, and searches its dense output for the first switch, contact, pull or event that must end
/// it. A step that has passed over a feature, or that fails the self-check, is taken again. It changes no state.
class StepPlanner {
 public:
  StepPlanner(RunContext& context, StepControl& stepControl, SwitchScan& switchScan, CutoffScan& cutoffScan);
  ~StepPlanner();
  StepPlanner(const StepPlanner&) = delete;
  StepPlanner& operator=(const StepPlanner&) = delete;

  /// `sameProblem` is as in StepRequest. Throws RunError.
  void plan(const State& state, bool sameProblem, PlannedStep& step);
  /// The run at an elapsed time of a step that is planned, or being planned.
  void sampleWithin(const State& state, const PlannedStep& step, double elapsed, double time, Sample& sample);

 private:
  bool planGas(const State& state, PlannedStep& step);
  void sampleGas(const State& state, const PlannedStep& step, double elapsed, double time, Sample& sample);
  void take(const State& state, bool sameProblem, double latest, PlannedStep& step);
  void scanCutoffs(const State& state, PlannedStep& step);
  void scanSwitches(const State& state, PlannedStep& step);
  void scanSliding(const State& state, PlannedStep& step);
  void scanContacts(const State& state, PlannedStep& step);
  void stopAtPull(const State& state, PlannedStep& step);
  void scanEvents(const State& state, PlannedStep& step);

  RunContext& context_;
  const Model& model_;
  RightHandSide& rhs_;
  StepControl& stepControl_;
  SwitchScan& switchScan_;
  CutoffScan& cutoffScan_;
  std::optional<FeatureScan> featureScan_;
  SelfCheck selfCheck_;
  SwitchScan::Findings switches_;
  std::vector<CutoffScan::Crossing> crossings_;
  EventScan eventScan_;
  std::vector<Tape> guards_;         ///< each event's `if`
  std::unique_ptr<GasStepper> gas_;  ///< null unless the model is a gas of discs
  State withinGas_;                  ///< what the latest sample of a gas's step refers to
};

}  // namespace pendula
