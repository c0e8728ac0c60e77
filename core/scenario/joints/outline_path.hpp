#pragma once

#include <optional>

#include "scenario/member.hpp"

namespace pendula {

/// The path of a point along a body's outline, or of the centre of a circle that rolls on it. The formulas are in the
/// body's frame, and read the parameter s as InputKind::Argument.
struct OutlinePath {
  Vector point;                ///< on the outline
  Vector tangent;              ///< of length 1
  Vector centre;               ///< `point`, moved to the left by the offset
  std::optional<Expr> length;  ///< of the centre's path, where that has a closed form
  Vector range;                ///< of s; both 0 for a line or a graph
  bool open = false;
  int samples = 512;  ///< over the range, enough to find every local minimum of a distance
};

/// Throws InputError for a polygon whose hollows are too narrow for the offset.
OutlinePath pathAlong(ReadContext& context, int body, Expr offset);

/// The s at which the path's centre is nearest to `target`, as a formula of the params like `target` itself.
Expr nearestParameter(ReadContext& context, const OutlinePath& path, Vector target);

/// A formula of the path at this s.
Expr atParameter(Expr f, Expr s);
inline Vector atParameter(Vector v, Expr s) { return {atParameter(v.x, s), atParameter(v.y, s)}; }
/// d/ds.
Vector byParameter(Vector v);

}  // namespace pendula
