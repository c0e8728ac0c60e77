#pragma once

#include <memory>

#include "contact/rigid/curved_scan.hpp"
#include "contact/rigid/pair_scan.hpp"
#include "dynamics/formula_series.hpp"

namespace pendula {

/// Finds the first gap that closes along a step's path.
class ImpactScan {
 public:
  explicit ImpactScan(RigidContext& context);

  /// As ContactLaw::scan(). It also ends a step that would take too long to search.
  std::optional<double> search(const State& state, const DenseOutput& path, double until);

 private:
  std::optional<double> searchGaps(const State& state, const DenseOutput& path, double until);
  std::optional<double> searchBodies(const State& state, const DenseOutput& path, double until);
  /// Lists the pairs that may touch in the interval. Returns by how much the interval must be shortened, or 1.
  double selectPairs(double length);
  PairScan::Result searchPairs(const State& state, const DenseOutput& path, double from, double length);

  RigidContext& context_;
  PairScan pairs_;
  CurvedScan curves_;
  std::unique_ptr<FormulaSeries> gapSeries_;
  std::vector<Closing> closings_;
  std::vector<CandidatePair> near_;
};

}  // namespace pendula
