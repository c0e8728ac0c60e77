// The part of ContactFinder that decides on which side of a wall without thickness a point is, when it lies on it.

#include "contact/rigid/contact_finder.hpp"

namespace pendula {
namespace {

/// 1 or −1 if the two are parallel, and else 0.
double alignmentOf(Vec2 a, Vec2 b) { return std::abs(dot(a, b)) > 0.999 ? signOf(dot(a, b)) : 0; }

}  // namespace

void ContactFinder::keepOneSideOfWalls(State& state, const Candidate& candidate, const PlacedPair& pair,
                                       std::vector<Site>& sites) {
  const auto thinSide = [&](const Site& site) { return thinSideOf(stage_.finder, pair.first, pair.second, site.id); };
  const std::span<const Contact> known = entriesOf(known_, candidate.first, candidate.second);
  const double zone = stage_.marginsFor(pair).zone;
  decided_.clear();
  std::copy_if(known.begin(), known.end(), std::back_inserter(decided_),
               [&](const Contact& old) { return std::abs(old.site.touch.distance) <= zone; });
  for (int k = 0; k < count(sites); ++k) {
    const ThinSide point = thinSide(sites[k]);
    const auto isOpposite = [&](const Site& site) {
      return thinSide(site).hasSamePoint(point) && thinSide(site).side != point.side;
    };
    if (std::none_of(sites.begin(), sites.end(), isOpposite)) {
      // A point that has come off the wall is still before it, though only the site behind the wall is in range.
      if (point.side != 0 && sites[k].touch.distance < -stage_.marginsFor(pair).exact &&
          isBehind(candidate, pair, sites[k], point)) {
        state.rigid.shadows.push_back({candidate.first, candidate.second, sites[k].id, true});
        sites.erase(sites.begin() + k--);
      }
      continue;
    }
    const int side = sideFor(state, candidate, pair, sites, point);
    std::erase_if(sites, [&](const Site& site) {
      if (!thinSide(site).hasSamePoint(point)) return false;
      if (thinSide(site).side == side) {
        decided_.push_back({0, -1, candidate.first, candidate.second, site});
        return false;
      }
      state.rigid.shadows.push_back({candidate.first, candidate.second, site.id, true});
      return true;
    });
    k = -1;
  }
  if (pair.first.outline.kind == ShapeKind::Polyline && pair.second.outline.kind == ShapeKind::Polyline) {
    dropJointsBehind(state, candidate, pair, sites);
  }
}

/// Where two polylines lie flat on each other, a joint of one also fits behind the other. Such a site goes if another
/// has the bodies the other way round there; of two that contradict each other, the one that is opening goes.
void ContactFinder::dropJointsBehind(State& state, const Candidate& candidate, const PlacedPair& pair,
                                     std::vector<Site>& sites) {
  const auto ownerOf = [&](const Site& site) -> const Placed& {
    return site.id.kind == SiteKind::CornerEdge ? pair.first : pair.second;
  };
  const auto cornerOf = [&](const Site& site) -> const Facets::Corner& {
    return stage_.finder.facetsOf(ownerOf(site))
        .corners[site.id.kind == SiteKind::CornerEdge ? site.id.first : site.id.second];
  };
  const auto isFlatJoint = [&](const Site& site) {
    const Facets::Corner& corner = cornerOf(site);
    const Vec2 normal = ownerOf(site).pose.unrotate(site.touch.normal);
    return !corner.isThin && std::min(std::abs(dot(corner.back, normal)), std::abs(dot(corner.ahead, normal))) < 1e-3;
  };
  const double zone = stage_.marginsFor(pair).zone;
  const auto contradicts = [&](const Site& joint, const Site& other) {
    if (other.id.kind != joint.id.kind) {
      const std::vector<Facets::Edge>& edges = stage_.finder.facetsOf(ownerOf(joint)).edges;
      const int behind = edges[other.id.kind == SiteKind::CornerEdge ? other.id.second : other.id.first].twin;
      if (behind == cornerOf(joint).before || behind == cornerOf(joint).after) return true;
    }
    const Vec2 apart = other.touch.first - joint.touch.first;
    return alignmentOf(other.touch.normal, joint.touch.normal) < 0 &&
           std::abs(dot(joint.touch.normal, apart)) < 1e-3 * norm(apart) + 100 * zone;
  };
  const auto isClosing = [&](const Site& site) {
    return dot(site.touch.normal,
               pair.secondMotion.velocityAt(site.touch.second) - pair.firstMotion.velocityAt(site.touch.first)) < 0;
  };
  for (const bool closingToo : {false, true}) {
    for (int k = 0; k < count(sites); ++k) {
      const Site& site = sites[k];
      if (!isFlatJoint(site)) continue;
      const auto isKnown = [&](const Contact& old) { return old.site.id == site.id; };
      const bool known = std::any_of(decided_.begin(), decided_.end(), isKnown);
      const auto overrules = [&](const Site& other) {
        return contradicts(site, other) && (!isFlatJoint(other) || (!known && (closingToo || !isClosing(site))));
      };
      if (std::none_of(sites.begin(), sites.end(), overrules) &&
          std::none_of(decided_.begin(), decided_.end(),
                       [&](const Contact& old) { return !known && contradicts(site, old.site); })) {
        continue;
      }
      state.rigid.shadows.push_back({candidate.first, candidate.second, site.id});
      sites.erase(sites.begin() + k--);
    }
  }
}

int ContactFinder::rememberedSide(const Candidate& candidate, const PlacedPair& pair, const ThinSide& point) {
  for (const Contact& old : decided_) {
    const ThinSide was = thinSideOf(stage_.finder, pair.first, pair.second, old.site.id);
    if (was.hasSamePoint(point)) return was.side;
  }
  for (const Shadow& shadow : entriesOf(knownShadows_, candidate.first, candidate.second)) {
    const ThinSide behind = thinSideOf(stage_.finder, pair.first, pair.second, shadow.id);
    if (shadow.isFarSide && behind.hasSamePoint(point)) return -behind.side;
  }
  return 0;
}

/// Whether a site with a negative gap is only the far side of the wall.
bool ContactFinder::isBehind(const Candidate& candidate, const PlacedPair& pair, const Site& site,
                             const ThinSide& point) {
  if (site.id.kind != SiteKind::Curved) {
    // The end of a polyline is on the side where the rest of it is, unless it lies flat.
    const Placed& owner = point.wallIsFirst ? pair.second : pair.first;
    const Vec2 back = owner.pose.rotate(stage_.finder.facetsOf(owner).corners[point.corner].back);
    if (std::abs(dot(back, site.touch.normal)) > 1e-3) return false;
  }
  const int side = rememberedSide(candidate, pair, point);
  return side != 0 ? side != point.side : supportFor(candidate, pair, site, point.wallIsFirst) <= 0;
}

int ContactFinder::sideFor(const State& state, const Candidate& candidate, const PlacedPair& pair,
                           std::span<const Site> sites, const ThinSide& point) {
  const auto thinSide = [&](const Site& site) { return thinSideOf(stage_.finder, pair.first, pair.second, site.id); };
  if (const int side = rememberedSide(candidate, pair, point)) return side;
  // A side with two sites is the inside of a bend, and must win for both.
  const auto winnerBy = [&](double threshold, const auto& score) {
    std::array<double, 2> least{kInfinity, kInfinity};
    std::array<int, 2> concave{};
    for (const Site& site : sites) {
      if (!thinSide(site).hasSamePoint(point)) continue;
      const int index = thinSide(site).side > 0 ? 1 : 0;
      least[index] = std::min(least[index], score(site));
      concave[index] += site.meeting < 0 ? 1 : 0;
    }
    const int inner = concave[1] > concave[0] ? 1 : 0;
    if (least[inner] > threshold) return 2 * inner - 1;
    return least[inner] < -threshold ? 1 - 2 * inner : 0;
  };
  const Margins margins = stage_.marginsFor(pair);
  int side = winnerBy(0, [&](const Site& site) { return supportFor(candidate, pair, site, point.wallIsFirst); });
  if (side == 0) side = winnerBy(margins.exact, [](const Site& site) { return site.touch.distance; });
  if (side != 0) return side;

  const auto velocityAt = [&](const Site& site) {
    return pair.secondMotion.velocityAt(site.touch.second) - pair.firstMotion.velocityAt(site.touch.first);
  };
  // At the start a velocity that is typed to a few digits is meant to be along the wall.
  const double still = margins.slack + (atStart_ ? 1e-6 : 1e-11) * norm(velocityAt(sites[0]));
  side =
      winnerBy(still, [&](const Site& site) { return (atStart_ ? 1 : -1) * dot(site.touch.normal, velocityAt(site)); });
  if (side != 0) return side;

  // It is on the side from which the wall holds it up.
  const Vec2 acceleration = relativeAcceleration(state, candidate);
  side = winnerBy(0, [&](const Site& site) {
    const Touch& touch = site.touch;
    const double bend = (point.wallIsFirst ? touch.onFirst : touch.onSecond).curvature;
    return -dot(touch.normal, acceleration) - bend * square(cross(touch.normal, velocityAt(site)));
  });
  return side != 0 ? side : point.side;
}

/// Positive if a contact that is already known faces the same way as the site: one of the same pair, or, where the
/// point is at the end of the wall, a lasting one that it has with the next wall.
double ContactFinder::supportFor(const Candidate& candidate, const PlacedPair& pair, const Site& site,
                                 bool wallIsFirst) const {
  for (const Contact& old : decided_) {
    const double alignment = alignmentOf(old.site.touch.normal, site.touch.normal);
    if (alignment != 0) return alignment;
  }
  if (site.meeting < 0) return 0;
  const int body = wallIsFirst ? candidate.second : candidate.first;
  const double near = 4 * stage_.marginsFor(pair).zone;
  for (const Contact& old : known_) {
    if (!old.lasts() || (old.first != body && old.second != body) ||
        norm(old.site.touch.first - site.touch.first) > near) {
      continue;
    }
    const double alignment = alignmentOf(old.site.touch.normal, site.touch.normal);
    if (alignment != 0) return (old.second == body) == wallIsFirst ? alignment : -alignment;
  }
  return 0;
}

Vec2 ContactFinder::relativeAcceleration(const State& state, const Candidate& candidate) {
  if (!accelerated_) stage_.accelerateFreely(state);
  accelerated_ = true;
  const auto accelerationOf = [&](int index) {
    const Body& body = stage_.model.bodies[index];
    if (body.mobility == Mobility::Static) return Vec2{};
    const double* at =
        body.isFree() ? &stage_.dynamics.acceleration[body.first] : &stage_.dynamics.variableRates[body.first + 3];
    return Vec2{at[0], at[1]};
  };
  return accelerationOf(candidate.second) - accelerationOf(candidate.first);
}

}  // namespace pendula
