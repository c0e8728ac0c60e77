#include "simulation/loader.hpp"

#include <new>
#include <set>

#include "base/text.hpp"
#include "dynamics/assembly.hpp"
#include "scenario/reader.hpp"
#include "simulation/diagnosis.hpp"
#include "simulation/shadow.hpp"

namespace pendula {

struct Loader::Stages {
  enum class Stage { Read, Derive, Inertia, Assemble, Start, Done };

  Stages(std::string text, LoadOptions given)
      : options(std::move(given)), diagnostics(scenario->text = std::move(text)) {}

  Stage step();
  Stage checkInertia();
  Stage checkAssembly();
  void checkForces();
  void start();
  [[nodiscard]] std::vector<std::string> ownersOf(const std::vector<int>& rows) const;
  [[nodiscard]] const Json* sourceOf(const std::string& name) const;
  [[nodiscard]] const Json* likelyCause() const;
  [[nodiscard]] std::int64_t work() const {
    return meter.work + (reader ? reader->work() : std::int64_t{model.graph->work});
  }

  std::shared_ptr<Scenario> scenario = std::make_shared<Scenario>();
  Model& model = scenario->model;
  LoadOptions options;
  Diagnostics diagnostics;
  Meter meter;
  State state;
  std::unique_ptr<Equations> equations = std::make_unique<Equations>();
  std::unique_ptr<Reader> reader = std::make_unique<Reader>(*scenario, options, diagnostics);
  std::unique_ptr<Deriver> deriver;
  std::unique_ptr<Dynamics> dynamics;
  std::unique_ptr<Assembly> assembly;
  std::unique_ptr<Simulation> simulation;
  Stage stage = Stage::Read;
  bool inertiaIsLent = false;
};

Loader::Stages::Stage Loader::Stages::step() {
  switch (stage) {
    case Stage::Read:
      if (reader->step()) return stage;
      if (diagnostics.errorCount() > 0) return Stage::Done;
      meter.work += reader->work();
      reader.reset();
      deriver = std::make_unique<Deriver>(model, *equations);
      state.y = model.start;
      return Stage::Derive;
    case Stage::Derive:
      if (deriver->step()) return stage;
      if (options.shadow) becomeShadow(model, *equations, state);
      return Stage::Inertia;
    case Stage::Inertia: return checkInertia();
    case Stage::Assemble: return assembly->step() ? stage : checkAssembly();
    default: start(); return Stage::Done;
  }
}

const Json* Loader::Stages::sourceOf(const std::string& name) const {
  const Entry* entry = scenario->scope.find(name.substr(0, name.find_first_of("[.")));
  return entry != nullptr ? entry->json : scenario->root.get();
}

/// The place for an error in the equations as a whole.
const Json* Loader::Stages::likelyCause() const {
  if (deriver && deriver->rowAtFault() >= 0) return sourceOf(model.constraintName(deriver->rowAtFault()));
  for (const std::string_view key : {"lagrangian", "joints", "constraints", "forces"}) {
    if (const Json* section = scenario->root ? scenario->root->find(key) : nullptr) return section;
  }
  return nullptr;
}

std::vector<std::string> Loader::Stages::ownersOf(const std::vector<int>& rows) const {
  std::set<int> owners;
  for (const int row : rows) owners.insert(model.constraints[row].owner);
  std::vector<std::string> names;
  for (const int owner : owners) names.push_back(nameIn(model.constraintGroups, owner));
  return names;
}

Loader::Stages::Stage Loader::Stages::checkInertia() {
  dynamics = std::make_unique<Dynamics>(model, *equations, meter);
  dynamics->factorAt(0, state.y);
  const int coordinate = dynamics->system().coordinateWithoutInertia();
  if (coordinate < 0) {
    assembly = std::make_unique<Assembly>(model, *dynamics, state);
    return Stage::Assemble;
  }
  if (!inertiaIsLent && !model.constraints.empty() && dynamics->system().largestMass() > 0) {
    deriver->lendInertia(dynamics->system().largestMass());
    inertiaIsLent = true;
    return Stage::Inertia;
  }
  const std::string name = model.coordinateName(coordinate);
  const bool ofBody = name.find('.') != std::string::npos;
  throw PlacedError(
      *sourceOf(name),
      ticked(name) +
          " has no positive inertia at the start, and no joint or constraint ties it to anything that has. " +
          (ofBody ? "Give the body a positive `mass` and `inertia`."
                  : "Give it a kinetic term in the `lagrangian`, such as " + ticked(name + "'^2/2") +
                        ", or an `acceleration`."));
}

Loader::Stages::Stage Loader::Stages::checkAssembly() {
  const auto listed = [](std::vector<std::string> names) {
    for (std::string& name : names) name = ticked(name);
    return listOf(names);
  };
  if (const Json* source = formulaWithoutValue(*scenario, 0, state.y))
    throw PlacedError(*source, "This has no finite value at the start.");
  if (!assembly->succeeded()) {
    const std::vector<std::string> names = ownersOf(assembly->unmet());
    throw PlacedError(*sourceOf(names[0]), "The mechanism cannot be assembled: no state near the start keeps " +
                                               listed(names) + (names.size() > 1 ? " together." : ".") +
                                               " Check the lengths, the points and the drives.");
  }
  if (const std::vector<std::string> names = ownersOf(assembly->broken()); !names.empty()) {
    diagnostics.warn(sourceOf(names[0]),
                     "The start breaks " + listed(names) +
                         ", so it was moved to the nearest state that keeps every joint and constraint.");
  }
  std::vector<int> dropped;
  for (int row = 0; row < count(state.keptRows); ++row) {
    if (state.keptRows[row] == 0) dropped.push_back(row);
  }
  if (const std::vector<std::string> names = ownersOf(dropped); !names.empty()) {
    diagnostics.warn(sourceOf(names[0]),
                     "Some joints or constraints are redundant at the start: the others already hold part of " +
                         listed(names) + ". The reactions given are the smallest that fit.");
  }
  checkForces();
  return Stage::Start;
}

void Loader::Stages::checkForces() {
  dynamics->evaluate(0, state.y);
  int coordinate = firstNotFinite(dynamics->force);
  dynamics->solve();
  if (coordinate < 0) coordinate = firstNotFinite(dynamics->acceleration);
  if (coordinate < 0) return;
  const std::string name = model.coordinateName(coordinate);
  throw PlacedError(
      *sourceOf(name),
      "The force on " + ticked(name) +
          " has no finite value at the start. Do two bodies, or a body and a centre, start at one place?");
}

void Loader::Stages::start() {
  assembly.reset();
  dynamics.reset();
  deriver.reset();
  try {
    simulation = std::make_unique<Simulation>(scenario, std::move(equations), std::move(state));
  } catch (const std::runtime_error& error) {
    const Json* contacts = scenario->root->find("contacts");
    throw PlacedError(contacts != nullptr ? *contacts : *scenario->root, error.what());
  }
  for (const Message& warning : simulation->takeWarnings())
    diagnostics.warn(scenario->root->find("contacts"), warning.text);
}

Loader::Loader(std::string text, LoadOptions options)
    : stages_(std::make_unique<Stages>(std::move(text), std::move(options))) {}

Loader::~Loader() = default;

bool Loader::resume(std::int64_t work) {
  Stages& stages = *stages_;
  const std::int64_t before = stages.work();
  try {
    while (stages.stage != Stages::Stage::Done) {
      stages.stage = stages.step();
      if (stages.work() - before >= work) break;
    }
  } catch (const InputError& error) {
    stages.diagnostics.report(error, stages.likelyCause());
    stages.stage = Stages::Stage::Done;
  } catch (const RunError& error) {
    stages.diagnostics.report(InputError(error.what()), stages.scenario->root.get());
    stages.stage = Stages::Stage::Done;
  } catch (const std::bad_alloc&) {
    stages.reader.reset();
    stages.dynamics.reset();
    stages.diagnostics.report(InputError("There is not enough memory for this scenario."), nullptr);
    stages.stage = Stages::Stage::Done;
  }
  return stages.stage == Stages::Stage::Done;
}

const std::vector<Message>& Loader::messages() const { return stages_->diagnostics.messages(); }

std::unique_ptr<Simulation> Loader::take() { return std::move(stages_->simulation); }

}  // namespace pendula
