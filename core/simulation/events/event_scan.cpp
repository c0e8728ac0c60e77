#include "simulation/events/event_scan.hpp"

#include "simulation/events/event_function.hpp"

namespace pendula {
namespace {

std::vector<Expr> whenFormulas(const Model& model) {
  std::vector<Expr> formulas;
  for (const Event& event : model.events) formulas.push_back(event.when);
  return formulas;
}

}  // namespace

EventScan::EventScan(const Model& model, Meter& meter) : model_(model), series_(model, whenFormulas(model), meter) {}

void EventScan::collect(const State& state, int event, double side, double from, double length) {
  EventFunction formula(series_[event], 0, series_.noise(event), series_.magnitude(event), state);
  const auto take = [&](double elapsed, double newSide, bool real) {
    crossings_.push_back({from + elapsed, event, newSide, real});
    side = newSide;
  };
  if (!formula.exists()) return take(0, 0, false);
  double done = 0;
  if (side == kJustFired) {
    // However slight the rebound, it counts: a ball that bounces ever less must not slip through its floor.
    take(0, formula.startsAtLevel() ? formula.heading() : signOf(formula.start()), false);
    formula.restartAt(0);
  }
  if (side == 0) {
    const bool atLevel = formula.startsWithinNoise();
    const std::optional<EventFunction::Departure> departure = formula.departs(length);
    if (!departure) return;
    done = departure->elapsed;
    take(done, departure->side, false);
    if (atLevel) formula.restartAt(done);
  }
  for (int found = 0; found <= kMaxDegree; ++found) {
    const std::optional<double> after = formula.leaves(side, length - done);
    if (!after) return;
    done += *after;
    take(done, -side, true);
    formula.restartAt(*after);
  }
}

void EventScan::walk(const State& state, const Guard& guard, Findings& findings) {
  std::stable_sort(crossings_.begin(), crossings_.end(),
                   [](const Crossing& a, const Crossing& b) { return a.elapsed < b.elapsed; });
  for (const Crossing& crossing : crossings_) {
    if (findings.acts && !isSameInstant(state.time + crossing.elapsed, state.time + findings.elapsed)) break;
    const bool again =
        findings.acts && std::any_of(findings.firings.begin(), findings.firings.end(), [&](const Firing& firing) {
          return firing.event == crossing.event && firing.elapsed == findings.elapsed;
        });
    if (again) continue;
    findings.sides[crossing.event] = crossing.side;
    const Event& event = model_.events[crossing.event];
    const double elapsed = std::min(crossing.elapsed, findings.elapsed);
    if (!crossing.real || event.direction == -crossing.side || !guard(crossing.event, elapsed)) continue;
    findings.firings.push_back({elapsed, crossing.event});
    if (event.stops || !event.assignments.empty()) {
      findings.acts = true;
      findings.elapsed = elapsed;
    }
  }
}

void EventScan::scan(const State& state, const DenseOutput& dense, const Guard& guard, Findings& findings) {
  series_.scales = state.scales;
  double from = 0;
  for (int piece = 0; from < findings.elapsed; ++piece) {
    if (piece == kMostPieces) {
      findings.elapsed = from;
      return;
    }
    const double most = findings.elapsed - from;
    const double length = series_.expand(dense, from, most);
    crossings_.clear();
    for (int event = 0; event < count(model_.events); ++event)
      collect(state, event, findings.sides[event], from, length);
    walk(state, guard, findings);
    if (findings.acts || length >= most) break;
    from += length;
  }
  for (const Firing& firing : findings.firings) {
    if (findings.acts && isSameInstant(state.time + firing.elapsed, state.time + findings.elapsed))
      findings.sides[firing.event] = kJustFired;
  }
}

}  // namespace pendula
