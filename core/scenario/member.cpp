#include "scenario/member.hpp"

#include <algorithm>
#include <limits>

#include "base/short_sort.hpp"
#include "base/text.hpp"

namespace pendula {
namespace {

/// Checks the present value, and leaves a guard for other values of the params.
void requireBound(ParamUses& uses, Expr f, Bound bound, const Json& where) {
  struct Range {
    double low;
    double high;
    const char* rule;
  };
  constexpr std::array<Range, 4> kRanges{{{-kLargest, kLargest, ""},
                                          {0, kLargest, " cannot be negative"},
                                          {std::numeric_limits<double>::denorm_min(), kLargest, " must be positive"},
                                          {0, 1, " must be between 0 and 1"}}};
  const auto [low, high, rule] = kRanges[static_cast<int>(bound)];
  const double number = uses.valueOf(f);
  requireOnly(number, 0, where);
  if (number < low || number > high) {
    throw PlacedError(
        where, (where.key.empty() ? "This" : ticked(where.key)) + rule + ", but it is " + shortNumber(number) + ".");
  }
  uses.require(f, low, high);
}

template <InputKind kKind>
double storeStart(Scenario& scenario, Expr value, int index) {
  if (!value.isConstant()) scenario.startFormulas[{kKind, index}] = value;
  return scenario.scope.uses.store(
      value, [](Model& model, int i) -> double& { return model.start[model.stateIndex(kKind, i)]; }, index);
}

}  // namespace

int ReadContext::addCoordinate(Expr position, Expr rate, Expr mass) {
  const int index = count(positions);
  positions.push_back(storeStart<InputKind::Position>(scenario, position, index));
  rates.push_back(storeStart<InputKind::Rate>(scenario, rate, index));
  scenario.model.mass.push_back(scenario.scope.uses.store(
      mass, [](Model& model, int i) -> double& { return model.mass[i]; }, index));
  scenario.model.weight.push_back(0);
  return index;
}

int ReadContext::addVariable(Expr start, Expr rate) {
  variables.push_back(storeStart<InputKind::Variable>(scenario, start, count(variables)));
  scenario.model.variableRates.push_back(rate);
  return count(variables) - 1;
}

int ReadContext::addLatch(Expr start) {
  Model& model = scenario.model;
  model.start.push_back(storeStart<InputKind::Variable>(scenario, start, count(model.variableRates)));
  model.variableRates.emplace_back(0);
  return count(model.variableRates) - 1;
}

void ReadContext::setStart(int coordinate, Expr position, Expr rate) {
  Model& model = scenario.model;
  model.start[coordinate] = storeStart<InputKind::Position>(scenario, position, coordinate);
  model.start[model.rateIndex(coordinate)] = storeStart<InputKind::Rate>(scenario, rate, coordinate);
}

Expr ReadContext::addDerivedParam(double value) {
  scenario.model.params.push_back(value);
  return scenario.model.graph->input(InputKind::Param, count(scenario.model.params) - 1);
}

Expr ReadContext::asDerivedParam(Expr f) {
  if (f.isConstant()) return f;
  const auto field = [](Model& model, int i) -> double& { return model.params[i]; };
  return addDerivedParam(scenario.scope.uses.store(f, field, count(scenario.model.params)));
}

void ReadContext::expectCoordinates(int more) {
  for (std::vector<double>* list : {&positions, &rates, &scenario.model.mass, &scenario.model.weight}) {
    if (list->size() + more > 2 * list->capacity()) list->reserve(list->size() + more);
  }
}

bool ReadContext::isWorthBatching(std::int64_t members) const {
  // Batches have no Taylor series. Below this size the series is worth more than the kernels.
  constexpr int kLeastBatch = 100;
  return setup.options.batches && members >= kLeastBatch && !traitsOf(setup.settings.method).needsFormulas;
}

const Json* ObjectReader::require(std::string_view key) {
  const Json* value = json.find(key);
  if (value != nullptr) return value;
  // Until the type is known no other key is checked, so its misspelling would go unmentioned.
  const std::array wanted{std::string(key)};
  const auto misspelt = std::find_if(json.items.begin(), json.items.end(),
                                     [&](const Json& item) { return !nearestWord(item.key, wanted).empty(); });
  if (key == "type" && misspelt != json.items.end()) {
    context.diagnostics.errorAtKey(*misspelt,
                                   "The key " + ticked(misspelt->key) + " is unknown here. Did you mean `type`?");
  } else {
    error(&json, "The key " + ticked(key) + " is missing.");
  }
  return nullptr;
}

Expr ObjectReader::formula(const Json* value, InputKinds allowed, Expr otherwise, Bound bound) {
  if (value == nullptr) return otherwise;
  if (value->is(Json::Kind::Number) && std::isfinite(value->number) && bound == Bound::Any) return value->number;
  attempt(*value, [&] {
    const Expr result = scope.lower(*value);
    requireOnly(result, allowed, *value);
    if (result.readsOnlyParams()) {
      requireBound(scope.uses, result, bound, *value);
    } else if ((allowed & ~kOfState) == 0) {
      scenario.formulas.emplace_back(result, value);
    }
    otherwise = result;
  });
  return otherwise;
}

Vector ObjectReader::vector(const Json* value, InputKinds allowed, std::string_view form) {
  Vector result;
  if (value == nullptr) return result;
  attempt(*value, [&] {
    requirePair(*value, form);
    result = {formula(value->items.data(), allowed), formula(&value->items[1], allowed)};
  });
  return result;
}

std::string ObjectReader::text(const Json* value) {
  if (value == nullptr) return "";
  if (!value->is(Json::Kind::String))
    error(value, "This must be text in double quotes, not " + value->kindName() + ".");
  return value->text;
}

Point ObjectReader::point(const Json* value) {
  Point result;
  if (value == nullptr) return result;
  pendula::checkKeys(*value, {"body", "at", "along"}, {}, context.diagnostics);
  attempt(*value, [&] {
    const Point found = scope.point(*value);
    requireOnly(found.x, kOfPositions, *value);
    requireOnly(found.y, kOfPositions, *value);
    result = found;
  });
  return result;
}

std::vector<ContactPairs::Span> ObjectReader::bodies(const Json& value) {
  std::vector<ContactPairs::Span> spans;
  const bool isList = value.is(Json::Kind::Array);
  for (const Json& name : isList ? std::span<const Json>(value.items) : std::span<const Json>(&value, 1)) {
    attempt(name, [&] {
      if (name.text == "world") throw PlacedError(name, "`world` has no shape and no mass. Use a fixed body.");
      const Selection selection = scope.select(name);
      if (selection.entry->section == Section::Beams) {
        throw PlacedError(name, ticked(selection.entry->name) +
                                    " is a beam. Contacts and forces on whole bodies cannot act on a beam; joints, "
                                    "springs, forces and torques act on its points.");
      }
      if (selection.entry->section != Section::Bodies)
        throw PlacedError(name, ticked(selection.entry->name) + " is not a body.");
      const int first = selection.entry->first + selection.first;
      scope.work += 20 * std::int64_t{selection.count};
      spans.push_back({first, first + selection.count});
    });
  }
  // A body that is named twice still counts once.
  sortCompactly(spans, [](ContactPairs::Span span) { return span.first; });
  std::vector<ContactPairs::Span> merged;
  for (const ContactPairs::Span span : spans) {
    if (merged.empty() || span.first > merged.back().last) merged.push_back(span);
    merged.back().last = std::max(merged.back().last, span.last);
  }
  return merged;
}

std::array<Point, 2> Member::between() {
  std::array<Point, 2> ends;
  const Json* pair = require("between");
  if (pair == nullptr) return ends;
  attempt(*pair, [&] {
    requirePair(*pair, R"(such as [[0, 0], "bob"])");
    ends = {point(pair->items.data()), point(&pair->items[1])};
  });
  return ends;
}

}  // namespace pendula
