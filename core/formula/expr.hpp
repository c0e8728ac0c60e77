#pragma once

#include <cstdint>

namespace pendula {

class Graph;

/// What a formula can read.
enum class InputKind : std::uint8_t {
  Time,
  Position,      ///< q[index]
  Rate,          ///< q'[index]
  Variable,      ///< z[index]
  Acceleration,  ///< q''[index]
  Multiplier,    ///< λ[index]
  Reading,       ///< a number that the simulation supplies: an energy, a count, a contact's force
  Argument,      ///< the `s` of a curve, the `x` of a graph, the `r` of a pair potential
  Param,         ///< p[index]; only a compiled scenario has these, and a run has their values in their place
};
inline constexpr int kInputKindCount = 9;

/// A set of kinds, one bit each.
using InputKinds = unsigned;
constexpr InputKinds bit(InputKind kind) { return 1U << static_cast<unsigned>(kind); }

/// A constant, or a node of a Graph. Arithmetic on constants folds at once and makes no node.
class Expr {
 public:
  Expr(double value = 0) : value_(value) {}  // NOLINT(google-explicit-constructor): numbers are expressions
  Expr(Graph* graph, int node) : graph_(graph), node_(node) {}

  [[nodiscard]] bool isConstant() const { return graph_ == nullptr; }
  [[nodiscard]] bool is(double value) const { return isConstant() && value_ == value; }
  [[nodiscard]] double value() const { return value_; }
  [[nodiscard]] Graph* graph() const { return graph_; }
  [[nodiscard]] int node() const { return node_; }
  /// The kinds that it depends on.
  [[nodiscard]] InputKinds inputKinds() const;
  [[nodiscard]] bool reads(InputKind kind) const { return (inputKinds() & bit(kind)) != 0; }

  /// Whether it is a number once the params have values.
  [[nodiscard]] bool readsOnlyParams() const { return (inputKinds() & ~bit(InputKind::Param)) == 0; }

 private:
  Graph* graph_ = nullptr;
  int node_ = -1;
  double value_ = 0;
};

Expr operator+(Expr a, Expr b);
Expr operator-(Expr a, Expr b);
Expr operator*(Expr a, Expr b);
Expr operator/(Expr a, Expr b);
Expr operator-(Expr a);
inline Expr& operator+=(Expr& a, Expr b) { return a = a + b; }
inline Expr& operator-=(Expr& a, Expr b) { return a = a - b; }

Expr pow(Expr base, Expr exponent);
Expr sqrt(Expr a);
Expr hypot(Expr a, Expr b);
Expr exp(Expr a);
Expr log(Expr a);
Expr sin(Expr a);
Expr cos(Expr a);
Expr tan(Expr a);
Expr asin(Expr a);
Expr acos(Expr a);
Expr atan(Expr a);
Expr atan2(Expr y, Expr x);
Expr sinh(Expr a);
Expr cosh(Expr a);
Expr tanh(Expr a);

// Every kink and jump is made of `sign` and `floor`, so those two are all that a run has to watch.
Expr sign(Expr a);
Expr floor(Expr a);
Expr abs(Expr a);
Expr min(Expr a, Expr b);
Expr max(Expr a, Expr b);
Expr mod(Expr a, Expr divisor);
Expr isLess(Expr a, Expr b);
Expr isAtMost(Expr a, Expr b);
Expr isEqual(Expr a, Expr b);
/// 1 where `a` is not 0.
Expr isTrue(Expr a);
/// The branch not taken is ignored, even if it is NaN.
Expr select(Expr condition, Expr ifTrue, Expr ifFalse);

}  // namespace pendula
