#pragma once

#include <map>
#include <set>

#include "model/model.hpp"

namespace pendula {

/// Faces within this share of their size of each other form a seam.
inline constexpr double kSeamWidth = 1e-6;

/// Where two fixed solids abut, a particle or the end of a thin wall on their seam is inside neither, so no soft force
/// would keep it from passing between them. For such bodies, a fixed polygon is continued into its neighbours.
///
/// A side that stands on a neighbour goes straight on. One that is flush with it turns in at 45°, so that two tiles
/// store k·(depth/√2)²/2 each on their seam, which is as much as one does.
class InternalEdges {
 public:
  explicit InternalEdges(const Model& model);

  /// The outline of `body` that `other` feels under a soft rule.
  [[nodiscard]] const Outline& outlineOf(int body, int other, int rule) const;
  /// At least how far that outline reaches beyond the body's own.
  [[nodiscard]] double growthOf(int body) const;

 private:
  struct Continued {
    Outline outline;
    double growth = 0;
    std::set<int> exempt;  ///< the bodies that start in a seam, and so would start deep in this outline
  };

  const Model& model_;
  std::map<int, Continued> continued_;  ///< by body
};

}  // namespace pendula
