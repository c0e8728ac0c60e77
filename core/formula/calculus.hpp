#pragma once

#include <functional>
#include <vector>

#include "formula/expr.hpp"

namespace pendula {

/// Says what stands for an input, or how fast it changes.
using InputMap = std::function<Expr(Source, int index)>;

/// The derivative of f when each input of the sources `through` changes at `rateOf` it (forward mode).
Expr derivativeAlong(Expr f, Sources through, const InputMap& rateOf);

/// ∂f/∂(one input).
Expr derivative(Expr f, Source source, int index = 0);

struct Partial {
  int index = 0;
  Expr value;
};

/// The partial derivatives of f by the inputs of one source that are not identically 0, by index (reverse mode).
std::vector<Partial> gradient(Expr f, Source source);

/// f with each input of the sources `through` replaced.
Expr substitute(Expr f, Sources through, const InputMap& replacement);

/// The sum as a balanced tree, which rounds less and keeps the graph shallow.
Expr sumOf(std::vector<Expr> terms);

}  // namespace pendula
