#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "base/numbers.hpp"
#include "geometry/broad_phase.hpp"
#include "model/joint_friction.hpp"
#include "model/measure_state.hpp"
#include "model/pile_state.hpp"
#include "model/rigid_state.hpp"
#include "model/settings.hpp"
#include "model/soft_state.hpp"

namespace pendula {

/// How often an event has fired or a contact rule has been hit, and the latest time.
struct Tally {
  double count = 0;
  double time = kNaN;
  double impulse = 0;
};

/// A switch whose argument the motion keeps at 0.
struct SlidingSwitch {
  int index = 0;
  int surface = 0;         ///< the first switch on the same surface
  double orientation = 1;  ///< −1 if its argument has the opposite sign to that one's
  double slack = 0;        ///< the rate of its argument that is only round-off
};

/// For each pair potential in a kernel, the pairs of its bodies that are held to be within the cutoff, in rising order.
using PairsWithinCutoff = std::vector<std::vector<IndexPair>>;

/// What the self-check carries from step to step.
struct SelfCheckState {
  double checkedAt = 0;
  double energyError = 0;  ///< at that time
  double energyScale = 0;  ///< the largest turnover of energy so far
  double roundOff = 0;     ///< the largest change of the energy that an allowed error of the state was seen to make
  bool hasFailed = false;
};

/// All that a replay needs: a copy of it goes on to the same bits.
struct State {
  double time = 0;
  std::vector<double> y;  ///< (q, q', z)

  Method method = Method::Auto;  ///< the one in use
  double stepSize = 0;           ///< for an adaptive Runge–Kutta method to try next; 0 if it has no idea yet
  double seriesStep = 0;         ///< the longest next step of the Taylor method
  double projected = 0;          ///< how far the constraints moved the state at the last step's end
  std::int64_t stepCount = 0;
  /// What the tolerance is relative to, for each component of y; empty under a method with a fixed step.
  std::vector<double> scales;
  std::vector<double> stepperMemory;  ///< see Stepper::remember
  int stepsToStiffnessTest = 0;
  int stiffnessTestInterval = 0;
  SelfCheckState selfCheck;
  double startEnergy = 0;

  std::vector<double> switches;  ///< the value at which each `sign` and `floor` is held
  std::vector<SlidingSwitch> sliding;
  /// Null where the kernels take the cutoff as it comes, as under a method with a fixed step.
  std::shared_ptr<const PairsWithinCutoff> pairsWithin;
  std::vector<double> sides;  ///< on which side of 0 each event's formula is; 0 while it has not left 0
  int stalls = 0;             ///< steps in a row that moved the time by no more than round-off
  bool ended = false;         ///< by an event with `stop`

  std::vector<char> keptRows;  ///< the constraints that are independent here; empty if all are
  double rankMargin = 1;       ///< how far they are from losing rank; see KktSolver::rankMargin
  double rankMarginSlope = 0;  ///< by how much a second that fell over the last step
  double lastStep = 0;

  int pullsApplied = 0;

  std::vector<Tally> eventTallies;
  std::vector<Tally> contactTallies;   ///< by rule
  std::vector<MeasureState> measures;  ///< no step depends on them
  RigidState rigid;
  SoftState soft;
  PileState pile;
  JointFrictionState jointFriction;

  /// `energy.error`: the change of the total energy that the ledger does not account for.
  [[nodiscard]] double energyError(double total, double work, double dissipated) const {
    return total - startEnergy + dissipated - work;
  }
};

}  // namespace pendula
