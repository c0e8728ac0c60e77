#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "formula/expr.hpp"

namespace pendula {

enum class Op : std::uint8_t {
  Constant,  ///< `value`
  Input,     ///< source `a`, index `b`
  Add,
  Sub,
  Mul,
  Div,
  Neg,
  Scale,  ///< value · a
  Shift,  ///< value + a
  Square,
  Power,  ///< a^value, for an exponent that is no small whole number
  Sqrt,
  Exp,
  Log,
  Sin,
  Cos,
  Tan,
  Asin,
  Acos,
  Atan,
  Atan2,  ///< the angle of the point (b, a)
  Sinh,
  Cosh,
  Tanh,
  Sign,      ///< a switch: constant between the zeros of a
  Floor,     ///< a switch: constant between the whole values of a
  Positive,  ///< 1 if a > 0, else 0, for an `a` that is itself constant between switches
  Select,    ///< a ≠ 0 ? b : c, for an `a` that is constant between switches
};

/// How many of a, b, c are operands.
int operandCount(Op op);

struct Node {
  Op op = Op::Constant;
  std::uint8_t sources = 0;
  bool stepwise = false;  ///< constant between switches
  int a = -1;
  int b = -1;
  int c = -1;
  double value = 0;

  [[nodiscard]] int operand(int i) const { return std::array{a, b, c}[i]; }
};

/// Expressions with every common subexpression stored once. A node comes after its operands.
class Graph {
 public:
  Graph() = default;
  Graph(const Graph&) = delete;
  Graph& operator=(const Graph&) = delete;

  Expr input(Source source, int index = 0);
  Expr time() { return input(Source::Time); }

  /// Finds or adds a node, without simplifying it. Throws InputError past the limit on nodes.
  Expr make(Op op, int a, int b = -1, int c = -1, double value = 0);
  /// The node of an expression; a constant gets one here.
  int nodeOf(Expr expr);
  Expr exprOf(int node);

  const Node& operator[](int node) const { return nodes_[node]; }
  [[nodiscard]] int size() const { return static_cast<int>(nodes_.size()); }

  /// The nodes that the roots depend on, operands first. Nodes that read none of `through` are left out.
  std::vector<int> reach(std::span<const Expr> roots, Sources through = ~0U);

  /// Grows with all that is done to the graph; loading pauses on it.
  std::int64_t work = 0;

 private:
  void growTable();

  std::vector<Node> nodes_;
  std::vector<int> table_;  ///< open addressing over nodes_
  std::vector<unsigned> visited_;
  unsigned visit_ = 0;
};

/// The operation applied to expressions, simplified.
Expr apply(Op op, Expr a, Expr b = 0, Expr c = 0, double value = 0);

}  // namespace pendula
