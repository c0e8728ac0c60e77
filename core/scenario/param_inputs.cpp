// The part of Scope that keeps params as inputs of the formulas, and differentiates by them.
#include <algorithm>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "formula/calculus.hpp"
#include "scenario/functions.hpp"
#include "scenario/scope.hpp"

namespace pendula {
namespace {

bool namesSomething(const Syntax& node) {
  return node.kind == Syntax::Kind::Reference ||
         std::any_of(node.operands.begin(), node.operands.end(), namesSomething);
}

/// The text of a param's definition if that may depend on other params, and else "".
std::string_view dependenceOf(const Json& definition) {
  return definition.is(Json::Kind::String) && namesSomething(syntaxOf(definition)) ? definition.text
                                                                                   : std::string_view();
}

}  // namespace

/// As inputs, params would give each member of a large group, or each term of a long sum, nodes of its own. To
/// evaluate those would take about as long as to read them again.
bool Scope::foldsParams() const {
  constexpr int kLargeGroup = 2000;
  constexpr int kLargeGraph = 50'000;
  return !inDiff_ && (setup_.options.foldsParams || graph_.size() > kLargeGraph ||
                      (entry_ != nullptr && entry_->members.size() > kLargeGroup));
}

Expr Scope::paramOf(Entry& entry, int member) {
  if (!paramsAreInputs_) return definitionOf(entry, member);
  if (entry.failed) throw KnownError();
  const int param = entry.firstParam + member;
  if (inIndex_) return uses.fix(param);
  if (foldsParams() && !isMoving(param)) {
    hiddenFromDiff_.resize(model_.params.size());
    hiddenFromDiff_[param] = 1;
    return uses.fix(param);
  }
  hasUsedParamInputs_ = true;
  return graph_.input(InputKind::Param, param);
}

Expr Scope::letOf(Entry& entry, int member) {
  const Expr value = definitionOf(entry, member);
  return value.readsOnlyParams() && foldsParams() && !movesWithInput(value) ? withValues(value) : value;
}

Expr Scope::decided(Expr f) { return f.readsOnlyParams() ? uses.decide(f) : f; }

void Scope::hideFromDiff(Expr f) {
  if (!f.reads(InputKind::Param)) return;
  hiddenFromDiff_.resize(model_.params.size());
  for (const int node : graph_.reach({&f, 1}, bit(InputKind::Param))) {
    if (graph_[node].op == Op::Input) hiddenFromDiff_[graph_[node].b] = 1;
  }
}

Expr Scope::withValues(Expr f) {
  hideFromDiff(f);
  if (f.readsOnlyParams()) return uses.decide(f);
  return substitute(f, bit(InputKind::Param), [&](InputKind, int param) { return uses.fix(param); });
}

/// The exponent chooses the operation: a whole one is a product, and takes a negative base.
Expr Scope::lowerPower(Expr base, Expr exponent) {
  if (exponent.readsOnlyParams()) return pow(base, withValues(exponent));
  const bool alternates = base.readsOnlyParams() && uses.decideSign(base) < 0;
  return alternates ? pow(withValues(base), withValues(exponent)) : pow(base, exponent);
}

/// ∂(param)/∂(by), through the definitions of params by other params.
Expr Scope::rateOfParam(int param, int by, std::map<int, Expr>& known) {
  if (param == by) return 1;
  if (const auto found = known.find(param); found != known.end()) return found->second;
  if (param >= count(setup_.values))
    throw InputError("`diff` cannot follow a param into a shape's centroid, or into a length taken from the start.");
  if (++depth_ > limits::kDefinitionNesting) throw InputError("`diff` cannot follow so long a chain of params.");
  int index = 0;
  while (param >= entries_[index].firstParam + entries_[index].members.size()) ++index;
  Expr definition;
  {
    const Within within(*this, &entries_[index], param - entries_[index].firstParam);
    allowDraws();
    definition = lower(*setup_.definitions[index]);
  }
  known[param] = derivativeAlong(definition, bit(InputKind::Param),
                                 [&](InputKind, int other) { return rateOfParam(other, by, known); });
  --depth_;
  return known[param];
}

Expr Scope::diffByParam(Expr f, int param, const Syntax& name) {
  differentiatesByParams_ = true;
  const bool wasInDiff = std::exchange(inDiff_, true);
  std::map<int, Expr> known;
  const Expr result =
      derivativeAlong(f, bit(InputKind::Param), [&](InputKind, int other) { return rateOfParam(other, param, known); });
  // Following one definition can hide further params.
  for (std::vector<char> checked; checked != hiddenFromDiff_;) {
    checked = hiddenFromDiff_;
    for (int other = 0; other < std::min(count(checked), count(setup_.values)); ++other) {
      if (checked[other] == 0 || rateOfParam(other, param, known).is(0)) continue;
      failAt(name, "`diff` cannot differentiate by " + ticked(name.name) +
                       ", since the model holds it as a plain number: in an exponent, in `mod`, or in a large group.");
    }
  }
  inDiff_ = wasInDiff;
  return result;
}

bool Scope::hasStructureOf(const Scope& other) const {
  const auto forbidsBatches = [](const Setup& setup) { return traitsOf(setup.settings.method).needsFormulas; };
  if (setup_.options.holdsTime != other.setup_.options.holdsTime ||
      setup_.options.inputs != other.setup_.options.inputs)
    return false;
  if (seed != other.seed || forbidsBatches(setup_) != forbidsBatches(other.setup_)) return false;
  for (int i = 0; i < count(setup_.definitions) && differentiatesByParams_; ++i) {
    if (dependenceOf(*setup_.definitions[i]) != dependenceOf(*other.setup_.definitions[i])) return false;
  }
  return std::equal(entries_.begin(), entries_.end(), other.entries_.begin(),
                    [](const Entry& a, const Entry& b) { return a.members == b.members; });
}

}  // namespace pendula
