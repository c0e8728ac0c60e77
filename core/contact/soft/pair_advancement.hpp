#pragma once

#include <optional>
#include <vector>

#include "contact/soft/pair_geometry.hpp"

namespace pendula {

/// An onset or a release.
struct SoftChange {
  double elapsed = 0;
  SoftPair pair;  ///< as it is afterwards
  /// The stored energy that appears at a stroke, where a corner's contact starts or ends at some depth.
  double energyJump = 0;
};

/// A pair with the sides that its open walls had at an elapsed time.
struct SidesSeen {
  SoftPair pair;
  double elapsed = 0;
};

/// A pair is searched at least as often as it moves by this share of its size, while it is nearer than that.
inline constexpr double kShortestHop = 1.0 / 256;

/// How far a contact must open for its release to count, so that one that only just closes again stays one touch.
inline double releaseBand(const Model& model, double noise) {
  return noise + std::min(10 * model.settings.tolerance, 1e-10);
}

/// Follows one pair of bodies along a path, in hops too short for its gap to close unseen.
class PairAdvancement {
 public:
  PairAdvancement(const Model& model, PairGeometry& geometry, const SweptBounds& swept)
      : model_(model), geometry_(geometry), swept_(swept) {}

  /// The first change between two elapsed times within the interval. If the hops run out first, it lowers `to`.
  std::optional<SoftChange> firstChange(const SoftPair& pair, const DenseOutput& path, double from, double& to);

  /// The sides that pairs had while they were near an open wall, and when they left it; in order for each pair.
  std::vector<SidesSeen> sidesSeen;
  int hopsLeft = 0;

 private:
  /// A length that is positive while the pair stays as it is held.
  struct Clearance {
    double value = kInfinity;
    double rate = 0;
  };
  struct Probe {
    double elapsed = 0;
    Clearance gap;    ///< of the nearest extremum that does not act
    Clearance depth;  ///< of the shallowest that does
    double noise = 0;
    double energy = 0;
    SoftPair pair;  ///< as it truly is

    [[nodiscard]] const Clearance& least() const { return gap.value < depth.value ? gap : depth; }
  };

  Probe probeAt(double elapsed, const Probe& before, double beyond);
  [[nodiscard]] bool hasChanged(const Probe& probe) const;
  [[nodiscard]] double provenTime(const Probe& probe) const;
  std::optional<Probe> changeInDip(Probe& before, Probe after, Clearance Probe::*clearance);
  SoftChange locate(Probe before, Probe after);

  const Model& model_;
  PairGeometry& geometry_;
  const SweptBounds& swept_;
  const DenseOutput* path_ = nullptr;
  int held_ = 0;
  double size_ = 0;
  double speed_ = 0;
  double acceleration_ = 0;  ///< bounds how fast the gap's rate can fall; infinite where nothing does
};

}  // namespace pendula
