#pragma once

#include <vector>

#include "base/numbers.hpp"

namespace pendula {

/// The dense output of one step: each component of the state as a polynomial in the time elapsed since `start`.
class DenseOutput {
 public:
  double start = 0;
  double length = 0;

  /// Makes room for polynomials of up to `degree`; the coefficients are then undefined.
  void reshape(int size, int degree);
  /// Drops the terms above `degree`.
  void truncate(int degree) { degree_ = degree; }

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] int degree() const { return degree_; }
  /// degree() + 1 coefficients, the constant first.
  [[nodiscard]] Values operator[](int component) { return {&coefficients_[offset(component)], terms()}; }
  [[nodiscard]] ConstValues operator[](int component) const { return {&coefficients_[offset(component)], terms()}; }

  [[nodiscard]] const std::vector<double>& coefficients() const { return coefficients_; }

  void evaluate(double elapsed, Values y) const;

 private:
  [[nodiscard]] std::size_t offset(int component) const { return static_cast<std::size_t>(component) * stride_; }
  [[nodiscard]] std::size_t terms() const { return static_cast<std::size_t>(degree_) + 1; }

  std::vector<double> coefficients_;
  int size_ = 0;
  int degree_ = 0;
  int stride_ = 1;
};

}  // namespace pendula
