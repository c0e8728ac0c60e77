#include "scenario/member.hpp"

#include <algorithm>

#include "base/short_sort.hpp"
#include "base/text.hpp"

namespace pendula {
namespace {

void requireBound(double number, Bound bound, const Json& where) {
  const char* rule = nullptr;
  if (bound == Bound::NotNegative && number < 0) rule = " cannot be negative";
  if (bound == Bound::Positive && number <= 0) rule = " must be positive";
  if (bound == Bound::Fraction && (number < 0 || number > 1)) rule = " must be between 0 and 1";
  if (rule == nullptr) return;
  throw PlacedError(
      where, (where.key.empty() ? "This" : ticked(where.key)) + rule + ", but it is " + shortNumber(number) + ".");
}

}  // namespace

int ReadContext::addCoordinate(double position, double rate, double mass) {
  positions.push_back(position);
  rates.push_back(rate);
  scenario.model.mass.push_back(mass);
  scenario.model.weight.push_back(0);
  return count(positions) - 1;
}

void ReadContext::expectCoordinates(int more) {
  for (std::vector<double>* list : {&positions, &rates, &scenario.model.mass, &scenario.model.weight}) {
    if (list->size() + more > 2 * list->capacity()) list->reserve(list->size() + more);
  }
}

bool ReadContext::isWorthBatching(std::int64_t members) const {
  // Batches have no Taylor series. Below this size the series is worth more than the kernels.
  constexpr int kLeastBatch = 100;
  return options.batches && members >= kLeastBatch && scenario.model.settings.method != Method::Taylor;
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

Expr ObjectReader::formula(const Json* value, Sources allowed, Expr otherwise, Bound bound) {
  if (value == nullptr) return otherwise;
  if (value->is(Json::Kind::Number) && std::isfinite(value->number) && bound == Bound::Any) return value->number;
  attempt(*value, [&] {
    const Expr written = scope.lower(*value);
    const Expr result = folded(written);
    requireOnly(result, allowed, *value);
    if (result.isConstant()) {
      requireBound(result.value(), bound, *value);
    } else if ((allowed & ~kOfState) == 0) {
      scenario.formulas.emplace_back(result, value);
    }
    otherwise = (allowed & bit(Source::Variable)) != 0 ? written : result;
  });
  return otherwise;
}

Vector ObjectReader::vector(const Json* value, Sources allowed, std::string_view form) {
  Vector result;
  if (value == nullptr) return result;
  attempt(*value, [&] {
    requirePair(*value, form);
    result = {formula(value->items.data(), allowed), formula(&value->items[1], allowed)};
  });
  return result;
}

Vec2 ObjectReader::constantVector(const Json* value, std::string_view form) {
  const Vector result = vector(value, 0, form);
  return {result.x.value(), result.y.value()};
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
  pendula::checkKeys(*value, {"body", "at"}, {}, context.diagnostics);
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
