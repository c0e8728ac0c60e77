#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "contact/contact_law.hpp"
#include "contact/nearest_of_rule.hpp"
#include "dynamics/gap_rows.hpp"
#include "model/state.hpp"

namespace pendula {

class RightHandSide;

/// One instant of the run, with all that can be read of it. Forces and energies are worked out when first asked for.
class Sample {
 public:
  Sample(const Model& model, RightHandSide& rhs, Meter& meter);

  /// Starts as a copy of a state, which must stay where it is. The caller may then move `time` and `y` on within the
  /// step from that state, set its `dense`, and add to the tallies.
  void reset(const State& state);

  double time = 0;
  std::vector<double> y;
  std::vector<Tally> eventTallies;
  const DenseOutput* dense = nullptr;  ///< of that step, if `time` has moved on

  /// Gives a measure's value at this instant; only the samples that a host reads have it.
  std::function<double(int measure)> measureOf;

  /// The state at the start of the step.
  [[nodiscard]] const State& state() const { return *state_; }
  [[nodiscard]] const Model& model() const { return model_; }
  const std::vector<double>& accelerations();
  const std::vector<ContactForce>& contactForces();
  const Dynamics::Energy& energy();
  /// The least gap over some contact rules; a typed gap has no points.
  const ClosestPoints& nearest(int firstRule, int ruleCount);

  /// Runs a tape that may read anything. `readings` says what its Reading inputs stand for.
  void run(Tape& tape, std::span<const Reading> readings);
  /// The same for the model's own formulas.
  void run(Tape& tape) { run(tape, model_.readings); }
  /// Becomes a sample of this state, and returns its total energy.
  double totalEnergyOf(const State& state);

 private:
  void accelerate();
  double valueOf(const Reading& reading);
  double contactValue(const Reading& reading);
  double impulse(const Reading& reading);
  double momentum(int part);
  /// After an event with `stop`, the time goes on and the mechanics do not.
  [[nodiscard]] double ownTime() const { return state_->ended ? state_->time : time; }

  const Model& model_;
  RightHandSide& rhs_;
  Meter& meter_;
  const State* state_ = nullptr;
  std::optional<GapRows> gapRows_;

  bool accelerated_ = false;
  bool leastNorm_ = false;
  std::vector<double> accelerations_;
  std::vector<double> multipliers_;
  std::vector<ContactForce> contactForces_;
  std::optional<Dynamics::Energy> energy_;
  std::pair<int, int> nearestOf_{-1, 0};
  ClosestPoints nearest_;
  std::vector<double> readings_;
};

}  // namespace pendula
