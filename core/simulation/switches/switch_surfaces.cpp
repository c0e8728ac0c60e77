#include "simulation/switches/switch_surfaces.hpp"

#include <cmath>

namespace pendula {

bool SwitchSurfaces::isOfRates(int index) const {
  return argumentOf(index).reads(InputKind::Rate) || argumentOf(index).reads(InputKind::Variable);
}

SwitchSurfaces::Surface& SwitchSurfaces::surfaceOf(int index) {
  if (const auto found = surfaces_.find(index); found != surfaces_.end()) return found->second;
  Graph& graph = *model_.graph;
  const Expr argument = argumentOf(index);
  const Expr speed = isOfRates(index) ? argument : rateWithoutAccelerations(model_, argument);
  const Expr drift = rateWithoutAccelerations(model_, speed) +
                     derivativeAlong(speed, bit(InputKind::Rate),
                                     [&](InputKind, int i) { return graph.input(InputKind::Acceleration, i); });
  Surface surface{Tape({&drift, 1}, equations_.switches)};
  std::vector<Expr> outputs{argument};
  for (const InputKind kind : {InputKind::Time, InputKind::Position, InputKind::Rate, InputKind::Variable}) {
    for (const Partial& partial : gradient(argument, kind)) {
      surface.components.push_back(model_.stateIndex(kind, partial.index));
      outputs.push_back(partial.value);
    }
  }
  surface.gradient = Tape(outputs, equations_.switches);
  return surfaces_.emplace(index, std::move(surface)).first->second;
}

const SwitchSurfaces::Surface& SwitchSurfaces::evaluate(int index, const State& state, double time, ConstValues y) {
  Surface& surface = surfaceOf(index);
  Inputs inputs = inputsOf(model_, time, y);
  inputs.switches = state.switches.data();
  surface.gradient.run(inputs);
  return surface;
}

double SwitchSurfaces::value(int index, const State& state) {
  return evaluate(index, state, state.time, state.y).gradient[0];
}

double SwitchSurfaces::drift(int index, const Inputs& inputs) {
  Tape& tape = surfaceOf(index).drift;
  tape.run(inputs);
  return tape[0];
}

double SwitchSurfaces::scale(int index, const State& state) {
  const Surface& surface = evaluate(index, state, state.time, state.y);
  double sum = 0;
  for (int i = 0; i < count(surface.components); ++i) {
    const int component = surface.components[i];
    sum += std::abs(surface.gradient[i + 1]) *
           (component < 0 ? state.time : std::max(state.scales[component], std::abs(state.y[component])));
  }
  return sum;
}

double SwitchSurfaces::orientation(int first, int second, const State& state) {
  const Surface& a = evaluate(first, state, state.time, state.y);
  const Surface& b = evaluate(second, state, state.time, state.y);
  // A partial derivative may be missing in one spelling and 0 in the other, as with (1 + x²)·v at v = 0.
  std::map<int, Vec2> partials;
  for (int i = 0; i < count(a.components); ++i) partials[a.components[i]].x = a.gradient[i + 1];
  for (int i = 0; i < count(b.components); ++i) partials[b.components[i]].y = b.gradient[i + 1];
  double product = 0;
  Vec2 squares;
  for (const auto& [component, pair] : partials) {
    product += pair.x * pair.y;
    squares += Vec2{pair.x * pair.x, pair.y * pair.y};
  }
  return square(product) > (1 - 1e-14) * squares.x * squares.y ? signOf(product) : 0;
}

void SwitchSurfaces::snap(int index, const State& state, double time, Values y) {
  if (!isOfRates(index)) return;
  const Surface& surface = evaluate(index, state, time, y);
  int steepest = -1;
  for (int i = 0; i < count(surface.components); ++i) {
    const bool isPosition = surface.components[i] < model_.coordinateCount();
    if (!isPosition &&
        std::abs(surface.gradient[i + 1]) > (steepest < 0 ? 0 : std::abs(surface.gradient[steepest + 1])))
      steepest = i;
  }
  if (steepest >= 0) y[surface.components[steepest]] -= surface.gradient[0] / surface.gradient[steepest + 1];
}

}  // namespace pendula
