#pragma once

#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "contact/rigid/persistent_forces.hpp"
#include "dynamics/formula_series.hpp"

namespace pendula {

/// Finds when a persistent contact first lifts off, slips, sticks or leaves its features along a step.
///
/// The integrator does not see the forces on a body at rest, so its steps say nothing of how fast they change. Whatever
/// in them depends on the time is therefore expanded in Taylor series, which cut the step into pieces on which it is a
/// polynomial to round-off. No pulse can hide within such a piece, and there the conditions are sampled.
class ModeScan {
 public:
  ModeScan(RigidContext& context, PersistentForces& forces);

  /// As ContactLaw::scan().
  std::optional<double> search(const State& state, const DenseOutput& path, double until);
  struct Report {
    double smoothLength = 0;  ///< a length of time over which the conditions were smooth
    int samples = 0;
  };
  /// Of the latest search, once; after that it is empty.
  Report takeReport() { return std::exchange(report_, {}); }

 private:
  RigidContext& context_;
  PersistentForces& forces_;
  std::unique_ptr<FormulaSeries> forcing_;  ///< null if nothing depends on the time
  SampledRootFinder rootFinder_;
  Report report_;
  std::vector<double> y_;
};

}  // namespace pendula
