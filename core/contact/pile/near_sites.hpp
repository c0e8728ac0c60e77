#pragma once

#include <cstdint>
#include <vector>

#include "base/meter.hpp"
#include "geometry/broad_phase.hpp"
#include "geometry/site_finder.hpp"
#include "model/model.hpp"
#include "model/pile_state.hpp"

namespace pendula {

/// Lists the places where bodies under a rigid rule are near each other at one instant.
class NearSites {
 public:
  NearSites(const Model& model, Meter& meter);

  /// Takes the bodies' motions from `y`.
  void place(ConstValues y);
  [[nodiscard]] const BodyMotion& motionOf(int body) const { return motions_[body]; }
  /// At least the speed of any point of an outline toward another, once place() has run.
  [[nodiscard]] double topSpeed() const { return topSpeed_; }

  /// Appends the sites with a gap below `reach`, in the order of the pairs, each with its force in `before`.
  /// No bit depends on when the list of pairs was last made.
  void find(double reach, const std::vector<PileContact>& before, std::vector<PileContact>& found);

 private:
  struct Shape {
    double radius = -1;  ///< of a solid disc about the centre of mass, or 0 for a particle; else -1
    double arm = 0;      ///< how far from the centre turning moves the outline
    double detail = 0;   ///< the size of its smallest feature
    bool isLine = false;
  };
  struct Pair {
    int first = 0;
    int second = 0;
    ContactPairs::Cover cover;
  };

  void refreshPairs(double reach);
  void findSites(const Pair& pair, double reach, std::span<const PileContact> before, std::vector<PileContact>& found);
  Placed placed(int body, int other);

  const Model& model_;
  Meter& meter_;
  const std::vector<int>& bodies_;
  std::vector<Shape> shapes_;
  std::vector<BodyMotion> motions_;
  double topSpeed_ = 0;
  double skin_ = 0;

  BroadPhase broadPhase_;
  std::vector<Box> listedIn_;
  std::vector<Box> boxes_;
  double listedReach_ = 0;
  std::vector<Pair> pairs_;

  SiteFinder finder_;
  std::vector<SiteId> ids_;
  std::vector<std::vector<std::int8_t>> sides_;  ///< by hollow body and other body; 1 until it is known
};

}  // namespace pendula
