#pragma once

#include <cstdint>

#include "geometry/nearest.hpp"

namespace pendula {

/// Which features of two outlines face each other, the first's first. Ring is the inside of a hollow circle.
enum class SiteKind : std::uint8_t {
  CornerEdge,
  EdgeCorner,
  CornerCorner,  ///< at least one of them is a circle
  CornerRing,
  RingCorner,
  Points,  ///< two particles, along the line on which they met
  Curved,  ///< any features of a pair with an ellipse, a curve or a graph
};

/// Names a site of a pair of outlines, for as long as the same features face each other.
struct SiteId {
  SiteKind kind = SiteKind::CornerCorner;
  int first = 0;  ///< in the outlines' Facets; on a curve, only a rough place
  int second = 0;
  bool operator==(const SiteId&) const = default;
};

/// Where two outlines touch or may come to. Its gap, touch.distance, is a smooth function of their poses.
struct Site {
  SiteId id;
  /// Two corners that meet are kept apart by any one of up to four sites, which share this number. Otherwise −1.
  int meeting = -1;
  Touch touch;
};

}  // namespace pendula
