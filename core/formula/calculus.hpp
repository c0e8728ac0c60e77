#pragma once

#include <functional>
#include <vector>

#include "formula/expr.hpp"

namespace pendula {

/// Says what stands for an input, or how fast it changes.
using InputMap = std::function<Expr(InputKind, int index)>;

/// The derivative of f when each input of the kinds `through` changes at `rateOf` it (forward mode).
Expr derivativeAlong(Expr f, InputKinds through, const InputMap& rateOf);

/// ∂f/∂(one input).
Expr derivative(Expr f, InputKind kind, int index = 0);

struct Partial {
  int index = 0;
  Expr value;
};

/// The partial derivatives of f by the inputs of one kind that are not identically 0, by index (reverse mode).
std::vector<Partial> gradient(Expr f, InputKind kind);

/// f with each input of the kinds `through` replaced.
Expr substitute(Expr f, InputKinds through, const InputMap& replacement);

/// The sum as a balanced tree, which rounds less and keeps the graph shallow.
Expr sumOf(std::vector<Expr> terms);

}  // namespace pendula
