#include "dynamics/equations.hpp"

#include <iterator>
#include <map>
#include <numeric>
#include <utility>

#include "formula/direction.hpp"
#include "formula/graph_copier.hpp"
#include "formula/operation.hpp"

namespace pendula {
namespace {

Expr rateThrough(const Model& model, Expr f, InputKinds through) {
  return derivativeAlong(f, through, [&](InputKind kind, int index) -> Expr {
    if (kind == InputKind::Time) return 1;
    return kind == InputKind::Position ? model.graph->input(InputKind::Rate, index) : model.variableRates[index];
  });
}

std::vector<Expr> matricesAndDrift(const Equations& equations) {
  std::vector<Expr> outputs;
  for (const MatrixEntry& entry : equations.mass) outputs.push_back(entry.value);
  for (const MatrixEntry& entry : equations.jacobian) outputs.push_back(entry.value);
  outputs.insert(outputs.end(), equations.drift.begin(), equations.drift.end());
  return outputs;
}

void findSwitches(const Model& model, Equations& equations) {
  Graph& graph = *model.graph;
  std::vector<Expr> roots = equations.motionOutputs(model);
  for (const Constraint& constraint : model.constraints) roots.push_back(constraint.value);
  for (const Drive& drive : model.drives) roots.insert(roots.end(), drive.pose.begin(), drive.pose.end());
  roots.insert(roots.end(), {equations.kinetic, equations.potential, model.elastic});
  equations.switches.clear();
  const std::vector<int> nodes = graph.reach(roots);
  std::copy_if(nodes.begin(), nodes.end(), std::back_inserter(equations.switches),
               [&](int node) { return isSwitch(graph[node].op); });
  const auto numberOf = [&](int node) { return NodePlaces::search(equations.switches, node); };

  // A test for equality is sign(a) as a condition, or its square anywhere but in the sum that `min` and `max` make.
  equations.hasZeroBranch.assign(equations.switches.size(), 0);
  const auto markIfSign = [&](int node) {
    if (graph[node].op == Op::Sign) equations.hasZeroBranch[numberOf(node)] = 1;
  };
  for (int i = 0; i < count(nodes) && !equations.switches.empty(); ++i) {
    const Node& user = graph[nodes[i]];
    if (user.op == Op::Select) markIfSign(user.a);
    for (int k = 0; k < operandCount(user.op); ++k) {
      const Node& operand = graph[user.operand(k)];
      const bool isOfMinimum = (user.op == Op::Add || user.op == Op::Sub) && user.operand(1 - k) == operand.a;
      if (operand.op == Op::Square && !isOfMinimum) markIfSign(operand.a);
    }
  }

  equations.speedSwitches.clear();
  for (const int node : equations.switches) {
    if (!isSpeedSwitch(graph[node])) continue;
    SpeedSwitch& speed = equations.speedSwitches.emplace_back(SpeedSwitch{numberOf(node)});
    for (const Expr part : componentSignsOf({&graph, node})) {
      if (numberOf(part.node()) >= 0) speed.components.push_back(numberOf(part.node()));
    }
  }
}

/// Union–find over the entries of M and the rows of J.
void findIslands(const Model& model, Equations& equations) {
  std::vector<int>& island = equations.islands;
  island.resize(model.coordinateCount());
  std::iota(island.begin(), island.end(), 0);
  const auto rootOf = [&](int i) {
    while (island[i] != i) i = island[i] = island[island[i]];
    return i;
  };
  const auto join = [&](int a, int b) {
    const int first = rootOf(a);
    const int second = rootOf(b);
    island[std::max(first, second)] = std::min(first, second);
  };
  for (const MatrixEntry& entry : equations.mass) join(entry.row, entry.column);
  const std::vector<MatrixEntry>& entries = equations.jacobian;
  for (int i = 1; i < count(entries); ++i) {
    if (entries[i].row == entries[i - 1].row) join(entries[i].column, entries[i - 1].column);
  }
  for (int i = 0; i < count(island); ++i) island[i] = rootOf(i);
}

}  // namespace

Expr rateThroughPositions(const Model& model, Expr f) { return rateThrough(model, f, bit(InputKind::Position)); }

Expr rateWithoutAccelerations(const Model& model, Expr f) {
  return rateThrough(model, f, bit(InputKind::Time) | bit(InputKind::Variable) | bit(InputKind::Position));
}

Expr explicitRate(const Model& model, Expr f) {
  return rateThrough(model, f, bit(InputKind::Time) | bit(InputKind::Variable));
}

Expr atRest(Expr f) {
  return substitute(f, bit(InputKind::Rate), [](InputKind, int) { return 0; });
}

std::vector<Expr> Equations::motionOutputs(const Model& model) const {
  std::vector<Expr> outputs = matricesAndDrift(*this);
  outputs.insert(outputs.end(), bias.begin(), bias.end());
  for (const Partial& force : forces) outputs.push_back(force.value);
  outputs.insert(outputs.end(), {workRate, dissipationRate});
  outputs.insert(outputs.end(), model.variableRates.begin(), model.variableRates.end());
  return outputs;
}

std::vector<Expr> Equations::geometryOutputs(const Model& model) const {
  std::vector<Expr> outputs = matricesAndDrift(*this);
  for (const Constraint& constraint : model.constraints) outputs.push_back(constraint.onRates() ? 0 : constraint.value);
  return outputs;
}

void Equations::analyse(const Model& model) {
  InputKinds read = 0;
  for (const MatrixEntry& entry : mass) read |= entry.value.inputKinds();
  for (const Partial& force : forces) read |= force.value.inputKinds();
  const bool rolls =
      std::any_of(model.constraints.begin(), model.constraints.end(), [](const Constraint& c) { return c.onRates(); });
  forcesReadRates = rolls || (read & (bit(InputKind::Rate) | bit(InputKind::Variable))) != 0 ||
                    !model.batches.drag.empty() || !model.batches.springs.damping.empty();
  findSwitches(model, *this);
  findIslands(model, *this);
}

Equations Equations::withParamsOf(const Model& instance) const {
  Equations result = *this;
  GraphCopier copy(*instance.graph, &instance.params);
  const auto copyNonzeros = [&](auto& entries) {
    for (auto& entry : entries) entry.value = copy(entry.value);
    entries.erase(std::remove_if(entries.begin(), entries.end(), [](const auto& entry) { return entry.value.is(0); }),
                  entries.end());
  };
  copyNonzeros(result.mass);
  copyNonzeros(result.jacobian);
  copyNonzeros(result.forces);
  for (std::vector<Expr>* list : {&result.drift, &result.bias})
    std::transform(list->begin(), list->end(), list->begin(), std::ref(copy));
  for (Expr* formula : {&result.workRate, &result.dissipationRate, &result.kinetic, &result.potential})
    *formula = copy(*formula);
  result.analyse(instance);
  return result;
}

void Equations::regularise(const Model& model, double weight) {
  std::map<std::pair<int, int>, Expr> newMass;
  std::map<int, Expr> newForces;
  for (const MatrixEntry& entry : std::exchange(mass, {})) newMass[{entry.row, entry.column}] = entry.value;
  for (const Partial& force : std::exchange(forces, {})) newForces[force.index] = force.value;
  for (int i = 0; i < count(jacobian); ++i) {
    newForces[jacobian[i].column] -= weight * jacobian[i].value * bias[jacobian[i].row];
    for (int j = i; j >= 0 && jacobian[j].row == jacobian[i].row; --j)
      newMass[{jacobian[i].column, jacobian[j].column}] += weight * jacobian[i].value * jacobian[j].value;
  }
  for (const auto& [place, value] : newMass) mass.push_back({place.first, place.second, value});
  for (const auto& [index, value] : newForces) {
    if (!value.is(0)) forces.push_back({index, value});
  }
  analyse(model);
}

}  // namespace pendula
