#include "contact/rigid/pair_scan.hpp"

#include "integrate/polynomial.hpp"

namespace pendula {
namespace {

bool always(double /*x*/) { return true; }

/// The distance from a point to the features, on whichever side it is.
double distanceTo(const Facets& facets, Vec2 point) {
  if (facets.ring > 0) return facets.ring - norm(point);
  if (facets.edges.empty()) return norm(point) - facets.corners[0].radius;
  double least = kInfinity;
  for (const Facets::Edge& edge : facets.edges) {
    const Vec2 offset = point - edge.start;
    const Vec2 apart = offset - std::clamp(dot(offset, edge.tangent), edge.low, edge.high) * edge.tangent;
    least = std::min(least, dot(apart, apart));
  }
  return std::sqrt(least);
}

}  // namespace

bool PairScan::mayTouch(const Candidate& candidate, double length) {
  const Slab& slab = stage_.slab;
  const PlacedPair pair = stage_.place(candidate.first, candidate.second, slab.boundsOf(candidate.first).start,
                                       slab.boundsOf(candidate.second).start);
  const bool firstIsLarger = pair.first.outline.reach >= pair.second.outline.reach;
  const Placed& large = firstIsLarger ? pair.first : pair.second;
  const Placed& small = firstIsLarger ? pair.second : pair.first;
  if (isCurved(large.outline)) return true;
  const int observer = firstIsLarger ? candidate.first : candidate.second;
  const int body = firstIsLarger ? candidate.second : candidate.first;
  const Facets& facets = stage_.finder.facetsOf(large);
  stage_.meter.work += 40 + 4 * count(facets.edges);
  const double radius = small.outline.reach + norm(stage_.model.bodies[body].centre);
  const double clearance = distanceTo(facets, large.pose.toLocal(slab.boundsOf(body).start.centre)) - radius;
  return !(clearance >
           slab.seenFrom(observer, body, 0, slab.armOf(observer) > 0).speed * length + stage_.marginsFor(pair).zone);
}

PairScan::Result PairScan::search(const State& state, const Candidate& candidate, double from, double length,
                                  double limit) {
  const PlacedPair pair = stage_.place(candidate.first, candidate.second, stage_.slab.boundsOf(candidate.first).start,
                                       stage_.slab.boundsOf(candidate.second).start);
  candidate_ = candidate;
  known_ = entriesOf(state.rigid.contacts, candidate.first, candidate.second);
  shadows_ = entriesOf(state.rigid.shadows, candidate.first, candidate.second);
  wakeTimes_ = std::span(woken_).subspan(shadows_.data() - state.rigid.shadows.data(), shadows_.size());
  margins_ = stage_.marginsFor(pair);
  from_ = from;
  length_ = length;
  limit_ = limit;
  result_ = {};
  const Facets& first = stage_.finder.facetsOf(pair.first);
  const Facets& second = stage_.finder.facetsOf(pair.second);
  const auto hasSides = [](const Facets& facets) { return !facets.edges.empty() || facets.ring > 0; };
  if (!second.corners.empty() && (hasSides(first) || !hasSides(second))) searchView(viewOf(pair, true));
  if (!first.corners.empty() && hasSides(second)) searchView(viewOf(pair, false));
  return result_;
}

PairScan::View PairScan::viewOf(const PlacedPair& pair, bool ownerIsFirst) {
  const Slab& slab = stage_.slab;
  const int owner = ownerIsFirst ? candidate_.first : candidate_.second;
  const int visitor = ownerIsFirst ? candidate_.second : candidate_.first;
  const auto seriesOf = [&](int body, int component) { return Series(slab.polynomialOf(body, component), length_); };
  View view{ownerIsFirst, &stage_.finder.facetsOf(ownerIsFirst ? pair.first : pair.second),
            &stage_.finder.facetsOf(ownerIsFirst ? pair.second : pair.first)};
  view.offset = stage_.model.bodies[visitor].centre;
  view.centre = {seriesOf(visitor, 0).add(-1, seriesOf(owner, 0)), seriesOf(visitor, 1).add(-1, seriesOf(owner, 1))};
  // A circle about its centre looks the same at any angle.
  Series ownerAngle;
  if (slab.armOf(owner) > 0) {
    ownerAngle = seriesOf(owner, 2);
    const auto [c, s] = Series::turnOf(ownerAngle);
    const auto [x, y] = view.centre;
    view.centre = {(c * x).add(1, s * y), (c * y).add(-1, s * x)};
    view.centre[0].add(stage_.model.bodies[owner].centre.x);
    view.centre[1].add(stage_.model.bodies[owner].centre.y);
  }
  view.turn = {Series(1), Series(0)};
  if (slab.armOf(visitor) > 0) {
    // The difference of the two angles would round differently from the poses, once they are large.
    const Vec2 axis = slab.armOf(owner) > 0
                          ? slab.boundsOf(owner).start.frame.unrotate(slab.boundsOf(visitor).start.frame.axis)
                          : slab.boundsOf(visitor).start.frame.axis;
    Series angle = seriesOf(visitor, 2).add(-1, ownerAngle);
    const auto [c, s] = Series::turnOf(angle.add(-angle(0)));
    view.turn = {Series().add(axis.x, c).add(-axis.y, s), Series().add(axis.y, c).add(axis.x, s)};
  }
  stage_.meter.work += 100 + 4 * square(count(view.centre[0].coefficients())) + 20 * count(view.turn[0].coefficients());
  return view;
}

void PairScan::searchView(const View& view) {
  const auto idOf = [&](SiteKind ownerFirst, SiteKind ownerSecond, int feature, int corner) {
    return view.ownerIsFirst ? SiteId{ownerFirst, feature, corner} : SiteId{ownerSecond, corner, feature};
  };
  const Facets& owner = *view.owner;
  for (int c = 0; c < count(view.visitor->corners) && !result_.coarse; ++c) {
    const Facets::Corner& corner = view.visitor->corners[c];
    const Vec2 arm = corner.point - view.offset;
    Track track = view.centre;
    track[0].add(arm.x, view.turn[0]).add(-arm.y, view.turn[1]);
    track[1].add(arm.y, view.turn[0]).add(arm.x, view.turn[1]);
    result_.coarse = track[0].isCoarse() || track[1].isCoarse();
    const Vec2 start{track[0](0), track[1](0)};
    const double reach =
        norm({track[0].travelTo(limit_), track[1].travelTo(limit_)}) + corner.radius + 200 * margins_.zone;
    stage_.meter.work += 60 + 6 * count(owner.edges);

    for (int e = 0; e < count(owner.edges); ++e) {
      const Facets::Edge& edge = owner.edges[e];
      const double along = dot(start - edge.start, edge.tangent);
      const bool isLine = edge.high == kInfinity;
      if ((isLine || std::abs(dot(start - edge.start, edge.normal())) <= reach) && along >= edge.low - reach &&
          along <= edge.high + reach) {
        searchEdge(view, track, c, e);
      }
    }
    if (owner.ring > 0 && norm(start) + reach >= owner.ring) {
      searchRound(idOf(SiteKind::RingCorner, SiteKind::CornerRing, 0, c), track, {}, owner.ring - corner.radius, -1);
    }
    for (int k = 0; k < count(owner.corners); ++k) {
      const Facets::Corner& other = owner.corners[k];
      if (norm(start - other.point) > reach + other.radius) continue;
      if (corner.radius + other.radius > 0) {
        searchRound(idOf(SiteKind::CornerCorner, SiteKind::CornerCorner, k, c), track, other.point,
                    corner.radius + other.radius, 1);
      } else if (corner.before < 0 && other.before < 0) {
        searchParticles(track);
      } else if (corner.isThin && other.isThin && corner.before >= 0 && other.before >= 0) {
        searchEnds(view, track, corner, other);
      }
    }
  }
}

std::optional<Closing> PairScan::closingOf(SiteId id, const Series& gap, bool oneSided) {
  // The neighbours of a contact that lasts share its drift.
  const bool drifts = std::any_of(known_.begin(), known_.end(), [](const Contact& contact) { return contact.lasts(); });
  Closing closing{-(drifts ? margins_.slack : margins_.exact) / 2, true, 0, from_ / length_};
  for (const Contact& contact : known_) {
    if (!(contact.site.id == id)) continue;
    if (contact.lasts()) return std::nullopt;
    closing.level = -margins_.slack;
  }
  // A corner far behind an edge is not passing through it, but one just behind may have been left there by round-off.
  closing.armed = oneSided || gap(0) >= 2 * closing.level;
  if (closing.armed) closing.level += std::min(0.0, gap(0));
  for (int k = 0; k < count(shadows_); ++k) {
    if (!(shadows_[k].id == id) || wakeTimes_[k] <= from_) continue;
    if (shadows_[k].lasts) return std::nullopt;
    closing.armed = false;
    closing.rearm = 2 * margins_.slack;
    const std::optional<double> rise = firstDescent(Series(closing.rearm).add(-1, gap).coefficients(), 1);
    wakeTimes_[k] = rise ? from_ + *rise * length_ : kInfinity;
  }
  return closing;
}

void PairScan::searchGap(const Series& gap, const Closing& closing, const std::function<bool(double)>& counts) {
  result_.coarse = result_.coarse || gap.isCoarse();
  if (result_.coarse || gap(0) - gap.travelTo(limit_) > closing.level) return;
  stage_.meter.work += 50 + 6 * square(count(gap.coefficients()));
  std::optional<double> x = firstClosing(gap.coefficients(), limit_, closing, counts);
  if (!x) return;
  // From far away the root is not sharp enough; a step that ends just short of it makes the next one so.
  if (4 * kEpsilon * gap.travelTo(*x) > margins_.exact / 4 && gap(0.999 * *x) > 4 * margins_.slack) *x *= 0.999;
  result_.closing = limit_ = *x;
}

void PairScan::searchEdge(const View& view, const Track& track, int corner, int edge) {
  const Facets::Corner& point = view.visitor->corners[corner];
  const Facets::Edge& side = view.owner->edges[edge];
  const Vec2 normal = side.normal();
  Series gap(-dot(normal, side.start) - point.radius);
  gap.add(normal.x, track[0]).add(normal.y, track[1]);
  const SiteId id =
      view.ownerIsFirst ? SiteId{SiteKind::EdgeCorner, edge, corner} : SiteId{SiteKind::CornerEdge, corner, edge};
  const bool isLine = side.high == kInfinity;
  const std::optional<Closing> closing = closingOf(id, gap, isLine);
  if (!closing) return;
  const auto zoneAt = [&](int end) {
    return 2 * margins_.zone * std::max(point.sharpness, end < 0 ? 1 : view.owner->corners[end].sharpness);
  };
  const auto counts = [&](double x) {
    if (isLine) return true;
    const double along = dot(Vec2{track[0](x), track[1](x)} - side.start, side.tangent);
    const double noise = 8 * kEpsilon * (track[0].travelTo(x) + track[1].travelTo(x));
    if (along < side.low - zoneAt(side.cornerAtLow) - noise || along > side.high + zoneAt(side.cornerAtHigh) + noise)
      return false;
    const double tilt = 1e-6 + 8 * margins_.zone / std::min(point.shortest, side.high);
    return leads(point, Pose{{}, {view.turn[0](x), view.turn[1](x)}}.unrotate(normal), tilt);
  };
  searchGap(gap, *closing, std::cref(counts));
}

/// Near 0 the gap ±(distance − radius) is ±(distance² − radius²)/(2·radius).
void PairScan::searchRound(SiteId id, const Track& track, Vec2 centre, double radius, double sign) {
  const Series x = Series(track[0]).add(-centre.x);
  const Series y = Series(track[1]).add(-centre.y);
  const Series gap = (x * x).add(1, y * y).add(-square(radius)).scale(sign / (2 * std::max(radius, margins_.zone)));
  if (const std::optional<Closing> closing = closingOf(id, gap, true)) searchGap(gap, *closing, always);
}

/// Two particles touch only if they are together where they come nearest.
void PairScan::searchParticles(const Track& track) {
  const auto together = [&](double x) { return norm({track[0](x), track[1](x)}) <= margins_.zone; };
  if (!known_.empty()) {
    const Vec2 normal = known_[0].site.touch.normal;
    const Series gap = Series().add(normal.x, track[0]).add(normal.y, track[1]);
    if (const std::optional<Closing> closing = closingOf(known_[0].site.id, gap, false))
      searchGap(gap, *closing, together);
    return;
  }
  if (together(0) && from_ == 0) return;
  const Series approach = (track[0] * track[0].slope()).add(1, track[1] * track[1].slope()).scale(-1);
  searchGap(approach, {-kEpsilon * approach.variation(), approach(0) > 0, 0, 1}, together);
}

/// Two ends on one line have no site. The step ends where they pass, so that the warning is not late.
void PairScan::searchEnds(const View& view, const Track& track, const Facets::Corner& own,
                          const Facets::Corner& other) {
  Series gap(dot(other.ahead, other.point) + 4 * margins_.zone);
  gap.add(-other.ahead.x, track[0]).add(-other.ahead.y, track[1]);
  const std::optional<double> x = firstDescent(gap.coefficients(), limit_);
  if (!x || gap(0) < margins_.zone || result_.coarse) return;
  const Vec2 ahead = Pose{{}, {view.turn[0](*x), view.turn[1](*x)}}.rotate(own.ahead);
  const double aside = cross(other.ahead, Vec2{track[0](*x), track[1](*x)} - other.point);
  if (norm(ahead + other.ahead) > 1e-6 || std::abs(aside) > margins_.zone) return;
  result_.closing = limit_ = *x;
  stage_.passing = {from_ + *x * length_, candidate_.first, candidate_.second};
}

}  // namespace pendula
