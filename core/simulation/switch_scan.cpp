#include "simulation/switch_scan.hpp"

#include "simulation/crossing.hpp"
#include "simulation/sliding.hpp"

namespace pendula {
namespace {

std::vector<Expr> watchedFormulas(const Model& model, const Equations& equations) {
  std::vector<Expr> formulas;
  for (const int node : equations.switches) formulas.push_back(model.graph->exprOf((*model.graph)[node].a));
  formulas.insert(formulas.end(), equations.marks.begin(), equations.marks.end());
  return formulas;
}

}  // namespace

SwitchScan::SwitchScan(const Model& model, const Equations& equations, Meter& meter)
    : model_(model),
      equations_(equations),
      formulas_(watchedFormulas(model, equations)),
      tape_(formulas_, equations.switches),
      series_(model, formulas_, meter, equations.switches) {}

bool SwitchScan::followsMotion(int index) const {
  return formulas_[index].reads(Source::Position) || formulas_[index].reads(Source::Rate);
}

/// Near its boundary a switch keeps its value, since only the scan can tell which way it is going.
bool SwitchScan::refresh(State& state) {
  constexpr double kNear = 1e-9;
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
      const double live = isFloor(i) ? std::floor(argument) : signOf(argument);
      if (live == held || (std::isnan(live) && std::isnan(held))) continue;
      const double beyond = isFloor(i) ? std::max(held - argument, argument - held - 1) : std::abs(argument);
      const bool stepwise = formulas_[i].isConstant() || (*model_.graph)[formulas_[i].node()].stepwise;
      if (!stepwise && !std::isnan(held) && beyond <= kNear + 10 * state.projected) continue;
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
    findings.atPulse = index < 0;
    if (index >= 0) findings.flips.push_back({index, value});
  };
  for (int i = 0; i < count(formulas_); ++i) {
    const auto about = [&](double level) { return Excursion(series_[i], level, series_.noise(i), state); };
    if (i >= count(state.switches)) {
      // The edge is a little further in each direction, so that one that was just reached is not found again.
      const double side = series_[i][0] > 0 ? 1 : -1;
      if (about(0).exists()) found(about(-side / 2).leaves(side, length), -1, 0);
      continue;
    }
    const double held = state.switches[i];
    if (!std::isfinite(held) || held == Sliding::kHeld || !about(0).exists()) continue;
    if (isFloor(i)) {
      found(about(held).leaves(1, length), i, held - 1);
      found(about(held + 1).leaves(-1, length), i, held + 1);
    } else if (held != 0) {
      found(about(0).leaves(held, length), i, -held);
    } else if (const std::optional<Excursion::Departure> departure = about(0).departs(length)) {
      found(about(0).leaves(-departure->side, length).value_or(departure->elapsed), i, departure->side);
    }
  }
}

void SwitchScan::scan(const State& state, const Path& path, Findings& findings) {
  double from = 0;
  for (int piece = 0; from < findings.elapsed; ++piece) {
    if (piece == kMostPieces) {
      findings.elapsed = from;
      return;
    }
    const double most = findings.elapsed - from;
    const double length = series_.expand(path, from, most, state.switches.data());
    scanPiece(state, from, length, findings);
    if (length >= most || findings.atPulse || !findings.flips.empty()) return;
    from += length;
  }
}

}  // namespace pendula
