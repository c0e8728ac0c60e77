#include "formula/graph.hpp"

#include <algorithm>
#include <cstring>

#include "base/failure.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "formula/operation.hpp"

namespace pendula {
namespace {

std::uint64_t bitsOf(double value) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, &value, sizeof bits);
  return bits;
}

std::size_t hashOf(const Node& node) {
  std::uint64_t hash = bitsOf(node.value);
  for (const int part : {static_cast<int>(node.op), node.a, node.b, node.c}) {
    hash = (hash ^ static_cast<std::uint32_t>(part)) * 0x9E3779B97F4A7C15ULL;
    hash ^= hash >> 29U;
  }
  return static_cast<std::size_t>(hash);
}

bool isSame(const Node& x, const Node& y) {
  return x.op == y.op && x.a == y.a && x.b == y.b && x.c == y.c && bitsOf(x.value) == bitsOf(y.value);
}

}  // namespace

int operandCount(Op op) {
  switch (op) {
    case Op::Constant:
    case Op::Input: return 0;
    case Op::Add:
    case Op::Sub:
    case Op::Mul:
    case Op::Div:
    case Op::Atan2: return 2;
    case Op::Select: return 3;
    default: return 1;
  }
}

Sources Expr::sources() const { return isConstant() ? 0 : (*graph_)[node_].sources; }

Expr Graph::input(Source source, int index) { return make(Op::Input, static_cast<int>(source), index); }

Expr Graph::make(Op op, int a, int b, int c, double value) {
  work += 10;
  if (2 * nodes_.size() >= table_.size()) growTable();
  Node node{op, 0, op != Op::Input, a, b, c, value};
  const std::size_t mask = table_.size() - 1;
  std::size_t slot = hashOf(node) & mask;
  for (; table_[slot] >= 0; slot = (slot + 1) & mask) {
    if (isSame(nodes_[table_[slot]], node)) return {this, table_[slot]};
  }
  if (size() >= limits::kGraphNodes) {
    throw InputError("The formulas and their derivatives pass the limit of " + withCommas(limits::kGraphNodes) +
                     " operations.");
  }
  if (op == Op::Input) node.sources = bit(static_cast<Source>(a));
  for (int i = 0; i < operandCount(op); ++i) {
    const Node& operand = nodes_[node.operand(i)];
    node.sources |= operand.sources;
    node.stepwise = node.stepwise && (operand.stepwise || isSwitch(op));
  }
  nodes_.push_back(node);
  table_[slot] = size() - 1;
  return {this, size() - 1};
}

void Graph::growTable() {
  table_.assign(std::max<std::size_t>(256, 2 * table_.size()), -1);
  const std::size_t mask = table_.size() - 1;
  for (int node = 0; node < size(); ++node) {
    std::size_t slot = hashOf(nodes_[node]) & mask;
    while (table_[slot] >= 0) slot = (slot + 1) & mask;
    table_[slot] = node;
  }
}

int Graph::nodeOf(Expr expr) {
  return expr.isConstant() ? make(Op::Constant, -1, -1, -1, expr.value()).node() : expr.node();
}

Expr Graph::exprOf(int node) { return nodes_[node].op == Op::Constant ? Expr(nodes_[node].value) : Expr(this, node); }

std::vector<int> Graph::reach(std::span<const Expr> roots, Sources through) {
  visited_.resize(nodes_.size());
  ++visit_;
  std::vector<int> found;
  const auto visit = [&](int node) {
    if (visited_[node] == visit_ || (through != ~0U && (nodes_[node].sources & through) == 0)) return;
    visited_[node] = visit_;
    found.push_back(node);
  };
  for (const Expr root : roots) {
    if (!root.isConstant()) visit(root.node());
  }
  for (std::size_t next = 0; next < found.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows meanwhile
    const Node& node = nodes_[found[next]];
    for (int i = 0; i < operandCount(node.op); ++i) visit(node.operand(i));
  }
  std::sort(found.begin(), found.end());
  work += 10 * static_cast<std::int64_t>(found.size());
  return found;
}

}  // namespace pendula
