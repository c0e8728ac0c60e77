#include "contact/rigid/curved_scan.hpp"

#include "geometry/arc_tree.hpp"
#include "geometry/manifold_ties.hpp"

namespace pendula {
namespace {

/// More strides than this end the step, so that no scan takes long.
constexpr int kMostStrides = 100;
/// How often a stride is halved for the sake of a minimum that ends within it.
constexpr int kMostHalvings = 12;

bool isConvex(const Placed& placed) {
  return !placed.outline.arcs || (placed.outline.arcs->isConvex() && !(placed.outline.hollow && placed.side.sign < 0));
}

/// Half the least radius of curvature of `wall` near `other`, but at most `most`. No minimum can arise and close
/// within that travel.
double strideOver(const Placed& wall, const Placed& other, double most) {
  if (!wall.outline.curve) return most;
  const Box window = Box::around(wall.pose.toLocal(other.pose.origin), other.outline.reach + most);
  double least = most;
  for (const Arc* arc : wall.outline.arcs->leavesIn(window)) {
    if (arc->kind == ArcKind::Curved)
      least = std::min(least, std::max(0.5 / arc->curvature.largest(), arc->length / 16));
  }
  return std::max(least, most / 256);
}

double strideOf(const PlacedPair& pair, double size) {
  if (isConvex(pair.first) && isConvex(pair.second)) return size / 2;
  return std::min(strideOver(pair.first, pair.second, size / 2), strideOver(pair.second, pair.first, size / 2));
}

}  // namespace

PlacedPair CurvedScan::placeAt(double elapsed) const {
  return context_.place(candidate_.first, candidate_.second, *path_, elapsed);
}

std::optional<ContactPoint> CurvedScan::followed(const PlacedPair& pair, ContactPoint point) const {
  return context_.manifolds.follow(pair.first, pair.second, point) ? std::optional(point) : std::nullopt;
}

/// Each call goes on from the one before, so that Newton's method starts near.
void CurvedScan::followKnown(const PlacedPair& pair) {
  std::erase_if(followed_,
                [&](Contact& contact) { return !context_.manifolds.follow(pair.first, pair.second, contact.point); });
}

const Contact* CurvedScan::knownAs(const ContactPoint& point) const {
  for (const Contact& contact : followed_) {
    if (isSameMinimum(contact.point, point, margins_.zone, size_)) return &contact;
  }
  return nullptr;
}

void CurvedScan::listMinima(const PlacedPair& pair, double travel) {
  followKnown(pair);
  minima_.clear();
  for (const ContactPoint& point : context_.manifolds.curvedWithin(pair.first, pair.second, travel)) {
    // PairScan has the closed form of a vertex in a hollow circle.
    const Placed& owner = point.id.isFace(true) ? pair.first : pair.second;
    if (point.id.kind != FeaturePairKind::FaceFace && owner.outline.kind == ShapeKind::Circle && !point.isPinned())
      continue;
    const Contact* known = knownAs(point);
    if (known != nullptr && known->isPersistent()) continue;
    const bool isFarSide = std::any_of(followed_.begin(), followed_.end(), [&](const Contact& contact) {
      return coincide(contact.point, point, margins_.zone, -1);
    });
    Closing closing = isFarSide ? Closing::ofFarSide(margins_) : Closing::of(point.gap(), known_, margins_);
    if (known != nullptr && isObstacle(point) && point.gap() > -2 * margins_.deepest())
      closing = closing.asContact(point.gap(), margins_);
    minima_.push_back({point, closing});
  }
  // No search finds a pinned point again, nor always one beside an inflection.
  for (const Contact& contact : followed_) {
    const ContactPoint& point = contact.point;
    const auto isThis = [&](const Minimum& listed) { return isSameMinimum(listed.point, point, margins_.zone, size_); };
    if ((point.isPinned() || point.id.kind == FeaturePairKind::FaceFace) && !contact.isPersistent() &&
        isObstacle(point) && point.gap() > -2 * margins_.deepest() &&
        std::none_of(minima_.begin(), minima_.end(), isThis))
      minima_.push_back({point, Closing::of(point.gap(), known_, margins_).asContact(point.gap(), margins_)});
  }
}

bool CurvedScan::isObstacle(const ContactPoint& point) const { return point.leastRoom() >= -200 * margins_.zone; }

/// The check on the strides: it also sees a minimum that had none to follow, as where two faces curve alike.
bool CurvedScan::overlapsAt(double elapsed) {
  const PlacedPair pair = placeAt(elapsed);
  followKnown(pair);
  const auto isDeep = [&](const ContactPoint& point) {
    const Contact* known = knownAs(point);
    return point.isCurved && point.gap() < -margins_.zone && point.vertexPair < 0 &&
           (known == nullptr || (!known->isPersistent() && point.gap() < -2 * margins_.deepest()));
  };
  const std::vector<ContactPoint>& points =
      context_.manifolds.all(pair.first, pair.second, {0, margins_.zone, size_ / 8});
  return std::any_of(points.begin(), points.end(), isDeep);
}

double CurvedScan::firstOverlap(double clear, double overlapping) {
  for (int halving = 0; halving < 60 && overlapping - clear > 2 * kEpsilon * overlapping; ++halving) {
    const double middle = clear + (overlapping - clear) / 2;
    (overlapsAt(middle) ? overlapping : clear) = middle;
  }
  return overlapping;
}

/// The same check for two thin walls, which show no overlap. Near an inflection a minimum can arise at any height, and
/// close within the stride. So each that is behind its wall at the end is followed back, to see if it was in front.
std::optional<double> CurvedScan::firstCrossing(double from, double to, double travel) {
  const PlacedPair pair = placeAt(to);
  std::optional<double> first;
  for (ContactPoint point : context_.manifolds.curvedWithin(pair.first, pair.second, travel)) {
    if (point.id.kind != FeaturePairKind::FaceFace || point.gap() >= -margins_.zone || !isObstacle(point)) continue;
    bool wasInFront = false;
    double behind = to;
    double back = (to - from) / 2;
    // It takes 20 halvings to see where a minimum arose, and 60 to locate its closing.
    for (int round = 0; behind > from && round < (wasInFront ? 80 : 24); ++round) {
      const double time = std::max(from, behind - back);
      std::optional<ContactPoint> earlier = followed(placeAt(time), point);
      if (earlier && !isObstacle(*earlier)) earlier.reset();
      if (earlier && earlier->gap() < 0) {
        point = *earlier;
        behind = time;
      }
      wasInFront = wasInFront || (earlier && earlier->gap() >= 0);
      if (behind != time || wasInFront) back /= 2;
    }
    if (wasInFront) first = std::min(behind, first.value_or(to));
  }
  return first;
}

/// The time at which a minimum closes. It lowers `to` where one cannot be followed that far, or has to be listed anew.
std::optional<double> CurvedScan::followMinima(double from, double& to) {
  const auto at = [&](const PlacedPair& pair, const Minimum& minimum) { return followed(pair, minimum.point); };
  // A minimum that merges with a maximum at a distance is no obstacle.
  const auto isLostAt = [&](double time) {
    return [&, pair = placeAt(time)](const Minimum& minimum) { return !at(pair, minimum); };
  };
  std::erase_if(minima_, isLostAt(from));
  for (int halving = 0;; ++halving, to = from + (to - from) / 2) {
    const auto isLost = isLostAt(to);
    const auto mayCloseFirst = [&](const Minimum& minimum) {
      return (halving < 3 || std::abs(minimum.point.gap()) < speed_ * (to - from)) && isLost(minimum);
    };
    if (halving < kMostHalvings && std::any_of(minima_.begin(), minima_.end(), mayCloseFirst)) continue;
    if (halving >= 3) std::erase_if(minima_, isLost);
    break;
  }
  const auto clearances = [&](double time, std::vector<EventValue>& values) {
    const PlacedPair pair = placeAt(time);
    for (const Minimum& minimum : minima_) {
      const std::optional<ContactPoint> point = at(pair, minimum);
      if (!point) return false;
      const Closing& closing = minimum.closing;
      const double margin = margins_.exact / 16;
      if (closing.level > -kInfinity) values.push_back({point->gap() - closing.level, margin});
      if (closing.rise < kInfinity) values.push_back({closing.rise - point->gap(), margin});
    }
    return true;
  };
  SampledRootFinder::Limits limits;
  const std::optional<SampledRootFinder::Outcome> root = rootFinder_.search(std::cref(clearances), from, to, limits);
  if (!root) return std::nullopt;
  to = root->time;
  // Several may close together, of which only some are obstacles.
  const PlacedPair pair = placeAt(to);
  std::optional<ContactPoint> point;
  const auto closed = std::find_if(minima_.begin(), minima_.end(), [&](const Minimum& minimum) {
    point = at(pair, minimum);
    return point && point->gap() <= 0.75 * minimum.closing.level && isObstacle(*point);
  });
  if (closed == minima_.end()) return std::nullopt;
  return lastZero(closed->point, to);
}

/// The gap is a little below 0 at `time`. Lifting the body from there would add energy, enough to keep slight bounces
/// going, so this goes back to where the gap was 0, unless it has crept there for most of the step.
double CurvedScan::lastZero(const ContactPoint& point, double time) const {
  const auto gapAt = [&](double at) {
    const std::optional<ContactPoint> there = followed(placeAt(at), point);
    return there ? there->gap() : kNaN;
  };
  double gap = gapAt(time);
  for (const double share : {1e-6, 1e-3, 0.03, 0.5}) {
    const double open = time * (1 - share);
    const double openGap = gapAt(open);
    if (!(openGap > 0)) continue;
    for (int round = 0; round < 4 && gap < -margins_.exact / 64; ++round) {
      time += (open - time) * gap / (gap - openGap);
      gap = gapAt(time);
    }
    break;
  }
  return time;
}

std::optional<double> CurvedScan::search(const State& state, const DenseOutput& path, const CandidatePair& candidate,
                                         double from, double to) {
  speed_ = context_.swept.closingSpeed(candidate.first, candidate.second);
  if (speed_ == 0) return std::nullopt;
  path_ = &path;
  candidate_ = candidate;
  known_ = entriesOf(state.rigid.contacts, candidate.first, candidate.second);
  followed_.assign(known_.begin(), known_.end());
  for (int strides = 0; from < to; ++strides) {
    if (strides == kMostStrides) return from;
    const PlacedPair pair = placeAt(from);
    margins_ = context_.marginsFor(pair);
    size_ = sizeOfPair(pair.first.outline, pair.second.outline);
    const double rest = speed_ * (to - from);
    double travel = std::min(strideOf(pair, size_), rest);
    listMinima(pair, travel + 4 * margins_.zone);
    double distance = 0;
    if (minima_.empty() && followed_.empty())
      distance = context_.manifolds.search().nearest(pair.first, pair.second).distance;
    travel = std::max(travel, 0.99 * distance);
    double end = travel >= rest ? to : from + travel / speed_;
    const std::optional<double> impact = minima_.empty() ? std::nullopt : followMinima(from, end);
    const double reached = impact.value_or(end);
    if (travel > distance && isThin(pair.first.outline) && isThin(pair.second.outline)) {
      if (const std::optional<double> crossing = firstCrossing(from, reached, travel)) return crossing;
    } else if (travel > distance && overlapsAt(reached)) {
      return firstOverlap(from, reached);
    }
    if (impact) return impact;
    from = end;
  }
  return std::nullopt;
}

}  // namespace pendula
