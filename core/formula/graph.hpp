#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "base/watchdog.hpp"
#include "formula/expr.hpp"

namespace pendula {

enum class Op : std::uint8_t {
  Constant,  ///< `value`
  Input,     ///< kind `a`, index `b`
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
  Floor,     ///< a switch: constant between the whole values of a; with a `value`, between the knots of that Table
  Spline,    ///< at a, the piece b of the Table, or of its derivative, that `value` refers to
  Positive,  ///< 1 if a > 0, else 0, for an `a` that is itself constant between switches
  Select,    ///< a ≠ 0 ? b : c, for an `a` that is constant between switches
};

/// How many of a, b, c are operands.
int operandCount(Op op);

struct Node {
  Op op = Op::Constant;
  bool stepwise = false;  ///< constant between switches
  std::uint16_t inputKinds = 0;
  int a = -1;
  int b = -1;
  int c = -1;
  double value = 0;

  [[nodiscard]] int operand(int i) const { return i == 0 ? a : i == 1 ? b : c; }
};

/// Expressions with every common subexpression stored once. A node comes after its operands.
class Graph {
 public:
  Graph() = default;
  Graph(const Graph&) = delete;
  Graph& operator=(const Graph&) = delete;

  Expr input(InputKind kind, int index = 0);
  Expr time() { return input(InputKind::Time); }

  /// Finds or adds a node, without simplifying it. Throws InputError past the limit on nodes.
  Expr make(Op op, int a, int b = -1, int c = -1, double value = 0);
  /// The node of an expression; a constant gets one here.
  int nodeOf(Expr expr);
  Expr exprOf(int node);

  const Node& operator[](int node) const { return nodes_[node]; }
  [[nodiscard]] int size() const { return static_cast<int>(nodes_.size()); }

  /// The nodes that the roots depend on, operands first. Nodes that read none of `through` are left out.
  std::vector<int> reach(std::span<const Expr> roots, InputKinds through = ~0U);

  /// Counts the nodes made and visited, so that loading can pause.
  Work work;

 private:
  /// A linked list of the first few nodes whose highest operand is this node. They mostly lie close to it in memory.
  struct Users {
    int first = -1;
    int sibling = -1;  ///< the next in the list that this node is itself in
  };

  /// Where the number of such a node is kept; it holds -1 if there is none yet.
  int& slotOf(const Node& node);
  void makeRoom();
  void growTable();

  std::vector<Node> nodes_;
  // A large hash table misses the cache at every lookup, so most nodes are found through these two instead.
  std::array<std::vector<int>, kInputKindCount> inputs_;  ///< by kind and index
  std::vector<Users> users_;                              ///< by node
  std::vector<int> table_;                                ///< open addressing over all other nodes
  std::size_t tabled_ = 0;
  std::vector<unsigned> visited_;
  unsigned visit_ = 0;
};

/// Finds nodes in a rising list of them, which must outlive it.
class NodePlaces {
 public:
  explicit NodePlaces(std::span<const int> nodes);
  /// -1 if the node is not in the list.
  [[nodiscard]] int operator[](int node) const;
  /// The same for a single lookup.
  static int search(std::span<const int> nodes, int node);

 private:
  std::span<const int> nodes_;
  std::vector<int> direct_;  ///< by node less the first; empty if the list is too sparse for that
};

/// The operation applied to expressions, simplified.
Expr apply(Op op, Expr a, Expr b = 0, Expr c = 0, double value = 0);

}  // namespace pendula
