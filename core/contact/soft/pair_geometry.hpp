#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "base/meter.hpp"
#include "contact/soft/internal_edges.hpp"
#include "contact/swept_bounds.hpp"
#include "geometry/nearest.hpp"
#include "model/soft_state.hpp"

namespace pendula {

/// The two bodies of a pair at one instant.
struct PairMotion {
  BodyMotion first;
  BodyMotion second;

  static PairMotion at(const Model& model, const SoftPair& pair, ConstValues y) {
    return {model.motionOf(pair.first, y), model.motionOf(pair.second, y)};
  }
  static PairMotion along(const Model& model, const SoftPair& pair, const DenseOutput& path, double elapsed) {
    return {motionAlong(model, pair.first, path, elapsed), motionAlong(model, pair.second, path, elapsed)};
  }
  [[nodiscard]] double speed() const { return norm(second.velocity - first.velocity); }
  /// Of the second body's material point against the first's.
  [[nodiscard]] Vec2 velocityAt(const ClosestPoints& extremum) const {
    return second.velocityAt(extremum.second) - first.velocityAt(extremum.first);
  }
};

/// Within this many round-offs of a distance of 0, the forces of a margin are those of a pose kTieShift times as far
/// off.
inline constexpr double kTieInNoise = 1e5;
inline constexpr double kTieShift = 4;

/// A touch that is held through a step is followed until it has opened by this share of the pair's size.
inline constexpr double kHeldReach = 1.0 / 8;

/// The geometry of pairs of bodies, as the soft law needs it. Its answers do not depend on earlier calls.
class PairGeometry {
 public:
  PairGeometry(const Model& model, Meter& meter) : model_(model), meter_(meter), edges_(model) {}

  /// Appends the candidates, as `state` has them or else as pairs that are apart, and the other pairs of bodies in
  /// `state`: what has sunk through a thin wall may have left its box.
  void appendPairs(const SoftState& state, const std::vector<CandidatePair>& candidates, std::vector<SoftPair>& pairs);
  /// The extrema within `beyond` of the margin, deepest first. The answer holds until the next call.
  const std::vector<ClosestPoints>& extrema(const SoftPair& pair, const PairMotion& motion, double beyond);

  [[nodiscard]] const InternalEdges& internalEdges() const { return edges_; }
  [[nodiscard]] double marginOf(const SoftPair& pair) const { return model_.contactRules[pair.rule].margin; }
  /// The radius of the smaller outline; a metre for a particle on a line or a graph.
  [[nodiscard]] double sizeOf(const SoftPair& pair) const;
  /// The round-off in its distances.
  [[nodiscard]] double noiseOf(const SoftPair& pair, const PairMotion& motion) const;
  /// How far, up to `most`, the bodies can move against each other before one has passed a whole arc of the other.
  double safeTravel(const SoftPair& pair, const PairMotion& motion, double most);

  [[nodiscard]] bool hasOpenWall(const SoftPair& pair) const {
    return model_.outlineOf(pair.first).open || model_.outlineOf(pair.second).open;
  }
  /// Takes the sides of open walls from the first of `extrema` within `near` of the margin, or forgets them.
  /// True if there is a side to remember. It may search again, which overwrites `extrema`.
  bool takeSides(SoftPair& pair, const PairMotion& motion, const std::vector<ClosestPoints>& extrema, double near);

  /// For thin outlines that start on each other: takes the sides toward which they move, or else those from which they
  /// hold each other up.
  void chooseStartingSides(SoftPair& pair, const PairMotion& motion);

 private:
  [[nodiscard]] bool areBothThin(const SoftPair& pair) const;
  int sideAtStart(int wall, int other);
  /// With the second body moved by `shift`.
  const std::vector<ClosestPoints>& search(const SoftPair& pair, const PairMotion& motion, double beyond, Vec2 shift);

  const Model& model_;
  Meter& meter_;
  InternalEdges edges_;
  PairSearch search_;
  std::vector<ClosestPoints> adjusted_;
  std::unordered_map<std::uint64_t, int> startingSides_;
};

}  // namespace pendula
