#include "geometry/site_finder.hpp"

#include <utility>

namespace pendula {
namespace {

/// Whether a point behind edge `index`, by `depth`, has no nearer way out.
bool isNearestEdge(const Facets& facets, int index, Vec2 point, double depth) {
  if (facets.edges[index].twin >= 0) return false;
  for (const Facets::Edge& edge : facets.edges) {
    const Vec2 offset = point - edge.start;
    const double along = std::clamp(dot(offset, edge.tangent), edge.low, edge.high);
    if (&edge != &facets.edges[index] && norm(offset - along * edge.tangent) < depth) return false;
  }
  return true;
}

/// A corner of another outline, seen from an outline with edges.
struct Visitor {
  const Facets::Corner& corner;
  Vec2 point;
  Pose turn;  ///< from the frame of the edges to the corner's

  [[nodiscard]] bool leadsAgainst(const Facets::Edge& edge, double zone) const {
    const double tilt = std::min(0.3, 4 * zone / std::min(corner.shortest, edge.high - edge.low));
    return leads(corner, turn.rotate(edge.normal()), tilt + 8 * kEpsilon);
  }
};

/// The convex end of the edge that the visitor meets, or −1.
int cornerMet(const Facets& facets, const Facets::Edge& edge, const Visitor& visitor, double zone) {
  if (visitor.corner.radius > 0) return -1;
  for (const int index : {edge.cornerAtLow, edge.cornerAtHigh}) {
    if (index < 0) continue;
    const Facets::Corner& end = facets.corners[index];
    const double near = zone * std::max(end.sharpness, visitor.corner.sharpness);
    if (norm(visitor.point - end.point) <= std::min(near, std::min(end.shortest, visitor.corner.shortest) / 3)) {
      return index;
    }
  }
  return -1;
}

/// Whether the visitor, which meets no corner, faces the edge within range.
bool faces(const Facets& facets, int index, const Visitor& visitor, SiteRange range) {
  const Facets::Edge& edge = facets.edges[index];
  const Vec2 offset = visitor.point - edge.start;
  const double height = dot(offset, edge.normal());
  const double along = dot(offset, edge.tangent);
  const bool round = visitor.corner.radius > 0;
  if (height - visitor.corner.radius > range.reach || (round && height <= 0)) return false;
  for (const bool low : {true, false}) {
    const double room = low ? along - edge.low : edge.high - along;
    const bool concave = (low ? edge.cornerAtLow : edge.cornerAtHigh) < 0;
    if (room < (concave || round ? -range.zone : 0)) return false;
    // In a concave vertex the visitor must be within the opening, not merely before one of its two edges.
    if (concave && room < range.zone &&
        !visitor.leadsAgainst(facets.edges[low ? edge.previous : edge.next], range.zone)) {
      return false;
    }
  }
  return height >= -range.zone || (height >= -range.depth && isNearestEdge(facets, index, visitor.point, -height));
}

}  // namespace

const Facets& SiteFinder::facetsOf(const Placed& placed) {
  auto found = facets_.find(&placed.outline);
  if (found == facets_.end()) {
    std::array<Facets, 2> sides{Facets::of(placed.outline, false)};
    if (placed.outline.hollow) sides[1] = Facets::of(placed.outline, true);
    found = facets_.emplace(&placed.outline, std::move(sides)).first;
  }
  return found->second[placed.outline.hollow && placed.side.sign < 0 ? 1 : 0];
}

std::int64_t SiteFinder::takeWork() { return std::exchange(work_, {}) + search_.takeWork(); }

std::optional<Touch> SiteFinder::follow(const Placed& first, const Placed& second, const Site& site) {
  work_ += site.id.kind == SiteKind::Curved ? 300 : 20;
  if (site.id.kind == SiteKind::Curved) return followOnBranch(first, second, site.touch);
  return touchOf({facetsOf(first), first.pose}, {facetsOf(second), second.pose}, site.id, site.touch.normal);
}

std::vector<Site>& SiteFinder::all(const Placed& first, const Placed& second, SiteRange range) {
  sites_.clear();
  if (isCurved(first.outline) || isCurved(second.outline)) {
    curvedSites(first, second, range);
    return sites_;
  }
  const PlacedFacets a{facetsOf(first), first.pose};
  const PlacedFacets b{facetsOf(second), second.pose};
  cornersOnEdges(a, b, false, range);
  cornersOnEdges(b, a, true, range);
  roundSites(a, b, range);
  return sites_;
}

void SiteFinder::cornersOnEdges(const PlacedFacets& edged, const PlacedFacets& cornered, bool turned, SiteRange range) {
  const Facets& facets = edged.facets;
  if (facets.edges.empty()) return;
  const Pose turn{{}, cornered.pose.unrotate(edged.pose.axis)};
  const double far = 100 * range.zone + std::max(range.reach, range.depth);
  for (int c = 0; c < count(cornered.facets.corners); ++c) {
    const Facets::Corner& corner = cornered.facets.corners[c];
    const Visitor visitor{corner, edged.pose.toLocal(cornered.pose.toWorld(corner.point)), turn};
    work_ += 6 + 2 * count(facets.edges);
    for (int e = 0; e < count(facets.edges); ++e) {
      const Facets::Edge& edge = facets.edges[e];
      if (std::abs(dot(visitor.point - edge.start, edge.normal())) > far + corner.radius) continue;
      if (!visitor.leadsAgainst(edge, range.zone)) continue;
      const int met = cornerMet(facets, edge, visitor, range.zone);
      if (met < 0 && !faces(facets, e, visitor, range)) continue;
      Site& site = sites_.emplace_back();
      site.id = turned ? SiteId{SiteKind::CornerEdge, c, e} : SiteId{SiteKind::EdgeCorner, e, c};
      site.touch = turned ? touchOf(cornered, edged, site.id) : touchOf(edged, cornered, site.id);
      if (met >= 0) site.meeting = turned ? c * count(facets.corners) + met : met * count(cornered.facets.corners) + c;
    }
  }
}

void SiteFinder::roundSites(const PlacedFacets& first, const PlacedFacets& second, SiteRange range) {
  const int onEdges = count(sites_);
  // Where a circle faces both a vertex and the end of its edge, the edge speaks for both.
  const auto facesEdgeOf = [&](const Facets::Corner& corner) {
    return corner.before >= 0 && std::any_of(sites_.begin(), sites_.begin() + onEdges, [&](const Site& site) {
             const int edge = site.id.kind == SiteKind::EdgeCorner ? site.id.first : site.id.second;
             return edge == corner.before || edge == corner.after;
           });
  };
  const auto add = [&](SiteId id) {
    const Touch touch = touchOf(first, second, id);
    const std::array<double, 2> room = roomOf(first, second, id, touch);
    if (touch.distance <= range.reach && std::min(room[0], room[1]) >= -range.zone && std::isfinite(touch.normal.x)) {
      sites_.push_back({id, -1, touch});
    }
  };
  const std::vector<Facets::Corner>& ours = first.facets.corners;
  const std::vector<Facets::Corner>& theirs = second.facets.corners;
  for (int i = 0; second.facets.ring > 0 && i < count(ours); ++i) add({SiteKind::CornerRing, i, 0});
  for (int j = 0; first.facets.ring > 0 && j < count(theirs); ++j) add({SiteKind::RingCorner, 0, j});
  if (ours.empty() || theirs.empty() || ours[0].radius + theirs[0].radius == 0) return;
  for (int i = 0; i < count(ours); ++i) {
    for (int j = 0; j < count(theirs); ++j) {
      work_ += 8;
      const Vec2 between = second.pose.toWorld(theirs[j].point) - first.pose.toWorld(ours[i].point);
      if (norm(between) - (ours[i].radius + theirs[j].radius) > range.reach) continue;
      if (!facesEdgeOf(ours[i]) && !facesEdgeOf(theirs[j])) add({SiteKind::CornerCorner, i, j});
    }
  }
}

const std::vector<Site>& SiteFinder::binding(const Placed& first, const Placed& second, double reach, double overlap,
                                             std::span<const SiteId> before) {
  all(first, second, {reach, overlap, 4 * overlap});
  const bool thin = first.outline.open || second.outline.open;
  const auto isOnWrongSide = [&](const Site& site) {
    const ThinSide own = thin ? thinSideOf(*this, first, second, site.id) : ThinSide{};
    if (own.side == 0) return false;
    for (const SiteId id : before) {
      const ThinSide old = thinSideOf(*this, first, second, id);
      if (old.hasSamePoint(own)) return old.side != own.side;
    }
    // Without a twin the site is the only way out.
    return std::any_of(sites_.begin(), sites_.end(), [&](const Site& other) {
      const ThinSide twin = thinSideOf(*this, first, second, other.id);
      return twin.hasSamePoint(own) && twin.side != own.side && dot(other.touch.normal, site.touch.normal) < -0.999 &&
             std::pair(other.touch.distance, twin.side) > std::pair(site.touch.distance, own.side);
    });
  };
  chosen_.clear();
  for (const Site& site : sites_) {
    if (isOnWrongSide(site)) continue;
    const auto rival = std::find_if(chosen_.begin(), chosen_.end(), [&](const Site& other) {
      return site.meeting >= 0 && other.meeting == site.meeting;
    });
    if (rival == chosen_.end()) {
      chosen_.push_back(site);
    } else if (site.touch.distance > rival->touch.distance) {
      *rival = site;
    }
  }
  std::erase_if(chosen_, [&](const Site& site) { return site.touch.distance > reach; });
  return chosen_;
}

ThinSide thinSideOf(SiteFinder& finder, const Placed& first, const Placed& second, SiteId id) {
  if (id.kind == SiteKind::Curved) {
    const bool wallIsFirst = first.outline.open && second.outline.kind == ShapeKind::Point;
    if (!wallIsFirst && !(second.outline.open && first.outline.kind == ShapeKind::Point)) return {};
    return {(wallIsFirst ? id.first : id.second) % 2 != 0 ? -1 : 1, wallIsFirst, 0};
  }
  if (id.kind != SiteKind::EdgeCorner && id.kind != SiteKind::CornerEdge) return {};
  const bool wallIsFirst = id.kind == SiteKind::EdgeCorner;
  const Facets::Edge& edge = finder.facetsOf(wallIsFirst ? first : second).edges[wallIsFirst ? id.first : id.second];
  const int corner = wallIsFirst ? id.second : id.first;
  if (edge.twin < 0 || !finder.facetsOf(wallIsFirst ? second : first).corners[corner].isThin) return {};
  return {edge.side, wallIsFirst, corner};
}

}  // namespace pendula
