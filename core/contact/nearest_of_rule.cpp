#include "contact/nearest_of_rule.hpp"

#include "base/failure.hpp"
#include "base/short_sort.hpp"

namespace pendula {
namespace {

/// A body with a circle that holds it.
struct Disc {
  int body = 0;
  Pose pose;
  double radius = 0;
};

class RuleSearch {
 public:
  RuleSearch(const Model& model, const State& state, int rule, ConstValues y)
      : model_(model), state_(state), rule_(rule), y_(y) {}

  /// Sweeps along x, so that a body meets only those in a strip as wide as the least distance so far.
  void searchBetween(const std::vector<ContactPairs::Span>& firsts, const std::vector<ContactPairs::Span>& seconds) {
    std::vector<Disc> others = discsOf(seconds);
    double usual = 0;
    for (const Disc& it : others) usual += it.radius < kInfinity ? 2 * it.radius / count(others) : 0;
    const auto large = std::partition(others.begin(), others.end(), [&](const Disc& it) { return it.radius <= usual; });
    sortCompactly(std::span(others).first(large - others.begin()), [](const Disc& it) { return it.pose.origin.x; });

    for (const Disc& disc : discsOf(firsts)) {
      const double x = disc.pose.origin.x;
      const auto isNear = [&](const Disc& other) {
        return !(std::abs(other.pose.origin.x - x) - disc.radius - usual > least());
      };
      const auto next =
          std::partition_point(others.begin(), large, [&](const Disc& it) { return it.pose.origin.x < x; });
      for (auto other = next; other != large && isNear(*other); ++other) consider(disc, *other);
      for (auto other = next; other != others.begin() && isNear(*(other - 1)); --other) consider(disc, *(other - 1));
      for (auto other = large; other != others.end(); ++other) consider(disc, *other);
    }
  }

  std::optional<BodyDistance> best;

 private:
  [[nodiscard]] double least() const { return best ? best->distance : kInfinity; }

  [[nodiscard]] std::vector<Disc> discsOf(const std::vector<ContactPairs::Span>& spans) const {
    std::vector<Disc> discs;
    for (const ContactPairs::Span span : spans) {
      for (int body = span.first; body < span.last; ++body) {
        const Outline& outline = model_.outlineOf(body);
        // What has gone through a hollow wall is the deeper the further it is, so no circle bounds that.
        discs.push_back({body, model_.motionOf(body, y_).frame, outline.hollow ? kInfinity : outline.reach});
      }
    }
    return discs;
  }

  [[nodiscard]] WallSide sideOf(int wall, int other) const {
    const SoftPair* pair = state_.soft.find({std::min(wall, other), std::max(wall, other)});
    // A pair that is apart may have gone round the end of an open wall since its step began.
    const bool holds = pair != nullptr && (pair->overlaps > 0 || hasFixedStep(state_.method));
    return holds ? pair->sides[wall < other ? 0 : 1] : WallSide{startingSide(model_, wall, other)};
  }

  void consider(const Disc& a, const Disc& b) {
    if (a.body == b.body || norm(b.pose.origin - a.pose.origin) - a.radius - b.radius > least()) return;
    if (!model_.bodies[a.body].isFree() && !model_.bodies[b.body].isFree()) return;
    const ContactPairs::Cover cover = model_.contactPairs.coverOf(a.body, b.body);
    if (cover.rule != rule_ || cover.swapped) return;
    if (a.body > b.body && !model_.contactPairs.coverOf(b.body, a.body).swapped) return;
    const ClosestPoints closest = search_.nearest({model_.outlineOf(a.body), a.pose, sideOf(a.body, b.body)},
                                                  {model_.outlineOf(b.body), b.pose, sideOf(b.body, a.body)});
    if (!best ||
        std::tie(closest.distance, a.body, b.body) < std::tie(best->distance, best->firstBody, best->secondBody)) {
      best = BodyDistance{closest, a.body, b.body};
    }
  }

  const Model& model_;
  const State& state_;
  int rule_;
  ConstValues y_;
  PairSearch search_;
};

}  // namespace

std::optional<BodyDistance> nearestOfRule(const Model& model, const State& state, int rule, ConstValues y) {
  if (!allFinite(y)) return std::nullopt;
  RuleSearch search(model, state, rule, y);
  try {
    for (const ContactPairs::Sides& sides : model.contactPairs.named()) {
      if (sides.rule == rule) search.searchBetween(sides.first, sides.second);
    }
    const std::vector<ContactPairs::Span> all{{0, count(model.bodies)}};
    if (model.contactPairs.otherwise() == rule) search.searchBetween(all, all);
  } catch (const RunError&) {
    return std::nullopt;
  }
  return search.best;
}

int startingSide(const Model& model, int wall, int other) {
  if (!model.outlineOf(wall).hollow) return 0;
  const auto placed = [&](int body) {
    const Body& it = model.bodies[body];
    return Placed{model.outlineOf(body), Pose::of(it.position, it.angle)};
  };
  // A rod that lies along the wall is on the side from which the wall holds it up.
  Placed lifted = placed(other);
  if (lifted.outline.open && norm(model.gravity) > 0)
    lifted.pose.origin -= 1e-6 * lifted.outline.reach / norm(model.gravity) * model.gravity;
  return encloses(placed(wall), lifted) ? -1 : 0;
}

}  // namespace pendula
