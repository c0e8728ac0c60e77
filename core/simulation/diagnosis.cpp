#include "simulation/diagnosis.hpp"

#include "base/text.hpp"

namespace pendula {

const Json* formulaWithoutValue(const Scenario& scenario, double time, ConstValues y) {
  std::vector<Expr> formulas;
  for (const auto& [formula, source] : scenario.formulas)
    formulas.push_back(formula.reads(Source::Argument) ? 0 : formula);
  Tape tape(formulas);
  tape.run(inputsOf(scenario.model, time, y));
  for (int i = 0; i < count(formulas); ++i) {
    const Json* source = scenario.formulas[i].second;
    // An event's formula may have no value for a while; it then does not fire.
    if (!std::isfinite(tape[i]) && source->key != "when") return source;
  }
  return nullptr;
}

std::string blameAfterStep(const Scenario& scenario, const State& state) {
  const Model& model = scenario.model;
  const double ahead = hasFixedStep(state.method) ? model.settings.step : 1e-9 * std::max(1.0, state.time);
  std::vector<double> y = state.y;
  for (int i = 0; i < model.coordinateCount(); ++i) y[i] += ahead * y[model.rateIndex(i)];
  const Json* source = formulaWithoutValue(scenario, state.time + ahead, y);
  return source == nullptr ? "" : " The formula at " + ticked(source->path()) + " has no finite value from here on.";
}

}  // namespace pendula
