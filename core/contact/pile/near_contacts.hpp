#pragma once

#include <cstdint>
#include <vector>

#include "base/meter.hpp"
#include "geometry/broad_phase.hpp"
#include "geometry/manifold.hpp"
#include "model/model.hpp"
#include "model/pile_state.hpp"

namespace pendula {

/// Lists the speculative contacts of a step: those that are near enough to close within it.
class NearContacts {
 public:
  NearContacts(const Model& model, Meter& meter);

  /// Takes the bodies' motions from `y`.
  void place(ConstValues y);
  [[nodiscard]] const BodyMotion& motionOf(int body) const { return motions_[body]; }
  /// That of a disc lies on it, whichever normal was chosen.
  [[nodiscard]] Vec2 pointOnSecond(const PileContact& contact) const {
    const double radius = shapes_[contact.second].radius;
    return radius >= 0 ? motions_[contact.second].centre - radius * contact.normal
                       : contact.point + contact.gap * contact.normal;
  }
  /// At least the speed of any point of an outline toward another, once place() has run.
  [[nodiscard]] double topSpeed() const { return topSpeed_; }

  /// Appends the contact points with a gap below `reach`, in the order of the pairs, each with its force in `before`.
  /// The step has this `length`. No bit depends on when the list of pairs was last made.
  void find(double reach, double length, const std::vector<PileContact>& before, std::vector<PileContact>& found);

  /// The longest step, up to `length`, in which no pair moves so far that its contact points at the step's middle could
  /// misjudge it. With `lookedAhead` (see PileState), pairs whose contact is exact at any distance are left out.
  double safeStep(double length, bool lookedAhead);

 private:
  struct Shape {
    double radius = -1;       ///< of a solid disc about the centre of mass, or 0 for a particle; else -1
    double arm = 0;           ///< how far from the centre turning moves the outline
    double leastFeature = 0;  ///< the size of its smallest feature
    bool isLine = false;
  };
  struct Pair {
    int first = 0;
    int second = 0;
    ContactPairs::Cover cover;
  };

  void refreshPairs(double reach);
  void findPoints(const Pair& pair, double reach, double length, std::span<const PileContact> before,
                  std::vector<PileContact>& found);
  [[nodiscard]] bool isExactAtAnyDistance(const Pair& pair);
  Placed placed(int body, int other);

  const Model& model_;
  Meter& meter_;
  const std::vector<int>& bodies_;
  std::vector<Shape> shapes_;
  std::vector<BodyMotion> motions_;
  double topSpeed_ = 0;
  double skin_ = 0;
  double leastFeature_ = kInfinity;

  BroadPhase broadPhase_;
  std::vector<Box> listedIn_;
  std::vector<Box> boxes_;
  double listedReach_ = 0;
  std::vector<Pair> pairs_;

  ManifoldBuilder manifolds_;
  std::vector<ContactPoint> known_;
  std::vector<std::vector<std::int8_t>> sides_;  ///< by hollow body and other body; 1 until it is known
};

}  // namespace pendula
