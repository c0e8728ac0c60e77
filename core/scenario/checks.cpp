#include "scenario/checks.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <vector>

#include "base/limits.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "formula/suggestions.hpp"

namespace pendula {
namespace {

std::string describeKinds(InputKinds kinds, std::string_view last) {
  constexpr std::array<std::string_view, 8> kNames{
      "the time",      "positions", "velocities",          "variables",
      "accelerations", "reactions", "readings of the run", "its own variable"};
  std::vector<std::string> names;
  for (int kind = 0; kind < count(kNames); ++kind) {
    if ((kinds & bit(static_cast<InputKind>(kind))) != 0) names.emplace_back(kNames[kind]);
  }
  return listOf(names, last);
}

/// The nearest choice, or else all of them.
std::string offer(std::string_view word, std::vector<std::string> choices) {
  std::string nearest = didYouMean(word, choices);
  if (!nearest.empty()) return nearest;
  for (std::string& choice : choices) choice = ticked(choice);
  return " Use " + listOf(choices, "or", 24) + ".";
}

/// `6.67×10⁻¹¹` comes out of a PDF or a web page as `6.67×10−11`, and `3×10⁸` as `3×108`.
bool hasFallenExponent(std::string_view formula) {
  for (std::size_t at = 0, matched = 0; at < formula.size();) {
    const auto [c, bytes] = decodeUtf8(formula, at);
    at += bytes;
    if (matched >= 3 && c >= '1' && c <= '9') return true;
    const bool isMinus = c == '-' || c == U'−' || c == U'–';
    if (c == U'×' || c == U'·' || c == U'⋅') {
      matched = 1;
    } else if ((matched == 1 && c == '1') || (matched == 2 && c == '0') || (matched == 3 && isMinus)) {
      ++matched;
    } else if (matched != 1 || !isBlank(c)) {
      matched = 0;
    }
  }
  return false;
}

/// Whether this item of a list is a number that only a comma parts from the one before.
bool abuts(const Json& list, int i) {
  const Json& item = list.items[i];
  return i > 0 && item.is(Json::Kind::Number) && item.offset == list.items[i - 1].offset + list.items[i - 1].length + 1;
}

/// Valid text that was most likely meant otherwise.
void warnOfDoubts(const Json& json, Diagnostics& diagnostics) {
  const bool isProse = holdsProse(json.key) || (json.parent != nullptr && json.parent->key == "notes");
  const std::string written = withBackslashes(json.text);
  // In a formula, the other commands leave a mistake behind.
  const bool mayLoad = written.find("\\nu") != std::string::npos || written.find("\\tau") != std::string::npos;
  if (written != json.text && (isProse || mayLoad)) {
    diagnostics.warn(
        &json,
        isProse
            ? "JSON reads the start of a TeX command here as a control character. Write each backslash twice."
            : "JSON reads `\\n` and `\\t` as blanks, so `\\nu` is `u` and `\\tau` is `au`. Leave the backslash out.");
  }
  if (!isProse && hasFallenExponent(json.text))
    diagnostics.warn(&json, "If `×10` had an exponent here, it is lost: `2×10−3` is 17. Write that as `2e-3`.");
  if (json.is(Json::Kind::Array) && json.parent->key == "sweep") {
    int tight = 0;
    bool pairs = true;
    for (int i = 1; i < count(json.items); ++i) {
      tight += abuts(json, i) ? 1 : 0;
      pairs = pairs && !(abuts(json, i) && abuts(json, i - 1));
    }
    if (pairs && tight > 0 && count(json.items) > 2)
      diagnostics.warn(&json, "Decimals take a point, not a comma: `0,5` is two values here.");
  }
}

}  // namespace

void requireOnly(Expr f, InputKinds allowed, const Json& where) {
  if (f.isConstant() && !std::isfinite(f.value())) {
    throw PlacedError(where, "This comes to " + shortNumber(f.value()) + ", but it must be a finite number.");
  }
  const InputKinds excess = f.inputKinds() & ~allowed & ~bit(InputKind::Param);
  if (excess == 0) return;
  const std::string rule =
      allowed == 0 ? "This must be a constant" : "This may depend only on " + describeKinds(allowed, "and");
  throw PlacedError(where, rule + ", but it depends on " + describeKinds(excess, "and") + ".");
}

void requirePair(const Json& value, std::string_view form) {
  if (value.is(Json::Kind::Array) && value.items.size() == 2) return;
  std::string text = "This must be a list of two, " + std::string(form) + ".";
  if (value.is(Json::Kind::Array) && count(value.items) == 3 && form.find("[x, y]") != std::string_view::npos)
    text += " Pendula works in the plane, so there is no z.";
  std::string merged;
  for (int i = 0; value.is(Json::Kind::Array) && i < count(value.items) && count(value.items) <= 4; ++i) {
    const Json& item = value.items[i];
    if (!item.is(Json::Kind::Number) || item.number != std::floor(item.number)) break;
    const std::string digits = (std::signbit(item.number) ? "-" : "") + shortNumber(std::abs(item.number), 15);
    merged += (i == 0 ? "" : (abuts(value, i) ? "." : ", ")) + digits;
    if (i + 1 == count(value.items) && i >= 2) {
      text += " Decimals take a point, not a comma";
      text += std::count(merged.begin(), merged.end(), ',') == 1 ? ". Write " + ticked("[" + merged + "]") + "." : ".";
    }
  }
  throw PlacedError(value, text);
}

void checkKeys(const Json& object, Keys known, Keys alsoKnown, Diagnostics& diagnostics) {
  if (!object.is(Json::Kind::Object)) return;
  std::vector<std::string> keys(known.begin(), known.end());
  keys.insert(keys.end(), alsoKnown.begin(), alsoKnown.end());
  for (const Json& item : object.items) {
    if (std::find(keys.begin(), keys.end(), item.key) != keys.end()) continue;
    diagnostics.errorAtKey(item, "The key " + ticked(item.key) + " is unknown here." + offer(item.key, keys));
    if (diagnostics.errorCount() > limits::kMessages) return;
  }
}

void checkWholeText(const Json& json, Diagnostics& diagnostics) {
  std::set<std::string_view> seen;
  for (const Json& item : json.items) {
    if (json.is(Json::Kind::Object) && !seen.insert(item.key).second) {
      diagnostics.errorAtKey(item, "The key " + ticked(item.key) + " is given twice. Remove or rename one.");
    }
    warnOfDoubts(item, diagnostics);
    checkWholeText(item, diagnostics);
  }
}

int chooseFrom(const Json& value, std::span<const std::string_view> choices, std::string_view what) {
  const auto found = std::find(choices.begin(), choices.end(), value.text);
  if (found != choices.end()) return static_cast<int>(found - choices.begin());
  const std::string written = value.is(Json::Kind::String) ? ticked(value.text) : "This";
  throw PlacedError(
      value, written + " is not a " + std::string(what) + "." + offer(value.text, {choices.begin(), choices.end()}));
}

}  // namespace pendula
