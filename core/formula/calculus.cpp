#include "formula/calculus.hpp"

#include <algorithm>
#include <map>

#include "formula/graph.hpp"
#include "formula/operation.hpp"

namespace pendula {
namespace {

/// An expression for each node that a formula reaches.
class NodeTable {
 public:
  NodeTable(Expr f, InputKinds through) : nodes(f.graph()->reach({&f, 1}, through)), values(nodes.size()) {}

  /// -1 if the node is not in the table.
  [[nodiscard]] int find(int node) const { return places_[node]; }

  std::vector<int> nodes;
  std::vector<Expr> values;

 private:
  NodePlaces places_{nodes};
};

/// weight · ∂(node)/∂(its operand number `which`). Both modes of differentiation are made of this.
Expr timesPartial(Graph& graph, int index, int which, Expr weight) {
  const Node node = graph[index];
  const Expr self(&graph, index);
  const Expr a = graph.exprOf(node.a);
  const Expr b = operandCount(node.op) > 1 ? graph.exprOf(node.b) : Expr();
  switch (node.op) {
    case Op::Add:
    case Op::Shift: return weight;
    case Op::Sub: return which == 0 ? weight : -weight;
    case Op::Mul: return weight * (which == 0 ? b : a);
    case Op::Div: return which == 0 ? weight / b : -(weight / b) * self;
    case Op::Neg: return -weight;
    case Op::Scale: return node.value * weight;
    case Op::Square: return 2 * a * weight;
    case Op::Power: return node.value * pow(a, node.value - 1) * weight;
    case Op::Sqrt: return 0.5 * (weight / self);
    case Op::Exp: return weight * self;
    case Op::Log: return weight / a;
    case Op::Sin: return weight * cos(a);
    case Op::Cos: return -weight * sin(a);
    case Op::Tan: return weight * (1 + self * self);
    case Op::Asin: return weight / sqrt(1 - a * a);
    case Op::Acos: return -weight / sqrt(1 - a * a);
    case Op::Atan: return weight / (1 + a * a);
    case Op::Atan2: return weight * (which == 0 ? b : -a) / (a * a + b * b);
    case Op::Sinh: return weight * cosh(a);
    case Op::Cosh: return weight * sinh(a);
    case Op::Tanh: return weight * (1 - self * self);
    case Op::Spline: {
      const Table::Derivative& spline = Table::behind(node.value);
      return which == 0 ? weight * spline.table->onPiece(a, b, spline.order + 1) : 0;
    }
    default: return 0;
  }
}

/// The derivative of each node of the table, operands first.
void sweepForward(Graph& graph, NodeTable& rates, const InputMap& rateOf) {
  const auto known = [&](int node) {
    const int at = rates.find(node);
    return at < 0 ? Expr() : rates.values[at];
  };
  for (int i = 0; i < count(rates.nodes); ++i) {
    const Node node = graph[rates.nodes[i]];
    if (node.stepwise) continue;
    if (node.op == Op::Input) {
      rates.values[i] = rateOf(static_cast<InputKind>(node.a), node.b);
    } else if (node.op == Op::Select) {
      rates.values[i] = select(graph.exprOf(node.a), known(node.b), known(node.c));
    } else {
      for (int which = 0; which < operandCount(node.op); ++which) {
        const Expr rate = known(node.operand(which));
        if (!rate.is(0)) rates.values[i] += timesPartial(graph, rates.nodes[i], which, rate);
      }
    }
  }
}

bool hasLowerIndex(const Partial& a, const Partial& b) { return a.index < b.index; }

std::vector<Partial> gradientWithin(Expr f, InputKind kind, int choices);

/// The partials of a Select are choices themselves: under an adjoint of 0, the branch not taken could still give NaN.
std::vector<Partial> gradientOfChoice(Expr choice, InputKind kind, int choices) {
  // Forward mode takes a sweep for each input. Reverse mode takes one for each branch, and so doubles with each level.
  constexpr int kFewInputs = 16;
  constexpr int kMostLevels = 4;
  Graph& graph = *choice.graph();
  std::vector<Partial> partials;
  for (const int below : graph.reach({&choice, 1}, bit(kind))) {
    if (graph[below].op == Op::Input) partials.push_back({graph[below].b});
  }
  if (count(partials) <= kFewInputs || choices >= kMostLevels) {
    for (Partial& partial : partials) partial.value = derivative(choice, kind, partial.index);
    return partials;
  }
  const Node node = graph[choice.node()];
  const std::vector<Partial> taken = gradientWithin(graph.exprOf(node.b), kind, choices + 1);
  const std::vector<Partial> other = gradientWithin(graph.exprOf(node.c), kind, choices + 1);
  for (Partial& partial : partials) {
    const auto valueIn = [&](const std::vector<Partial>& branch) {
      const auto at = std::lower_bound(branch.begin(), branch.end(), partial, hasLowerIndex);
      return at != branch.end() && at->index == partial.index ? at->value : 0;
    };
    partial.value = select(graph.exprOf(node.a), valueIn(taken), valueIn(other));
  }
  return partials;
}

/// Adds up the terms of each index, in the order given.
std::vector<Partial> collected(std::vector<Partial> terms) {
  if (std::adjacent_find(terms.rbegin(), terms.rend(), std::not_fn(hasLowerIndex)) == terms.rend()) {
    std::reverse(terms.begin(), terms.end());  // the usual case, since inputs are mostly made in order
  } else {
    std::map<int, Expr> sums;
    for (const Partial& term : terms) sums[term.index] += term.value;
    terms.clear();
    for (const auto& [index, value] : sums) terms.push_back({index, value});
  }
  terms.erase(std::remove_if(terms.begin(), terms.end(), [](const Partial& sum) { return sum.value.is(0); }),
              terms.end());
  return terms;
}

/// `choices` is how many Selects enclose f.
std::vector<Partial> gradientWithin(Expr f, InputKind kind, int choices) {
  if (!f.reads(kind)) return {};
  Graph& graph = *f.graph();
  NodeTable adjoints(f, bit(kind));
  std::vector<Partial> terms;
  terms.reserve(adjoints.nodes.size() / 2 + 1);
  adjoints.values.back() = 1;
  for (int i = count(adjoints.nodes) - 1; i >= 0; --i) {
    const Node node = graph[adjoints.nodes[i]];
    const Expr adjoint = adjoints.values[i];
    if (node.stepwise || adjoint.is(0)) continue;
    if (node.op == Op::Input) {
      terms.push_back({node.b, adjoint});
    } else if (node.op == Op::Select) {
      for (const Partial& partial : gradientOfChoice({&graph, adjoints.nodes[i]}, kind, choices))
        terms.push_back({partial.index, adjoint * partial.value});
    } else {
      for (int which = 0; which < operandCount(node.op); ++which) {
        const int at = adjoints.find(node.operand(which));
        if (at < 0) continue;
        const Expr term = node.op == Op::Add ? adjoint : timesPartial(graph, adjoints.nodes[i], which, adjoint);
        adjoints.values[at] = adjoints.values[at].is(0) ? term : adjoints.values[at] + term;
      }
    }
  }
  return collected(std::move(terms));
}

}  // namespace

Expr derivativeAlong(Expr f, InputKinds through, const InputMap& rateOf) {
  if ((f.inputKinds() & through) == 0) return 0;
  NodeTable rates(f, through);
  sweepForward(*f.graph(), rates, rateOf);
  return rates.values.back();
}

Expr derivative(Expr f, InputKind kind, int index) {
  return derivativeAlong(f, bit(kind), [index](InputKind, int other) { return other == index ? 1 : 0; });
}

std::vector<Partial> gradient(Expr f, InputKind kind) { return gradientWithin(f, kind, 0); }

Expr substitute(Expr f, InputKinds through, const InputMap& replacement) {
  if ((f.inputKinds() & through) == 0) return f;
  Graph& graph = *f.graph();
  NodeTable table(f, through);
  for (int i = 0; i < count(table.nodes); ++i) {
    const Node node = graph[table.nodes[i]];
    std::array<Expr, 3> operands;
    for (int which = 0; which < operandCount(node.op); ++which) {
      const int at = table.find(node.operand(which));
      operands[which] = at < 0 ? graph.exprOf(node.operand(which)) : table.values[at];
    }
    table.values[i] = node.op == Op::Input ? replacement(static_cast<InputKind>(node.a), node.b)
                                           : apply(node.op, operands[0], operands[1], operands[2], node.value);
  }
  return table.values.back();
}

Expr sumOf(std::vector<Expr> terms) {
  if (terms.empty()) return 0;
  for (std::size_t stride = 1; stride < terms.size(); stride *= 2) {
    for (std::size_t i = 0; i + stride < terms.size(); i += 2 * stride) terms[i] += terms[i + stride];
  }
  return terms[0];
}

}  // namespace pendula
