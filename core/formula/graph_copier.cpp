#include "formula/graph_copier.hpp"

#include <array>

#include "base/numbers.hpp"

namespace pendula {

/// The operands have been copied.
Expr GraphCopier::copyOf(const Node& node) const {
  if (node.op == Op::Constant) return node.value;
  if (node.op == Op::Input) {
    const auto kind = static_cast<InputKind>(node.a);
    return kind == InputKind::Param && params_ != nullptr ? Expr((*params_)[node.b]) : target_.input(kind, node.b);
  }
  std::array<Expr, 3> operands;
  for (int i = 0; i < operandCount(node.op); ++i) operands[i] = copies_[places_[node.operand(i)]];
  return apply(node.op, operands[0], operands[1], operands[2], node.value);
}

/// Depth first, with a stack of its own, since a long sum is deeper than the call stack allows.
Expr GraphCopier::operator()(Expr f) {
  if (f.isConstant() || f.graph() == &target_) return f;
  const Graph& source = *f.graph();
  if (count(places_) <= f.node()) places_.resize(source.size(), -1);
  pending_.assign(1, f.node());
  while (!pending_.empty()) {
    const int index = pending_.back();
    const Node& node = source[index];
    for (int i = operandCount(node.op) - 1; i >= 0; --i) {
      if (places_[node.operand(i)] < 0) pending_.push_back(node.operand(i));
    }
    if (pending_.back() != index) continue;
    pending_.pop_back();
    if (places_[index] >= 0) continue;
    copies_.push_back(copyOf(node));
    places_[index] = count(copies_) - 1;
  }
  return copies_[places_[f.node()]];
}

}  // namespace pendula
