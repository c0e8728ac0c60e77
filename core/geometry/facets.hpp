#pragma once

#include <array>
#include <vector>

#include "geometry/site.hpp"

namespace pendula {

inline bool isCurved(const Outline& outline) {
  return outline.kind == ShapeKind::Ellipse || outline.kind == ShapeKind::Curve || outline.kind == ShapeKind::Graph;
}

/// The parts with which a straight or round outline can touch, in its frame. Each faces one way: a polyline is walked
/// there and back, and a hollow outline shows only its inside or only its outside.
struct Facets {
  /// A convex vertex, a particle or a solid circle.
  struct Corner {
    Vec2 point;
    double radius = 0;
    Vec2 back;  ///< unit vectors along its two edges; 0 without edges
    Vec2 ahead;
    Vec2 outward;                 ///< the sum of its edges' normals
    double shortest = kInfinity;  ///< of its edges
    double sharpness = 1;         ///< how far back its edges are within a unit of each other
    int before = -1;              ///< its edges
    int after = -1;
    int side = 1;         ///< as in Spot
    bool isThin = false;  ///< a particle or the end of a polyline: it can lie on either side of a thin wall
  };
  /// From `start` along `tangent`, over the range `low` to `high`, with the solid on its left.
  struct Edge {
    Vec2 start;
    Vec2 tangent;
    double low = 0;
    double high = 0;
    int cornerAtLow = -1;  ///< −1 at a concave vertex
    int cornerAtHigh = -1;
    int previous = -1;
    int next = -1;
    int side = 1;
    int twin = -1;  ///< the other side of a polyline's segment

    [[nodiscard]] Vec2 normal() const { return -perp(tangent); }
  };

  std::vector<Corner> corners;
  std::vector<Edge> edges;
  double ring = 0;  ///< the radius of a hollow circle seen from inside

  static Facets of(const Outline& outline, bool fromInside);
};

/// Facets in the world.
struct PlacedFacets {
  const Facets& facets;
  Pose pose;
};

/// The site's geometry in these poses; an edge goes on past its ends. `normal` is used only by SiteKind::Points.
Touch touchOf(const PlacedFacets& first, const PlacedFacets& second, SiteId id, Vec2 normal = {});

/// Two lengths that are both positive while the site is within the range of its features.
std::array<double, 2> roomOf(const PlacedFacets& first, const PlacedFacets& second, SiteId id, const Touch& touch);

/// Whether the corner is the foremost point of its outline against a surface with this normal, in the corner's frame.
bool leads(const Facets::Corner& corner, Vec2 normal, double tilt);

}  // namespace pendula
