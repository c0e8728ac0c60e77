#include "studies/study.hpp"

#include <algorithm>
#include <array>

#include "studies/study_kinds.hpp"

namespace pendula {
namespace {

StudySpec studyNamed(const Scenario& scenario, const std::string& name) {
  std::vector<std::string> names;
  for (const StudySpec& spec : scenario.studies) {
    if (spec.name == name) return spec;
    names.push_back(spec.name);
  }
  for (const StudyType type : {StudyType::Equilibrium, StudyType::Modes, StudyType::Lyapunov}) {
    const std::string typeName(kStudyTypeNames[static_cast<int>(type)]);
    if (typeName == name) return {name, type};
    if (std::find(names.begin(), names.end(), typeName) == names.end()) names.push_back(typeName);
  }
  const bool isType = std::find(kStudyTypeNames.begin(), kStudyTypeNames.end(), name) != kStudyTypeNames.end();
  const std::string hint =
      isType ? " That type needs keys, so give it an entry in `studies`." : didYouMean(name, names);
  for (std::string& known : names) known = ticked(known);
  throw InputError("There is no study " + ticked(name) + "." + hint + " There are " + listOf(names) + ".");
}

std::vector<std::string> columnsOf(const StudySpec& spec) {
  std::vector<std::string> columns;
  switch (spec.type) {
    case StudyType::Equilibrium: columns = {"stable"}; break;
    case StudyType::Modes: return {"omega", "frequency", "damping"};
    case StudyType::Response: return {"omega", "gain", "phase"};
    case StudyType::Orbit: columns = {"period", "stable", "multiplier"}; break;
    case StudyType::Lyapunov: return {"exponent"};
    case StudyType::Solve: return spec.vary;
    case StudyType::Fit:
      for (const std::string& param : spec.vary) columns.insert(columns.end(), {param, param + ".error"});
      columns.emplace_back("rms");
  }
  if (spec.along) columns.insert(columns.end(), {spec.along->param, "branch", "point"});
  return columns;
}

}  // namespace

Study::Study(Simulation& original, const std::string& name, const std::vector<std::string>& formulas)
    : context_(original, studyNamed(*original.compiled(), name), formulas) {
  original.removeProbe(original.addProbe(formulas));
  context_.table.columns = columnsOf(context_.spec);
}

Study::Study(Simulation& original, const std::vector<std::string>& inputs, const std::vector<std::string>& outputs)
    : context_(original, {}, outputs), wantsLinearSystem_(true) {
  original.removeProbe(original.addProbe(outputs));
  const std::vector<ParamView>& params = original.instance().setup->params;
  for (const std::string& input : inputs) {
    if (std::none_of(params.begin(), params.end(), [&](const ParamView& param) { return param.name == input; }))
      throw InputError("An input is a single param, and " + ticked(input) + " is none.");
  }
  context_.options.inputs = inputs;
}

void Study::place(Simulation& run, int row) const {
  const StudyType type = context_.spec.type;
  if (type == StudyType::Solve || type == StudyType::Fit || type == StudyType::Lyapunov) return;
  const std::shared_ptr<const Numbers>& kept = context_.table.states.at(row);
  State state;
  state.y = run.sample().y;
  // A response appends its input to the variables.
  if (!kept || kept->size() < state.y.size()) throw RunError("The state of that row was too large to keep.");
  std::copy_n(kept->begin(), state.y.size(), state.y.begin());
  run.restartFrom(state);
}

void Study::run() {
  constexpr std::array kKinds{studyEquilibrium, studyModes, studyResponse, studyOrbit,
                              studyLyapunov,    studySolve, studyFit};
  if (wantsLinearSystem_) {
    linearSystem_ = describeLinearSystem(context_);
  } else {
    kKinds[static_cast<int>(context_.spec.type)](context_);
  }
}

bool Study::resume(std::int64_t work) {
  if (finished_) return true;
  try {
    if (!context_.journal.resume(work, [this] { run(); })) return false;
  } catch (const std::runtime_error& error) {
    const std::string subject = wantsLinearSystem_ ? "The linear system" : "The study " + ticked(context_.spec.name);
    failure_ = subject + (context_.table.cells.empty() ? " has no answer. " : " is not complete. ") + error.what();
  }
  context_.report(1);
  return finished_ = true;
}

}  // namespace pendula
