#include "simulation/switches/switch_scan.hpp"

#include "formula/direction.hpp"
#include "formula/operation.hpp"
#include "simulation/events/event_function.hpp"
#include "simulation/switches/sliding_mode.hpp"

namespace pendula {
namespace {

std::vector<Expr> watchedFormulas(const Model& model, const Equations& equations) {
  std::vector<Expr> formulas;
  for (const int node : equations.switches) formulas.push_back(model.graph->exprOf((*model.graph)[node].a));

  return formulas;
}

}  // namespace

SwitchScan::SwitchScan(const Model& model, const Equations& equations, Meter& meter)
    : model_(model),
      equations_(equations),
      formulas_(watchedFormulas(model, equations)),
      tape_(formulas_, equations.switches),
      series_(model, formulas_, meter, equations.switches) {}

double SwitchScan::thresholdOf(int index, double level) const {
  return floorThreshold((*model_.graph)[equations_.switches[index]].value, level);
}

bool SwitchScan::followsMotion(int index) const {
  return formulas_[index].reads(InputKind::Position) || formulas_[index].reads(InputKind::Rate);
}

bool SwitchScan::isOfSpeed(int index) const { return isSpeedSwitch((*model_.graph)[equations_.switches[index]]); }

/// How far from a boundary errors of the state can have put an argument. The step's scan has left its magnitude.
double SwitchScan::nearness(int index, const State& state) const {
  return state.stepCount == 0 ? 0 : 1e-9 * series_.magnitude(index) + 10 * state.projected;
}

bool SwitchScan::isAtZero(int index, const State& state) const {
  return !isFloor(index) && !isOfSpeed(index) && std::abs(tape_[index]) <= nearness(index, state);
}

/// Near its boundary a switch keeps its value, since only the scan can tell which way it is going.
bool SwitchScan::refresh(State& state) {
  state.switches.resize(equations_.switches.size(), kNaN);
  Inputs inputs = inputsOf(model_, state.time, state.y);
  inputs.switches = state.switches.data();
  bool changed = false;
  // A switch can stand in another's argument, so this goes on until all agree.
  for (bool again = !state.switches.empty(); again; changed = changed || again) {
    again = false;
    tape_.run(inputs);
    for (int i = 0; i < count(state.switches); ++i) {
      const double argument = tape_[i];
      double& held = state.switches[i];
      const Node& node = (*model_.graph)[equations_.switches[i]];
      const double live = valueOf(node.op, argument, 0, 0, node.value);
      if (live == held || (std::isnan(live) && std::isnan(held))) continue;
      const double beyond = isFloor(i) ? std::max(thresholdOf(i, held) - argument, argument - thresholdOf(i, held + 1))
                                       : std::abs(argument);
      const bool stepwise = formulas_[i].isConstant() || (*model_.graph)[formulas_[i].node()].stepwise;
      if (!stepwise && !std::isnan(held) && beyond <= nearness(i, state)) continue;
      held = live;
      again = true;
    }
  }
  return changed;
}

void SwitchScan::scanPiece(const State& state, double from, double length, Findings& findings) {
  const auto found = [&](std::optional<double> after, int index, double value) {
    if (!after) return;
    const double elapsed = from + *after;
    const bool together = isSameInstant(state.time + elapsed, state.time + findings.elapsed) && !findings.flips.empty();
    if (elapsed > findings.elapsed && !together) return;
    if (!together) findings.flips.clear();
    findings.elapsed = std::min(findings.elapsed, elapsed);
    findings.flips.push_back({index, value});
  };
  for (int i = 0; i < count(formulas_); ++i) {
    double noise = series_.noise(i);
    for (const SlidingSwitch& it : state.sliding) noise += it.index == i ? it.slack * (from + length) : 0;
    const auto about = [&](double level) {
      return EventFunction(series_[i], level, noise, series_.magnitude(i), state);
    };
    const double held = state.switches[i];
    if (!std::isfinite(held) || held == SlidingMode::kHeld || isOfSpeed(i) || !about(0).exists()) continue;
    if (isFloor(i)) {
      for (const double side : {1.0, -1.0}) {
        const double threshold = thresholdOf(i, side > 0 ? held : held + 1);
        if (std::isfinite(threshold)) found(about(threshold).leaves(side, length), i, held - side);
      }
    } else if (held != 0) {
      found(about(0).leaves(held, length), i, -held);
    } else if (const std::optional<EventFunction::Departure> departure = about(0).departs(length)) {
      found(about(0).leaves(-departure->side, length).value_or(departure->elapsed), i, departure->side);
    }
  }
}

void SwitchScan::scan(const State& state, const DenseOutput& dense, Findings& findings) {
  series_.scales = state.scales;
  double from = 0;
  for (int piece = 0; from < findings.elapsed; ++piece) {
    if (piece == kMostPieces) {
      findings.elapsed = from;
      return;
    }
    const double most = findings.elapsed - from;
    const double length = series_.expand(dense, from, most, state.switches.data());
    scanPiece(state, from, length, findings);
    if (length >= most || !findings.flips.empty()) return;
    from += length;
  }
}

}  // namespace pendula
