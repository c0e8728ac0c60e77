#include "simulation/stepping/feature_scan.hpp"

#include <vector>

namespace pendula {
namespace {

/// All that drives the motion. The ledger's rates only follow from these.
std::vector<Expr> drivingFormulas(const Model& model, const Equations& equations) {
  std::vector<Expr> formulas = equations.motionOutputs(model);
  formulas[equations.firstPower()] = formulas[equations.firstPower() + 1] = 0;
  return formulas;
}

}  // namespace

FeatureScan::FeatureScan(RunContext& context)
    : context_(context),
      tape_(drivingFormulas(context.model, context.rhs.dynamics.equations()),
            context.rhs.dynamics.equations().switches),
      resolution_(context.model, tape_, count(tape_.outputSlots()), context.meter),
      kernels_(context.model, context.meter) {
  if (resolution_.isIdle()) tape_ = {};
}

std::optional<FeatureScan::Limit> FeatureScan::scan(const State& state, const TakenStep& step) {
  const double whole = step.endTime - state.time;
  const double share = kernels_.allowedShare(state, step.stepper->end(), whole);
  if (share < 1) return Limit{share * whole, true};
  if (resolution_.isIdle()) return std::nullopt;

  if (resolution_.needsSwitches()) {
    Inputs inputs = inputsOf(context_.model, state.time, state.y);
    inputs.switches = state.switches.data();
    tape_.run(inputs);
  }
  constexpr int kMostPieces = 256;
  constexpr double kTelltaleError = 30;  // the defect of a sound dense output is a few times the allowed error
  double from = 0;
  double length = whole;
  for (int piece = 0; piece < kMostPieces; ++piece) {
    length = resolution_.resolvedLength(step.stepper->denseOutput(), from, whole - from, 2 * length);
    if (length >= whole - from) return std::nullopt;
    from += length;
    // A contact or a sliding mode takes a pulse up without moving, so no defect would show it.
    if (context_.rhs.hasUnilateralForces()) break;
    if (step.stepper->errorAt(from, length) > kTelltaleError) return Limit{from, true};
  }
  return Limit{from, false};
}

}  // namespace pendula
