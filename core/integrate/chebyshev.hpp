#pragma once

#include <array>
#include <vector>

#include "base/numbers.hpp"

namespace pendula {

/// The polynomial on [−1, 1] through a function's values at the Chebyshev nodes, none of which is an end.
class ChebyshevFit {
 public:
  static constexpr int kNodes = 13;
  using Samples = std::array<double, kNodes>;

  /// In rising order.
  static const Samples& nodes();
  explicit ChebyshevFit(const Samples& values);

  /// The size of the last coefficients, which estimates the error.
  [[nodiscard]] double tail() const;
  /// A bound on how far it strays from its mean.
  [[nodiscard]] double variation() const;
  [[nodiscard]] double at(double x) const;
  /// Over the whole interval, of the polynomial or of its square.
  [[nodiscard]] double mean() const;
  [[nodiscard]] double meanSquare() const;
  /// Where it crosses a level, in rising order.
  [[nodiscard]] std::vector<double> crossings(double level) const;
  [[nodiscard]] ChebyshevFit derivative() const;

 private:
  ChebyshevFit() = default;

  Samples terms_{};  ///< of T₀, T₁, …
};

}  // namespace pendula
