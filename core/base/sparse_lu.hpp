#pragma once

#include <complex>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "base/numbers.hpp"

namespace pendula {

/// An entry of a sparse matrix. Entries at one place add up.
template <class Scalar>
struct SparseEntry {
  int row = 0;
  int column = 0;
  Scalar value{};
};
using Triplet = SparseEntry<double>;
using Complex = std::complex<double>;

/// Eigen's sparse LU with partial pivoting, for any square matrix. A real one goes through the complex code, since a
/// second copy of that would enlarge the element by a tenth.
class SparseLu {
 public:
  SparseLu();
  ~SparseLu();
  SparseLu(const SparseLu&) = delete;
  SparseLu& operator=(const SparseLu&) = delete;

  /// False if the matrix is singular or not finite. The ordering is kept for as long as the pattern stays.
  bool factor(int size, std::span<const SparseEntry<Complex>> entries);
  bool factor(int size, std::span<const Triplet> entries);
  /// Turns b into the x of A·x = b.
  void solve(std::span<Complex> b) const;
  void solve(Values b) const;
  /// Of a real matrix: 1 or −1.
  [[nodiscard]] int determinantSign() const;
  /// The entries of both factors.
  [[nodiscard]] std::int64_t fill() const;

 private:
  struct Factors;
  std::unique_ptr<Factors> factors_;
};

}  // namespace pendula
