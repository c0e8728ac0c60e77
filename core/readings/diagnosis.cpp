#include "readings/diagnosis.hpp"

#include "base/text.hpp"

namespace pendula {

const Json* formulaWithoutValue(const Instance& instance, double time, ConstValues y) {
  std::vector<Expr> formulas;
  for (const auto& [formula, written] : instance.scenario->formulas)
    formulas.push_back(formula.reads(InputKind::Argument) ? 0 : formula);
  Tape tape = instance.tapeOf(formulas);
  tape.run(inputsOf(*instance.model, time, y));
  for (int i = 0; i < count(formulas); ++i) {
    const Json* written = instance.scenario->formulas[i].second;
    // An event's formula may have no value for a while; it then does not fire.
    if (!std::isfinite(tape[i]) && written->key != "when") return written;
  }
  return nullptr;
}

std::string nameFailingFormula(const Instance& instance, const State& state) {
  const Model& model = *instance.model;
  const double ahead = hasFixedStep(state.method) ? model.settings.step : 1e-9 * std::max(1.0, state.time);
  std::vector<double> y = state.y;
  for (int i = 0; i < model.coordinateCount(); ++i) y[i] += ahead * y[model.rateIndex(i)];
  const Json* written = formulaWithoutValue(instance, state.time + ahead, y);
  return written == nullptr ? "" : " The formula at " + ticked(written->path()) + " has no finite value from here on.";
}

}  // namespace pendula
