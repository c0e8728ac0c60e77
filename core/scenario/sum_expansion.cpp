#include "scenario/sum_expansion.hpp"

#include <algorithm>

namespace pendula {

/// A sum under a condition may be one that must not be read.
void SumExpansion::findSums(const Syntax& node) {
  const bool isCall = node.kind == Syntax::Kind::Call;
  if (isCall && node.name == "sum" && node.operands.size() == 4) return sums_.push_back(&node);
  if ((isCall && node.name == "if") || (!node.operators.empty() && node.operators[0] >= Operator::And)) return;
  for (const Syntax& operand : node.operands) findSums(operand);
}

bool SumExpansion::step() {
  if (!started_) {
    started_ = true;
    findSums(syntaxOf(formula_));
    std::reverse(sums_.begin(), sums_.end());
  }
  if (!sums_.empty() && scope_.expandSum(formula_, *sums_.back(), partial_)) sums_.pop_back();
  return !sums_.empty();
}

}  // namespace pendula
