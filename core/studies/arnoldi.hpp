#pragma once

#include <functional>
#include <vector>

#include "base/eigenvalues.hpp"
#include "base/watchdog.hpp"
#include "studies/vectors.hpp"

namespace pendula {

/// The band Arnoldi method (Ruhe) for the largest eigenvalues of an operator. It starts from several vectors, since one
/// alone finds only one copy of an eigenvalue that symmetry repeats.
class Arnoldi {
 public:
  using Operator = std::function<Numbers(const Numbers&)>;
  Arnoldi(int size, Operator apply, Work& work) : size_(size), apply_(std::move(apply)), work_(work) {}

  /// Adds a start vector. False if the basis already spans all that the operator can give.
  bool widen();
  /// Applies the operator to the next vector of the basis. False if none is left.
  bool extend();
  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int steps() const { return count(columns_); }

  struct RitzPair {
    Complex value;
    double residual = 0;  ///< against the value
    std::vector<Complex> coefficients;
  };
  /// The largest first.
  [[nodiscard]] std::vector<RitzPair> ritzPairs() const;
  [[nodiscard]] std::vector<Complex> vectorOf(const RitzPair& pair) const;

 private:
  /// Adds what is new in x to the basis, and returns x's coefficients in it.
  Numbers absorb(Numbers x);

  int size_;
  Operator apply_;
  Work& work_;
  int width_ = 0;
  std::vector<Numbers> basis_;
  std::vector<Numbers> columns_;  ///< of the operator in that basis
};

}  // namespace pendula
