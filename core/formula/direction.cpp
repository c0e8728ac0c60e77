#include "formula/direction.hpp"

#include <algorithm>
#include <cmath>

#include "base/numbers.hpp"

namespace pendula {
namespace {

Node nodeOfExpr(Expr f) { return f.isConstant() ? Node() : (*f.graph())[f.node()]; }
Expr operandOf(Expr f, int which) { return f.graph()->exprOf(nodeOfExpr(f).operand(which)); }

/// A number times some nodes.
struct Factors {
  explicit Factors(Expr f) { add(f); }

  void add(Expr f) {
    constexpr int kMostFactors = 12;
    const Node node = nodeOfExpr(f);
    if (f.isConstant()) {
      number *= f.value();
    } else if (node.op == Op::Neg || node.op == Op::Scale) {
      number *= node.op == Op::Neg ? -1 : node.value;
      add(operandOf(f, 0));
    } else if (node.op == Op::Mul && ++products < kMostFactors) {
      add(operandOf(f, 0));
      add(operandOf(f, 1));
    } else {
      nodes.push_back(f);
    }
  }

  /// Takes out a factor that is u or −u.
  bool remove(Expr u) {
    for (auto at = nodes.begin(); at != nodes.end(); ++at) {
      const Node a = nodeOfExpr(*at);
      const Node b = nodeOfExpr(u);
      const bool isOpposite =
          a.op == b.op && ((a.op == Op::Sub && a.a == b.b && a.b == b.a) ||
                           (a.op == Op::Shift && a.value == -b.value && (operandOf(*at, 0) + operandOf(u, 0)).is(0)));
      if (at->node() != u.node() && !isOpposite) continue;
      number *= isOpposite ? -1 : 1;
      nodes.erase(at);
      return true;
    }
    return false;
  }

  [[nodiscard]] Expr product() const {
    Expr result = number;
    for (const Expr factor : nodes) result = result * factor;
    return result;
  }

  double number = 1;
  std::vector<Expr> nodes;
  int products = 0;
};

/// weight·u² in a sum of squares.
struct SquareTerm {
  Expr u;
  double weight = 1;
};

bool addSquares(Expr sum, double weight, std::vector<SquareTerm>& terms) {
  constexpr int kMostTerms = 4;
  const Node node = nodeOfExpr(sum);
  if (node.op == Op::Scale) return node.value > 0 && addSquares(operandOf(sum, 0), weight * node.value, terms);
  if (node.op == Op::Square) terms.push_back({operandOf(sum, 0), weight});
  if (node.op != Op::Add) return node.op == Op::Square && count(terms) <= kMostTerms;
  // Sums are built from the left, so a long one fails here at once.
  const Node first = nodeOfExpr(operandOf(sum, 0));
  const bool isLong = first.op == Op::Add && nodeOfExpr(operandOf(operandOf(sum, 0), 0)).op == Op::Add;
  return !isLong && addSquares(operandOf(sum, 1), weight, terms) && addSquares(operandOf(sum, 0), weight, terms);
}

/// The terms under the root of a speed; none for any other formula.
std::vector<SquareTerm> termsOfSpeed(Expr f) {
  std::vector<SquareTerm> terms;
  if (nodeOfExpr(f).op != Op::Sqrt || !f.reads(InputKind::Rate) || !addSquares(operandOf(f, 0), 1, terms))
    terms.clear();
  return terms;
}

/// Cancels u where one side has |u| = sign(u)·u and the other has u.
bool cancelAbs(Factors& withAbs, Factors& other, Factors& above) {
  for (const Expr factor : std::vector(withAbs.nodes)) {
    if (nodeOfExpr(factor).op != Op::Sign) continue;
    Factors first = withAbs;
    Factors second = other;
    if (!first.remove(factor) || !first.remove(operandOf(factor, 0)) || !second.remove(operandOf(factor, 0))) continue;
    withAbs = first;
    other = second;
    above.nodes.push_back(factor);
    return true;
  }
  return false;
}

bool cancelSpeed(Factors& above, Factors& below) {
  for (const Expr speed : std::vector(below.nodes)) {
    for (const SquareTerm& term : termsOfSpeed(speed)) {
      if (!above.remove(term.u)) continue;
      below.remove(speed);
      const Expr quotient = speed.graph()->make(Op::Div, term.u.node(), speed.node());
      above.nodes.push_back(
          select(speedSwitchOf(operandOf(speed, 0)), quotient, sign(term.u) / std::sqrt(term.weight)));
      return true;
    }
  }
  return false;
}

}  // namespace

bool canNormalise(Expr divisor) {
  const Op op = nodeOfExpr(divisor).op;
  if (op == Op::Sqrt) return !termsOfSpeed(divisor).empty();
  if (op != Op::Mul && op != Op::Scale && op != Op::Neg) return false;
  const std::vector<Expr> factors = Factors(divisor).nodes;
  return std::any_of(factors.begin(), factors.end(),
                     [](Expr f) { return nodeOfExpr(f).op == Op::Sign || !termsOfSpeed(f).empty(); });
}

std::optional<Expr> directionOf(Expr numerator, Expr divisor) {
  if (numerator.isConstant() || divisor.isConstant() || (!canNormalise(divisor) && !canNormalise(numerator)))
    return std::nullopt;
  Factors above(numerator);
  Factors below(divisor);
  if (!cancelAbs(below, above, above) && !cancelAbs(above, below, above) && !cancelSpeed(above, below))
    return std::nullopt;
  return above.product() / below.product();
}

Expr speedSwitchOf(Expr squaredSpeed) {
  return squaredSpeed.isConstant() ? sign(squaredSpeed)
                                   : squaredSpeed.graph()->make(Op::Sign, squaredSpeed.node(), -1, -1, 1);
}

std::vector<Expr> componentSignsOf(Expr speedSwitch) {
  std::vector<SquareTerm> terms;
  addSquares(operandOf(speedSwitch, 0), 1, terms);
  std::vector<Expr> signs;
  for (const SquareTerm& term : terms) signs.push_back(sign(term.u));
  return signs;
}

}  // namespace pendula
