#pragma once

#include <optional>
#include <vector>

#include "contact/soft/pair_advancement.hpp"
#include "dynamics/formula_series.hpp"

namespace pendula {

/// Finds the first onset or release of any soft contact along a step.
class ChangeFinder {
 public:
  ChangeFinder(const Model& model, Meter& meter, PairGeometry& geometry, SweptBounds& swept);

  /// The elapsed time at which the step must end, if before `until`: at change(), or only because it is overlong.
  /// With `missedOnly`, just the onsets count of contacts that a fixed step would pass over, or is too long for.
  std::optional<double> scan(const SoftState& state, const DenseOutput& path, double until, bool missedOnly);

  [[nodiscard]] const std::optional<SoftChange>& change() const { return change_; }
  /// Gives a pair that is apart the sides that it had last before an elapsed time of the latest scan.
  void recallSides(SoftPair& pair, double elapsed) const;
  /// The typed gaps under soft rules, as pairs that are apart.
  [[nodiscard]] const std::vector<SoftPair>& typedGaps() const { return typedGaps_; }

 private:
  void scanGaps(const SoftState& state, const DenseOutput& path, double& until);
  void scanBodies(const SoftState& state, const DenseOutput& path, double& until);
  const std::vector<CandidatePair>& coverInterval(const DenseOutput& path, double from, double& length);
  [[nodiscard]] bool hasLooseBounds(const CandidatePair& candidate, double length) const;
  bool isMissed(const SoftChange& onset, const DenseOutput& path, double end);

  const Model& model_;
  PairGeometry& geometry_;
  SweptBounds& swept_;
  PairAdvancement advancement_;
  std::vector<SoftPair> typedGaps_;
  std::optional<FormulaSeries> series_;
  std::vector<char> skipped_;  ///< by typed gap: it touches at the end of a fixed step anyway
  std::vector<SoftPair> pairs_;
  std::vector<SoftPair> seenAtEnd_;
  std::optional<SoftChange> change_;
  bool missedOnly_ = false;
};

}  // namespace pendula
