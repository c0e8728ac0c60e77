#pragma once

#include <vector>

#include "simulation/planned_step.hpp"
#include "simulation/stepping/step_control.hpp"

namespace pendula {

/// Lets `auto` change to the implicit method and back. An explicit step of length h is stable only while h·ρ is below
/// about 6, where ρ is the spectral radius of ∂f/∂y. A model is stiff where that, and not the tolerance, limits the
/// step.
class StiffnessTest {
 public:
  StiffnessTest(RunContext& context, StepControl& steppers) : context_(context), steppers_(steppers) {}

  void start(State& state) const;
  /// Every so many steps, chooses the method for those after `next`.
  void update(const PlannedStep& step, State& next);

 private:
  void chooseVariations(const State& state, double length);
  double spectralRadius(const State& state, double stepLength);

  RunContext& context_;
  StepControl& steppers_;
  std::vector<double> rates_;
  std::vector<double> variations_;
  std::vector<double> direction_;
  std::vector<double> varied_;
};

}  // namespace pendula
