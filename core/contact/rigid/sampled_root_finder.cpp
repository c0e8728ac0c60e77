#include "contact/rigid/sampled_root_finder.hpp"

#include "integrate/polynomial.hpp"

namespace pendula {
namespace {

constexpr double kHalfRoot2 = 0.7071067811865476;
/// The extrema of Chebyshev's quartic, on [0, 1].
constexpr std::array<double, 5> kNodePlaces{0, (1 - kHalfRoot2) / 2, 0.5, (1 + kHalfRoot2) / 2, 1};

/// The coefficients of T₀…T₄ of the quartic through values at those places.
std::array<double, 5> chebyshevOf(const std::array<double, 5>& f) {
  const double ends = (f[4] + f[0]) / 4;
  const double rise = (f[4] - f[0]) / 4;
  const double innerRise = kHalfRoot2 * (f[3] - f[1]) / 2;
  return {(ends + (f[1] + f[2] + f[3]) / 2) / 2, rise + innerRise, ends - f[2] / 2, rise - innerRise,
          (ends + (f[2] - f[1] - f[3]) / 2) / 2};
}

/// Whether the quartic stays above its uncertainty, which is 0 at the two ends.
bool staysClear(const std::array<double, 5>& c, double first, double uncertainty) {
  const double u = 12 * uncertainty;
  const std::array<double, 5> p{first, 2 * c[1] - 8 * c[2] + 18 * c[3] - 32 * c[4] - u,
                                8 * c[2] - 48 * c[3] + 160 * c[4] + u, 32 * c[3] - 256 * c[4], 128 * c[4]};
  return !firstDescent(p, 1 - 1e-9);
}

bool anyFallen(const std::vector<double>& heights) {
  return std::any_of(heights.begin(), heights.end(), [](double height) { return height < 0; });
}

}  // namespace

void SampledRootFinder::sample(const Sampler& sampler, double time, std::vector<double>& heights) {
  raw_.clear();
  const bool defined = sampler(time, raw_);
  heights.assign(offsets_.size(), -1);
  for (int k = 0; defined && k < count(heights); ++k) {
    const double height = raw_[k].value + raw_[k].margin + offsets_[k];
    if (std::isfinite(height)) heights[k] = height;
  }
}

SampledRootFinder::Verdict SampledRootFinder::judge() const {
  Verdict verdict = Verdict::Flat;
  for (int k = 0; k < count(offsets_); ++k) {
    if (rough_[k] != 0) continue;
    std::array<double, kNodes> f{};
    for (int node = 0; node < kNodes; ++node) f[node] = heights_[node][k];
    const std::array<double, kNodes> c = chebyshevOf(f);
    const double variation = std::abs(c[1]) + std::abs(c[2]);
    const double uncertainty = std::abs(c[3]) + std::abs(c[4]);
    const double least = c[0] - variation - uncertainty;
    if (uncertainty <= 1e-4 * least) continue;
    // Samples of something that wiggles much faster than they come say nothing about what lies between them.
    if (uncertainty > 0.2 * variation && uncertainty > 0.02 * least) return Verdict::Unsure;
    if (least < 3 * uncertainty && !staysClear(c, f[0], uncertainty)) return Verdict::Unsure;
    if (uncertainty > 1e-3 * variation) verdict = Verdict::Clear;
  }
  return verdict;
}

/// Regula falsi with the Illinois rule, on the lowest of the quantities that have fallen at `node`, which is at
/// `below`. Leaves the heights at the answer in the last node.
SampledRootFinder::Outcome SampledRootFinder::locate(const Sampler& sampler, double above, double below, int node) {
  const std::vector<double>& first = heights_[node - 1];
  std::vector<double>& last = heights_[kNodes - 1];
  if (node != kNodes - 1) last = heights_[node];
  int fallen = -1;
  double earliest = kInfinity;
  for (int k = 0; k < count(last); ++k) {
    if (last[k] < 0 && first[k] / (first[k] - last[k]) < earliest) earliest = first[k] / (first[k] - last[fallen = k]);
  }
  double high = first[fallen];
  double low = last[fallen];
  int kept = 0;
  for (int round = 0; round < 100 && below - above > 2 * kEpsilon * below; ++round) {
    double time = above + (below - above) * (high / (high - low));
    if (round % 6 == 5 || !(time > above && time < below)) time = above + (below - above) / 2;
    sample(sampler, time, probe_);
    const double height = probe_[fallen];
    const double margin = fallen < count(raw_) ? raw_[fallen].margin : 0;
    if (height > 0.05 * margin) {
      above = time;
      high = height;
      if (kept++ > 0) low /= 2;
      kept = std::max(kept, 1);
      continue;
    }
    below = time;
    low = height;
    std::swap(last, probe_);
    if (height >= -0.2 * margin) break;
    if (kept-- < 0) high /= 2;
    kept = std::min(kept, -1);
  }
  last[fallen] = std::max(last[fallen], 0.0);
  return {below, fallen};
}

std::optional<SampledRootFinder::Outcome> SampledRootFinder::search(const Sampler& sampler, double from, double to,
                                                                    Limits& limits, bool goesOn) {
  if (!goesOn) {
    raw_.clear();
    offsets_.clear();
    rough_.clear();
    heights_[0].clear();
    if (!sampler(from, raw_)) return std::nullopt;
    for (const EventValue& first : raw_) {
      offsets_.push_back(std::max(0.0, -first.value));
      rough_.push_back(static_cast<char>(first.rough));
      heights_[0].push_back(std::max(0.0, first.value) + first.margin);
    }
  }
  if (offsets_.empty()) return std::nullopt;

  // A stretch far shorter than one that was smooth is as good as straight.
  if (to - from < 1e-3 * limits.smooth) {
    sample(sampler, to, probe_);
    if (!anyFallen(probe_)) return std::nullopt;
  }

  std::optional<Outcome> fall;
  std::vector<double> atFall;
  const double shortest = 1e-13 * (to - from);
  for (int piece = 0; from < to; ++piece) {
    if (piece >= limits.pieces && !fall) return Outcome{from};
    if (piece >= 2 * limits.pieces) break;

    const double end = std::min(to, from + std::max({limits.piece, shortest, 8 * kEpsilon * from}));
    const auto timeOf = [&](int node) { return node == kNodes - 1 ? end : from + kNodePlaces[node] * (end - from); };
    int node = 1;
    for (; node < kNodes; ++node) {
      if (fall && timeOf(node) == to) {
        heights_[node] = atFall;
      } else {
        sample(sampler, timeOf(node), heights_[node]);
      }
      if (anyFallen(heights_[node])) break;
    }
    if (node < kNodes) {
      // What comes before this fall has yet to be cleared.
      const bool atEnd = fall && timeOf(node) == to;
      fall = locate(sampler, timeOf(node - 1), timeOf(node), node);
      atFall = heights_[kNodes - 1];
      if (atEnd && fall->time == to) {
        for (double& height : atFall) height = std::max(height, 0.0);
      }
      to = fall->time;
      continue;
    }
    const Verdict verdict = judge();
    const double length = end - from;
    if (verdict == Verdict::Unsure && length > 1.5 * std::max(shortest, 8 * kEpsilon * from) &&
        !(fall && length < 1e-6 * to)) {
      limits.piece = length / 3;
      continue;
    }
    limits.piece = std::max(end == to ? limits.piece : 0, length * (verdict == Verdict::Flat ? 10 : 2));
    from = end;
    std::swap(heights_[0], heights_[kNodes - 1]);
  }
  return fall;
}

}  // namespace pendula
