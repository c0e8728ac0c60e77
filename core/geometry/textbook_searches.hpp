#pragma once

#include <cstdint>

#include "geometry/nearest.hpp"

namespace pendula {

// The usual ways to look for the nearest points of two outlines, for teaching; the engine uses none of them. Each works
// on the plain distance between a point of one outline and a point of the other, as a function of their two parameters:
// `x` on a line or a graph, k at the k-th point of a straight shape, and otherwise that of Outline::curve.

struct SearchResult {
  double distance = 0;
  double normalProduct = 0;  ///< of the two outward normals; −1 at true nearest points
  std::int64_t evaluations = 0;
  Vec2 first;
  Vec2 second;
  Vec2 parameters;
  bool converged = true;
};

/// The nearest of size × size pairs. It cannot be misled by much, and it is never exact.
SearchResult searchGrid(const Placed& first, const Placed& second, int size);
/// Goes downhill from a guess, by BFGS, into the nearest dip.
SearchResult searchDownhill(const Placed& first, const Placed& second, Vec2 guess);
/// Newton's method on the gradient, which is as content with a maximum or a saddle.
SearchResult searchForRoot(const Placed& first, const Placed& second, Vec2 guess);
/// PairSearch, in the same terms. Its distance is signed.
SearchResult searchWithBounds(const Placed& first, const Placed& second);

}  // namespace pendula
