#pragma once

#include <array>
#include <functional>
#include <optional>

#include "contact/rigid/closing.hpp"
#include "integrate/polynomial.hpp"

namespace pendula {

/// A function on [0, 1] as a polynomial that is true to round-off, unless it is coarse.
class Series {
 public:
  Series() = default;
  explicit Series(double constant) { terms_[0] = constant; }
  /// p(length·x).
  Series(ConstValues p, double length);
  /// The cosine and the sine.
  static std::array<Series, 2> turnOf(const Series& angle);

  [[nodiscard]] ConstValues coefficients() const { return {terms_.data(), static_cast<std::size_t>(size_)}; }
  [[nodiscard]] double operator()(double x) const { return polynomialAt(coefficients(), x); }
  /// At least its distance from its first value.
  [[nodiscard]] double variation() const;
  /// The sum of the sizes of its terms at x, less the constant one.
  [[nodiscard]] double travelTo(double x) const;
  /// Whether terms that matter were beyond the greatest degree. A shorter stretch of time mends that.
  [[nodiscard]] bool isCoarse() const { return coarse_; }
  [[nodiscard]] Series slope() const;

  Series& add(double factor, const Series& other);
  Series& add(double constant) {
    terms_[0] += constant;
    return *this;
  }
  Series& scale(double factor);
  friend Series operator*(const Series& a, const Series& b);

 private:
  static constexpr int kTerms = kMaxDegree + 1;
  void trim();

  std::array<double, kTerms> terms_{};
  int size_ = 1;
  bool coarse_ = false;
};

/// The first x in [0, limit] at which a gap closes where `counts(x)`. That is where it passed 0 on its way below the
/// level. A gap that creeps there from about 0 closes at the level instead, so that every step gets somewhere.
/// `before` is how much of the step lies before x = 0, in units of x.
std::optional<double> firstClosing(ConstValues gap, double limit, double before, Closing closing,
                                   const std::function<bool(double)>& counts);

}  // namespace pendula
