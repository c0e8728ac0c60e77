#include "scenario/work_estimate.hpp"

#include <algorithm>
#include <utility>

#include "base/numbers.hpp"
#include "base/text.hpp"
#include "scenario/refusals.hpp"

namespace pendula {
namespace {

constexpr int kWorkOfNode = limits::kWorkOfOperation;

bool holdsText(std::string_view key) { return isAmong(" for type label unit color colour trail ", key); }

}  // namespace

bool WorkEstimate::isPastTotalLimit() const { return total_ > 1.001 * kWorkOfNode * limits::kLoweredOperations; }

bool WorkEstimate::hasEffortLeft() const { return effort_ + peeked_.nodes < 3'000'000; }

void WorkEstimate::add(const Entry& entry) {
  if (entry.members.size() == 0) return;
  if (entry.section == Section::Forces) checkAllPairs(entry);
  // An override stands in for the `value` that is written.
  if (entry.value != nullptr) addFormulasIn(*entry.value, entry);
  if (!entry.json->is(Json::Kind::Object)) return;
  for (const Json& item : entry.json->items) {
    if (item.key != "value" && !holdsText(item.key)) addFormulasIn(item, entry);
  }
}

void WorkEstimate::addFormulasIn(const Json& value, const Entry& owner) {
  if (value.is(Json::Kind::String)) addFormula(value, &owner);
  for (const Json& item : value.items) addFormulasIn(item, owner);
}

void WorkEstimate::checkAllPairs(const Entry& force) {
  const bool canBeCutOff = force.type == "pair";
  if (canBeCutOff ? force.json->find("cutoff") != nullptr : force.type != "gravitation") return;
  const Json* on = force.json->find("on");
  int bodies = 0;
  for (const Entry& entry : scope_.entries()) {
    const auto names = [&](const Json& name) { return name.text == entry.name; };
    if (entry.section != Section::Bodies || entry.failed) continue;
    if (on == nullptr || names(*on) || std::any_of(on->items.begin(), on->items.end(), names))
      bodies += entry.members.size();
    effort_ += 1 + (on != nullptr ? count(on->items) : 0);
    if (!hasEffortLeft()) return;
  }
  if (bodies > limits::kAllPairsBodies) throw InputError(refusals::ofAllPairs(bodies, canBeCutOff));
}

void WorkEstimate::addFormula(const Json& formula, const Entry* owner) {
  const Syntax* syntax = nullptr;
  try {
    syntax = &syntaxOf(formula);
  } catch (const InputError&) {
    return;  // reading will say so, if this is a formula at all
  }
  formula_ = &formula;
  hasSums_ = formula.text.find("sum") != std::string::npos;
  const int members = owner != nullptr ? owner->members.size() : 1;
  for (int member = 0; member < members && !isPastTotalLimit(); ++member) {
    const Scope::Within within(scope_, owner, member);
    peeked_.locals = 0;
    hasOuterBranch_ = false;
    sumDepth_ = 0;
    Cost cost = costOf(*syntax);
    // Sums under a condition are counted apart from the others; see SumExpansion.
    if (!hasOuterBranch_) check({cost.work - kWorkOfNode * count(formula.text), cost.terms}, *syntax);
    cost.work -= kWorkOfNode;  // a name that stands alone may only be looked up
    const bool isSameForAll = peeked_.locals == 0;
    total_ += cost.work * (isSameForAll ? members - member : 1);
    if (isSameForAll || !hasEffortLeft()) break;
  }
}

std::optional<double> WorkEstimate::peek(const Syntax& node) {
  return hasSums_ && hasEffortLeft() ? scope_.peek(node, peeked_) : std::nullopt;
}

WorkEstimate::Cost WorkEstimate::costOf(const Syntax& node) {
  ++effort_;
  if (node.kind == Syntax::Kind::Call && node.name == "sum" && count(node.operands) == 4) return costOfSum(node);
  if (node.kind == Syntax::Kind::Call && node.name == "if" && count(node.operands) == 3) return costOfBranch(node);
  Cost cost{kWorkOfNode};
  for (int i = 0; i < count(node.operands); ++i) {
    cost.add(costOf(node.operands[i]));
    if (i < count(node.operators) && node.operators[i] >= Operator::And) {
      hasOuterBranch_ = hasOuterBranch_ || sumDepth_ == 0;
      return {cost.work, sumDepth_ == 0 ? 0 : cost.terms};
    }
  }
  return cost;
}

WorkEstimate::Cost WorkEstimate::costOfBranch(const Syntax& node) {
  hasOuterBranch_ = hasOuterBranch_ || sumDepth_ == 0;
  Cost cost{kWorkOfNode};
  cost.add(costOf(node.operands[0]));
  if (const std::optional<double> condition = peek(node.operands[0]))
    cost.add(costOf(node.operands[*condition == 0 ? 2 : 1]));
  return cost;
}

WorkEstimate::Cost WorkEstimate::costOfSum(const Syntax& node) {
  Cost cost{kWorkOfNode};
  const std::optional<double> first = peek(node.operands[1]);
  const std::optional<double> last = peek(node.operands[2]);
  if (!first || !last || !(std::abs(*first) <= 1e9 && std::abs(*last) <= 1e9)) return cost;
  const double low = std::floor(*first + 0.5);
  const int terms = static_cast<int>(std::max(0.0, std::floor(*last + 0.5) - low + 1));
  cost.add({1, 1}, terms);
  check(cost, node);
  Scope::Binding binding(scope_, node.operands[0].name, 0);
  ++sumDepth_;
  for (int term = 0; term < terms; ++term) {
    binding.set(low + term);
    const Cost one = costOf(node.operands[3]);
    const bool isSameForAll = (peeked_.locals & binding.bit()) == 0;
    cost.add(one, isSameForAll ? terms - term : 1);
    check(cost, node);
    if (isSameForAll || !hasEffortLeft()) break;
  }
  --sumDepth_;
  peeked_.locals &= binding.bit() - 1;
  return cost;
}

void WorkEstimate::check(const Cost& cost, const Syntax& node) const {
  if (cost.terms > limits::kSumTerms) throw PlacedError(*formula_, refusals::ofSumTerms(), node.offset, node.length);
  if (cost.work > 1.001 * kWorkOfNode * limits::kFormulaOperations + kWorkOfNode * limits::kFormulaBytes)
    throw PlacedError(*formula_, refusals::ofFormulaOperations(), node.offset, node.length);
}

}  // namespace pendula
