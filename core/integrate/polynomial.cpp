#include "integrate/polynomial.hpp"

#include <array>

namespace pendula {
namespace {

using Terms = std::array<double, kMaxDegree + 1>;

/// The root between a point where p ≥ 0 and a later one where p < 0: Newton's method, kept inside the bracket.
double rootBetween(ConstValues p, double above, double below) {
  double x = above + (below - above) / 2;
  // Halving alone gets from the largest number to the smallest within this many rounds.
  for (int round = 0; round < 2200; ++round) {
    const double value = polynomialAt(p, x);
    if (value == 0) return x;
    (value > 0 ? above : below) = x;
    double next = x - value / slopeAt(p, x);
    if (std::abs(next - x) <= kEpsilon * x) return std::clamp(next, above, below);
    if (!(next > above && next < below)) next = above + (below - above) / 2;
    if (next == above || next == below) break;
    x = next;
  }
  return below;
}

/// The first root in [from, to] after which p is negative, given that it is not negative before `from`.
/// On the interval p and p' lie within the sum of their higher terms about its middle, so it is either
/// clear, or monotone, or halved.
std::optional<double> isolate(ConstValues p, double from, double to, int& budget) {
  const double radius = (to - from) / 2;
  const double middle = from + radius;
  Terms local{};
  std::copy(p.begin(), p.end(), local.begin());
  shiftPolynomial({local.data(), p.size()}, middle);
  double spread = 0;
  double slopeSpread = 0;
  for (int k = count(p) - 1; k >= 2; --k) {
    spread = spread * radius + std::abs(local[k]);
    slopeSpread = slopeSpread * radius + k * std::abs(local[k]);
  }
  const double slope = std::abs(local[1]);
  const bool endsBelow = polynomialAt(p, to) < 0;
  if (!endsBelow && local[0] >= radius * (slope + radius * spread)) return std::nullopt;
  if (slope > radius * slopeSpread || radius <= 4 * kEpsilon * middle || --budget <= 0) {
    return endsBelow ? std::optional(rootBetween(p, from, to)) : std::nullopt;
  }
  const std::optional<double> early = isolate(p, from, middle, budget);
  return early ? early : isolate(p, middle, to, budget);
}

std::optional<double> firstNegative(ConstValues p, double length) {
  while (!p.empty() && p.back() == 0) p = p.first(p.size() - 1);
  while (!p.empty() && p.front() == 0) p = p.subspan(1);  // a root at 0 is divided out
  if (p.empty()) return std::nullopt;
  if (p[0] < 0) return 0;
  double fall = 0;
  for (int k = count(p) - 1; k >= 1; --k) fall = (fall + std::max(0.0, -p[k])) * length;
  if (p[0] >= fall || !allFinite(p)) return std::nullopt;
  // Only a root of high multiplicity, lost in round-off, uses this up.
  int budget = 1000;
  return isolate(p, 0, length, budget);
}

}  // namespace

void shiftPolynomial(Values p, double by) {
  if (by == 0) return;
  for (int done = 0; done + 1 < count(p); ++done) {
    for (int k = count(p) - 2; k >= done; --k) p[k] += by * p[k + 1];
  }
}

std::optional<double> firstDescent(ConstValues p, double length, double depth) {
  if (depth == 0) return firstNegative(p, length);
  Terms terms{};
  const Values other(terms.data(), p.size());
  std::copy(p.begin(), p.end(), other.begin());
  other[0] += depth;
  const std::optional<double> deep = firstNegative(other, length);
  if (!deep || *deep == 0) return deep;

  // Look back from there for the last time that p was above 0.
  other[0] = p[0];
  shiftPolynomial(other, *deep);
  for (int k = 0; k < count(p); k += 2) other[k] = -other[k];
  const std::optional<double> back = firstNegative(other, *deep);
  if (!back) return firstNegative(p, *deep).value_or(0);
  // That answer is rounded like `deep`; on p itself a root near 0 gets its own digits.
  const double root = *deep - *back;
  const double before = std::max(0.0, root - std::max(*back, 8 * kEpsilon * *deep));
  if (before == 0) return firstNegative(p, *deep).value_or(root);
  return polynomialAt(p, before) >= 0 && polynomialAt(p, *deep) < 0 ? rootBetween(p, before, *deep) : root;
}

}  // namespace pendula
