#include "base/eigenvalues.hpp"

#include <Eigen/Eigenvalues>
#include <Eigen/LU>
#include <algorithm>
#include <numeric>

#include "base/failure.hpp"

namespace pendula {
namespace {

Eigen::MatrixXd eigenCopyOf(const Matrix& a) {
  Eigen::MatrixXd copy(a.rows(), a.columns());
  for (int i = 0; i < a.rows(); ++i) {
    for (int j = 0; j < a.columns(); ++j) copy(i, j) = a[i][j];
  }
  return copy;
}

/// Turns A into D⁻¹·A·D with rows and columns of like size (Parlett and Reinsch), and returns D. Without it, the units
/// of the states would cost digits.
std::vector<double> balance(Eigen::MatrixXd& a) {
  const auto size = static_cast<int>(a.rows());
  std::vector<double> scales(size, 1);
  bool changed = true;
  for (int sweep = 0; changed && sweep < 30; ++sweep) {
    changed = false;
    for (int i = 0; i < size; ++i) {
      double column = 0;
      double row = 0;
      for (int j = 0; j < size; ++j) {
        column += std::abs(a(j, i));
        row += std::abs(a(i, j));
      }
      if (column == 0 || row == 0) continue;
      const double factor = std::ldexp(1.0, (std::ilogb(row) - std::ilogb(column)) / 2);
      if (column * factor + row / factor > 0.95 * (column + row)) continue;
      for (int j = 0; j < size; ++j) {
        a(j, i) *= factor;
        a(i, j) /= factor;
      }
      scales[i] *= factor;
      changed = true;
    }
  }
  return scales;
}

}  // namespace

EigenPairs eigenPairsOf(const Matrix& a, bool withVectors) {
  EigenPairs pairs;
  const int size = a.rows();
  if (size == 0) return pairs;
  if (!allFinite({a[0], static_cast<std::size_t>(size) * size}))
    throw RunError("The linearised equations have no finite value.");
  Eigen::MatrixXd balanced = eigenCopyOf(a);
  const std::vector<double> scales = balance(balanced);
  Eigen::EigenSolver<Eigen::MatrixXd> solver;
  solver.setMaxIterations(200L * size).compute(balanced, withVectors);
  if (solver.info() != Eigen::Success) throw RunError("The eigenvalues did not converge.");
  for (int k = 0; k < size; ++k) {
    const Complex value = solver.eigenvalues()[k];
    pairs.values.push_back(value);
    if (!withVectors) continue;
    // A complex pair has its real and imaginary parts in two neighbouring columns.
    const double side = signOf(value.imag());
    const int first = side < 0 ? k - 1 : k;
    const Eigen::MatrixXd& parts = solver.pseudoEigenvectors();
    std::vector<Complex>& vector = pairs.vectors.emplace_back(size);
    for (int i = 0; i < size; ++i)
      vector[i] = scales[i] * Complex(parts(i, first), side == 0 ? 0 : side * parts(i, first + 1));
  }
  return pairs;
}

RankRevealingLu::RankRevealingLu(const Matrix& a, double share, double least) : rows_(a.rows()), columns_(a.columns()) {
  std::iota(columns_.begin(), columns_.end(), 0);
  if (a.rows() == 0 || a.columns() == 0) return;
  const Eigen::FullPivLU<Eigen::MatrixXd> lu(eigenCopyOf(a));
  factors_.reshape(a.rows(), a.columns());
  for (int i = 0; i < a.rows(); ++i) {
    rows_[lu.permutationP().indices()[i]] = i;
    for (int j = 0; j < a.columns(); ++j) factors_[i][j] = lu.matrixLU()(i, j);
  }
  for (int j = 0; j < a.columns(); ++j) columns_[j] = lu.permutationQ().indices()[j];
  const int pivots = std::min(a.rows(), a.columns());
  while (rank_ < pivots && std::abs(factors_[rank_][rank_]) > std::max(least, share * lu.maxPivot())) ++rank_;
  sign_ = static_cast<int>(lu.permutationP().determinant() * lu.permutationQ().determinant());
  for (int k = 0; k < pivots; ++k) sign_ *= factors_[k][k] < 0 ? -1 : 1;
}

std::vector<int> RankRevealingLu::freeColumns() const {
  std::vector<int> free(columns_.begin() + rank_, columns_.end());
  std::sort(free.begin(), free.end());
  return free;
}

void RankRevealingLu::substituteBack(std::vector<double>& pivoted, std::vector<double>& x) const {
  for (int i = rank_ - 1; i >= 0; --i) {
    for (int j = i + 1; j < rank_; ++j) pivoted[i] -= factors_[i][j] * pivoted[j];
    x[columns_[i]] = pivoted[i] /= factors_[i][i];
  }
}

std::vector<double> RankRevealingLu::solve(ConstValues b) const {
  std::vector<double> pivoted(rank_);
  for (int i = 0; i < rank_; ++i) {
    pivoted[i] = b[rows_[i]];
    for (int j = 0; j < i; ++j) pivoted[i] -= factors_[i][j] * pivoted[j];
  }
  std::vector<double> x(columns_.size());
  substituteBack(pivoted, x);
  return x;
}

std::vector<double> RankRevealingLu::nullVector(int column) const {
  const auto place = std::find(columns_.begin(), columns_.end(), column) - columns_.begin();
  std::vector<double> pivoted(rank_);
  for (int i = 0; i < rank_; ++i) pivoted[i] = -factors_[i][place];
  std::vector<double> x(columns_.size());
  x[column] = 1;
  substituteBack(pivoted, x);
  return x;
}

}  // namespace pendula
