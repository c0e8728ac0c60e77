#pragma once

#include <optional>
#include <vector>

#include "contact/contact_law.hpp"
#include "contact/nearest_of_rule.hpp"
#include "dynamics/gap_rows.hpp"
#include "model/state.hpp"

namespace pendula {

class Motion;
struct Reading;
struct Scenario;

/// One instant of the run, with all that can be read of it. Forces and energies are worked out when first asked for.
class Sample {
 public:
  Sample(const Scenario& scenario, Motion& motion, Meter& meter);

  /// Starts as a copy of a state, which must stay where it is. The caller may then move `time` and `y` on within the
  /// step from that state, set its `path`, and add to the tallies.
  void reset(const State& state);

  double time = 0;
  std::vector<double> y;
  std::vector<Tally> eventTallies;
  const Path* path = nullptr;  ///< of that step, if `time` has moved on

  /// The state at the start of the step.
  [[nodiscard]] const State& state() const { return *state_; }
  [[nodiscard]] const Model& model() const { return model_; }
  const std::vector<double>& accelerations();
  const std::vector<ContactForce>& contactForces();
  const Dynamics::Energy& energy();
  /// The least gap over some contact rules; a typed gap has no points.
  const Touch& nearest(int firstRule, int ruleCount);

  /// Runs a tape that may read anything.
  void run(Tape& tape);

 private:
  void accelerate();
  double valueOf(const Reading& reading);
  double contactValue(const Reading& reading);
  double impulse(const Reading& reading);
  double momentum(int part);
  /// After an event with `stop`, the time goes on and the mechanics do not.
  [[nodiscard]] double ownTime() const { return state_->ended ? state_->time : time; }

  const Scenario& scenario_;
  const Model& model_;
  Motion& motion_;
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
  Touch nearest_;
  std::vector<double> readings_;
};

}  // namespace pendula
