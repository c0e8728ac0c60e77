#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "base/numbers.hpp"
#include "geometry/outline.hpp"

namespace pendula {

struct Face;

/// On which side of a thin wall the other body belongs. A solid ignores it.
struct WallSide {
  /// For a hollow outline, −1 is inside, and anything else outside. For an open wall, 1 is on the right of its
  /// direction and −1 on the left; with 0 both sides count, and a body that crosses the wall takes the shorter way out.
  int sign = 0;
  /// Where an open wall was last touched, in its frame. A point is then behind the wall only near there.
  Vec2 anchor{kNaN, kNaN};
};

/// An outline in the world.
struct Placed {
  const Outline& outline;
  Pose pose;
  WallSide side{};
};

enum class SurfaceKind : std::uint8_t {
  Round,  ///< on a solid circle or a point
  Corner,
  Straight,
  Curved
};

/// A place on an outline, in its body's frame.
struct SurfacePoint {
  SurfaceKind kind = SurfaceKind::Round;
  int side = 1;  ///< −1 if a thin wall is touched from inside or from its left; 0 at an open wall's end
  double s =
      0;       ///< the parameter of Outline::curve; of straight shapes, k at point k, and between k and k + 1 on edge k
  Vec2 point;  ///< the centre, if Round
  Vec2 tangent;          ///< along rising `s`, if Straight or Curved
  double curvature = 0;  ///< positive where the outline bulges toward the other body; infinite at a corner or a point
  int sideOfEnd = 0;     ///< at an open wall's end, the side from which it is touched if that is nearly square on
};

/// A place where the signed distance between two outlines is stationary: second = first + distance · normal.
struct ClosestPoints {
  double distance = kInfinity;
  Vec2 first{kNaN, kNaN};
  Vec2 second{kNaN, kNaN};
  Vec2 normal{kNaN, kNaN};  ///< out of the first and into the second
  SurfacePoint onFirst;
  SurfacePoint onSecond;
  bool isMaximum = false;

  [[nodiscard]] Vec2 middle() const { return 0.5 * (first + second); }
  [[nodiscard]] ClosestPoints swapped() const {
    return {distance, second, first, -normal, onSecond, onFirst, isMaximum};
  }
};

/// Searches pairs of outlines of any kinds, apart or overlapping; docs/soft-contact.md has the method and its bounds.
/// It keeps only its buffers from call to call. It throws RunError for a graph that is too intricate to search.
class PairSearch {
 public:
  PairSearch();
  ~PairSearch();
  PairSearch(const PairSearch&) = delete;
  PairSearch& operator=(const PairSearch&) = delete;

  /// The least signed distance; infinite only if a graph has no point within 10¹² m.
  ClosestPoints nearest(const Placed& first, const Placed& second);

  /// All places with a distance below `reach`, the least first: the local minima, the local maxima on curved outlines,
  /// and the corners at which a straight edge lies against the other outline. The answer holds until the next call.
  const std::vector<ClosestPoints>& extrema(const Placed& first, const Placed& second, double reach);
  /// The corners of the last search that would be among its extrema, but for a curve that takes their force.
  [[nodiscard]] const std::vector<ClosestPoints>& liftedCorners() const;

  /// The work since the last call, in the units of Meter::work.
  std::int64_t takeWork();
  /// How many arcs and points of curves it has looked at so far.
  [[nodiscard]] std::int64_t evaluations() const;

 private:
  struct Buffers;
  std::unique_ptr<Buffers> buffers_;
};

/// PairSearch::nearest(), for one call.
ClosestPoints nearest(const Placed& first, const Placed& second);

/// The place that `from` has become in these poses, by Newton's method. It keeps its kinds of surface point and its
/// sides: a corner stays a corner, and an edge or a formula goes on past its end. Empty if it has merged with a
/// maximum.
std::optional<ClosestPoints> follow(const Placed& first, const Placed& second, const ClosestPoints& from,
                                    std::array<const Face*, 2> faces = {});

/// The side of an open wall that a surface point is on, for the next search.
inline WallSide sideAt(const SurfacePoint& surface) { return {surface.side + surface.sideOfEnd, surface.point}; }

/// The size of the smaller outline that has one; 1 for a particle against a line or a graph.
double sizeOfPair(const Outline& a, const Outline& b);

/// Whether most of `other` lies inside the closed outline `wall`.
bool encloses(const Placed& wall, const Placed& other);

}  // namespace pendula
