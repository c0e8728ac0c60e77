#pragma once

#include <optional>
#include <span>
#include <vector>

#include "contact/rigid/rigid_context.hpp"
#include "contact/rigid/sampled_root_finder.hpp"

namespace pendula {

/// Finds the time of impact on the curved faces of a pair. Far apart, it advances by as much as the distance and the
/// bound on the speed allow (conservative advancement). Near, it goes in strides too short for a local minimum of the
/// distance to arise and close: it lists the minima at the start of each, and finds the first root of their gaps.
class CurvedScan {
 public:
  explicit CurvedScan(RigidContext& context) : context_(context) {}

  /// The elapsed time, within the context's swept interval from `from` to `to`, at which the step must end.
  std::optional<double> search(const State& state, const DenseOutput& path, const CandidatePair& candidate, double from,
                               double to);

 private:
  struct Minimum {
    ContactPoint point;
    Closing closing;
  };

  [[nodiscard]] PlacedPair placeAt(double elapsed) const;
  [[nodiscard]] std::optional<ContactPoint> followed(const PlacedPair& pair, ContactPoint point) const;
  void followKnown(const PlacedPair& pair);
  [[nodiscard]] const Contact* knownAs(const ContactPoint& point) const;
  void listMinima(const PlacedPair& pair, double travel);
  bool overlapsAt(double elapsed);
  double firstOverlap(double clear, double overlapping);
  std::optional<double> firstCrossing(double from, double to, double travel);
  std::optional<double> followMinima(double from, double& to);
  [[nodiscard]] double lastZero(const ContactPoint& point, double time) const;
  [[nodiscard]] bool isObstacle(const ContactPoint& point) const;

  RigidContext& context_;
  const DenseOutput* path_ = nullptr;
  CandidatePair candidate_;
  Margins margins_;
  double size_ = 0;
  double speed_ = 0;  ///< at least that at which any gap closes
  std::span<const Contact> known_;
  std::vector<Contact> followed_;  ///< the known ones, in the latest poses
  std::vector<Minimum> minima_;
  SampledRootFinder rootFinder_;
};

}  // namespace pendula
