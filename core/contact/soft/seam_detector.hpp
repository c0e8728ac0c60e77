#pragma once

#include <vector>

#include "contact/contact_law.hpp"
#include "contact/soft/pair_geometry.hpp"
#include "geometry/box.hpp"

namespace pendula {

/// Warns, once in a run, of a particle or the end of a thin wall that passes along the seam of two fixed solids. That
/// can happen where InternalEdges has not closed it, as under a curved solid.
class SeamDetector {
 public:
  SeamDetector(const Model& model, const InternalEdges& edges, ContactEvents& news);

  /// Looks at a pair at the end of a step. `size` is PairGeometry::sizeOf().
  void check(State& state, const SoftPair& pair, const PairMotion& motion, const std::vector<ClosestPoints>& extrema,
             double size);

 private:
  struct Solid {
    int body = 0;
    Pose pose;
    Box box;
  };

  /// The solid that lies against `solid` where `thin` is `closest` to that; or −1.
  int solidAgainst(int solid, int thin, const ClosestPoints& closest, double size);

  const Model& model_;
  const InternalEdges& edges_;
  ContactEvents& news_;
  std::vector<Solid> solids_;
  PairSearch search_;
};

}  // namespace pendula
