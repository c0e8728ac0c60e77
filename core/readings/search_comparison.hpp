#pragma once

#include <optional>
#include <string>

#include "geometry/vec2.hpp"
#include "scenario/instance.hpp"
#include "simulation/sample.hpp"

namespace pendula {

struct SearchOptions {
  int grid = 50;  ///< points on each outline, from 2 to 2,000
  /// Where the two local searches start: a parameter on each outline. That is `s` on a curve, `x` on a line or a graph,
  /// the angle on a circle or an ellipse, and k at the k-th point of a straight shape. By default each is 0.
  std::optional<Vec2> guess;
};

/// Three textbook searches for the nearest points of a contact's nearest pair of bodies, in the present pose, beside
/// the engine's own. It is JSON, in the order "grid", "minimisation", "root", "engine":
///
///     [{method, distance, normalProduct, evaluations, first: [x, y], second: [x, y], parameters: [s, u], converged}]
///
/// `normalProduct` is −1 at true nearest points. An evaluation is one pair of points or, for the engine, one arc's
/// bounds or one point of a curve. `contact` is a name, or a member such as `hit[2]`. Throws InputError if it has no
/// pair of bodies.
std::string compareSearches(const Instance& instance, const Sample& sample, const std::string& contact,
                            const SearchOptions& options = {});

}  // namespace pendula
