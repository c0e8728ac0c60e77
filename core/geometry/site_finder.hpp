#pragma once

#include <unordered_map>
#include <vector>

#include "base/watchdog.hpp"
#include "geometry/facets.hpp"

namespace pendula {

/// Which sites to list.
struct SiteRange {
  double reach = 0;  ///< the greatest gap
  /// Corners closer than this meet, and a corner may be this far behind an edge. It must be well below the lengths of
  /// the edges.
  double zone = 0;
  /// A corner may even be this far behind an edge of a solid, if it is inside and that edge is the nearest.
  double depth = 0;
};

/// Lists the places where two outlines of any kinds touch or nearly do. Of a hollow outline only the side that
/// Placed::side names counts. The outlines must outlive it.
class SiteFinder {
 public:
  /// Every site in range, with all the ways in which meeting corners can part, and with both sides of a thin wall for a
  /// point that lies on it. The answer holds until the next call.
  std::vector<Site>& all(const Placed& first, const Placed& second, SiteRange range);

  /// The sites that must each keep a gap ≥ 0, for outlines that may overlap by up to `overlap`, a small part of the
  /// size of the smaller one. Of meeting corners it lists the site with the greatest gap. A point on a thin wall stays
  /// on the side that a site in `before` has it on, or else is on the side where it lies.
  const std::vector<Site>& binding(const Placed& first, const Placed& second, double reach, double overlap,
                                   std::span<const SiteId> before = {});

  /// Of an outline that is not curved.
  const Facets& facetsOf(const Placed& placed);
  /// The site in other poses; empty if it is curved and has ceased to be.
  std::optional<Touch> follow(const Placed& first, const Placed& second, const Site& site);
  [[nodiscard]] PairSearch& search() { return search_; }
  /// The work since the last call, in the units of Meter::work.
  std::int64_t takeWork();

 private:
  void cornersOnEdges(const PlacedFacets& edged, const PlacedFacets& cornered, bool turned, SiteRange range);
  void roundSites(const PlacedFacets& first, const PlacedFacets& second, SiteRange range);
  void curvedSites(const Placed& first, const Placed& second, SiteRange range);
  bool splitAtKink(const Placed& curve, const Placed& other, const Touch& touch, bool turned, SiteRange range);
  void addCurved(const Touch& touch, int branch, int meeting);

  std::unordered_map<const Outline*, std::array<Facets, 2>> facets_;
  PairSearch search_;
  std::vector<Site> sites_;
  std::vector<Site> chosen_;
  Work work_;
};

/// As follow(), but where a curve's formula changes, the site goes on along the last tangent, as past an edge's end.
std::optional<Touch> followOnBranch(const Placed& first, const Placed& second, const Touch& from);

/// The side of a thin wall on which a site has a particle or the end of a polyline: 1 or −1, and 0 for other sites.
struct ThinSide {
  int side = 0;
  bool wallIsFirst = false;
  int corner = 0;  ///< of the other outline

  [[nodiscard]] bool hasSamePoint(const ThinSide& other) const {
    return side != 0 && other.side != 0 && wallIsFirst == other.wallIsFirst && corner == other.corner;
  }
};
ThinSide thinSideOf(SiteFinder& finder, const Placed& first, const Placed& second, SiteId id);

}  // namespace pendula
