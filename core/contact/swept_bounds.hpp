#pragma once

#include <array>
#include <vector>

#include "base/meter.hpp"
#include "geometry/neighbour_list.hpp"
#include "integrate/dense_output.hpp"
#include "integrate/polynomial.hpp"
#include "model/model.hpp"

namespace pendula {

/// A body at an elapsed time along a path.
BodyMotion motionAlong(const Model& model, int body, const DenseOutput& path, double elapsed);

/// What a body can do in an interval of time. Its centre is BodyMotion::centre.
struct MotionBounds {
  BodyMotion start;
  Box shift;            ///< holds the centre's displacement
  double turn = 0;      ///< at least |angle − start.angle|
  double spin = 0;      ///< at least |angle'|
  double spinRate = 0;  ///< at least |angle''|
};

/// Bounds on the sizes of a point's velocity and acceleration.
struct RateBounds {
  double speed = 0;
  double acceleration = 0;
};

/// A pair of bodies, first < second, that a rule covers and whose boxes meet.
struct CandidatePair {
  int first = 0;
  int second = 0;
  ContactPairs::Cover cover;
};

/// Strict bounds on the motion of the bodies that can touch, between two elapsed times of a path.
class SweptBounds {
 public:
  /// For the soft rules, with their margins, or for the rigid ones.
  SweptBounds(const Model& model, Meter& meter, bool soft);

  /// For a body whose outline reaches further in some of its pairs.
  void growBox(int body, double growth) { tracks_[trackOf_[body]].growth = growth; }

  /// Takes the interval from `from` to `to`.
  void cover(const DenseOutput& path, double from, double to);
  /// Takes one instant: an interval without length.
  void cover(ConstValues y);
  /// The pairs that may come within `reach` of their margin, in rising order. The answer holds until the next call.
  const std::vector<CandidatePair>& candidates(double reach);

  /// The bodies that a rule of this law covers, in rising order. Only they have bounds.
  [[nodiscard]] const std::vector<int>& bodies() const { return bodies_; }
  [[nodiscard]] const MotionBounds& boundsOf(int body) const { return tracks_[trackOf_[body]].bounds; }
  /// For the points of `body` within `arm` of its centre, seen from the frame of `observer`.
  /// Unless `turning`, that frame only follows the observer's centre, which does for a disc about that centre.
  [[nodiscard]] RateBounds seenFrom(int observer, int body, double arm, bool turning = true) const;
  /// At least the rate at which any distance between the two outlines changes.
  [[nodiscard]] double closingSpeed(int a, int b) const;
  /// How far from its centre a body has points that its turning moves: 0 for a disc about its centre.
  [[nodiscard]] double armOf(int body) const { return tracks_[trackOf_[body]].arm; }
  /// The body's centre (0: x, 1: y) or angle (2), in powers of the time since `from`, without trailing zeros.
  [[nodiscard]] ConstValues polynomialOf(int body, int component) const;

 private:
  struct Track {
    MotionBounds bounds;
    double arm = 0;
    double growth = 0;
    std::array<int, 3> first{};  ///< in coefficients_
    std::array<int, 3> terms{};
    /// Of a fixed rigid wall with few segments, their boxes. Its own box holds everything in the room that it makes.
    std::vector<Box> segments;
  };

  void store(Track& track, int component, ConstValues polynomial, double from);
  void bound(int body);
  [[nodiscard]] Box sweptBox(int body) const;

  const Model& model_;
  Meter& meter_;
  bool soft_;
  double margin_ = 0;
  double length_ = 0;
  std::vector<int> bodies_;
  std::vector<int> trackOf_;
  std::vector<Track> tracks_;
  std::vector<double> coefficients_;
  std::vector<Box> boxes_;
  NeighbourList neighbours_;
  std::vector<CandidatePair> candidates_;
};

}  // namespace pendula
