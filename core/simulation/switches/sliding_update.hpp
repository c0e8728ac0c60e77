#pragma once

#include "simulation/planned_step.hpp"
#include "simulation/run_context.hpp"

namespace pendula {

/// Decides when the motion takes to a switch's surface and when it leaves; it keeps State::sliding.
///
/// Switches whose arguments are 0 together and have parallel gradients are one surface, however they are spelt. The
/// motion stays on a surface under a formula's own branch for `==`, if that keeps it there, or else in a sliding mode.
class SlidingUpdate {
 public:
  SlidingUpdate(RunContext& context, SwitchScan& scan);

  /// Sets a switch, and with it all others on a surface that the motion thereby leaves.
  void flip(SwitchScan::Flip flip, State& state);
  /// Forgets the surfaces of switches that have been set in another way.
  void dropLeftSurfaces(State& state);
  /// Tries the surfaces that the motion has reached. `previous` and `step` are null at the start.
  void enter(const State* previous, const PlannedStep* step, State& state);

 private:
  void addSurface(int index, double value, State& state);
  void leaveSurface(int surface, double side, State& state);
  bool tryZeroBranch(int index, State& state);
  void trySliding(int index, State& state);
  void tryRest(State& state);
  void breakAway(int index, State& state);
  [[nodiscard]] const SpeedSwitch* restingSpeedOf(int index, const State& state) const;

  RightHandSide& rhs_;
  SlidingMode& sliding_;
  SwitchScan& scan_;
  const Equations& equations_;
  double tolerance_;
};

}  // namespace pendula
