// The part of Scope that says what an unknown name may have meant.

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.hpp"
#include "formula/suggestions.hpp"
#include "scenario/functions.hpp"
#include "scenario/scenario.hpp"
#include "scenario/scope.hpp"

namespace pendula {
namespace {

/// What people add to a name for its first or second rate. The second come first, since `xddot` also ends in `dot`.
struct RateSpelling {
  std::string_view before;
  std::string_view after;
  std::string_view primes;
};

constexpr auto kRateSpellings = std::to_array<RateSpelling>({
    {"", "_dot_dot", "''"}, {"", "dotdot", "''"}, {"", "_ddot", "''"}, {"", "ddot", "''"},  {"", "DDot", "''"},
    {"", "_dd", "''"},      {"", "dd", "''"},     {"", "_tt", "''"},   {"ddot_", "", "''"}, {"ddot", "", "''"},
    {"dd_", "", "''"},      {"dd", "", "''"},     {"d2", "dt2", "''"}, {"d2", "", "''"},    {"", "_dot", "'"},
    {"", "dot", "'"},       {"", "Dot", "'"},     {"", "_d", "'"},     {"", "d", "'"},      {"", "_t", "'"},
    {"", "_prime", "'"},    {"", "prime", "'"},   {"", "_rate", "'"},  {"dot_", "", "'"},   {"dot", "", "'"},
    {"d", "_dt", "'"},      {"d", "dt", "'"},     {"d_", "", "'"},     {"d", "", "'"},      {"D", "", "'"},
});

/// The names that `word` may be the rate of, each with its primes. A number may trail, as in `thetadot1`.
std::vector<std::pair<std::string, std::string_view>> readingsAsRate(std::string_view word) {
  std::vector<std::pair<std::string, std::string_view>> found;
  for (const std::size_t end : {word.size(), word.find_last_not_of("0123456789_") + 1}) {
    const std::string_view stem = word.substr(0, end);
    for (const auto& [before, after, primes] : kRateSpellings) {
      if (stem.size() <= before.size() + after.size() || !stem.starts_with(before) || !stem.ends_with(after)) continue;
      const std::string_view name = stem.substr(before.size(), stem.size() - before.size() - after.size());
      found.emplace_back(std::string(name).append(word.substr(end)), primes);
    }
  }
  return found;
}

/// How to give a name a meaning.
std::string howToDefine(const std::string& name) {
  if (name == "g") return R"( Define it under `params`, as in `"g": 9.81`.)";
  return " Define it under `params` if it is a number, as in " + ticked('"' + name + "\": 1") +
         ", or under `let` if it is a formula.";
}

}  // namespace

void Scope::refuseSpeltRate(const Syntax& node) {
  const std::string& text = formula_->text;
  const auto refuse = [&](int end, const std::string& rate) {
    throw InputError("A rate is written with a prime: " + ticked(rate) + ". Write " +
                         corrected(text, node.offset, end - node.offset, rate) + ".",
                     node.offset, end - node.offset);
  };
  int end = node.offset + node.length;
  if (node.kind == Syntax::Kind::Call) {
    const std::string_view primes = lookUp("|dot='|Dot='|ddot=''|der='|D='|d='|ddt='|Derivative='|", node.name, "");
    const bool byTime = count(node.operands) == 2 && node.operands[1].name == "t";
    if (primes.empty() || (count(node.operands) != 1 && !byTime)) return;
    const Syntax& operand = node.operands[0];
    const std::string inner = text.substr(operand.offset, operand.length);
    if (node.name == "d" && text.compare(end, 3, "/dt") == 0) end += 3;
    refuse(end, (operand.kind == Syntax::Kind::Reference ? inner : "(" + inner + ")") + std::string(primes));
  }
  for (const auto& [name, primes] : readingsAsRate(node.name)) {
    const Entry* entry = find(name);
    if (entry == nullptr || entry->section == Section::Params) continue;
    const std::string rest = text.substr(node.offset + node.name.size(), node.length - node.name.size());
    for (const std::string_view divisor : {"/dt^2", "/dt2", "/dt", " / dt"}) {
      if (text.compare(end, divisor.size(), divisor) != 0 || (divisor.back() == '2' && primes.size() == 1)) continue;
      end += count(divisor);
      break;
    }
    refuse(end, name + rest + std::string(primes));
  }
}

void Scope::failUnknownName(const Syntax& node) {
  const std::string text = formula_ != nullptr ? formula_->text : "";
  const bool inText = text.compare(std::min<std::size_t>(node.offset, text.size()), node.name.size(), node.name) == 0;
  if (inText && isLibraryName(node.name) && !node.field.empty()) {
    failAt(node, "Constants need no prefix. Write " + corrected(withoutLibraries(text), 0, 0, "") + ".");
  }
  if (inText) refuseSpeltRate(node);
  std::string advice;
  if (const std::string plain = plainNameOf(node.name); inText && !plain.empty()) {
    advice = " Write " + corrected(text, node.offset, count(node.name), plain) + ".";
  } else if (inText && node.offset > 0 && (text[node.offset - 1] == '\t' || text[node.offset - 1] == '\r')) {
    advice = " " + explainCharacter(text.substr(0, node.offset - 1) + "\\" +
                                        (text[node.offset - 1] == '\t' ? "t" : "r") + text.substr(node.offset),
                                    node.offset - 1);
  } else if (functionNamed(node.name) != nullptr || tableEntry(node.name) != nullptr) {
    advice = " The function needs brackets: " + ticked(node.name + "(x)") + ".";
  } else if (node.name == "e") {
    advice = " For Euler's number write `exp(1)`, and `exp(x)` for `e^x`.";
  } else {
    std::vector<std::string> names;
    for (int i = base_; i < count(locals_); ++i) names.emplace_back(locals_[i].name);
    constexpr int kMostCompared = 2000;
    auto named = byName_.lower_bound(node.name);
    for (int back = 0; back < kMostCompared && named != byName_.begin(); ++back) --named;
    for (; named != byName_.end() && count(names) < 2 * kMostCompared; ++named) names.push_back(named->first);
    for (int split = 1; inText && split < count(node.name) && split < 40 && advice.empty(); ++split) {
      const auto known = [&](const std::string& part) {
        return part == "t" || part == "π" || part == "pi" || std::count(names.begin(), names.end(), part) > 0;
      };
      if (known(node.name.substr(0, split)) && known(node.name.substr(split))) {
        advice = " For a product, write " + corrected(text, node.offset + split, 0, "*") + ".";
      }
    }
    names.insert(names.end(), {"world", "energy", "momentum", "pi"});
    advice = didYouMean(node.name, names) + advice;
    const bool isValue = node.field.empty() && node.operands.empty() && depth_ > 0;
    if (isValue && (advice.empty() || count(node.name) <= 2)) advice = howToDefine(node.name) + advice;
  }
  throw InputError("The name " + ticked(node.name) + " is unknown." + advice, node.offset, count(node.name));
}

void Scope::failUnknownFunction(const Syntax& node) {
  const std::string text = formula_ != nullptr ? formula_->text : "";
  const bool inText = text.compare(std::min<std::size_t>(node.offset, text.size()), node.name.size(), node.name) == 0;
  const bool isValue =
      find(node.name) != nullptr || node.name == "t" || node.name == "pi" || node.name == "π" ||
      std::any_of(locals_.begin() + base_, locals_.end(), [&](const Local& local) { return local.name == node.name; });
  if (isValue && count(node.operands) == 1 && node.operands[0].name == "t")
    failAt(node, "Write " + ticked(node.name) + " without `(t)`, or " + ticked(node.name + "*t") + " for a product.");
  if (isValue && inText) {
    failAt(node, ticked(node.name) + " is not a function, and a product needs its `*`. Write " +
                     corrected(text, node.offset + count(node.name), 0, "*") + "; an index goes in square brackets.");
  }
  if (inText) refuseSpeltRate(node);
  std::vector<std::string> names;
  for (const Function& function : kFunctions) names.emplace_back(function.name);
  if (const Json* tables = scenario_.root->find("tables")) {
    for (const Json& table : tables->items) names.push_back(table.key);
  }
  std::string plain = plainNameOf(node.name);
  const std::string_view recipe = lookUp(
      "|pow=a^b|power=a^b|log10=log(x)/log(10)|log2=log(x)/log(2)|ceil=-floor(-x)|round=floor(x + 0.5)|cot=(1/tan(x))"
      "|sec=(1/cos(x))|csc=(1/sin(x))|asinh=log(x + hypot(x, 1))|acosh=log(x + sqrt(x^2 - 1))"
      "|atanh=(log((1 + x)/(1 - x))/2)|",
      node.name, "");
  std::string advice = plain.empty() ? didYouMean(node.name, names) : "";
  if (!plain.empty())
    advice = " Write " + (inText ? corrected(text, node.offset, count(node.name), plain) : ticked(plain)) + ".";
  if (!recipe.empty()) advice = " Write " + ticked(recipe) + ".";
  throw InputError("The function " + ticked(node.name) + " is unknown." + advice, node.offset, count(node.name));
}

}  // namespace pendula
