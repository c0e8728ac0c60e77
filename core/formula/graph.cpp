#include "formula/graph.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "base/failure.hpp"
#include "base/limits.hpp"
#include "base/numbers.hpp"
#include "base/short_sort.hpp"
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

/// Doubling wastes little memory. Only a huge graph grows faster, since copying would delay its refusal.
int grown(int size) { return size < 1 << 19 ? 2 * size : 4 * size; }

/// Whether a pass over all nodes from `low` to `high` costs little more than one over `size` of them.
bool isDense(std::size_t size, int low, int high) { return static_cast<std::size_t>(high - low) < 16 * size; }

}  // namespace

int operandCount(Op op) {
  switch (op) {
    case Op::Constant:
    case Op::Input: return 0;
    case Op::Add:
    case Op::Sub:
    case Op::Mul:
    case Op::Div:
    case Op::Spline:
    case Op::Atan2: return 2;
    case Op::Select: return 3;
    default: return 1;
  }
}

InputKinds Expr::inputKinds() const { return isConstant() ? 0 : (*graph_)[node_].inputKinds; }

Expr Graph::input(InputKind kind, int index) { return make(Op::Input, static_cast<int>(kind), index); }

int& Graph::slotOf(const Node& node) {
  if (node.op == Op::Input) {
    std::vector<int>& inputs = inputs_[node.a];
    if (node.b >= count(inputs)) inputs.resize(node.b + 1 + inputs.size() / 2, -1);
    return inputs[node.b];
  }
  if (node.op != Op::Constant) {
    constexpr int kMostListed = 8;
    int* user = &users_[std::max(std::max(node.a, node.b), node.op == Op::Select ? node.c : -1)].first;
    for (int listed = 0; listed < kMostListed; ++listed, user = &users_[*user].sibling) {
      if (*user < 0 || isSame(nodes_[*user], node)) return *user;
    }
  }
  if (2 * tabled_ >= table_.size()) growTable();
  const std::size_t mask = table_.size() - 1;
  std::size_t slot = hashOf(node) & mask;
  while (table_[slot] >= 0 && !isSame(nodes_[table_[slot]], node)) slot = (slot + 1) & mask;
  if (table_[slot] < 0) ++tabled_;
  return table_[slot];
}

Expr Graph::make(Op op, int a, int b, int c, double value) {
  work += 10;
  Node node{op, op != Op::Input, 0, a, b, c, value};
  int& slot = slotOf(node);
  if (slot >= 0) return {this, slot};
  if (size() >= limits::kGraphNodes) {
    throw InputError("The formulas and their derivatives pass the limit of " + withCommas(limits::kGraphNodes) +
                     " operations.");
  }
  if (op == Op::Input) node.inputKinds = bit(static_cast<InputKind>(a));
  for (int i = 0, operands = operandCount(op); i < operands; ++i) {
    const Node& operand = nodes_[node.operand(i)];
    node.inputKinds |= operand.inputKinds;
    node.stepwise = node.stepwise && (operand.stepwise || isSwitch(op));
  }
  slot = size();
  if (nodes_.size() == users_.size()) makeRoom();
  nodes_.push_back(node);
  return {this, size() - 1};
}

void Graph::makeRoom() {
  const int room = std::clamp(grown(size()), 64, limits::kGraphNodes);
  nodes_.reserve(room);
  users_.resize(room);
}

void Graph::growTable() {
  const std::vector<int> old = std::exchange(table_, std::vector<int>(std::max(256, grown(count(table_))), -1));
  const std::size_t mask = table_.size() - 1;
  for (const int node : old) {
    if (node < 0) continue;
    std::size_t slot = hashOf(nodes_[node]) & mask;
    while (table_[slot] >= 0) slot = (slot + 1) & mask;
    table_[slot] = node;
  }
}

int Graph::nodeOf(Expr expr) {
  return expr.isConstant() ? make(Op::Constant, -1, -1, -1, expr.value()).node() : expr.node();
}

Expr Graph::exprOf(int node) { return nodes_[node].op == Op::Constant ? Expr(nodes_[node].value) : Expr(this, node); }

std::vector<int> Graph::reach(std::span<const Expr> roots, InputKinds through) {
  visited_.resize(nodes_.size());
  ++visit_;
  std::vector<int> found;
  int low = size();
  int high = 0;
  const auto visit = [&](int node) {
    if (visited_[node] == visit_ || (through != ~0U && (nodes_[node].inputKinds & through) == 0)) return;
    visited_[node] = visit_;
    found.push_back(node);
    low = std::min(low, node);
    high = std::max(high, node);
  };
  for (const Expr root : roots) {
    if (!root.isConstant()) visit(root.node());
  }
  for (std::size_t next = 0; next < found.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows meanwhile
    const Node& node = nodes_[found[next]];
    for (int i = 0, operands = operandCount(node.op); i < operands; ++i) visit(node.operand(i));
  }
  work += 10 * static_cast<std::int64_t>(found.size());
  if (found.empty()) return found;

  if (!isDense(found.size(), low, high)) {
    sortCompactly(found, [](int node) { return node; });
    return found;
  }
  auto next = found.begin();
  for (int node = low; node <= high; ++node) {
    if (visited_[node] == visit_) *next++ = node;
  }
  return found;
}

NodePlaces::NodePlaces(std::span<const int> nodes) : nodes_(nodes) {
  if (nodes.empty() || !isDense(nodes.size(), nodes.front(), nodes.back())) return;
  direct_.assign(nodes.back() - nodes.front() + 1, -1);
  for (int place = 0; place < count(nodes); ++place) direct_[nodes[place] - nodes.front()] = place;
}

int NodePlaces::operator[](int node) const {
  if (direct_.empty()) return search(nodes_, node);
  return node < nodes_.front() || node > nodes_.back() ? -1 : direct_[node - nodes_.front()];
}

int NodePlaces::search(std::span<const int> nodes, int node) {
  const auto at = std::lower_bound(nodes.begin(), nodes.end(), node);
  return at != nodes.end() && *at == node ? static_cast<int>(at - nodes.begin()) : -1;
}

}  // namespace pendula
