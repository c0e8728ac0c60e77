#pragma once

#include "contact/contact_law.hpp"
#include "contact/soft/pair_geometry.hpp"

namespace pendula {

/// Where corners or the ends of walls pass each other in an overlap, a local minimum of the distance can begin or end
/// at some depth. The stored energy then jumps, and no force does the work. This finds such jumps and warns of them.
class JumpDetector {
 public:
  JumpDetector(const Model& model, PairGeometry& geometry, ContactEvents& news)
      : model_(model), geometry_(geometry), news_(news) {}

  /// Looks at the step along `path` that ended at `state`, over which a pair came to store `now`. `located` is the jump
  /// at which the step was cut, or 0.
  void check(State& state, const SoftPair& pair, const Stored& now, const DenseOutput& path, double located);

 private:
  struct Jump {
    double elapsed = 0;
    double size = 0;
  };

  /// A jump within `length` of the path's start; of size 0 if none exceeds `least`.
  Jump find(const SoftPair& pair, const DenseOutput& path, double length, double least);
  [[nodiscard]] double leastToTell(const State& state, const SoftPair& pair, const Stored& now) const;

  const Model& model_;
  PairGeometry& geometry_;
  ContactEvents& news_;
};

}  // namespace pendula
