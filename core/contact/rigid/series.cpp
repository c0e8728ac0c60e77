#include "contact/rigid/series.hpp"

namespace pendula {

Series::Series(ConstValues p, double length) : size_(count(p)) {
  double power = 1;
  for (int k = 0; k < size_; ++k, power *= length) terms_[k] = p[k] == 0 ? 0 : p[k] * power;
  trim();
}

void Series::trim() {
  const double negligible = kEpsilon / 64 * (std::abs(terms_[0]) + variation());
  while (size_ > 1 && std::abs(terms_[size_ - 1]) <= negligible) terms_[--size_] = 0;
}

double Series::variation() const { return travelTo(1); }

double Series::travelTo(double x) const {
  double sum = 0;
  for (int k = size_ - 1; k >= 1; --k) sum = (sum + std::abs(terms_[k])) * x;
  return sum;
}

Series Series::slope() const {
  Series slope;
  slope.size_ = std::max(1, size_ - 1);
  for (int k = 1; k < size_; ++k) slope.terms_[k - 1] = k * terms_[k];
  return slope;
}

Series& Series::add(double factor, const Series& other) {
  size_ = std::max(size_, other.size_);
  for (int k = 0; k < other.size_; ++k) terms_[k] += factor * other.terms_[k];
  coarse_ = coarse_ || other.coarse_;
  return *this;
}

Series& Series::scale(double factor) {
  for (int k = 0; k < size_; ++k) terms_[k] *= factor;
  return *this;
}

Series operator*(const Series& a, const Series& b) {
  Series product;
  product.size_ = std::min(Series::kTerms, a.size_ + b.size_ - 1);
  double dropped = 0;
  for (int i = 0; i < a.size_; ++i) {
    const int kept = std::min(b.size_, Series::kTerms - i);
    for (int j = 0; j < kept; ++j) product.terms_[i + j] += a.terms_[i] * b.terms_[j];
    for (int j = kept; j < b.size_; ++j) dropped += std::abs(a.terms_[i] * b.terms_[j]);
  }
  const double size = (std::abs(a.terms_[0]) + a.variation()) * (std::abs(b.terms_[0]) + b.variation());
  product.coarse_ = a.coarse_ || b.coarse_ || dropped > kEpsilon * size;
  product.trim();
  return product;
}

// c' = −s·θ' and s' = c·θ', term by term.
std::array<Series, 2> Series::turnOf(const Series& angle) {
  Series c(std::cos(angle.terms_[0]));
  Series s(std::sin(angle.terms_[0]));
  int last = 0;  // the last term that matters
  for (int k = 1; k < kTerms && k < last + angle.size_; ++k) {
    for (int j = 1; j <= k && j < angle.size_; ++j) {
      c.terms_[k] -= j * angle.terms_[j] * s.terms_[k - j];
      s.terms_[k] += j * angle.terms_[j] * c.terms_[k - j];
    }
    c.terms_[k] /= k;
    s.terms_[k] /= k;
    if (std::abs(c.terms_[k]) + std::abs(s.terms_[k]) > kEpsilon / 8) last = k;
  }
  for (Series* series : {&c, &s}) {
    series->size_ = last + 1;
    std::fill(series->terms_.begin() + series->size_, series->terms_.end(), 0);
    series->coarse_ = last >= kTerms - 3;
  }
  return {c, s};
}

std::optional<double> firstClosing(ConstValues gap, double limit, double before, Closing closing,
                                   const std::function<bool(double)>& counts) {
  std::array<double, kMaxDegree + 1> terms{};
  const Values local(terms.data(), gap.size());
  // sign·(gap(from + x) − level)
  const auto load = [&](double from, double sign, double level) {
    std::copy(gap.begin(), gap.end(), local.begin());
    shiftPolynomial(local, from);
    local[0] -= level;
    for (double& term : local) term *= sign;
  };
  double from = 0;
  for (int crossing = 0; crossing <= 4 * count(gap); ++crossing) {
    std::optional<double> fall;
    if (closing.level > -kInfinity) {
      load(from, 1, closing.level);
      fall = firstDescent(local, limit - from);
    }
    if (closing.rise < kInfinity) {
      load(from, -1, closing.rise);
      if (const std::optional<double> rise = firstDescent(local, fall.value_or(limit - from))) {
        from += *rise;
        closing = closing.next(closing.rise);
        continue;
      }
    }
    if (!fall) return std::nullopt;
    load(from, 1, 0);
    const double root = from + firstDescent(local, 2 * *fall, -closing.level).value_or(*fall);
    from += *fall;
    if (root <= from && 2 * (before + root) > before + from && counts(root)) return root;
    if (counts(from)) return from;
    closing = closing.next(closing.level);
  }
  // Round-off hides where the gap is, which a step that ends here will show.
  return from;
}

}  // namespace pendula
