#include "contact/rigid/impact_scan.hpp"

#include "base/failure.hpp"
#include "contact/rigid/contact_set.hpp"

namespace pendula {
namespace {

/// A scan that has cost this much, a few milliseconds, ends its step.
constexpr std::int64_t kScanWork = 1000000;
/// Bodies that may touch turn by no more than this in an interval, so that their series converge quickly.
constexpr double kMostTurn = 1;

}  // namespace

ImpactScan::ImpactScan(RigidContext& context) : context_(context), pairs_(context), curves_(context) {
  std::vector<Expr> gaps;
  gaps.reserve(context.gaps.size());
  for (const int gap : context.gaps) gaps.push_back(context.model.gaps[gap].gap);
  if (!gaps.empty()) gapSeries_ = std::make_unique<FormulaSeries>(context.model, gaps, context.meter);
}

std::optional<double> ImpactScan::search(const State& state, const DenseOutput& path, double until) {
  const std::optional<double> typed = searchGaps(state, path, until);
  const std::optional<double> bodies = searchBodies(state, path, typed.value_or(until));
  return bodies ? bodies : typed;
}

std::optional<double> ImpactScan::searchGaps(const State& state, const DenseOutput& path, double until) {
  if (!gapSeries_) return std::nullopt;
  closings_.clear();
  auto known = state.rigid.contacts.begin();
  for (const int gap : context_.gaps) {
    const GapRows::Evaluated& evaluated = context_.gapRows.evaluate(gap, state.time, state.y);
    const Margins margins = marginsOfGap(context_, evaluated.normal, state.y).second;
    const bool touches = known != state.rigid.contacts.end() && known->gap == gap;
    const double allowance = touches ? margins.slack : margins.exact / 2;
    closings_.push_back(Closing::ofObstacle(evaluated.gap, touches && known->isPersistent() ? kInfinity : allowance));
    if (touches) ++known;
  }
  if (std::none_of(closings_.begin(), closings_.end(),
                   [](const Closing& closing) { return closing.level > -kInfinity; }))
    return std::nullopt;

  double from = 0;
  for (int piece = 0; from < until; ++piece) {
    if (piece == 200) return from;
    double length = gapSeries_->expand(path, from, until - from);
    const double next = length >= until - from ? until : from + length;
    bool closes = false;
    for (int k = 0; k < count(closings_); ++k) {
      if (const std::optional<double> time =
              firstClosing((*gapSeries_)[k], length, from, closings_[k], [](double) { return true; })) {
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
  SweptBounds& swept = context_.swept;
  const std::vector<CandidatePair>& candidates = swept.candidates(4 * context_.marginsFor(1, 1e3).zone);
  // Among many bodies, long sweeps make nearly every pair a candidate.
  if (count(candidates) > 8 * count(swept.bodies()) + 64) {
    const auto sweepsFar = [&](int body) {
      const Box& shift = swept.boundsOf(body).shift;
      return norm(shift.high - shift.low) > std::max(2 * context_.model.outlineOf(body).reach, 1e-2);
    };
    if (2 * std::count_if(swept.bodies().begin(), swept.bodies().end(), sweepsFar) > count(swept.bodies())) return 0.25;
  }
  near_.clear();
  double turn = 0;
  for (const CandidatePair& candidate : candidates) {
    if (!pairs_.mayTouch(candidate, length)) continue;
    near_.push_back(candidate);
    for (const int body : {candidate.first, candidate.second}) {
      if (swept.armOf(body) > 0) turn = std::max(turn, swept.boundsOf(body).turn);
    }
  }
  return turn <= kMostTurn ? 1 : std::max(0.1, 0.8 * kMostTurn / turn);
}

PairScan::Result ImpactScan::searchPairs(const State& state, const DenseOutput& path, double from, double length) {
  const auto hasCurve = [&](const CandidatePair& candidate) {
    return context_.model.outlineOf(candidate.first).curve || context_.model.outlineOf(candidate.second).curve;
  };
  std::optional<double> share;
  for (const CandidatePair& candidate : near_) {
    const PairScan::Result result = pairs_.search(state, candidate, from, length, share.value_or(1));
    if (result.coarse) return result;
    if (result.closing) share = result.closing;
  }
  std::optional<double> time;
  if (share) time = from + *share * length;
  for (const CandidatePair& candidate : near_) {
    if (!hasCurve(candidate)) continue;
    if (const auto earlier = curves_.search(state, path, candidate, from, time.value_or(from + length))) time = earlier;
  }
  context_.meter.work += context_.manifolds.takeWork();
  return {time};
}

std::optional<double> ImpactScan::searchBodies(const State& state, const DenseOutput& path, double until) {
  const int bodies = count(context_.swept.bodies());
  if (bodies == 0) return std::nullopt;
  // Counted by intervals and pairs, since the meter's work also depends on what the outlines have cached.
  std::int64_t work = 0;

  double length = state.rigid.searchInterval > 0 ? state.rigid.searchInterval : 1e-3;
  for (double from = 0; from < until;) {
    if (work > kScanWork + 1000LL * bodies && from > 0) return from;
    const bool isLast = length >= 0.8 * (until - from);
    if (isLast) length = until - from;
    context_.swept.cover(path, from, from + length);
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
