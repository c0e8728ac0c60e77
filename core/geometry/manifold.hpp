#pragma once

#include <map>
#include <span>
#include <tuple>
#include <vector>

#include "geometry/contact_point.hpp"
#include "geometry/extrema.hpp"

namespace pendula {

/// Which contact points to list.
struct ManifoldRange {
  double reach = 0;  ///< the greatest gap; at least `zone`
  /// Points this close count as one, and a feature may be this far behind a face or outside its Voronoi region.
  /// It must be well below the lengths of the faces.
  double zone = 0;
  double depth = 0;  ///< a gap may even be this negative, where the outlines are seen to overlap
};

/// Builds the contact manifold of two outlines of any kinds: the feature pairs that touch or nearly do. Of a hollow
/// outline only the side that Placed::side names counts. The outlines must outlive it. Lists hold until the next call.
class ManifoldBuilder {
 public:
  /// Every contact point in range. Ties are left open: it lists each way in which coincident vertices can part, both
  /// sides of a thin wall for what lies flat on it, and both features where one hands over to the next.
  std::vector<ContactPoint>& all(const Placed& first, const Placed& second, ManifoldRange range);

  /// The contact points that must each keep a gap ≥ 0, for outlines that may overlap by up to `overlap`, a small part
  /// of the smaller one's size. Ties go to the greatest gap, but a thin wall keeps the side that it has in `before`.
  const std::vector<ContactPoint>& binding(const Placed& first, const Placed& second, double reach, double overlap,
                                           std::span<const ContactPoint> before = {});

  /// The contact points on curved faces that could become obstacles while the outlines move by `travel` against each
  /// other, whether or not they are in their Voronoi regions now.
  const std::vector<ContactPoint>& curvedWithin(const Placed& first, const Placed& second, double travel);

  /// ContactPoint::update().
  bool follow(const Placed& first, const Placed& second, ContactPoint& point);

  PlacedBoundary boundaryOf(const Placed& placed, GraphWindow window);
  /// If one outline is a graph, a window that holds all within `reach` of the other, even after that has moved by a
  /// quarter of the window's half width.
  static GraphWindow windowFor(const Placed& first, const Placed& second, double reach = 0);

  [[nodiscard]] PairSearch& search() { return search_; }
  /// The work since the last call, in the units of Meter::work.
  std::int64_t takeWork();

 private:
  void build(const Placed& first, const Placed& second);
  void addVerticesOnFaces(const PlacedBoundary& owner, const PlacedBoundary& other);
  void addOnCurvedFaces(const PlacedBoundary& owner, const PlacedBoundary& other, int vertex);
  void addOnFace(const PlacedBoundary& owner, const PlacedBoundary& other, ContactPoint point);
  bool isInsideAtDepth(const PlacedBoundary& owner, const Vertex& vertex, const ContactPoint& point, Vec2 normal);
  void addOnBranches(const PlacedBoundary& owner, const PlacedBoundary& other, const ContactPoint& point);
  void addDiscsOnVertices(const PlacedBoundary& first, const PlacedBoundary& second);
  void addFacesOnFaces(const PlacedBoundary& first, const PlacedBoundary& second);
  void addFacePair(const PlacedBoundary& first, const PlacedBoundary& second, ContactPoint point);
  void add(const ContactPoint& point);

  std::map<std::tuple<const Outline*, bool, double, double>, Boundary> boundaries_;
  int windows_ = 0;
  PairSearch search_;
  Scope scope_;
  std::vector<Extremum> extrema_;
  std::vector<ArcExtremum> arcExtrema_;
  std::vector<ContactPoint> points_;

  // The present search.
  ManifoldRange range_;
  GraphWindow window_;
  bool lookingAhead_ = false;  ///< it is for curvedWithin()
  bool swapped_ = false;       ///< add() is given the second outline first
};

/// Whether two contact points of one pair are the same local minimum of the distance, for outlines of about this size.
bool isSameMinimum(const ContactPoint& a, const ContactPoint& b, double zone, double size);

/// Whether two contact points of one pair are pinned, and so near each other on their curve that one will do.
bool arePinnedAlike(const ContactPoint& a, const ContactPoint& b);

/// Where the closest points of two faces are not isolated, pins the contact to the one that is less convex.
void pinIfConforming(ContactPoint& point, double size);

}  // namespace pendula
