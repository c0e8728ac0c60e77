#include "integrate/chebyshev.hpp"

#include <cmath>

namespace pendula {
namespace {

/// Of Tₖ over [−1, 1].
double meanOfChebyshev(int k) { return k % 2 == 0 ? 1.0 / (1 - k * k) : 0; }

}  // namespace

const ChebyshevFit::Samples& ChebyshevFit::nodes() {
  static const Samples kPlaces = [] {
    Samples places{};
    for (int j = 0; j < kNodes; ++j) places[j] = std::sin(kPi * (2 * j + 1 - kNodes) / (2 * kNodes));
    return places;
  }();
  return kPlaces;
}

/// The middle value is taken out first, so that a constant stays exactly one.
ChebyshevFit::ChebyshevFit(const Samples& values) {
  const double middle = values[kNodes / 2];
  for (int j = 0; j < kNodes; ++j) {
    const double x = nodes()[j];
    double before = x;
    double now = 1;
    for (int k = 0; k < kNodes; ++k) {
      terms_[k] += (k == 0 ? 1.0 : 2.0) / kNodes * (values[j] - middle) * now;
      const double next = 2 * x * now - before;
      before = now;
      now = next;
    }
  }
  terms_[0] += middle;
}

double ChebyshevFit::tail() const { return std::abs(terms_[kNodes - 1]) + std::abs(terms_[kNodes - 2]); }

double ChebyshevFit::variation() const {
  double sum = 0;
  for (int k = 1; k < kNodes; ++k) sum += std::abs(terms_[k]);
  return sum;
}

/// Clenshaw's recurrence.
double ChebyshevFit::at(double x) const {
  double later = 0;
  double next = 0;
  for (int k = kNodes - 1; k > 0; --k) {
    const double now = terms_[k] + 2 * x * next - later;
    later = next;
    next = now;
  }
  return terms_[0] + (x * next - later);
}

double ChebyshevFit::mean() const {
  double sum = 0;
  for (int k = kNodes - 1; k >= 0; --k) sum += terms_[k] * meanOfChebyshev(k);
  return sum;
}

/// Tⱼ·Tₖ = (Tⱼ₊ₖ + Tⱼ₋ₖ)/2.
double ChebyshevFit::meanSquare() const {
  double sum = 0;
  for (int j = kNodes - 1; j >= 0; --j) {
    for (int k = kNodes - 1; k >= 0; --k)
      sum += terms_[j] * terms_[k] * (meanOfChebyshev(j + k) + meanOfChebyshev(j - k)) / 2;
  }
  return sum;
}

ChebyshevFit ChebyshevFit::derivative() const {
  ChebyshevFit slope;
  for (int k = kNodes - 2; k >= 0; --k)
    slope.terms_[k] = (k + 2 < kNodes ? slope.terms_[k + 2] : 0) + 2 * (k + 1) * terms_[k + 1];
  slope.terms_[0] /= 2;
  return slope;
}

/// Between the zeros of its derivative it is monotonic, so bisection finds every crossing.
std::vector<double> ChebyshevFit::crossings(double level) const {
  std::vector<double> found;
  if (!(std::abs(terms_[0] - level) < variation())) return found;
  std::vector<double> ends = derivative().crossings(0);
  ends.push_back(1);
  double start = -1;
  for (const double end : ends) {
    const bool above = at(start) > level;
    if (above != (at(end) > level)) {
      double low = start;
      double high = end;
      while (high - low > 2 * kEpsilon) {
        const double middle = (low + high) / 2;
        ((at(middle) > level) == above ? low : high) = middle;
      }
      found.push_back(high);
    }
    start = end;
  }
  return found;
}

}  // namespace pendula
