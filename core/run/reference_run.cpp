#include "run/reference_run.hpp"

#include <cstring>

#include "scenario/draws.hpp"

namespace pendula {
namespace {

void tighten(Settings& settings) {
  // At the floor all error is round-off. The reference can be no better there, and only has to take other steps.
  constexpr double kFloor = 1e-16;
  const double tolerance = settings.tolerance;
  settings.tolerance = tolerance > 4 * kFloor ? std::max(tolerance / 1000, kFloor) : 2 * std::max(tolerance, kFloor);
  settings.step /= 2;
  settings.method = traitsOf(settings.method).reference;
}

/// Moreau's error at an impact depends on where in a step that falls, so half the step may err as much, or more. Only
/// many bodies even that out, and for them exact impacts are too slow.
void preferExactImpacts(const Model& model, Settings& settings) {
  constexpr int kPile = 30;
  int freeBodies = 0;
  for (const Body& body : model.bodies) freeBodies += body.isFree() ? 1 : 0;
  if (!traitsOf(settings.method).stepsOverImpacts || freeBodies >= kPile) return;
  settings.method = Method::Auto;
  settings.tolerance = 1e-12;
}

/// The next number up or down in size. Which of them depends on the size alone and 0 stays, as in rounding itself, so
/// an exact symmetry of the start is kept.
double nudged(double value) {
  const double size = std::abs(value);
  std::uint64_t bits = 0;
  std::memcpy(&bits, &size, sizeof bits);
  const bool grows = Draw().mix(bits).uniform() < 0.5;
  return std::nextafter(value, grows ? 2 * value : 0);
}

/// To start exactly on an event's surface or on a kink has a meaning, so whatever puts the start there is not moved.
void keepExactStarts(const Model& model, const Equations& equations, std::vector<double>& y) {
  Graph& graph = *model.graph;
  std::vector<Expr> sides;
  for (const Event& event : model.events) sides.push_back(event.when);
  for (const int node : equations.switches) sides.emplace_back(&graph, node);
  const double time = 0;
  Tape asWritten(sides);
  Tape moved = asWritten;
  asWritten.run(inputsOf(model, time, model.start));
  moved.run(inputsOf(model, time, y));
  std::vector<Expr> changed;
  for (int i = 0; i < count(sides); ++i) {
    if (i < count(model.events) ? signOf(asWritten[i]) != signOf(moved[i]) : asWritten[i] != moved[i])
      changed.push_back(sides[i]);
  }
  for (const int index : graph.reach(changed)) {
    const Node& node = graph[index];
    const int place = node.op == Op::Input ? model.stateIndex(static_cast<InputKind>(node.a), node.b) : -1;
    if (place >= 0) y[place] = model.start[place];
  }
}

}  // namespace

Settings referenceSettings(const Model& model, Settings settings) {
  tighten(settings);
  preferExactImpacts(model, settings);
  return settings;
}

void perturbReferenceStart(const Model& model, const Equations& equations, State& start) {
  for (int i = 0; i < 2 * model.coordinateCount(); ++i) start.y[i] = nudged(start.y[i]);
  keepExactStarts(model, equations, start.y);
  // A parabola from a start of zeros would else be stepped to the same bits, and never seem to err.
  constexpr double kOddFirstStep = 6.180339887e-5;
  start.seriesStep = start.stepSize = kOddFirstStep;
}

double errorOverDifference(Method method) {
  const double gain = std::ldexp(1.0, traitsOf(method).fixedOrder);
  return hasFixedStep(method) ? gain / (gain - 1) : 1;
}

}  // namespace pendula
