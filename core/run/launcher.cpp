#include "run/launcher.hpp"

#include <set>
#include <utility>

#include "base/text.hpp"
#include "readings/diagnosis.hpp"
#include "run/reference_run.hpp"
#include "run/start_constants.hpp"

namespace pendula {

Launcher::Launcher(const std::shared_ptr<const CompiledScenario>& compiled, Instance instance, Diagnostics& diagnostics)
    : parts_{compiled, withAssembledConstants(*compiled, std::move(instance))},
      scenario_(*parts_.compiled),
      model_(*parts_.instance.model),
      diagnostics_(diagnostics) {}

bool Launcher::step() {
  if (!parts_.equations) {
    prepare();
  } else if (!assembly_) {
    checkInertia();
  } else if (!assembly_->step()) {
    checkAssembly();
    start();
    return false;
  }
  work_ = parts_.meter->work;
  return true;
}

void Launcher::prepare() {
  const Equations& derived = parts_.compiled->equations;
  parts_.equations = scenario_.formulasReadParams ? std::make_shared<const Equations>(derived.withParamsOf(model_))
                                                  : std::shared_ptr<const Equations>(parts_.compiled, &derived);
  if (scenario_.formulasReadParams) parts_.meter->work += model_.graph->work;
  state_.y = model_.start;
  if (parts_.instance.setup->options.reference) perturbReferenceStart(model_, *parts_.equations, state_);
}

std::vector<std::string> Launcher::ownersOf(const std::vector<int>& rows) const {
  std::set<int> owners;
  for (const int row : rows) owners.insert(model_.constraints[row].owner);
  std::vector<std::string> names;
  for (const int owner : owners) names.push_back(nameIn(model_.constraintGroups, owner));
  return names;
}

void Launcher::checkInertia() {
  parts_.dynamics = std::make_unique<Dynamics>(model_, *parts_.equations, *parts_.meter);
  parts_.dynamics->factorAt(0, state_.y);
  const int coordinate = parts_.dynamics->kkt().coordinateWithoutInertia();
  if (coordinate < 0) {
    assembly_ = std::make_unique<Assembly>(model_, *parts_.dynamics, state_);
    return;
  }
  if (!isRegularised_ && !model_.constraints.empty() && parts_.dynamics->kkt().largestMass() > 0) {
    auto equations = std::make_shared<Equations>(*parts_.equations);
    equations->regularise(model_, parts_.dynamics->kkt().largestMass());
    parts_.dynamics.reset();
    parts_.equations = std::move(equations);
    isRegularised_ = true;
    return;
  }
  const std::string name = model_.coordinateName(coordinate);
  const std::vector<MatrixEntry>& mass = parts_.equations->mass;
  const auto varies = [&](const MatrixEntry& entry) {
    return (entry.row == coordinate || entry.column == coordinate) && entry.value.reads(InputKind::Position);
  };
  if (std::any_of(mass.begin(), mass.end(), varies)) {
    throw PlacedError(placeOfName(scenario_, name),
                      "The coordinates are singular at the start: there " + ticked(name) +
                          " can move, alone or with others, at no positive kinetic energy, as an azimuth can at the "
                          "pole. Start a little away from this position, or choose other coordinates.");
  }
  const bool ofBody = name.find('.') != std::string::npos;
  throw PlacedError(
      placeOfName(scenario_, name),
      ticked(name) +
          " has no positive inertia at the start, and no joint or constraint ties it to anything that has. " +
          (ofBody ? "Give the body a positive `mass` and `inertia`."
                  : "Give it a kinetic term in the `lagrangian`, such as " + ticked(name + "'^2/2") +
                        ", or an `acceleration`."));
}

void Launcher::checkAssembly() {
  const auto listed = [](std::vector<std::string> names) {
    for (std::string& name : names) name = ticked(name);
    return listOf(names);
  };
  if (const Json* formula = formulaWithoutValue(parts_.instance, 0, state_.y))
    throw PlacedError(*formula, "This has no finite value at the start.");
  if (!assembly_->succeeded()) {
    const std::vector<std::string> names = ownersOf(assembly_->unmet());
    throw PlacedError(placeOfName(scenario_, names[0]),
                      "The mechanism cannot be assembled: no state near the start keeps " + listed(names) +
                          (names.size() > 1 ? " together." : ".") + " Check the lengths, the points and the drives.");
  }
  if (const Event* guard = brokenGuard(model_, state_.y)) {
    const std::string joint = nameIn(model_.eventGroups, static_cast<int>(guard - model_.events.data()));
    throw PlacedError(placeOfName(scenario_, joint), guard->refusal);
  }
  if (const std::vector<std::string> names = ownersOf(assembly_->broken()); !names.empty()) {
    diagnostics_.warn(&placeOfName(scenario_, names[0]),
                      "The start breaks " + listed(names) +
                          ", so it was moved to the nearest state that keeps every joint and constraint.");
  }
  std::vector<int> dropped;
  for (int row = 0; row < count(state_.keptRows); ++row) {
    if (state_.keptRows[row] == 0) dropped.push_back(row);
  }
  if (const std::vector<std::string> names = ownersOf(dropped); !names.empty()) {
    diagnostics_.warn(&placeOfName(scenario_, names[0]),
                      "Some joints or constraints are redundant at the start: the others already hold part of " +
                          listed(names) + ". The reactions given are the smallest that fit.");
  }
  checkForces();
}

void Launcher::checkForces() {
  parts_.dynamics->evaluate(0, state_.y);
  int coordinate = firstNotFinite(parts_.dynamics->force);
  parts_.dynamics->solve();
  if (coordinate < 0) coordinate = firstNotFinite(parts_.dynamics->acceleration);
  if (coordinate < 0) return;
  const std::string name = model_.coordinateName(coordinate);
  throw PlacedError(
      placeOfName(scenario_, name),
      "The force on " + ticked(name) +
          " has no finite value at the start. Do two bodies, or a body and a centre, start at one place?");
}

void Launcher::start() {
  assembly_.reset();
  *parts_.meter = {};
  const Json* contacts = scenario_.root->find("contacts");
  try {
    simulation_ = std::make_unique<Simulation>(std::move(parts_), state_);
  } catch (const std::runtime_error& error) {
    throw PlacedError(contacts != nullptr ? *contacts : *scenario_.root, error.what());
  }
  for (const Message& warning : simulation_->takeWarnings()) diagnostics_.warn(contacts, warning.text);
}

}  // namespace pendula
