#include "run/compiler.hpp"

namespace pendula {

const Json* sectionOfEquations(const Scenario& scenario) {
  for (const std::string_view key : {"lagrangian", "joints", "constraints", "forces"}) {
    if (const Json* section = scenario.root ? scenario.root->find(key) : nullptr) return section;
  }
  return nullptr;
}

const Json& placeOfName(const Scenario& scenario, const std::string& name) {
  const Entry* entry = scenario.scope.find(name.substr(0, name.find_first_of("[.")));
  return entry != nullptr ? *entry->json : *scenario.root;
}

Compiler::Compiler(CompiledScenario& scenario, const LoadOptions& options, Diagnostics& diagnostics)
    : scenario_(scenario),
      diagnostics_(diagnostics),
      reader_(std::make_unique<Reader>(scenario, options, diagnostics)) {}

bool Compiler::step() {
  if (deriver_) return deriver_->step();
  if (reader_->step()) return true;
  if (diagnostics_.errorCount() > 0) return false;
  reader_.reset();
  for (const auto& [formula, text] : scenario_.scope.warnings) diagnostics_.warn(formula, text);
  scenario_.warnings = diagnostics_.messages();
  deriver_ = std::make_unique<Deriver>(scenario_.model, scenario_.equations);
  return true;
}

const Json* Compiler::likelyCause() const {
  if (!deriver_ || deriver_->rowAtFault() < 0) return sectionOfEquations(scenario_);
  return &placeOfName(scenario_, scenario_.model.constraintName(deriver_->rowAtFault()));
}

SetupReader::SetupReader(const Scenario& compiled, const LoadOptions& options)
    : compiled_(compiled),
      diagnostics_(compiled.text),
      reader_(scratch_, options, diagnostics_, Reader::Extent::Setup) {
  scratch_.root = compiled.root;
}

std::shared_ptr<const Setup> SetupReader::result() const {
  const bool serves = diagnostics_.messages().empty() && diagnostics_.errorCount() == 0 &&
                      compiled_.scope.hasStructureOf(scratch_.scope);
  return serves ? scratch_.setup : nullptr;
}

}  // namespace pendula
