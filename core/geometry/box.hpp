#pragma once

#include <algorithm>

#include "base/numbers.hpp"
#include "geometry/vec2.hpp"

namespace pendula {

/// A closed rectangle along the axes. Its sides may be infinite.
struct Box {
  Vec2 low;
  Vec2 high;

  static Box around(Vec2 centre, double radius) { return Box{centre, centre}.grown(radius); }
  static Box everywhere() { return {{-kInfinity, -kInfinity}, {kInfinity, kInfinity}}; }

  [[nodiscard]] Box grown(double by) const { return {low - Vec2{by, by}, high + Vec2{by, by}}; }
  [[nodiscard]] bool overlaps(const Box& other) const {
    return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y && other.low.y <= high.y;
  }
  [[nodiscard]] bool contains(const Box& other) const {
    return low.x <= other.low.x && low.y <= other.low.y && high.x >= other.high.x && high.y >= other.high.y;
  }
  void include(Vec2 point) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y)};
  }
};

}  // namespace pendula
