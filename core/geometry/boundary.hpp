#pragma once

// The features with which an outline can touch another: vertices and faces, in its body's frame. Each feature faces one
// way. An open wall has every face and every joint twice, once for each side; a hollow outline shows only one side.

#include <array>
#include <vector>

#include "geometry/curve.hpp"
#include "geometry/outline.hpp"

namespace pendula {

/// A smooth stretch of an outline between two joints: a segment, a ray, a line, or a piece of a curve.
struct Face {
  struct End {
    Knot knot;
    int vertex = -1;  ///< the convex or flat joint there
    Vec2 nextNormal;  ///< at a concave joint, the outward normal of the face beyond; otherwise 0
  };

  std::array<End, 2> ends;        ///< by rising parameter
  const Curve* curve = nullptr;   ///< null if it is straight
  int side = 1;                   ///< 1 if it faces the right of its direction, −1 if the left
  int twin = -1;                  ///< the other side of an open wall
  double length = 0;              ///< a little too long, if it is curved
  std::array<double, 2> range{};  ///< if straight, its ends as lengths from the first knot; they may be infinite
  bool isLoop = false;            ///< a closed curve without a joint

  [[nodiscard]] Vec2 normalAt(int end) const { return side * ends[end].knot.normal(); }
  [[nodiscard]] bool isWholeLine() const { return range[0] == -kInfinity && range[1] == kInfinity; }
  /// Of a curved face. Past an end it goes on along the osculating circle, so that a step may overshoot the end.
  [[nodiscard]] Knot knotAt(double s) const;
};

/// A convex or flat joint, the end of an open wall, a particle, or the centre of a solid disc.
struct Vertex {
  /// One of the two faces, as it leaves the vertex.
  struct Branch {
    int face = -1;
    int end = 0;  ///< of that face
    Vec2 direction;
    Vec2 normal;
    double curvature = 0;  ///< positive if convex
  };

  Vec2 point;
  double radius = 0;
  std::array<Branch, 2> branches;
  double shortestFace = kInfinity;
  double sharpness = 1;  ///< how far from the vertex its faces are still within a unit of each other
  int side = 0;          ///< that of its faces; 0 if they differ, or if it has none

  [[nodiscard]] bool hasFaces() const { return branches[0].face >= 0; }
  [[nodiscard]] bool isWallEnd() const { return hasFaces() && side == 0; }
  [[nodiscard]] double greatestCurvature() const {
    return std::max(std::abs(branches[0].curvature), std::abs(branches[1].curvature));
  }
  /// Whether it is the foremost point of its body against a surface with this normal, give or take the angle `tilt`.
  [[nodiscard]] bool leads(Vec2 normal, double tilt) const;
};

/// A range of x. A graph has no end of features, so they are listed for one window at a time.
struct GraphWindow {
  double centre = 0;
  double halfWidth = 0;

  bool operator==(const GraphWindow&) const = default;
};

struct Boundary {
  std::vector<Vertex> vertices;
  std::vector<Face> faces;
  bool hasCurves = false;
  double ring = 0;  ///< the radius of a hollow circle seen from inside, whose one face has a closed form

  /// `window` matters only for a graph. The outline must outlive the result.
  static Boundary of(const Outline& outline, bool fromInside, GraphWindow window = {});

  /// Of an open wall, the vertices at its two ends.
  [[nodiscard]] std::array<int, 2> wallEnds() const { return {count(vertices) - 2, count(vertices) - 1}; }

  /// The curved face on this side that holds the parameter `s`, or −1.
  [[nodiscard]] int faceAt(double s, int side) const;
};

}  // namespace pendula
