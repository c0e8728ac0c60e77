#include "dynamics/jacobians.hpp"

#include <cmath>

namespace pendula {

Jacobians::Jacobians(const Model& model, const Equations& equations, Meter& meter)
    : model_(model), meter_(meter), kernels_(model, meter) {
  Graph& graph = *model.graph;
  const auto acceleration = [&](int i) { return graph.input(InputKind::Acceleration, i); };
  const auto multiplier = [&](int row) { return graph.input(InputKind::Multiplier, row); };
  std::vector<Expr> outputs;
  const auto add = [&](std::vector<Triplet>& matrix, int row, int column, Expr value) {
    matrix.push_back({row, column});
    outputs.push_back(value);
  };

  std::vector<Expr> residuals(model.coordinateCount());
  std::vector<Expr> curvatures = equations.bias;
  std::vector<Expr> variableRates = model.variableRates;
  Expr& work = variableRates[static_cast<int>(Account::Work)] = equations.workRate;
  variableRates[static_cast<int>(Account::Dissipated)] = equations.dissipationRate;
  for (int row = 0; row < count(equations.drift); ++row) work -= multiplier(row) * equations.drift[row];
  for (const Partial& force : equations.forces) residuals[force.index] = force.value;
  for (int i = 0; i < model.coordinateCount(); ++i) add(mass, i, i, model.mass[i]);
  for (const MatrixEntry& entry : equations.mass) {
    add(mass, entry.row, entry.column, entry.value);
    residuals[entry.row] -= entry.value * acceleration(entry.column);
    if (entry.row == entry.column) continue;
    add(mass, entry.column, entry.row, entry.value);
    residuals[entry.column] -= entry.value * acceleration(entry.row);
  }
  for (const MatrixEntry& entry : equations.jacobian) {
    add(constraints, entry.row, entry.column, entry.value);
    residuals[entry.column] += entry.value * multiplier(entry.row);
    curvatures[entry.row] += entry.value * acceleration(entry.column);
  }

  const auto differentiate = [&](const std::vector<Expr>& rows, std::vector<Triplet>& matrix) {
    for (int row = 0; row < count(rows); ++row) {
      for (const InputKind kind : {InputKind::Position, InputKind::Rate, InputKind::Variable}) {
        for (const Partial& partial : gradient(rows[row], kind))
          add(matrix, row, model.stateIndex(kind, partial.index), partial.value);
      }
    }
  };
  differentiate(residuals, forces);
  differentiate(curvatures, bias);
  differentiate(variableRates, variables);
  for (int i = 0; i < count(sizes_); ++i) sizes_[i] = count(*matrices()[i]);
  tape_ = Tape(outputs, equations.switches);
}

bool Jacobians::evaluate(double time, ConstValues y, const Dynamics& dynamics) {
  meter_.work += 2 * std::int64_t{tape_.size()};
  Inputs inputs = inputsOf(model_, time, y)
                      .with(InputKind::Acceleration, dynamics.acceleration.data())
                      .with(InputKind::Multiplier, dynamics.multipliers.data());
  if (!dynamics.switches().empty()) inputs.switches = dynamics.switches().data();
  tape_.run(inputs);
  int output = 0;
  for (int i = 0; i < count(sizes_); ++i) {
    matrices()[i]->resize(sizes_[i]);
    for (Triplet& entry : *matrices()[i]) entry.value = tape_[output++];
  }
  kernels_.append(y, forces);

  bool finite = true;
  for (std::vector<Triplet>* matrix : matrices()) {
    for (Triplet& entry : *matrix) {
      if (std::isfinite(entry.value)) continue;
      entry.value = 0;
      finite = false;
    }
  }
  return finite;
}

}  // namespace pendula
