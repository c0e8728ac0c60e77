#pragma once

#include <string>
#include <vector>

#include "simulation/right_hand_side.hpp"
#include "simulation/sample.hpp"

namespace pendula {

/// What the parts of the driver share.
struct RunContext {
  RunContext(const Model& runModel, Dynamics& dynamics, Meter& runMeter)
      : model(runModel), meter(runMeter), rhs(runModel, dynamics, runMeter), scratch(runModel, rhs, runMeter) {}

  /// The component to name in a message, when this one has limited a step. The ledger only follows the motion, so for
  /// one of its entries it is the component that changes fastest.
  int componentBehind(const State& state, int component);
  /// Warns that the run is wrong from this time on.
  void distrust(double time, const std::string& warning);

  const Model& model;
  Meter& meter;
  RightHandSide rhs;
  Sample scratch;  ///< for anyone's use within one call
  std::vector<std::string> warnings;
  double untrustedFrom = kInfinity;
};

}  // namespace pendula
