#pragma once

#include <vector>

#include "geometry/box.hpp"
#include "scenario/instance.hpp"

namespace pendula {

/// Measures a scene: how large it is, and how far two of its states are apart.
class SceneMetric {
 public:
  explicit SceneMetric(const Instance& instance);

  /// Adds a state to those that the size is taken over.
  void include(ConstValues y);
  /// The longer side of the box around the bodies and their anchors, or the widest range of a typed coordinate, with 0
  /// in it. A scene without extent counts as 1, or as its distance from the origin.
  [[nodiscard]] double size() const;
  /// The most that any point of a body, or any typed coordinate, differs.
  [[nodiscard]] double distance(ConstValues first, ConstValues second) const;

 private:
  struct Typed {
    double low = 0;
    double high = 0;
    double widest = kInfinity;  ///< a full turn for an angle, however often it winds
  };

  void includeAnchors(const Instance& instance);
  void findAngles();
  [[nodiscard]] double radiusOf(const Body& body) const;

  const Model& model_;
  Box box_{{kInfinity, kInfinity}, {-kInfinity, -kInfinity}};
  std::vector<Typed> typed_;  ///< they come first in q
};

}  // namespace pendula
