#pragma once

#include <string>
#include <vector>

#include "simulation/event_scan.hpp"
#include "simulation/methods.hpp"
#include "simulation/motion.hpp"
#include "simulation/sample.hpp"
#include "simulation/switch_scan.hpp"

namespace pendula {

/// An event that fired, or an impact or touch-down.
struct Occurrence {
  double time = 0;
  bool isContact = false;
  int item = 0;  ///< the event, or the contact rule
  Vec2 point;    ///< NaN where it has none
  double impulse = 0;
};

/// Runs every method in the same way: plan() takes a step from the state and finds where it must end, samples come from
/// its path, and commit() makes its end the state. Both throw RunError, and leave the state as it was.
class Driver {
 public:
  Driver(const Scenario& scenario, const Equations& equations, Meter& meter);

  /// Takes the assembled start. Throws InputError.
  void start(State state);
  void restore(const State& state);
  [[nodiscard]] const State& state() const { return state_; }

  void plan();
  void commit();
  [[nodiscard]] bool isPlanned() const { return planned_; }
  /// Of the planned step; infinite once an event has ended the run.
  [[nodiscard]] double endTime() const { return state_.ended ? kInfinity : endTime_; }
  /// Whether the planned step ends at something that happens, not just where the stepper stopped.
  [[nodiscard]] bool endsEarly() const { return cut_; }
  /// The events that fire in the planned step.
  [[nodiscard]] const std::vector<Firing>& firings() const { return events_.firings; }
  [[nodiscard]] double timeOf(const Firing& firing) const { return std::min(state_.time + firing.elapsed, endTime_); }
  /// At the state's time, or within the planned step.
  void sampleAt(double time, Sample& sample);

  /// Replaces the pulls from that time on. It must not be before the state's.
  void addPull(const Pull& pull);

  [[nodiscard]] Motion& motion() { return motion_; }
  /// What the latest commit() or start() met at its instant.
  std::vector<Occurrence> occurrences;
  std::vector<std::string> warnings;

 private:
  void scanSwitches();
  void scanSliding();
  void scanContacts();
  void scanEvents();
  void stopAtPull();
  void cutAt(double elapsed);
  void sampleWithin(double elapsed, double time, Sample& sample);

  void moveToEnd(State& next);
  void project(State& state);
  void settle(State& state, const ContactLaw* finder);
  void flipSwitches(State& state);
  void beginSliding(State& state);
  void act(State& state, int index);
  void countStall(State& state) const;
  void watchStiffness();
  void watchLedger();
  double totalEnergy(const State& state);

  const Model& model_;
  Meter& meter_;
  Motion motion_;
  Methods methods_;
  SwitchScan switchScan_;
  EventScan eventScan_;
  std::vector<Tape> guards_;
  std::vector<Tape> actions_;
  Sample scratch_;

  State state_;
  State next_;
  bool sameProblem_ = false;

  // The planned step.
  bool planned_ = false;
  TakenStep step_;
  double elapsed_ = 0;
  double endTime_ = 0;
  bool cut_ = false;
  SwitchScan::Findings switches_;
  const ContactLaw* finder_ = nullptr;
  EventScan::Findings events_;

  bool ledgerIsOpen_ = false;
  std::int64_t shortSteps_ = 0;  ///< in a row
};

}  // namespace pendula
