// The part of Scope that says what an unknown name may have meant.

#include <algorithm>

#include "base/text.hpp"
#include "formula/mends.hpp"
#include "scenario/functions.hpp"
#include "scenario/scope.hpp"

namespace pendula {

void Scope::failUnknownName(const Syntax& node) {
  const std::string text = source_ != nullptr ? source_->text : "";
  const bool inText = text.compare(std::min<std::size_t>(node.offset, text.size()), node.name.size(), node.name) == 0;
  if (inText && isLibraryName(node.name) && !node.field.empty()) {
    failAt(node, "Constants need no prefix. Write " + mended(withoutLibraries(text), 0, 0, "") + ".");
  }
  std::string advice;
  if (const std::string plain = plainNameOf(node.name); inText && !plain.empty()) {
    advice = " Write " + mended(text, node.offset, count(node.name), plain) + ".";
  } else if (inText && node.offset > 0 && (text[node.offset - 1] == '\t' || text[node.offset - 1] == '\r')) {
    advice = " " + explainCharacter(text.substr(0, node.offset - 1) + "\\" +
                                        (text[node.offset - 1] == '\t' ? "t" : "r") + text.substr(node.offset),
                                    node.offset - 1);
  } else if (functionNamed(node.name) != nullptr) {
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
        advice = " For a product, write " + mended(text, node.offset + split, 0, "*") + ".";
      }
    }
    names.insert(names.end(), {"world", "energy", "momentum", "pi"});
    advice = didYouMean(node.name, names) + advice;
  }
  throw InputError("The name " + ticked(node.name) + " is unknown." + advice, node.offset, count(node.name));
}

void Scope::failUnknownFunction(const Syntax& node) {
  const std::string text = source_ != nullptr ? source_->text : "";
  const bool inText = text.compare(std::min<std::size_t>(node.offset, text.size()), node.name.size(), node.name) == 0;
  const bool isValue =
      find(node.name) != nullptr || node.name == "t" || node.name == "pi" || node.name == "π" ||
      std::any_of(locals_.begin() + base_, locals_.end(), [&](const Local& local) { return local.name == node.name; });
  if (isValue && count(node.operands) == 1 && node.operands[0].name == "t")
    failAt(node, "Write " + ticked(node.name) + " without `(t)`, or " + ticked(node.name + "*t") + " for a product.");
  if (isValue && inText) {
    failAt(node, ticked(node.name) + " is not a function, and a product needs its `*`. Write " +
                     mended(text, node.offset + count(node.name), 0, "*") + "; an index goes in square brackets.");
  }
  std::vector<std::string> names;
  for (const Function& function : kFunctions) names.emplace_back(function.name);
  std::string plain = plainNameOf(node.name);
  const std::string_view recipe = lookUp(
      "|pow=a^b|power=a^b|log10=log(x)/log(10)|log2=log(x)/log(2)|ceil=-floor(-x)|round=floor(x + 0.5)|cot=(1/tan(x))"
      "|sec=(1/cos(x))|csc=(1/sin(x))|asinh=log(x + hypot(x, 1))|acosh=log(x + sqrt(x^2 - 1))"
      "|atanh=(log((1 + x)/(1 - x))/2)|",
      node.name, "");
  std::string advice = plain.empty() ? didYouMean(node.name, names) : "";
  if (!plain.empty())
    advice = " Write " + (inText ? mended(text, node.offset, count(node.name), plain) : ticked(plain)) + ".";
  if (!recipe.empty()) advice = " Write " + ticked(recipe) + ".";
  throw InputError("The function " + ticked(node.name) + " is unknown." + advice, node.offset, count(node.name));
}

}  // namespace pendula
