#include "contact/rigid/curved_scan.hpp"

#include "contact/rigid/contact_finder.hpp"
#include "geometry/arc_tree.hpp"

namespace pendula {
namespace {

/// More strides than this end the step, so that no scan takes long.
constexpr int kMostStrides = 100;

bool isConvex(const Placed& placed) {
  return !placed.outline.arcs || (placed.outline.arcs->isConvex() && !(placed.outline.hollow && placed.side.sign < 0));
}

/// A length over which no feature of `wall` near `other` can come and go.
double featureNear(const Placed& wall, const Placed& other, double most) {
  if (!wall.outline.arcs) return most;
  const Box window = Box::around(wall.pose.toLocal(other.pose.origin), other.outline.reach + most);
  double least = most;
  for (const Arc* arc : wall.outline.arcs->leavesIn(window)) {
    if (arc->kind == ArcKind::Straight && !arc->endlessBefore && !arc->endlessAfter)
      least = std::min(least, arc->length / 2);
    if (arc->kind != ArcKind::Curved) continue;
    const double bend = std::max(-arc->curvature.low, arc->curvature.high);
    least = std::min(least, std::max(0.5 / bend, arc->length / 16));
  }
  return std::max(least, most / 256);
}

}  // namespace

double CurvedScan::strideAt(const PlacedPair& pair) const {
  const double most = sizeOfPair(pair.first.outline, pair.second.outline) / 2;
  if (isConvex(pair.first) && isConvex(pair.second)) return most;
  return std::min(featureNear(pair.first, pair.second, most), featureNear(pair.second, pair.first, most));
}

bool CurvedScan::survey(const PlacedPair& pair, double reach) {
  const Margins margins = stage_.marginsFor(pair);
  Margins wide = margins;
  wide.zone *= 2;
  followed_.clear();
  int missing = 0;
  for (const Contact& contact : known_) {
    if (!contact.lasts()) continue;
    const std::optional<Touch> touch = stage_.finder.follow(pair.first, pair.second, contact.site);
    if (!touch) return false;
    followed_.push_back({contact.site.id, -1, *touch});
    reach = std::max(reach, std::abs(touch->distance) + margins.zone);
    ++missing;
  }
  const auto isAt = [&](const Site& a, const Site& b) { return isSameSite(a, b, pair, wide); };
  const std::vector<Site>& sites = stage_.finder.all(pair.first, pair.second, {reach, margins.zone});
  for (const Site& lasting : followed_) {
    if (std::any_of(sites.begin(), sites.end(), [&](const Site& site) { return isAt(lasting, site); })) --missing;
  }
  minima_.clear();
  bool clear = missing == 0;
  for (const Site& site : sites) {
    if (std::any_of(followed_.begin(), followed_.end(), [&](const Site& lasting) { return isAt(lasting, site); }))
      continue;
    // A point that is passing a convex kink shows which way it went once it is clear of it.
    if (site.meeting >= 0) continue;
    // A particle on a thin wall is listed on both sides: it is on the one that it is known on, or else where it lies.
    const int side = thinSideOf(stage_.finder, pair.first, pair.second, site.id).side;
    if (side != 0 && std::abs(site.touch.distance) <= margins.zone) {
      const int known = known_.empty() ? 0 : thinSideOf(stage_.finder, pair.first, pair.second, known_[0].site.id).side;
      if (known != 0 ? side != known : site.touch.distance < 0) continue;
    }
    clear = clear && site.touch.distance >= level_;
    minima_.push_back(site);
  }
  return clear;
}

double CurvedScan::firstChange(const Path& path, double good, double bad) {
  for (int halving = 0; halving < 60 && bad - good > 2 * kEpsilon * bad; ++halving) {
    const double middle = good + (bad - good) / 2;
    const PlacedPair pair = stage_.place(candidate_.first, candidate_.second, path, middle);
    (survey(pair, 0) ? good : bad) = middle;
  }
  return bad;
}

/// Shortens the stride while one of the minima cannot be followed to its end.
std::optional<double> CurvedScan::watchMinima(const Path& path, double from, double& to) {
  for (int halving = 0;; ++halving) {
    const PlacedPair pair = stage_.place(candidate_.first, candidate_.second, path, to);
    const auto isLost = [&](const Site& site) { return !stage_.finder.follow(pair.first, pair.second, site); };
    // A minimum that merges with a maximum at a distance is no obstacle.
    if (halving == 3) std::erase_if(minima_, isLost);
    if (halving == 3 || std::none_of(minima_.begin(), minima_.end(), isLost)) break;
    to = from + (to - from) / 2;
  }
  const auto gaps = [&](double time, std::vector<Watched>& watched) {
    const PlacedPair pair = stage_.place(candidate_.first, candidate_.second, path, time);
    for (const Site& site : minima_) {
      const std::optional<Touch> touch = stage_.finder.follow(pair.first, pair.second, site);
      if (!touch) return false;
      watched.push_back({touch->distance - 0.4 * level_, -0.4 * level_});
    }
    return true;
  };
  Watch::Limits limits;
  const std::optional<Watch::Outcome> fall = watch_.search(std::cref(gaps), from, to, limits);
  if (!fall || fall->fallen < 0) return fall ? std::optional(fall->time) : std::nullopt;

  // The gap is now a little below 0. If it got there briskly, a secant finds the moment at which it was 0.
  const auto gapAt = [&](double time) {
    std::vector<Watched> watched;
    return gaps(time, watched) ? watched[fall->fallen].value + 0.4 * level_ : kNaN;
  };
  const double back = 1e-6 * fall->time;
  const double deep = gapAt(fall->time);
  const double root = fall->time + deep * back / (gapAt(fall->time - back) - deep);
  return root > fall->time / 2 && root < fall->time && std::abs(gapAt(root)) < -deep / 4 ? root : fall->time;
}

std::optional<double> CurvedScan::search(const State& state, const Path& path, const Candidate& candidate, double from,
                                         double to) {
  const double speed = stage_.slab.closingSpeed(candidate.first, candidate.second);
  if (speed == 0) return std::nullopt;
  candidate_ = candidate;
  known_ = entriesOf(state.rigid.contacts, candidate.first, candidate.second);
  double previous = from;
  double time = from;
  for (int strides = 0;; ++strides) {
    const PlacedPair pair = stage_.place(candidate.first, candidate.second, path, time);
    if (strides == 0) {
      const Margins margins = stage_.marginsFor(pair);
      level_ = known_.empty() ? -margins.exact / 2 : -margins.slack;
      for (const Contact& contact : known_) level_ = std::min(level_, 3 * contact.site.touch.distance);
    }
    const double stride = std::min(strideAt(pair), speed * (to - time));
    if (!survey(pair, stride) && time > from) return firstChange(path, previous, time);
    if (time == to) return std::nullopt;
    if (strides == kMostStrides) return time;
    previous = time;
    double reach = stride;
    if (minima_.empty() && followed_.empty() && stride < speed * (to - time)) {
      reach = std::max(stride, 0.99 * stage_.finder.search().nearest(pair.first, pair.second).distance);
    }
    time = reach >= speed * (to - time) ? to : time + reach / speed;
    if (minima_.empty() && followed_.empty() && time == to) return std::nullopt;
    if (minima_.empty()) continue;
    if (const std::optional<double> fall = watchMinima(path, previous, time)) {
      // Meanwhile the nearest place may have moved on to another feature, and closed earlier.
      return survey(stage_.place(candidate.first, candidate.second, path, *fall), 0)
                 ? *fall
                 : firstChange(path, previous, *fall);
    }
  }
}

}  // namespace pendula
