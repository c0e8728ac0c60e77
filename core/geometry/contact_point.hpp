#pragma once

#include <array>
#include <cstdint>

#include "geometry/boundary.hpp"
#include "geometry/nearest.hpp"

namespace pendula {

/// Which features of two outlines face each other, the first outline's first.
enum class FeaturePairKind : std::uint8_t {
  VertexFace,
  FaceVertex,
  VertexVertex,  ///< at least one of them is a disc
  FaceFace,      ///< at least one of them is curved
  HeadOn,        ///< two particles, or two ends of open walls, along the line on which they met
};

struct FeaturePair {
  FeaturePairKind kind = FeaturePairKind::VertexVertex;
  int first = 0;  ///< in the outline's Boundary
  int second = 0;
  GraphWindow window;  ///< of that Boundary, if one outline is a graph

  [[nodiscard]] bool isFace(bool onFirst) const {
    return kind == FeaturePairKind::FaceFace ||
           kind == (onFirst ? FeaturePairKind::FaceVertex : FeaturePairKind::VertexFace);
  }
  [[nodiscard]] FeaturePair swapped() const;
  bool operator==(const FeaturePair&) const = default;
};

/// An outline in the world, with its features.
struct PlacedBoundary : Placed {
  const Boundary& boundary;
};

/// Where two features touch or may come to. Its gap, closest.distance, is a smooth function of the two poses, since
/// faces go on past their ends. It is an obstacle only while it is within the features' Voronoi regions.
struct ContactPoint {
  FeaturePair id;
  ClosestPoints closest;
  /// Lengths that are all positive within those regions, two for each feature: how far it is from the ends of a face,
  /// or how far the normal is from the edges of a vertex's cone.
  std::array<double, 4> room{kInfinity, kInfinity, kInfinity, kInfinity};
  /// Two vertices that coincide are kept apart by any one of several contact points, which share this number. Else −1.
  int vertexPair = -1;
  bool isCurved = false;  ///< one of the features is a curved face

  /// Between a vertex of `second` and a face of `first`. For a curved face, `foot` is a guess for update() to start
  /// from.
  static ContactPoint onFace(const PlacedBoundary& first, int face, const PlacedBoundary& second, int vertex,
                             const Knot& foot);

  /// Moves it to these poses. False if it lay on a curve and has merged with a local maximum of the distance.
  bool update(const PlacedBoundary& first, const PlacedBoundary& second);

  [[nodiscard]] double gap() const { return closest.distance; }
  [[nodiscard]] double leastRoom() const { return std::min({room[0], room[1], room[2], room[3]}); }
  /// Of the vertex, if there is one.
  [[nodiscard]] Vec2 location() const { return id.isFace(true) && !id.isFace(false) ? closest.second : closest.first; }
  /// Where two faces curve alike, as a disc does in a groove of its own radius, no point is the closest. The contact
  /// is then pinned to one material point of a face, which acts as a vertex.
  [[nodiscard]] bool isPinned() const {
    return (id.isFace(true) && closest.onFirst.kind == SurfaceKind::Corner) ||
           (id.isFace(false) && closest.onSecond.kind == SurfaceKind::Corner);
  }
  [[nodiscard]] ContactPoint swapped() const;
};

SurfacePoint surfacePointOn(const Face& face, const Knot& knot);

/// The length that turns an angle at a vertex into ContactPoint::room, against a feature of this length and curvature.
double leverAt(const Vertex& vertex, double length, double curvature);

/// Unit vectors count as parallel if their inner product is within this of ±1, which is an angle of 0.08°.
inline constexpr double kParallel = 1e-6;

}  // namespace pendula
