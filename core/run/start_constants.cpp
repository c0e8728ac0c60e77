#include "run/start_constants.hpp"

#include <optional>
#include <utility>

#include "dynamics/assembly.hpp"

namespace pendula {
namespace {

void dropPhases(Model& model, Equations& equations) {
  std::vector<int> newRow;
  int kept = 0;
  for (int row = 0; row < count(model.constraints); ++row) {
    newRow.push_back(model.constraints[row].kind == Constraint::Kind::Phase ? -1 : kept);
    if (newRow.back() < 0) continue;
    model.constraints[kept] = model.constraints[row];
    equations.drift[kept] = equations.drift[row];
    equations.bias[kept++] = equations.bias[row];
  }
  model.constraints.resize(kept);
  equations.drift.resize(kept);
  equations.bias.resize(kept);
  for (const MatrixEntry& entry : std::exchange(equations.jacobian, {})) {
    if (newRow[entry.row] >= 0) equations.jacobian.push_back({newRow[entry.row], entry.column, entry.value});
  }
}

/// Empty if the start stays as written, or cannot be assembled; the launcher then says why.
std::vector<double> assembledWithoutPhases(Model model, Equations equations) {
  Meter meter;
  // Inertia that comes only through a phase is still needed, so this goes before the rows are dropped.
  std::optional<Dynamics> dynamics(std::in_place, model, equations, meter);
  dynamics->factorAt(0, model.start);
  const double weight = dynamics->kkt().coordinateWithoutInertia() >= 0 ? dynamics->kkt().largestMass() : 0;
  dynamics.reset();
  if (weight > 0) equations.regularise(model, weight);
  dropPhases(model, equations);
  dynamics.emplace(model, equations, meter);
  State state;
  state.y = model.start;
  Assembly assembly(model, *dynamics, state);
  assembly.finish();
  return assembly.broken().empty() || !allFinite(state.y) ? std::vector<double>() : state.y;
}

}  // namespace

Instance withAssembledConstants(const CompiledScenario& compiled, Instance instance) {
  const Model& model = *instance.model;
  if (model.startConstants.empty() || model.constraints.empty() || !compiled.formulasReadParams) return instance;
  const std::vector<double> y = assembledWithoutPhases(model, compiled.equations.withParamsOf(model));
  if (y.empty()) return instance;
  std::vector<Expr> formulas;
  for (const StartConstant& constant : model.startConstants) formulas.push_back(constant.value);
  Tape tape(formulas);
  const double time = 0;
  tape.run(inputsOf(model, time, y));
  std::vector<double> values;
  for (int i = 0; i < count(formulas); ++i) values.push_back(tape[i]);
  return instantiate(instance.scenario, instance.setup, model.settings, values).value_or(instance);
}

const Event* brokenGuard(const Model& model, ConstValues y) {
  const double time = 0;
  for (const Event& event : model.events) {
    if (event.refusal.empty()) continue;
    Tape room({&event.when, 1});
    room.run(inputsOf(model, time, y));
    if (!(room[0] > 0)) return &event;
  }
  return nullptr;
}

}  // namespace pendula
