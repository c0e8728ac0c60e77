#include "contact/soft/change_finder.hpp"

#include "contact/soft/pressure.hpp"

namespace pendula {

ChangeFinder::ChangeFinder(const Model& model, Meter& meter, PairGeometry& geometry, SweptBounds& swept)
    : model_(model), geometry_(geometry), swept_(swept), advancement_(model, geometry, swept) {
  std::vector<Expr> clearances;
  for (int gap = 0; gap < count(model.gaps); ++gap) {
    const ContactRule& rule = model.contactRules[model.gaps[gap].rule];
    if (!rule.soft) continue;
    typedGaps_.push_back({-1, gap, model.gaps[gap].rule});
    clearances.push_back(model.gaps[gap].gap - rule.margin);
  }
  if (!clearances.empty()) series_.emplace(model, clearances, meter);
}

std::optional<double> ChangeFinder::scan(const SoftState& state, const DenseOutput& path, double until,
                                         bool missedOnly) {
  change_.reset();
  advancement_.sidesSeen.clear();
  missedOnly_ = missedOnly;
  double end = until;
  if (series_) scanGaps(state, path, end);
  if (!swept_.bodies().empty()) scanBodies(state, path, end);
  if (change_ && change_->elapsed > end) change_.reset();
  return change_ || end < until ? std::optional(end) : std::nullopt;
}

void ChangeFinder::recallSides(SoftPair& pair, double elapsed) const {
  if (!geometry_.hasOpenWall(pair)) return;
  for (const SidesSeen& seen : advancement_.sidesSeen) {
    if (seen.pair.isSameAs(pair) && seen.elapsed <= elapsed) pair.sides = seen.pair.sides;
  }
}

void ChangeFinder::scanGaps(const SoftState& state, const DenseOutput& path, double& until) {
  constexpr int kMostPieces = 256;
  skipped_.assign(typedGaps_.size(), 0);
  if (missedOnly_) {
    series_->expand(path, until, 1e-6 * until);
    for (int k = 0; k < count(typedGaps_); ++k)
      skipped_[k] = state.find(typedGaps_[k]) != nullptr || (*series_)[k][0] < 0;
  }
  double from = 0;
  for (int piece = 0; from < until && !change_; ++piece) {
    if (piece == kMostPieces && !missedOnly_) until = from;
    if (from >= until) return;
    double length = series_->expand(path, from, until - from);
    for (int k = 0; k < count(typedGaps_); ++k) {
      if (skipped_[k] != 0) continue;
      const bool touches = state.find(typedGaps_[k]) != nullptr;
      const ConstValues gap = (*series_)[k];
      std::array<double, kMaxDegree + 1> clearance{};
      std::transform(gap.begin(), gap.end(), clearance.begin(), [&](double term) { return touches ? -term : term; });
      const double noise = std::max(series_->noise(k), 1e-300);
      // The step before may have ended on a change, a hair short of it.
      if (from == 0) clearance[0] = std::max(0.0, clearance[0]);
      const std::optional<double> at =
          firstDescent(std::span(clearance).first(gap.size()), length, touches ? releaseBand(model_, noise) : noise);
      if (!at) continue;
      length = *at;
      until = from + *at;
      change_ = {until, typedGaps_[k]};
      change_->pair.overlaps = touches ? 0 : 1;
    }
    from = std::max(from + length, std::nextafter(from, kInfinity));
  }
}

/// Whether the bound on the pair's speed owes more to the length of the interval than to how it moves now.
bool ChangeFinder::hasLooseBounds(const CandidatePair& candidate, double length) const {
  const BodyMotion& a = swept_.boundsOf(candidate.first).start;
  const BodyMotion& b = swept_.boundsOf(candidate.second).start;
  const double size = geometry_.sizeOf({candidate.first, candidate.second, candidate.cover.rule});
  const auto turning = [&](int body, double spin) {
    return std::abs(spin) * (swept_.armOf(body) < kInfinity ? swept_.armOf(body) : size + norm(b.centre - a.centre));
  };
  const double speed =
      norm(b.velocity - a.velocity) + turning(candidate.first, a.spin) + turning(candidate.second, b.spin);
  return !(swept_.closingSpeed(candidate.first, candidate.second) * length <= 2 * (size + speed * length));
}

/// Shortens the interval until its bounds are tight, and its pairs not many more than those that are near now.
const std::vector<CandidatePair>& ChangeFinder::coverInterval(const DenseOutput& path, double from, double& length) {
  for (int round = 0;; ++round, length /= 2) {
    swept_.cover(path, from, from + length);
    double swept = 0;
    double sizes = 0;
    for (const int body : swept_.bodies()) {
      const double reach = model_.outlineOf(body).reach;
      const Box& shift = swept_.boundsOf(body).shift;
      if (!(reach > 0 && reach < kInfinity)) continue;
      swept += std::min(norm(shift.high - shift.low) / reach, 1e3);
      sizes += 1;
    }
    constexpr int kFewBodies = 16;
    const bool isLast = round == 60 || from + length / 2 == from;
    if (!isLast && sizes > kFewBodies && swept > 4 * sizes) continue;
    const std::vector<CandidatePair>& candidates = swept_.candidates(0);
    const auto isLoose = [&](const CandidatePair& it) { return hasLooseBounds(it, length); };
    if (isLast || std::none_of(candidates.begin(), candidates.end(), isLoose)) return candidates;
  }
}

bool ChangeFinder::isMissed(const SoftChange& onset, const DenseOutput& path, double end) {
  if (isTooStiffForStep(model_, onset.pair, PairMotion::along(model_, onset.pair, path, 0).speed())) return true;
  return geometry_.extrema(onset.pair, PairMotion::along(model_, onset.pair, path, end), 0).empty();
}

void ChangeFinder::scanBodies(const SoftState& state, const DenseOutput& path, double& until) {
  constexpr int kMostIntervals = 64;
  const double end = missedOnly_ ? path.length : until;
  advancement_.hopsLeft = missedOnly_ ? 1 << 30 : 2000 + 20 * count(swept_.bodies());
  seenAtEnd_.clear();
  double from = 0;
  double length = until;
  for (int intervals = 0; from < until; ++intervals) {
    if ((intervals >= kMostIntervals || advancement_.hopsLeft < 0) && !missedOnly_) until = from;
    if (from >= until) return;
    length = std::min(2 * length, until - from);
    pairs_.clear();
    geometry_.appendPairs(state, coverInterval(path, from, length), pairs_);
    const double planned = length == until - from ? until : from + length;
    double to = planned;
    for (SoftPair& pair : pairs_) {
      const auto isThis = [&](const SoftPair& other) { return other.isSameAs(pair); };
      if (missedOnly_ && (pair.overlaps > 0 || std::any_of(seenAtEnd_.begin(), seenAtEnd_.end(), isThis))) continue;
      recallSides(pair, from);
      const std::optional<SoftChange> change = advancement_.firstChange(pair, path, from, to);
      if (!change) continue;
      if (missedOnly_ && !isMissed(*change, path, end)) {
        seenAtEnd_.push_back(pair);
        advancement_.sidesSeen.push_back({change->pair, change->elapsed});
        continue;
      }
      change_ = change;
      until = to = change->elapsed;
    }
    if (to < planned) until = to;
    from = to;
  }
}

}  // namespace pendula
