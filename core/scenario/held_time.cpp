#include <algorithm>
#include <utility>

#include "formula/calculus.hpp"
#include "scenario/sections.hpp"

namespace pendula {

void addInputs(ReadContext& context) {
  Scenario& scenario = context.scenario;
  for (const std::string& name : context.setup.options.inputs) {
    const int first = count(context.variables);
    scenario.scope.addInput(name, first);
    for (int order = 0; order < 3; ++order) {
      context.addVariable(0, order < 2 ? scenario.model.graph->input(InputKind::Variable, first + order + 1) : 0);
      scenario.startFormulas[{InputKind::Variable, first + order}] = 0;
    }
  }
}

void Scope::addInput(const std::string& name, int variable) {
  ParamInput input{loneParamNamed(*this, name).firstParam, variable};
  const bool wasInDiff = std::exchange(inDiff_, true);
  std::map<int, Expr> known;
  for (int param = 0; param < count(setup_.values); ++param)
    input.shares.push_back(uses.valueOf(rateOfParam(param, input.param, known)));
  inDiff_ = wasInDiff;
  inputs.push_back(std::move(input));
}

bool Scope::isMoving(int param) const {
  return std::any_of(inputs.begin(), inputs.end(),
                     [&](const ParamInput& input) { return param < count(input.shares) && input.shares[param] != 0; });
}

bool Scope::movesWithInput(Expr f) const {
  if (inputs.empty() || !f.reads(InputKind::Param)) return false;
  Graph& graph = *f.graph();
  const std::vector<int> nodes = graph.reach({&f, 1}, bit(InputKind::Param));
  return std::any_of(nodes.begin(), nodes.end(),
                     [&](int node) { return graph[node].op == Op::Input && isMoving(graph[node].b); });
}

/// What was taken from the start, such as a link's length, lies past the shares and does not move.
Expr Scope::changeOfParam(int param, int order) {
  Expr change;
  for (const ParamInput& input : inputs) {
    if (param < count(input.shares) && input.shares[param] != 0)
      change += input.shares[param] * graph_.input(InputKind::Variable, input.variable + order);
  }
  return change;
}

Expr Scope::held(Expr f) {
  if (!setup_.options.holdsTime) return f;
  const InputKinds replaced = inputs.empty() ? kOfTime : kOfTime | bit(InputKind::Param);
  return substitute(f, replaced, [&](InputKind kind, int index) -> Expr {
    return kind == InputKind::Time ? 0 : scenario_.model.params[index] + changeOfParam(index, 0);
  });
}

}  // namespace pendula
