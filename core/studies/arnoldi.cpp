#include "studies/arnoldi.hpp"

#include <algorithm>

#include "base/short_sort.hpp"

namespace pendula {

/// Gram–Schmidt, twice, which is enough.
Numbers Arnoldi::absorb(Numbers x) {
  const double before = lengthOf(x);
  Numbers coefficients(basis_.size());
  for (int pass = 0; pass < 2; ++pass) {
    for (int i = 0; i < count(basis_); ++i) {
      const double part = innerProduct(basis_[i], x);
      addScaled(x, -part, basis_[i]);
      coefficients[i] += part;
    }
  }
  work_ += 2 * std::int64_t{size_} * count(basis_);
  const double after = lengthOf(x);
  if (after > 1e-12 * before) {
    basis_.push_back(scaledBy(1 / after, std::move(x)));
    coefficients.push_back(after);
  }
  return coefficients;
}

/// The operator goes over it twice first, which takes out all that breaks a constraint.
bool Arnoldi::widen() {
  const int before = count(basis_);
  absorb(apply_(apply_(irregular(size_, 100 + width_++))));
  return count(basis_) > before;
}

bool Arnoldi::extend() {
  if (steps() == count(basis_)) return false;
  columns_.push_back(absorb(apply_(basis_[steps()])));
  return true;
}

std::vector<Arnoldi::RitzPair> Arnoldi::ritzPairs() const {
  const int size = steps();
  Matrix projected;
  projected.reshape(size, size);
  for (int j = 0; j < size; ++j) {
    for (int i = 0; i < std::min(size, count(columns_[j])); ++i) projected[i][j] = columns_[j][i];
  }
  EigenPairs found = eigenPairsOf(projected, true);
  work_ += 10 * std::int64_t{size} * size * size;
  std::vector<RitzPair> pairs;
  for (int k = 0; k < size; ++k) {
    std::vector<Complex> outside(basis_.size() - size);
    double length = 0;
    double residual = 0;
    for (int j = 0; j < size; ++j) {
      length += std::norm(found.vectors[k][j]);
      for (int i = size; i < count(columns_[j]); ++i) outside[i - size] += columns_[j][i] * found.vectors[k][j];
    }
    for (const Complex part : outside) residual += std::norm(part);
    pairs.push_back(
        {found.values[k], std::sqrt(residual / length) / std::abs(found.values[k]), std::move(found.vectors[k])});
  }
  sortCompactly(pairs, [](const RitzPair& pair) { return -std::abs(pair.value); });
  return pairs;
}

std::vector<Complex> Arnoldi::vectorOf(const RitzPair& pair) const {
  std::vector<Complex> x(size_);
  for (int j = 0; j < count(pair.coefficients); ++j) {
    for (int i = 0; i < size_; ++i) x[i] += basis_[j][i] * pair.coefficients[j];
  }
  work_ += std::int64_t{size_} * count(pair.coefficients);
  return x;
}

}  // namespace pendula
