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
  NodeTable(Expr f, Sources through) : nodes(f.graph()->reach({&f, 1}, through)), values(nodes.size()) {}

  /// -1 if the node is not in the table.
  [[nodiscard]] int find(int node) const {
    const auto at = std::lower_bound(nodes.begin(), nodes.end(), node);
    return at != nodes.end() && *at == node ? static_cast<int>(at - nodes.begin()) : -1;
  }

  std::vector<int> nodes;
  std::vector<Expr> values;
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
      rates.values[i] = rateOf(static_cast<Source>(node.a), node.b);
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

}  // namespace

Expr derivativeAlong(Expr f, Sources through, const InputMap& rateOf) {
  if ((f.sources() & through) == 0) return 0;
  NodeTable rates(f, through);
  sweepForward(*f.graph(), rates, rateOf);
  return rates.values.back();
}

Expr derivative(Expr f, Source source, int index) {
  return derivativeAlong(f, bit(source), [index](Source, int other) { return other == index ? 1 : 0; });
}

std::vector<Partial> gradient(Expr f, Source source) {
  if (!f.reads(source)) return {};
  Graph& graph = *f.graph();
  NodeTable adjoints(f, bit(source));
  std::map<int, Expr> partials;
  adjoints.values.back() = 1;
  for (int i = count(adjoints.nodes) - 1; i >= 0; --i) {
    const Node node = graph[adjoints.nodes[i]];
    const Expr adjoint = adjoints.values[i];
    if (node.stepwise || adjoint.is(0)) continue;
    if (node.op == Op::Input) {
      partials[node.b] += adjoint;
    } else if (node.op == Op::Select) {
      // Forward mode from here down: under an adjoint of 0, the branch not taken could still give NaN.
      const Expr choice(&graph, adjoints.nodes[i]);
      for (const int below : graph.reach({&choice, 1}, bit(source))) {
        const Node input = graph[below];
        if (input.op == Op::Input) partials[input.b] += adjoint * derivative(choice, source, input.b);
      }
    } else {
      for (int which = 0; which < operandCount(node.op); ++which) {
        const int at = adjoints.find(node.operand(which));
        if (at >= 0) adjoints.values[at] += timesPartial(graph, adjoints.nodes[i], which, adjoint);
      }
    }
  }
  std::vector<Partial> result;
  for (const auto& [index, value] : partials) {
    if (!value.is(0)) result.push_back({index, value});
  }
  return result;
}

Expr substitute(Expr f, Sources through, const InputMap& replacement) {
  if ((f.sources() & through) == 0) return f;
  Graph& graph = *f.graph();
  NodeTable table(f, through);
  for (int i = 0; i < count(table.nodes); ++i) {
    const Node node = graph[table.nodes[i]];
    std::array<Expr, 3> operands;
    for (int which = 0; which < operandCount(node.op); ++which) {
      const int at = table.find(node.operand(which));
      operands[which] = at < 0 ? graph.exprOf(node.operand(which)) : table.values[at];
    }
    table.values[i] = node.op == Op::Input ? replacement(static_cast<Source>(node.a), node.b)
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
