#include "formula/expr.hpp"

#include <utility>

#include "formula/direction.hpp"
#include "formula/graph.hpp"
#include "formula/operation.hpp"

namespace pendula {
namespace {

Node nodeBehind(Expr a) { return a.isConstant() ? Node() : (*a.graph())[a.node()]; }
Expr firstOperand(Expr a) { return a.graph()->exprOf(nodeBehind(a).a); }
bool isSameNode(Expr a, Expr b) { return !a.isConstant() && !b.isConstant() && a.node() == b.node(); }

Expr unary(Op op, Expr a, double value = 0) {
  return a.isConstant() ? Expr(valueOf(op, a.value(), 0, 0, value)) : a.graph()->make(op, a.node(), -1, -1, value);
}

Expr binary(Op op, Expr a, Expr b, double value = 0) {
  if (a.isConstant() && b.isConstant()) return valueOf(op, a.value(), b.value(), 0, value);
  Graph& graph = a.isConstant() ? *b.graph() : *a.graph();
  int first = graph.nodeOf(a);
  int second = graph.nodeOf(b);
  if ((op == Op::Add || op == Op::Mul) && first > second) std::swap(first, second);
  return graph.make(op, first, second, -1, value);
}

/// An expression as factor · rest. Products carry their factor outside, so that more of them are shared.
struct Scaled {
  double factor;
  Expr rest;
};

Scaled splitFactor(Expr a) {
  const Node node = nodeBehind(a);
  if (node.op == Op::Neg) return {-1, firstOperand(a)};
  if (node.op == Op::Scale) return {node.value, firstOperand(a)};
  return {1, a};
}

Expr scaled(double factor, Expr a) {
  if (factor == 0) return 0;
  const Scaled split = splitFactor(a);
  const double product = factor * split.factor;
  if (product == 1) return split.rest;
  return product == -1 ? unary(Op::Neg, split.rest) : unary(Op::Scale, split.rest, product);
}

bool isSumOfSquares(Expr a, int depth = 3) {
  const Node node = nodeBehind(a);
  if (node.op == Op::Square) return true;
  if (depth == 0) return false;
  if (node.op == Op::Scale || node.op == Op::Shift) return node.value > 0 && isSumOfSquares(firstOperand(a), depth - 1);
  return node.op == Op::Add && isSumOfSquares(firstOperand(a), depth - 1) &&
         isSumOfSquares(a.graph()->exprOf(node.b), depth - 1);
}

/// Powers of a length are taken of its square, which is smooth where the length is 0.
bool isLength(Expr a) { return nodeBehind(a).op == Op::Sqrt && isSumOfSquares(firstOperand(a)); }

Expr wholePower(Expr base, int exponent) {
  if (exponent == 1) return base;
  const Expr half = wholePower(base, exponent / 2);
  return exponent % 2 == 0 ? half * half : half * half * base;
}

}  // namespace

Expr operator+(Expr a, Expr b) {
  if (a.isConstant() && b.isConstant()) return a.value() + b.value();
  if (b.isConstant()) std::swap(a, b);
  if (a.isConstant()) return a.is(0) ? b : unary(Op::Shift, b, a.value());
  const Scaled x = splitFactor(a);
  const Scaled y = splitFactor(b);
  if (isSameNode(x.rest, y.rest)) return scaled(x.factor + y.factor, x.rest);
  if (x.factor < 0 && y.factor < 0) return -binary(Op::Add, -a, -b);
  if (y.factor < 0) return binary(Op::Sub, a, -b);
  return x.factor < 0 ? binary(Op::Sub, b, -a) : binary(Op::Add, a, b);
}

Expr operator-(Expr a, Expr b) { return a + -b; }

Expr operator-(Expr a) { return a.isConstant() ? Expr(-a.value()) : scaled(-1, a); }

Expr operator*(Expr a, Expr b) {
  if (a.isConstant()) return b.isConstant() ? Expr(a.value() * b.value()) : scaled(a.value(), b);
  if (b.isConstant()) return scaled(b.value(), a);
  const Scaled x = splitFactor(a);
  const Scaled y = splitFactor(b);
  for (const auto& [quotient, other] : {std::pair(x.rest, y.rest), std::pair(y.rest, x.rest)}) {
    if (nodeBehind(quotient).op != Op::Div) continue;
    const Expr divisor = quotient.graph()->exprOf(nodeBehind(quotient).b);
    if (!canNormalise(divisor)) continue;
    if (const std::optional<Expr> direction = directionOf(other, divisor))
      return x.factor * y.factor * firstOperand(quotient) * *direction;
  }
  if (!isSameNode(x.rest, y.rest)) return scaled(x.factor * y.factor, binary(Op::Mul, x.rest, y.rest));
  return scaled(x.factor * y.factor, isLength(x.rest) ? firstOperand(x.rest) : unary(Op::Square, x.rest));
}

Expr operator/(Expr a, Expr b) {
  if (a.isConstant() && b.isConstant()) return a.value() / b.value();
  if (a.is(0)) return 0;
  int exponent = 0;
  // Only a power of two has an exact reciprocal.
  if (b.isConstant() && std::abs(std::frexp(b.value(), &exponent)) == 0.5) return scaled(1 / b.value(), a);
  if (splitFactor(a).factor < 0) return -(-a / b);
  if (const std::optional<Expr> direction = directionOf(a, b)) return *direction;
  return binary(Op::Div, a, b);
}

Expr pow(Expr base, Expr exponent) {
  if (base.isConstant() && exponent.isConstant()) return std::pow(base.value(), exponent.value());
  if (!exponent.isConstant()) {
    const bool alternates = base.isConstant() && base.value() < 0 && nodeBehind(exponent).stepwise;
    if (!alternates) return exp(exponent * log(base));
    return select(isEqual(exponent, floor(exponent)), (1 - 2 * mod(exponent, 2)) * pow(-base, exponent), kNaN);
  }
  const double n = exponent.value();
  if (n == 0) return 1;
  if (n == 0.5) return sqrt(base);
  if (n == -0.5 && base.reads(InputKind::Rate)) return 1 / sqrt(base);  // so that a direction is recognised
  if (isLength(base) && std::abs(n) > 1) return pow(firstOperand(base), n / 2);
  constexpr double kMostMultiplied = 1024;
  if (n != std::floor(n) || std::abs(n) > kMostMultiplied) return unary(Op::Power, base, n);
  return wholePower(n > 0 ? base : 1 / base, static_cast<int>(std::abs(n)));
}

Expr sqrt(Expr a) {
  const Scaled split = splitFactor(a);
  const bool isOfSquare = split.factor > 0 && nodeBehind(split.rest).op == Op::Square;
  return isOfSquare ? std::sqrt(split.factor) * abs(firstOperand(split.rest)) : unary(Op::Sqrt, a);
}

Expr hypot(Expr a, Expr b) {
  if (a.isConstant() && b.isConstant()) return std::hypot(a.value(), b.value());
  if (a.is(0) || b.is(0)) return abs(a + b);
  return sqrt(a * a + b * b);
}

Expr exp(Expr a) { return unary(Op::Exp, a); }
Expr log(Expr a) { return unary(Op::Log, a); }
Expr sin(Expr a) { return unary(Op::Sin, a); }
Expr cos(Expr a) { return unary(Op::Cos, a); }
Expr tan(Expr a) { return unary(Op::Tan, a); }
Expr asin(Expr a) { return unary(Op::Asin, a); }
Expr acos(Expr a) { return unary(Op::Acos, a); }
Expr atan(Expr a) { return unary(Op::Atan, a); }
Expr atan2(Expr y, Expr x) { return binary(Op::Atan2, y, x); }
Expr sinh(Expr a) { return unary(Op::Sinh, a); }
Expr cosh(Expr a) { return unary(Op::Cosh, a); }
Expr tanh(Expr a) { return unary(Op::Tanh, a); }

Expr sign(Expr a) {
  const Scaled split = splitFactor(a);
  return signOf(split.factor) * unary(Op::Sign, split.rest);
}

Expr floor(Expr a) { return unary(Op::Floor, a); }
Expr abs(Expr a) { return a.isConstant() ? Expr(std::abs(a.value())) : sign(a) * a; }

Expr min(Expr a, Expr b) {
  const Expr side = sign(a - b);
  return select(side + side * side, b, a);  // 0 unless a > b; unlike a comparison, it keeps a NaN
}

Expr max(Expr a, Expr b) { return -min(-a, -b); }

Expr mod(Expr a, Expr divisor) {
  if (!a.isConstant() || !divisor.isConstant()) return a - divisor * floor(a / divisor);
  const double rest = std::fmod(a.value(), divisor.value());
  return rest != 0 && (rest < 0) != (divisor.value() < 0) ? rest + divisor.value() : rest + 0.0;
}

Expr isLess(Expr a, Expr b) { return unary(Op::Positive, -sign(a - b)); }
Expr isAtMost(Expr a, Expr b) { return unary(Op::Positive, 1 - sign(a - b)); }

Expr isEqual(Expr a, Expr b) {
  const Expr side = sign(a - b);
  return unary(Op::Positive, 1 - side * side);
}

Expr isTrue(Expr a) {
  if (nodeBehind(a).op == Op::Positive) return a;
  const Expr side = sign(a);
  return side * side;
}

Expr select(Expr condition, Expr ifTrue, Expr ifFalse) {
  if (condition.isConstant()) {
    if (std::isnan(condition.value())) return condition;
    return condition.is(0) ? ifFalse : ifTrue;
  }
  if (isSameNode(ifTrue, ifFalse) || (ifTrue.isConstant() && ifFalse.is(ifTrue.value()))) return ifTrue;
  if (!nodeBehind(condition).stepwise) condition = sign(condition);
  Graph& graph = *condition.graph();
  if (const Node inner = nodeBehind(ifTrue); inner.op == Op::Select && inner.a == condition.node())
    ifTrue = graph.exprOf(inner.b);
  const int taken = graph.nodeOf(ifTrue);
  return graph.make(Op::Select, condition.node(), taken, graph.nodeOf(ifFalse));
}

Expr apply(Op op, Expr a, Expr b, Expr c, double value) {
  switch (op) {
    case Op::Add: return a + b;
    case Op::Sub: return a - b;
    case Op::Mul: return a * b;
    case Op::Div: return a / b;
    case Op::Neg: return -a;
    case Op::Scale: return value * a;
    case Op::Shift: return value + a;
    case Op::Square: return a * a;
    case Op::Power: return pow(a, value);
    case Op::Sqrt: return sqrt(a);
    case Op::Sign: return value != 0 ? speedSwitchOf(a) : sign(a);
    case Op::Atan2: return atan2(a, b);
    case Op::Spline: return binary(op, a, b, value);
    case Op::Select: return select(a, b, c);
    default: return unary(op, a, value);
  }
}

}  // namespace pendula
