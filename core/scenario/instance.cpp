#include "scenario/instance.hpp"

#include <algorithm>
#include <utility>

#include "formula/graph_copier.hpp"

namespace pendula {
namespace {

/// Puts the values into the formulas, in a new graph. False if a constraint on the rates thereby loses them.
bool foldParams(Model& model, const Model& compiled) {
  model.graph = std::make_shared<Graph>();
  GraphCopier copy(*model.graph, &model.params);
  model.forEachFormula([&](Expr& formula) { formula = copy(formula); });
  return std::equal(model.constraints.begin(), model.constraints.end(), compiled.constraints.begin(),
                    [](const Constraint& a, const Constraint& b) { return a.onRates() == b.onRates(); });
}

}  // namespace

Tape Instance::tapeOf(std::span<const Expr> formulas) const {
  if (std::none_of(formulas.begin(), formulas.end(), [](Expr f) { return f.reads(InputKind::Param); }))
    return Tape(formulas);
  Graph graph;
  GraphCopier copy(graph, &model->params);
  std::vector<Expr> folded;
  for (const Expr formula : formulas) folded.push_back(copy(formula));
  return Tape(folded);
}

std::optional<Instance> instantiate(const std::shared_ptr<const Scenario>& scenario, std::shared_ptr<const Setup> setup,
                                    const Settings& settings, ConstValues startConstants) {
  const Model& compiled = scenario->model;
  const bool sameValues = setup->values == scenario->setup->values;
  if (sameValues && !scenario->formulasReadParams && settings == compiled.settings)
    return Instance{scenario, std::move(setup), {scenario, &compiled}};

  auto model = std::make_shared<Model>(compiled);
  model->settings = settings;
  std::copy(setup->values.begin(), setup->values.end(), model->params.begin());
  if (!sameValues && !scenario->scope.uses.apply(*model)) return std::nullopt;
  model->measureLengthUnit();
  for (int i = 0; i < count(startConstants); ++i) model->params[model->startConstants[i].param] = startConstants[i];
  if (scenario->formulasReadParams && !foldParams(*model, compiled)) return std::nullopt;
  return Instance{scenario, std::move(setup), std::move(model)};
}

}  // namespace pendula
