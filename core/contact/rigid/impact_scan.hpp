#pragma once

#include <memory>

#include "contact/rigid/curved_scan.hpp"
#include "contact/rigid/pair_scan.hpp"
#include "dynamics/path_series.hpp"

namespace pendula {

/// Finds the first gap that closes along a step's path.
class ImpactScan {
 public:
  explicit ImpactScan(Stage& stage);

  /// As ContactLaw::scan(). It also ends a step that would take too long to search.
  std::optional<double> search(const State& state, const Path& path, double until);

 private:
  std::optional<double> searchGaps(const State& state, const Path& path, double until);
  std::optional<double> searchBodies(const State& state, const Path& path, double until);
  /// Lists the pairs that may touch in the slab. Returns by how much the slab must be shortened, or 1.
  double selectPairs(double length);
  PairScan::Result searchPairs(const State& state, const Path& path, double from, double length);

  Stage& stage_;
  PairScan pairs_;
  CurvedScan curves_;
  std::unique_ptr<PathSeries> gapSeries_;
  std::vector<Closing> closings_;
  std::vector<Candidate> near_;
};

}  // namespace pendula
