#pragma once

#include <vector>

#include "contact/contact_law.hpp"
#include "contact/soft/pair_geometry.hpp"
#include "geometry/box.hpp"

namespace pendula {

/// A particle or the end of a thin wall that is on the seam of two fixed solids is inside neither, so no soft force
/// keeps it from passing between them. This warns of that, once in a run.
class SeamDetector {
 public:
  SeamDetector(const Model& model, ContactEvents& news);

  /// Looks at a pair at the end of a step. `size` is PairGeometry::sizeOf().
  void check(State& state, const SoftPair& pair, const PairMotion& motion, const std::vector<ClosestPoints>& extrema,
             double size);

 private:
  struct Solid {
    int body = 0;
    Pose pose;
    Box box;
  };

  /// The solid that lies against `solid` at `foot`, where that has the outward normal `outward`; or −1.
  int solidAgainst(int solid, Vec2 foot, Vec2 outward, double size);

  const Model& model_;
  ContactEvents& news_;
  std::vector<Solid> solids_;
  PairSearch search_;
};

}  // namespace pendula
