#include "readings/measures.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "base/failure.hpp"
#include "base/text.hpp"
#include "formula/graph_copier.hpp"
#include "formula/operation.hpp"

namespace pendula {
namespace {

/// Shorter pieces than this cannot be told from an instant.
double shortestPiece(double start, double end) { return 64 * kEpsilon * std::max(std::abs(start), std::abs(end)); }

/// Beyond these arguments exp, tanh and 1/cosh are constant to round-off, so no fit made there can tell that a pulse
/// is coming.
std::span<const double> pulseEdges(Op op) {
  static constexpr std::array<double, 3> kEdges{-24, -12, 12};
  if (op == Op::Exp) return std::span(kEdges).first(1);
  return std::span(kEdges).last(op == Op::Tanh || op == Op::Cosh ? 2 : 0);
}

}  // namespace

Measures::Measures(const Instance& instance, Driver& driver, Meter& meter)
    : instance_(instance), driver_(driver), sample_(*instance.model, driver.rhs(), meter) {
  if (instance.scenario->measures.empty()) return;
  Graph graph;
  GraphCopier copy(graph, &instance.model->params);
  std::vector<Expr> outputs;
  for (const Measure& measure : instance.scenario->measures) {
    outputs.push_back(copy(measure.formula));
    windows_.push_back({copy(measure.from).value(), copy(measure.to).value()});
  }
  for (const int index : graph.reach(outputs)) {
    const Node node = graph[index];
    const auto watch = [&](std::optional<double> level) {
      edges_.push_back({count(outputs), level});
      outputs.push_back(graph.exprOf(node.a));
    };
    if (isSwitch(node.op)) watch(node.op == Op::Sign ? std::optional(0.0) : std::nullopt);
    for (const double level : pulseEdges(node.op)) watch(level);
  }
  tape_ = Tape(outputs);
}

void Measures::coverFrom(double time) { std::fill(windows_.begin(), windows_.end(), Window{time, kInfinity}); }

MeasureSums Measures::sumsOf(int measure) {
  return {instance_.scenario->measures[measure].kind, instance_.model->settings, driver_.state().method,
          states_[measure]};
}

void Measures::evaluate(double time) {
  driver_.sampleAt(time, sample_);
  sample_.run(tape_);
}

std::vector<ChebyshevFit> Measures::fit(double start, double end) {
  std::vector<ChebyshevFit::Samples> values(tape_.outputSlots().size());
  for (int node = 0; node < ChebyshevFit::kNodes; ++node) {
    evaluate(start + (end - start) * (ChebyshevFit::nodes()[node] + 1) / 2);
    for (int output = 0; output < count(values); ++output) values[output][node] = tape_[output];
  }
  return {values.begin(), values.end()};
}

std::optional<double> Measures::firstEdge(const std::vector<ChebyshevFit>& fits, double start, double end) const {
  // One that is nearer to an end than this is the edge at which the piece was cut.
  const double margin = std::max(1e-13 * (end - start), shortestPiece(start, end));
  std::optional<double> first;
  for (const Edge& edge : edges_) {
    const ChebyshevFit& argument = fits[edge.output];
    // An argument that only round-off moves across its level has no edge to find.
    if (!(argument.variation() > 1000 * argument.tail())) continue;
    const double whole = std::round(argument.at(-1));
    for (const double level : edge.level ? std::vector{*edge.level} : std::vector{whole - 1, whole, whole + 1}) {
      for (const double x : argument.crossings(level)) {
        const double time = start + (end - start) * (x + 1) / 2;
        if (time > start + margin && time < first.value_or(end - margin)) first = time;
      }
    }
  }
  return first;
}

bool Measures::addPiece(double start, double end, double& cut) {
  const std::vector<ChebyshevFit> fits = fit(start, end);
  const bool divisible = end - start > shortestPiece(start, end) + 1e-15 * driver_.step().elapsed;
  if (const std::optional<double> edge = divisible ? firstEdge(fits, start, end) : std::nullopt) {
    cut = *edge;
    return false;
  }
  const auto covers = [&](int i) { return windows_[i].from <= start && end <= windows_[i].to; };
  const double tolerance = std::max(instance_.model->settings.tolerance / 10, 8 * kEpsilon);
  // Over a stretch so short that any smooth formula is straight, what a fit leaves is round-off.
  std::vector<ChebyshevFit> brief;
  std::vector<double> noise(fits.size());
  for (int i = 0; i < count(fits) && divisible; ++i) {
    const bool isMeasure = i < count(windows_);
    if (isMeasure && (!covers(i) || states_[i].undefined)) continue;
    double size = std::abs(fits[i].mean()) + fits[i].variation();
    if (isMeasure && states_[i].low <= states_[i].high) size = std::max({size, -states_[i].low, states_[i].high});
    // An edge's argument has only to be followed well enough to show its crossings.
    if (!(fits[i].tail() > (isMeasure ? tolerance : 1e-6) * size)) continue;
    const double place = start + 0.381966 * (end - start);
    if (brief.empty()) brief = fit(place, place + std::max(1e-5 * (end - start), shortestPiece(start, end) / 2));
    noise[i] = 16 * brief[i].tail();
    if (fits[i].tail() <= noise[i]) continue;
    cut = (start + end) / 2;
    return false;
  }
  for (int i = 0; i < count(windows_); ++i) {
    if (!covers(i)) continue;
    if (divisible) {
      sumsOf(i).addPiece(fits[i], start, end, noise[i]);
    } else {
      // It may hold a jump, about which a polynomial overshoots. Its values are those of the pieces on either side.
      const bool squares = instance_.scenario->measures[i].kind == MeasureKind::Rms;
      const double value = std::isfinite(fits[i].at(0)) ? fits[i].at(0) : 0;
      states_[i].sum += (end - start) * (squares ? square(value) : value);
      states_[i].span += end - start;
    }
  }
  return true;
}

void Measures::addStretch(double start, double end) {
  constexpr int kMostPieces = 200'000;
  std::vector<double> ends{end};
  for (int piece = 0; !ends.empty(); ++piece) {
    if (piece == kMostPieces) {
      throw RunError("The formula of a measure changes too often to be followed: over " + withCommas(kMostPieces) +
                     " times in one step of " + shortNumber(driver_.step().elapsed) + " s.");
    }
    if (double cut = 0; addPiece(start, ends.back(), cut)) {
      start = ends.back();
      ends.pop_back();
    } else {
      ends.push_back(cut);
    }
  }
}

std::vector<MeasureState> Measures::extendedTo(double time) {
  const State& state = driver_.state();
  states_ = state.measures;
  states_.resize(windows_.size());
  if (windows_.empty() || state.ended || !driver_.isPlanned()) return states_;
  std::vector<double> cuts{time};
  for (const Window& window : windows_) cuts.insert(cuts.end(), {window.from, window.to});
  for (const Firing& firing : driver_.step().events.firings) cuts.push_back(driver_.step().timeOf(firing));
  for (const Occurrence& hit : driver_.step().hits) cuts.push_back(hit.time);
  std::sort(cuts.begin(), cuts.end());
  double start = state.time;
  for (const double end : cuts) {
    if (end <= start || end > time) continue;
    const auto covers = [&](const Window& window) { return window.from <= start && end <= window.to; };
    if (std::any_of(windows_.begin(), windows_.end(), covers)) addStretch(start, end);
    start = end;
  }
  return states_;
}

std::vector<double> Measures::valuesAt(double time) {
  if (driver_.state().ended) time = driver_.state().time;
  extendedTo(time);
  evaluate(time);
  std::vector<double> values;
  for (int i = 0; i < count(windows_); ++i) {
    MeasureSums sums = sumsOf(i);
    if (windows_[i].from <= time && time <= windows_[i].to) sums.addPoint(time, tape_[i]);
    values.push_back(sums.result());
  }
  return values;
}

}  // namespace pendula
