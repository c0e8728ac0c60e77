#include "contact/rigid/impact_scan.hpp"

#include "base/failure.hpp"
#include "contact/rigid/contact_set.hpp"

namespace pendula {
namespace {

/// A scan that has cost this much, a few milliseconds, ends its step.
constexpr std::int64_t kScanWork = 1000000;
/// Bodies that may touch turn by no more than this in a slab, so that their series converge quickly.
constexpr double kMostTurn = 1;

}  // namespace

ImpactScan::ImpactScan(Stage& stage) : stage_(stage), pairs_(stage), curves_(stage) {
  std::vector<Expr> gaps;
  gaps.reserve(stage.gaps.size());
  for (const int gap : stage.gaps) gaps.push_back(stage.model.gaps[gap].gap);
  if (!gaps.empty()) gapSeries_ = std::make_unique<PathSeries>(stage.model, gaps, stage.meter);
}

std::optional<double> ImpactScan::search(const State& state, const Path& path, double until) {
  const std::optional<double> typed = searchGaps(state, path, until);
  const std::optional<double> bodies = searchBodies(state, path, typed.value_or(until));
  return bodies ? bodies : typed;
}

std::optional<double> ImpactScan::searchGaps(const State& state, const Path& path, double until) {
  if (!gapSeries_) return std::nullopt;
  closings_.clear();
  auto known = state.rigid.contacts.begin();
  for (const int gap : stage_.gaps) {
    const GapRows::Evaluated& evaluated = stage_.gapRows.evaluate(gap, state.time, state.y);
    const Margins margins = marginsOfGap(stage_, evaluated.normal, state.y).second;
    const bool touches = known != state.rigid.contacts.end() && known->gap == gap;
    closings_.push_back(
        {std::min(0.0, evaluated.gap) - (touches ? margins.slack : margins.exact / 2), !touches || !known->lasts()});
    if (touches) ++known;
  }
  if (std::none_of(closings_.begin(), closings_.end(), [](const Closing& closing) { return closing.armed; }))
    return std::nullopt;

  double from = 0;
  for (int piece = 0; from < until; ++piece) {
    if (piece == 200) return from;
    double length = gapSeries_->expand(path, from, until - from);
    const double next = length >= until - from ? until : from + length;
    bool closes = false;
    for (int k = 0; k < count(closings_); ++k) {
      if (!closings_[k].armed) continue;
      Closing closing = closings_[k];
      closing.before = from;
      if (const std::optional<double> time =
              firstClosing((*gapSeries_)[k], length, closing, [](double) { return true; })) {
        length = *time;
        closes = true;
      }
    }
    if (closes) return from + length;
    from = next;
  }
  return std::nullopt;
}

double ImpactScan::selectPairs(double length) {
  Slab& slab = stage_.slab;
  const std::vector<Candidate>& candidates = slab.candidates(4 * stage_.marginsFor(1, 1e3).zone);
  // Among many bodies, long sweeps make nearly every pair a candidate.
  if (count(candidates) > 8 * count(slab.bodies()) + 64) {
    const auto sweepsFar = [&](int body) {
      const Box& shift = slab.boundsOf(body).shift;
      return norm(shift.high - shift.low) > std::max(2 * stage_.model.outlineOf(body).reach, 1e-2);
    };
    if (2 * std::count_if(slab.bodies().begin(), slab.bodies().end(), sweepsFar) > count(slab.bodies())) return 0.25;
  }
  near_.clear();
  double turn = 0;
  for (const Candidate& candidate : candidates) {
    if (!pairs_.mayTouch(candidate, length)) continue;
    near_.push_back(candidate);
    for (const int body : {candidate.first, candidate.second}) {
      if (slab.armOf(body) > 0) turn = std::max(turn, slab.boundsOf(body).turn);
    }
  }
  return turn <= kMostTurn ? 1 : std::max(0.1, 0.8 * kMostTurn / turn);
}

PairScan::Result ImpactScan::searchPairs(const State& state, const Path& path, double from, double length) {
  const auto hasCurve = [&](const Candidate& candidate) {
    return isCurved(stage_.model.outlineOf(candidate.first)) || isCurved(stage_.model.outlineOf(candidate.second));
  };
  std::optional<double> share;
  for (const Candidate& candidate : near_) {
    if (hasCurve(candidate)) continue;
    const PairScan::Result result = pairs_.search(state, candidate, from, length, share.value_or(1));
    if (result.coarse) return result;
    if (result.closing) share = result.closing;
  }
  std::optional<double> time;
  if (share) time = from + *share * length;
  for (const Candidate& candidate : near_) {
    if (!hasCurve(candidate)) continue;
    if (const auto earlier = curves_.search(state, path, candidate, from, time.value_or(from + length))) time = earlier;
  }
  stage_.meter.work += stage_.finder.takeWork();
  return {time};
}

std::optional<double> ImpactScan::searchBodies(const State& state, const Path& path, double until) {
  const int bodies = count(stage_.slab.bodies());
  if (bodies == 0) return std::nullopt;
  // Counted by slabs and pairs, since the meter's work also depends on what the outlines have cached.
  std::int64_t work = 0;
  pairs_.begin(state);
  double length = state.rigid.slab > 0 ? state.rigid.slab : 1e-3;
  for (double from = 0; from < until;) {
    if (work > kScanWork + 1000LL * bodies && from > 0) return from;
    const bool isLast = length >= 0.8 * (until - from);
    if (isLast) length = until - from;
    stage_.slab.cover(path, from, from + length);
    double shorter = selectPairs(length);
    work += 200 + 100 * bodies + 3000 * count(near_);
    if (shorter == 1) {
      const PairScan::Result result = searchPairs(state, path, from, length);
      if (result.closing && !result.coarse) return std::min(*result.closing, until);
      if (result.coarse) shorter = 0.5;
    }
    if (shorter < 1) {
      length *= shorter;
      if (from + length == from) throw RunError("The bodies turn too fast to follow their contacts.");
      continue;
    }
    from = isLast ? until : from + length;
    length *= bodies > 16 ? 2 : 4;
  }
  return std::nullopt;
}

}  // namespace pendula
