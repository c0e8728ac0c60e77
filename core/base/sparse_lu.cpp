#include "base/sparse_lu.hpp"

#include <Eigen/OrderingMethods>
#include <Eigen/SparseCore>
#include <algorithm>
#include <string>

// Eigen 3.4 words a failure through a std::ostringstream even under EIGEN_NO_IO, which would bring 20 KB of locales
// into the element. Nothing reads those words.
#ifdef EIGEN_NO_IO
struct NoStream {
  void operator<<(Eigen::Index /*column*/) {}
  static std::string str() { return {}; }
};
#define ostringstream \
  nullptr_t{};        \
  NoStream
#endif
#include <Eigen/SparseLU>
#undef ostringstream

namespace pendula {

struct SparseLu::Factors {
  /// Sets the pattern, and finds each entry's place in it.
  void analyse(int size, std::span<const SparseEntry<Complex>> entries) {
    std::vector<Eigen::Triplet<Complex>> triplets;
    pattern.clear();
    for (const auto& entry : entries) {
      triplets.emplace_back(entry.row, entry.column, 1);
      pattern.emplace_back(entry.row, entry.column);
    }
    matrix.resize(size, size);
    matrix.setFromTriplets(triplets.begin(), triplets.end());
    places.clear();
    for (const auto& entry : entries) places.push_back(&matrix.coeffRef(entry.row, entry.column));
    lu.analyzePattern(matrix);
  }

  Eigen::SparseMatrix<Complex> matrix;
  Eigen::SparseLU<Eigen::SparseMatrix<Complex>> lu;
  std::vector<std::pair<int, int>> pattern;
  std::vector<Complex*> places;
  std::vector<double> rowScales;  ///< they make each row's largest entry 1, so that pivoting ignores the units
  Eigen::VectorXcd right;
};

SparseLu::SparseLu() : factors_(std::make_unique<Factors>()) {}
SparseLu::~SparseLu() = default;

bool SparseLu::factor(int size, std::span<const SparseEntry<Complex>> entries) {
  Factors& it = *factors_;
  it.rowScales.assign(size, 0);
  if (size == 0) return true;
  for (const auto& entry : entries) {
    const double magnitude = std::abs(entry.value.real()) + std::abs(entry.value.imag());
    if (!(magnitude < kInfinity)) return false;
    it.rowScales[entry.row] = std::max(it.rowScales[entry.row], magnitude);
  }
  for (double& scale : it.rowScales) scale = 1 / scale;
  if (!allFinite(it.rowScales)) return false;

  const auto isAt = [](const auto& entry, std::pair<int, int> place) {
    return std::pair(entry.row, entry.column) == place;
  };
  if (it.matrix.rows() != size ||
      !std::equal(entries.begin(), entries.end(), it.pattern.begin(), it.pattern.end(), isAt))
    it.analyse(size, entries);
  it.matrix.coeffs().setZero();
  for (int i = 0; i < count(entries); ++i) *it.places[i] += it.rowScales[entries[i].row] * entries[i].value;
  it.lu.factorize(it.matrix);
  if (it.lu.info() == Eigen::Success) return true;
  it.pattern.clear();
  return false;
}

bool SparseLu::factor(int size, std::span<const Triplet> entries) {
  std::vector<SparseEntry<Complex>> widened;
  for (const Triplet& entry : entries) widened.push_back({entry.row, entry.column, entry.value});
  return factor(size, widened);
}

void SparseLu::solve(std::span<Complex> b) const {
  if (b.empty()) return;
  Factors& it = *factors_;
  it.right.resize(count(b));
  for (int i = 0; i < count(b); ++i) it.right[i] = it.rowScales[i] * b[i];
  Eigen::Map<Eigen::VectorXcd>(b.data(), count(b)) = it.lu.solve(it.right);
}

void SparseLu::solve(Values b) const {
  std::vector<Complex> widened(b.begin(), b.end());
  solve(widened);
  std::transform(widened.begin(), widened.end(), b.begin(), [](Complex x) { return x.real(); });
}

/// The determinant itself would overflow. Eigen keeps the diagonal of U among the supernodes of L.
int SparseLu::determinantSign() const {
  if (factors_->rowScales.empty()) return 1;
  const auto& lu = factors_->lu;
  auto sign = static_cast<int>(lu.rowsPermutation().determinant() * lu.colsPermutation().determinant());
  const auto& supernodes = lu.matrixL().m_mapL;
  for (int column = 0; column < lu.cols(); ++column) {
    for (std::decay_t<decltype(supernodes)>::InnerIterator entry(supernodes, column); entry; ++entry) {
      if (entry.row() == column && entry.value().real() < 0) sign = -sign;
    }
  }
  return sign;
}

std::int64_t SparseLu::fill() const {
  return factors_->rowScales.empty() ? 0 : factors_->lu.nnzL() + factors_->lu.nnzU();
}

}  // namespace pendula
