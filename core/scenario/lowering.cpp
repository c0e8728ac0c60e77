// The part of Scope that turns Syntax into expressions.

#include <algorithm>
#include <array>
#include <utility>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "formula/calculus.hpp"
#include "formula/suggestions.hpp"
#include "scenario/draws.hpp"
#include "scenario/fields.hpp"
#include "scenario/functions.hpp"
#include "scenario/refusals.hpp"
#include "scenario/scenario.hpp"
#include "scenario/scope.hpp"

namespace pendula {

Expr Scope::lower(const Syntax& node) {
  work += limits::kWorkOfOperation;
  if (node.kind == Syntax::Kind::Number) return node.number;
  if (totalWork() - formulaStart_ > limits::kWorkOfOperation * limits::kFormulaOperations)
    failAt(node, refusals::ofFormulaOperations());
  if (work > limits::kWorkOfOperation * limits::kLoweredOperations) failAt(node, refusals::ofAllOperations());
  if (++depth_ > limits::kTotalNesting) {
    failAt(node, "With the definitions that it uses, this is nested deeper than the limit of " +
                     withCommas(limits::kTotalNesting) + " levels.");
  }
  const Expr result = lowerNode(node);
  --depth_;
  return result;
}

Expr Scope::lowerNode(const Syntax& node) {
  switch (node.kind) {
    case Syntax::Kind::Reference: return lowerReference(node);
    case Syntax::Kind::Call: return lowerCall(node);
    case Syntax::Kind::Chain: return lowerChain(node);
    case Syntax::Kind::Negate: return -lower(node.operands[0]);
    case Syntax::Kind::Not: return 1 - isTrue(lower(node.operands[0]));
    case Syntax::Kind::Rate: return rateOf(lower(node.operands[0]));
    default: return node.number;
  }
}

Expr Scope::lowerChain(const Syntax& node) {
  Expr result = lower(node.operands[0]);
  for (int i = 0; i < count(node.operators); ++i) {
    const Operator op = node.operators[i];
    // `i > 0 and x[i-1] > 0` must not look up x[-1].
    if (op >= Operator::And && result.readsOnlyParams()) result = decided(isTrue(result));
    const bool isKnown =
        (op == Operator::And && result.is(0)) || (op == Operator::Or && result.isConstant() && !result.is(0));
    const Expr next = isKnown ? 0 : lower(node.operands[i + 1]);
    result = op == Operator::Pow ? lowerPower(result, next) : combine(op, result, next);
  }
  return result;
}

int Scope::wholeNumber(const Syntax& node, std::string_view what) {
  const bool wasInIndex = std::exchange(inIndex_, true);
  const Expr value = decided(lower(node));
  inIndex_ = wasInIndex;
  if (!value.isConstant()) failAt(node, std::string(what) + " must be a constant.");
  const double rounded = std::floor(value.value() + 0.5);
  constexpr double kLargestIndex = 1e9;
  if (!(std::abs(rounded) <= kLargestIndex)) {
    failAt(node, std::string(what) + " is " + shortNumber(value.value()) + ", past the limit of 1,000,000,000.");
  }
  // 0.3/0.1 is meant to be 3.
  if (std::abs(rounded - value.value()) > 1e-9) {
    failAt(node, std::string(what) + " must be a whole number, not " + shortNumber(value.value(), 12) + ".");
  }
  return static_cast<int>(rounded);
}

Entry& Scope::resolve(const Syntax& reference) {
  if (reference.resolved < 0) reference.resolved = placeOf(reference.name);
  if (reference.resolved < 0) failUnknownName(reference);
  return entries_[reference.resolved];
}

Selection Scope::select(const Syntax& reference) {
  Entry& entry = resolve(reference);
  const Members& members = membersOf(entry);
  if (reference.operands.empty()) return {&entry, 0, members.size(), members.rank() > 0};
  if (count(reference.operands) != members.rank()) {
    const std::string indexes = members.rank() == 1 ? "1 index." : std::to_string(members.rank()) + " indexes.";
    failAt(reference,
           ticked(entry.name) + (members.rank() == 0 ? " is not a group, so it takes no index." : " takes " + indexes));
  }
  std::array<int, limits::kIndexes> indexes{};
  for (int i = 0; i < members.rank(); ++i) indexes[i] = wholeNumber(reference.operands[i], "An index");
  const int member = members.find(indexes);
  if (member < 0) {
    std::string name = entry.name;
    for (int i = 0; i < members.rank(); ++i) name += (i == 0 ? "[" : ",") + std::to_string(indexes[i]);
    const std::string extent = members.size() == 0 ? "The group is empty."
                                                   : "The group runs from " + ticked(entry.memberName(0)) + " to " +
                                                         ticked(entry.memberName(members.size() - 1)) + ".";
    failAt(reference, "There is no " + ticked(name + "]") + ". " + extent);
  }
  return {&entry, member, 1, false};
}

void Scope::requireRead(const Selection& selection) const {
  const Entry& entry = *selection.entry;
  if (!stateIsLaidOut)
    throw InputError(ticked(entry.name) + " cannot be read here: this needs a constant, made of params.");
  if (selection.first + selection.count <= entry.readCount) return;
  if (entry.failed) throw KnownError();
  throw InputError(ticked(entry.name) + " cannot be read here, since the motion would depend on its own outcome.");
}

Expr Scope::lowerReference(const Syntax& node) {
  const bool bare = node.operands.empty() && node.field.empty();
  for (int i = count(locals_) - 1; i >= base_; --i) {
    if (!isSameName(locals_[i].name, node.name)) continue;
    if (!bare) failAt(node, ticked(node.name) + " is a plain number here, which hides any entry of that name.");
    return locals_[i].value;
  }
  if (node.resolved < 0) {
    if (bare && node.name == "t") return graph_.time();
    if (bare && node.name == "pi") return kPi;
    if (node.operands.empty() && isBuiltIn(node.name)) return builtInField(*this, node);
    if (bare && find(node.name) == nullptr) {
      if (node.name == "π") return kPi;
      if (node.name == "true" || node.name == "false") return node.name == "true" ? 1 : 0;
    }
  }
  const Selection selection = select(node);

  if (selection.entry->section > Section::Points) requireRead(selection);
  return fieldOf(*this, selection, node);
}

Expr Scope::lowerCall(const Syntax& node) {
  if (node.resolved < 0) {
    if (const std::shared_ptr<const Table> table = tableNamed(node.name)) {
      if (count(node.operands) != 1)
        failAt(node, "The table " + ticked(node.name) + " takes 1 argument, not " +
                         std::to_string(node.operands.size()) + ".");
      return (*table)(lower(node.operands[0]));
    }
    const Function* found = functionNamed(node.name);
    if (found == nullptr) failUnknownFunction(node);
    const int given = count(node.operands);
    if (given < found->least || given > found->most) {
      std::string text = ticked(node.name) + " takes " + (found->most == kMany ? "at least " : "") +
                         std::to_string(found->least) + (found->least == 1 ? " argument" : " arguments") + ", not " +
                         std::to_string(given) + ".";
      for (int i = 1; i < given && given > found->most; ++i) {
        const int comma = node.operands[i].offset - 1;
        const auto isDigit = [&](int at) { return formula_->text[at] >= '0' && formula_->text[at] <= '9'; };
        if (formula_ == nullptr || comma < 1 || comma + 1 >= count(formula_->text) || formula_->text[comma] != ',' ||
            !isDigit(comma - 1) || !isDigit(comma + 1))
          continue;
        text += " Decimals take a point, not a comma: " + corrected(formula_->text, comma, 1, ".") + ".";
        break;
      }
      if (node.name == "log") text += " For a base b, write `log(x)/log(b)`.";
      failAt(node, text);
    }
    node.resolved = static_cast<int>(found - kFunctions.data());
  }
  switch (node.resolved) {
    case kSumOver: return lowerSum(node);
    case kDiff: return lowerDiff(node);
    case kRandom:
    case kNormal: return lowerDraw(node);
    default: break;
  }
  Expr result = lower(node.operands[0]);
  if (node.resolved == kIf) {
    if (result.readsOnlyParams()) result = decided(isTrue(result));
    if (result.isConstant() && !std::isnan(result.value())) return lower(node.operands[result.is(0) ? 2 : 1]);
    const Expr taken = lower(node.operands[1]);
    return pendula::select(result, taken, lower(node.operands[2]));
  }
  const Function& function = kFunctions[node.resolved];
  if (function.ofOne != nullptr) return function.ofOne(result);
  for (int i = 1; i < count(node.operands); ++i) {
    const Expr next = lower(node.operands[i]);
    // The remainder of two numbers is exact, which its formula with `floor` is not.
    const bool isExactRemainder = node.name == "mod" && result.readsOnlyParams() && next.readsOnlyParams();
    result = isExactRemainder ? mod(withValues(result), withValues(next)) : function.ofTwo(result, next);
  }
  return result;
}

bool Scope::addTerms(const Syntax& node, std::vector<Expr>& terms, std::int64_t until) {
  const Syntax& index = node.operands[0];
  if (index.kind != Syntax::Kind::Reference || !index.operands.empty() || !index.field.empty()) {
    failAt(index, "A sum starts with the name of its index: `sum(j, first, last, term)`.");
  }
  const int first = wholeNumber(node.operands[1], "An end of a sum");
  const int last = wholeNumber(node.operands[2], "An end of a sum");
  if (terms.empty()) terms_ += std::max(0, last - first + 1);
  if (terms_ > limits::kSumTerms) failAt(node, refusals::ofSumTerms());
  Binding binding(*this, index.name, 0);
  for (int j = first + count(terms); j <= last; ++j) {
    binding.set(j);
    work += 1;
    terms.push_back(lower(node.operands[3]));
    if (totalWork() > until) return j == last;
  }
  return true;
}

Expr addedUp(std::vector<Expr> terms) {
  // From the left, so that sums which differ only in their last term share all the others.
  constexpr int kLongestChained = 256;
  if (count(terms) > kLongestChained) return sumOf(std::move(terms));
  Expr sum;
  for (const Expr term : terms) sum += term;
  return sum;
}

Expr Scope::lowerSum(const Syntax& node) {
  if (const auto prepared = expandedSums_.find(&node); prepared != expandedSums_.end()) return prepared->second;
  std::vector<Expr> terms;
  addTerms(node, terms, INT64_MAX);
  return addedUp(std::move(terms));
}

Expr Scope::lowerDiff(const Syntax& node) {
  const bool wasInDiff = std::exchange(inDiff_, true);
  const Expr f = lower(node.operands[0]);
  const Expr by = lower(node.operands[1]);
  inDiff_ = wasInDiff;
  if (by.isConstant() || (*by.graph())[by.node()].op != Op::Input || by.reads(InputKind::Reading)) {
    failAt(node.operands[1], paramsAreInputs_ ? "`diff` differentiates by a coordinate, a rate, a param or `t`."
                                              : "`diff` cannot stand in a param, a range or `run`.");
  }
  warnOfDiff(node, f, by);
  const Node input = (*by.graph())[by.node()];
  if (by.reads(InputKind::Param)) return diffByParam(f, input.b, node.operands[1]);
  return derivative(f, static_cast<InputKind>(input.a), input.b);
}

/// `diff` is a partial derivative of the formula as written, which is not always what a user takes it for.
void Scope::warnOfDiff(const Syntax& node, Expr f, Expr by) {
  if (formula_ == nullptr) return;
  const auto written = [&](const Syntax& part) { return formula_->text.substr(part.offset, part.length); };
  const Syntax& operand = node.operands[0];
  std::string text;
  if (f.reads(InputKind::Reading) || f.reads(InputKind::Multiplier) ||
      (f.reads(InputKind::Acceleration) && !by.reads(InputKind::Acceleration))) {
    text =
        " treats accelerations, reactions, energies and contacts as fixed numbers, so it leaves out how they depend "
        "on " +
        ticked(written(node.operands[1])) + ". Differentiate the formula of the force instead.";
  } else if (by.reads(InputKind::Time) && !f.reads(InputKind::Time) && !f.isConstant() && !f.readsOnlyParams()) {
    const bool isName = operand.kind == Syntax::Kind::Reference || operand.kind == Syntax::Kind::Rate;
    text = " is 0, since `diff` is a partial derivative. For the rate of change, write " +
           ticked(isName ? written(operand) + "'" : "(" + written(operand) + ")'") + ".";
  }
  if (text.empty()) return;
  const std::pair warning(formula_, ticked(written(node)) + text);
  if (std::find(warnings.begin(), warnings.end(), warning) == warnings.end()) warnings.push_back(warning);
}

Expr Scope::lowerDraw(const Syntax& node) {
  if (!mayDraw_ || formula_ == nullptr) {
    failAt(node, ticked(node.name + "()") +
                     " may stand only in params and start values. Make it a param, and use that here.");
  }
  if (!seedIsKnown) failAt(node, "The seed cannot depend on a draw.");
  Draw draw;
  const bool isValue = formula_ == entry_->value || entry_->section == Section::Params;
  draw.mix(seed).mix(entry_->name).mix(isValue ? "value" : formula_->path(entry_->json));
  for (int i = base_; i < count(locals_); ++i) {
    draw.mix(static_cast<std::uint64_t>(static_cast<std::int64_t>(locals_[i].value.value())));
  }
  draw.mix(static_cast<std::uint64_t>(node.number));
  return node.resolved == kRandom ? draw.uniform() : draw.normal();
}

}  // namespace pendula
