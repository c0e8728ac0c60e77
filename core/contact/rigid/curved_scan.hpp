#pragma once

#include "contact/rigid/stage.hpp"
#include "contact/rigid/watch.hpp"

namespace pendula {

/// Finds when a pair with a curved outline comes to touch, or when a lasting site runs off its feature. Far apart, it
/// advances by as much as the distance allows. Near, it goes in strides that are short beside the outlines' features:
/// a full search at each end, and between them each local minimum of the distance is followed and watched.
class CurvedScan {
 public:
  explicit CurvedScan(Stage& stage) : stage_(stage) {}

  /// The elapsed time, within the stage's slab from `from` to `to`, at which the step must end.
  std::optional<double> search(const State& state, const Path& path, const Candidate& candidate, double from,
                               double to);

 private:
  [[nodiscard]] double strideAt(const PlacedPair& pair) const;
  /// Lists the minima within `reach` that do not last. False if one is too deep, or if a lasting one is gone.
  bool survey(const PlacedPair& pair, double reach);
  double firstChange(const Path& path, double good, double bad);
  std::optional<double> watchMinima(const Path& path, double from, double& to);

  Stage& stage_;
  Candidate candidate_;
  std::span<const Contact> known_;
  double level_ = 0;  ///< how deep a minimum may get
  std::vector<Site> followed_;
  std::vector<Site> minima_;
  Watch watch_;
};

}  // namespace pendula
