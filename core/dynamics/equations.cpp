#include "dynamics/equations.hpp"

#include <map>
#include <numeric>
#include <utility>

#include "base/failure.hpp"
#include "base/text.hpp"
#include "formula/operation.hpp"
#include "formula/pulses.hpp"

namespace pendula {
namespace {

Expr rateThrough(const Model& model, Expr f, Sources through) {
  return derivativeAlong(f, through, [&](Source source, int index) -> Expr {
    if (source == Source::Time) return 1;
    return source == Source::Position ? model.graph->input(Source::Rate, index) : model.variableRates[index];
  });
}

std::vector<Expr> matricesAndDrift(const Equations& equations) {
  std::vector<Expr> outputs;
  for (const MatrixEntry& entry : equations.mass) outputs.push_back(entry.value);
  for (const MatrixEntry& entry : equations.jacobian) outputs.push_back(entry.value);
  outputs.insert(outputs.end(), equations.drift.begin(), equations.drift.end());
  return outputs;
}

}  // namespace

Expr rateWithoutAccelerations(const Model& model, Expr f) {
  return rateThrough(model, f, bit(Source::Time) | bit(Source::Variable) | bit(Source::Position));
}

Expr explicitRate(const Model& model, Expr f) {
  return rateThrough(model, f, bit(Source::Time) | bit(Source::Variable));
}

Expr atRest(Expr f) {
  return substitute(f, bit(Source::Rate), [](Source, int) { return 0; });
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

bool Deriver::step() {
  int piece = next_++;
  if (piece < 0) {
    beginLagrangian();
  } else if (piece < count(momenta_)) {
    addMomentum(momenta_[piece]);
  } else if (piece -= count(momenta_); piece < count(model_.loads)) {
    addLoad(model_.loads[piece]);
  } else if (piece -= count(model_.loads); piece < count(model_.constraints)) {
    addConstraint(rowAtHand_ = piece);
    rowAtHand_ = -1;
  } else {
    finish();
    return false;
  }
  return true;
}

/// d/dt ∂L/∂q' = ∂L/∂q + Q. The energy q'·∂L/∂q' − L changes by Q·q' − ∂L/∂t.
void Deriver::beginLagrangian() {
  forces_.resize(model_.coordinateCount());
  const Expr whole = model_.lagrangian - model_.potential - model_.elastic;
  for (const Partial& partial : gradient(whole, Source::Position)) forces_[partial.index] = partial.value;
  momenta_ = gradient(model_.lagrangian, Source::Rate);
  work_.push_back(-explicitRate(model_, whole));
}

void Deriver::addMomentum(const Partial& momentum) {
  forces_[momentum.index] -= rateWithoutAccelerations(model_, momentum.value);
  int later = 0;
  for (const Partial& entry : gradient(momentum.value, Source::Rate)) {
    if (entry.index > momentum.index) {
      ++later;
    } else {
      equations_.mass.push_back({momentum.index, entry.index, entry.value});
    }
  }
  const std::string limit = coupling_.addMassEntries(later, count(momenta_));
  if (!limit.empty()) throw InputError("The kinetic energy couples the coordinates past the limit of " + limit + ".");
  twiceKinetic_.push_back(momentum.value * model_.graph->input(Source::Rate, momentum.index));
}

void Deriver::addLoad(const Load& load) {
  for (const Partial& partial : gradient(load.along, Source::Position))
    forces_[partial.index] += load.size * partial.value;
  const Expr ownRate = rateThrough(model_, load.along, bit(Source::Position));
  if (load.account == Account::Work) return work_.push_back(load.size * ownRate);
  // A damper with a moving end also takes energy from whatever moves that end.
  const Expr drivenRate = explicitRate(model_, load.along);
  dissipation_.push_back(-load.size * (ownRate + drivenRate));
  work_.push_back(-load.size * drivenRate);
}

void Deriver::addConstraint(int row) {
  const Constraint& constraint = model_.constraints[row];
  const bool onRates = constraint.onRates();
  for (const Partial& partial : gradient(constraint.value, onRates ? Source::Rate : Source::Position)) {
    equations_.jacobian.push_back({row, partial.index, partial.value});
    const std::string limit = coupling_.addJacobianEntry(partial.index);
    if (limit.empty()) continue;
    throw InputError("The joints and constraints on " + ticked(model_.coordinateName(partial.index)) +
                     " are coupled past the limit of " + limit + ".");
  }
  const Expr drift = onRates ? atRest(constraint.value) : explicitRate(model_, constraint.value);
  if (drift.reads(Source::Rate)) {
    throw InputError(
        ticked(model_.constraintName(row)) +
        " uses a variable whose derivative has rates in it. State that as a constraint on the rates instead.");
  }
  equations_.drift.push_back(drift);
  const Expr speed = onRates ? constraint.value : rateWithoutAccelerations(model_, constraint.value);
  equations_.bias.push_back(rateWithoutAccelerations(model_, speed));
}

void Deriver::finish() {
  equations_.forces.clear();
  Sources read = 0;
  for (const MatrixEntry& entry : equations_.mass) read |= entry.value.sources();
  for (int index = 0; index < count(forces_); ++index) {
    if (!forces_[index].is(0)) equations_.forces.push_back({index, forces_[index]});
    read |= forces_[index].sources();
  }
  equations_.workRate = sumOf(work_);
  equations_.dissipationRate = sumOf(dissipation_);
  const Expr resting = atRest(model_.lagrangian);
  equations_.kinetic = sumOf(twiceKinetic_) - (model_.lagrangian - resting);
  equations_.potential = model_.potential - resting;

  const bool rolls = std::any_of(model_.constraints.begin(), model_.constraints.end(),
                                 [](const Constraint& c) { return c.onRates(); });
  equations_.forcesReadRates = rolls || (read & (bit(Source::Rate) | bit(Source::Variable))) != 0 ||
                               !model_.batches.drag.empty() || !model_.batches.springs.damping.empty();
  findSwitches();
  findIslands();
}

void Deriver::lendInertia(double weight) {
  std::map<std::pair<int, int>, Expr> mass;
  for (const MatrixEntry& entry : std::exchange(equations_.mass, {})) mass[{entry.row, entry.column}] = entry.value;
  const std::vector<MatrixEntry>& entries = equations_.jacobian;
  for (int i = 0; i < count(entries); ++i) {
    forces_[entries[i].column] -= weight * entries[i].value * equations_.bias[entries[i].row];
    for (int j = i; j >= 0 && entries[j].row == entries[i].row; --j) {
      mass[{entries[i].column, entries[j].column}] += weight * entries[i].value * entries[j].value;
    }
  }
  for (const auto& [place, value] : mass) equations_.mass.push_back({place.first, place.second, value});
  finish();
}

void Deriver::findSwitches() {
  Graph& graph = *model_.graph;
  std::vector<Expr> roots = equations_.motionOutputs(model_);
  for (const Constraint& constraint : model_.constraints) roots.push_back(constraint.value);
  for (const Drive& drive : model_.drives) roots.insert(roots.end(), drive.pose.begin(), drive.pose.end());
  roots.insert(roots.end(), {equations_.kinetic, equations_.potential, model_.elastic});
  equations_.switches.clear();
  equations_.marks.clear();
  for (const int index : graph.reach(roots)) {
    const Node node = graph[index];
    if (isSwitch(node.op)) equations_.switches.push_back(index);
    if (node.stepwise) continue;
    for (const double edge : pulseEdges(node.op)) equations_.marks.push_back(graph.exprOf(node.a) - edge);
  }
}

void Deriver::findIslands() {
  std::vector<int>& island = equations_.islands;
  island.resize(model_.coordinateCount());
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
  for (const MatrixEntry& entry : equations_.mass) join(entry.row, entry.column);
  const std::vector<MatrixEntry>& entries = equations_.jacobian;
  for (int i = 1; i < count(entries); ++i) {
    if (entries[i].row == entries[i - 1].row) join(entries[i].column, entries[i - 1].column);
  }
  for (int i = 0; i < count(island); ++i) island[i] = rootOf(i);
}

}  // namespace pendula
