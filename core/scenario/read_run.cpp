#include <algorithm>
#include <cctype>

#include "base/limits.hpp"
#include "base/short_sort.hpp"
#include "base/text.hpp"
#include "scenario/sections.hpp"

namespace pendula {
namespace {

const Json* supply(Setup& setup, const std::string& origin, const std::string& text) {
  setup.supplied.push_back({Json::Kind::String, 0, text, {}, origin});
  return &setup.supplied.back();
}

const Json& sectionOf(const ReadContext& context, std::string_view name) {
  static const Json kEmpty{Json::Kind::Object};
  const Json* section = context.scenario.root->find(name);
  return section != nullptr && section->is(Json::Kind::Object) ? *section : kEmpty;
}

Entry& paramNamed(Scope& scope, const std::string& name) {
  Entry* entry = scope.find(name);
  if (entry != nullptr && entry->section == Section::Params) return *entry;
  std::vector<std::string> names;
  for (const Entry& other : scope.entries()) {
    if (other.section == Section::Params) names.push_back(other.name);
  }
  const std::string nearest = didYouMean(name, names);
  const std::string all = names.empty() ? " This scenario has none." : " The params are " + listOf(names) + ".";
  throw InputError(ticked(name) + " is not a param." + (nearest.empty() ? all : nearest));
}

void requireFewRuns(double runs) {
  if (runs > limits::kSweepRuns)
    throw InputError("The sweep has more runs than the limit of " + withCommas(limits::kSweepRuns) + ".");
}

std::vector<double> evenlySpaced(ReadContext& context, const Json& json) {
  ObjectReader range(context, json);
  range.checkKeys({"from", "to", "count"});
  const double from = range.number(range.require("from"), 0);
  const double to = range.number(range.require("to"), 0);
  const double size = range.number(range.require("count"), 1, Bound::Positive);
  if (size != std::floor(size)) throw PlacedError(*range["count"], "`count` must be a whole number.");
  requireFewRuns(size);
  std::vector<double> values{from};
  for (int i = 1; i < size; ++i) values.push_back(i + 1 == size ? to : from + (to - from) * i / (size - 1));
  return values;
}

SweepAxis readAxis(ObjectReader& sweep, const Json& json) {
  SweepAxis axis{json.key};
  const bool isMethod = json.key == "method" && sweep.scope.find("method") == nullptr;
  if (!isMethod && sweep.scope.membersOf(paramNamed(sweep.scope, json.key)).rank() > 0)
    throw InputError("A group cannot be swept.");
  if (json.is(Json::Kind::Object) && !isMethod) {
    axis.values = evenlySpaced(sweep.context, json);
    return axis;
  }
  if (!json.is(Json::Kind::Array) || json.items.empty()) {
    throw PlacedError(json, R"(A sweep takes a list of values, or {"from": 0, "to": 1, "count": 11}.)");
  }
  for (const Json& item : json.items) {
    if (isMethod) {
      axis.methods.emplace_back(kMethodNames[chooseFrom(item, kMethodNames, "method")]);
    } else {
      axis.values.push_back(sweep.number(&item, 0));
    }
  }
  return axis;
}

std::string lowerCase(std::string text) {
  for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return text;
}

}  // namespace

Entry& loneParamNamed(Scope& scope, const std::string& name) {
  Entry& entry = paramNamed(scope, name);
  if (scope.membersOf(entry).rank() > 0) throw InputError(ticked(name) + " is a group. This needs a single param.");
  return entry;
}

void applyOverrides(ReadContext& context) {
  for (const auto& [name, formula] : context.setup.options.set) {
    const Json* value = supply(context.setup, "set " + name, formula);
    try {
      paramNamed(context.scenario.scope, name).value = value;
    } catch (const InputError& error) {
      context.diagnostics.report(error, value);
    }
  }
}

void readSeed(ReadContext& context) {
  ObjectReader run(context, sectionOf(context, "run"));
  run.scope.seedIsKnown = false;
  const double seed = run.number(run["seed"], 0);
  run.scope.seedIsKnown = true;
  if (seed != std::floor(seed) || std::abs(seed) > 0x1p53)
    return run.error(run["seed"], "`seed` must be a whole number, at most 2^53.");
  run.scope.seed = static_cast<std::uint64_t>(static_cast<std::int64_t>(seed));
}

void readRun(ReadContext& context) {
  ObjectReader run(context, sectionOf(context, "run"));
  run.checkKeys({"duration", "method", "tolerance", "step", "seed"});
  Settings& settings = context.setup.settings;
  const auto chosen = [&](const std::string& key, const std::optional<std::string>& supplied) {
    return supplied ? supply(context.setup, key, *supplied) : run[key];
  };
  if (run["duration"] != nullptr) settings.duration = run.number(run["duration"], 1, Bound::NotNegative);
  settings.step = run.number(chosen("step", context.setup.options.step), settings.step, Bound::Positive);
  const Json* tolerance = chosen("tolerance", context.setup.options.tolerance);
  settings.tolerance = run.number(tolerance, settings.tolerance, Bound::Positive);
  if (settings.tolerance < 1e-20 || settings.tolerance >= 1) {
    run.error(tolerance, "`tolerance` must be below 1 and at least 1e-20. Numbers carry about 16 digits.");
  }
  if (const Json* method = chosen("method", context.setup.options.method)) {
    settings.method = static_cast<Method>(chooseFrom(*method, kMethodNames, "method"));
  }
}

void finishSetup(ReadContext& context) {
  Setup& setup = context.setup;
  Scenario& scenario = context.scenario;
  for (Entry& entry : scenario.scope.entries()) {
    if (entry.section == Section::Params) {
      entry.firstParam = count(setup.values);
      setup.definitions.push_back(entry.value);
      for (const Expr value : entry.values) setup.values.push_back(value.value());
    } else if (entry.section == Section::Let) {
      entry.values.clear();  // those worked out so far hold the params as numbers
      entry.statuses.clear();
    }
  }
  sortCompactly(setup.params, [](const ParamView& param) { return param.offset; });
  scenario.model.params = setup.values;
  scenario.model.settings = setup.settings;
  scenario.scope.makeParamsInputs();
}

void readSweep(ReadContext& context) {
  ObjectReader sweep(context, sectionOf(context, "sweep"));
  std::vector<SweepAxis>& axes = context.setup.sweep;
  double runs = 1;
  for (const Json& json : sweep.json.items) {
    sweep.attempt(json, [&] {
      SweepAxis axis = readAxis(sweep, json);
      const auto& set = context.setup.options.set;
      const bool pinned = axis.methods.empty() ? std::any_of(set.begin(), set.end(),
                                                             [&](const auto& pair) { return pair.first == axis.name; })
                                               : context.setup.options.method.has_value();
      if (pinned) return;
      requireFewRuns(runs *= count(axis.values) + count(axis.methods));
      axes.push_back(std::move(axis));
    });
  }
  sortCompactly(axes, [](const SweepAxis& axis) { return std::pair(lowerCase(axis.name), axis.name); });
}

}  // namespace pendula
