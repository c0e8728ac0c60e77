#pragma once

#include <array>
#include <span>

#include "formula/graph.hpp"

namespace pendula {

/// Far enough out, exp, tanh and 1/cosh are constant to round-off, so no series or stage made there can tell that a
/// pulse is coming. These are the arguments at which that ends.
inline std::span<const double> pulseEdges(Op op) {
  static constexpr std::array<double, 3> kEdges{-24, -12, 12};
  if (op == Op::Exp) return std::span(kEdges).first(1);
  return op == Op::Tanh || op == Op::Cosh ? std::span(kEdges).last(2) : std::span(kEdges).first(0);
}

}  // namespace pendula
