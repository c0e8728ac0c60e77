#include "studies/study_context.hpp"

#include <algorithm>
#include <array>
#include <cstdio>

#include "run/loader.hpp"

namespace pendula {
namespace {

constexpr std::int64_t kSliceOfStudy = 50'000;

std::string exactText(double value) {
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%.17g", value);
  return text.data();
}

}  // namespace

StudyContext::StudyContext(const Simulation& original, StudySpec study, std::vector<std::string> hostFormulas)
    : spec(std::move(study)),
      formulas(std::move(hostFormulas)),
      base(original.instance()),
      options(base.setup->options),
      tolerance(base.model->settings.tolerance),
      compiled_(original.compiled()) {}

void StudyContext::tightenTolerance() {
  const Settings& settings = base.model->settings;
  const bool isOfHighOrder =
      settings.method == Method::Auto || settings.method == Method::Taylor || settings.method == Method::Dop853;
  if (settings.tolerance > Settings().tolerance || !isOfHighOrder) return;
  tolerance = std::min(settings.tolerance, 1e-14);
  options.tolerance = exactText(tolerance);
}

SharedRun StudyContext::load(const ParamValues& params) {
  return journal.once([&] {
    Loader& loader = *journal.once([&] {
      LoadOptions changed = options;
      for (const auto& [name, value] : params) {
        if (!std::isfinite(value)) throw RunError("The search for " + ticked(name) + " diverges.");
        changed.set.emplace_back(name, exactText(value));
      }
      return std::make_unique<Loader>(compiled_, std::move(changed));
    });
    journal.repeat([&] {
      journal.work += kSliceOfStudy;
      return !loader.resume(kSliceOfStudy);
    });
    if (SharedRun run = loader.take()) {
      compiled_ = run->compiled();
      return run;
    }
    const auto isError = [](const Message& message) { return message.severity == Severity::Error; };
    const Message& error = *std::find_if(loader.messages().begin(), loader.messages().end(), isError);
    throw RunError("The scenario is not valid" + (params.empty() ? " here" : " with " + describeParams(params)) +
                   (error.place.path.empty() ? "" : ", in " + ticked(error.place.path)) + ": " + error.text);
  });
}

void StudyContext::advance(Simulation& run, double time) {
  journal.repeat([&] {
    const std::int64_t before = run.meter().work;
    const Progress progress = run.advance(time, kSliceOfStudy);
    journal.work += run.meter().work - before;
    if (progress == Progress::Failed) throw RunError(run.failure());
    return progress == Progress::Paused;
  });
}

Numbers StudyContext::read(Simulation& run, const std::vector<std::string>& texts) {
  return journal.once([&] {
    Numbers values;
    for (const std::string& text : texts) values.push_back(run.read(text));
    return values;
  });
}

void StudyContext::addRow(Numbers cells, Simulation& run) {
  for (const double value : read(run, formulas)) cells.push_back(value);
  for (const Message& warning : journal.once([&] { return run.takeWarnings(); })) warn(warning.text);
  addRow(cells);
}

void StudyContext::addRow(const Numbers& cells) {
  journal.perform([&] {
    table.cells.insert(table.cells.end(), cells.begin(), cells.end());
    table.states.push_back(state_);
  });
}

void StudyContext::keepState(Simulation& run) {
  constexpr std::size_t kMostValues = 1 << 23;
  journal.perform([&] {
    const Numbers& y = run.sample().y;
    state_ = y.size() * table.states.size() < kMostValues ? std::make_shared<Numbers>(y) : nullptr;
  });
}

void StudyContext::warn(const std::string& text) {
  constexpr int kMostWarnings = 20;
  std::vector<std::string>& warnings = table.warnings;
  if (count(warnings) < kMostWarnings && std::find(warnings.begin(), warnings.end(), text) == warnings.end())
    warnings.push_back(text);
}

const StudySpec& StudyContext::specOf(const Simulation& run) const {
  for (const StudySpec& own : run.compiled()->studies) {
    if (own.name == spec.name) return own;
  }
  return spec;
}

double valueIn(const Instance& instance, Expr formula) {
  if (formula.isConstant()) return formula.value();
  Graph scratch;
  return GraphCopier(scratch, &instance.model->params)(formula).value();
}

const ParamView& paramViewOf(const Instance& instance, const std::string& name) {
  const std::vector<ParamView>& params = instance.setup->params;
  return *std::find_if(params.begin(), params.end(), [&](const ParamView& param) { return param.name == name; });
}

std::string describeParams(const ParamValues& params) {
  std::vector<std::string> texts;
  for (const auto& [name, value] : params) texts.push_back(ticked(name) + " = " + shortNumber(value));
  return listOf(texts);
}

bool dependsOnTime(const Model& model) {
  bool depends = false;
  Model(model).forEachFormula([&](Expr& formula) { depends = depends || formula.reads(InputKind::Time); });
  return depends;
}

}  // namespace pendula
