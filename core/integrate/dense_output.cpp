#include "integrate/dense_output.hpp"

#include "integrate/polynomial.hpp"

namespace pendula {

void DenseOutput::reshape(int size, int degree) {
  size_ = size;
  degree_ = degree;
  stride_ = degree + 1;
  if (coefficients_.size() < offset(size)) coefficients_.resize(offset(size));
}

void DenseOutput::evaluate(double elapsed, Values y) const {
  for (int i = 0; i < size_; ++i) y[i] = polynomialAt((*this)[i], elapsed);
}

}  // namespace pendula
