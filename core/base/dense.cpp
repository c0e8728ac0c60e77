#include "base/dense.hpp"

#include <Eigen/Core>
#include <Eigen/LU>
#include <cmath>
#include <utility>

namespace pendula {
namespace {

using RowMajorMatrix = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using VectorView = Eigen::Map<Eigen::VectorXd>;

Eigen::Map<RowMajorMatrix> viewOf(Matrix& a) { return {a[0], a.rows(), a.columns()}; }
Eigen::Map<const RowMajorMatrix> viewOf(const Matrix& a) { return {a[0], a.rows(), a.columns()}; }

}  // namespace

void DenseLu::factor(const Matrix& a) {
  factors_ = a;
  permutation_.assign(a.rows(), 0);
  sign_ = 1;
  if (a.rows() > 1) {
    Eigen::Map<RowMajorMatrix> view = viewOf(factors_);
    const Eigen::PartialPivLU<Eigen::Ref<RowMajorMatrix>> inPlace(view);
    for (int k = 0; k < a.rows(); ++k) permutation_[k] = inPlace.permutationP().indices()[k];
    sign_ = static_cast<int>(inPlace.permutationP().determinant());
  }
  // The product itself could underflow.
  for (int k = 0; k < a.rows(); ++k)
    sign_ *= static_cast<int>(factors_[k][k] > 0) - static_cast<int>(factors_[k][k] < 0);
}

void DenseLu::solve(Values b) const {
  const int n = factors_.rows();
  if (n == 0) return;
  permuted_.resize(n);
  for (int k = 0; k < n; ++k) permuted_[permutation_[k]] = b[k];
  VectorView x(permuted_.data(), n);
  viewOf(factors_).triangularView<Eigen::UnitLower>().solveInPlace(x);
  viewOf(factors_).triangularView<Eigen::Upper>().solveInPlace(x);
  VectorView(b.data(), n) = x;
}

// Eigen's LDLT picks its pivots from the diagonal of A, not from that of the Schur complement, so it does not reveal
// the rank. This is LAPACK's pstrf on Eigen's rows; it skips the zeros, which are most of a contact problem.
std::int64_t PivotedCholesky::factor(const Matrix& a, const std::vector<int>& rows, double least,
                                     const std::vector<char>& eligible) {
  const int n = count(rows);
  order_ = rows;
  upper_.reshape(n, n);
  diagonal_.resize(n);
  for (int i = 0; i < n; ++i) diagonal_[i] = a[rows[i]][rows[i]];
  Eigen::Map<RowMajorMatrix> upper = viewOf(upper_);
  std::int64_t work = 0;
  for (rank_ = 0; rank_ < n; ++rank_) {
    int best = -1;
    double pivot = least;
    for (int i = rank_; i < n; ++i) {
      if (diagonal_[i] > pivot && (eligible.empty() || eligible[order_[i]] != 0)) pivot = diagonal_[best = i];
    }
    if (best < 0) break;
    std::swap(order_[rank_], order_[best]);
    std::swap(diagonal_[rank_], diagonal_[best]);
    upper.col(rank_).head(rank_).swap(upper.col(best).head(rank_));

    const int rest = n - rank_ - 1;
    auto row = upper.row(rank_).tail(rest);
    for (int i = 0; i < rest; ++i) row[i] = a[order_[rank_]][order_[rank_ + 1 + i]];
    for (int k = 0; k < rank_; ++k) {
      if (upper(k, rank_) == 0) continue;
      row -= upper(k, rank_) * upper.row(k).tail(rest);
      work += rest;
    }
    row /= upper(rank_, rank_) = std::sqrt(pivot);
    VectorView(diagonal_.data(), n).tail(rest) -= row.transpose().cwiseAbs2();
  }
  return work;
}

void PivotedCholesky::solve(Values b) const {
  if (rank_ == 0) return;
  VectorView x(b.data(), rank_);
  const Eigen::Map<const RowMajorMatrix> upper = viewOf(upper_);
  upper.topLeftCorner(rank_, rank_).transpose().triangularView<Eigen::Lower>().solveInPlace(x);
  upper.topLeftCorner(rank_, rank_).triangularView<Eigen::Upper>().solveInPlace(x);
}

void PivotedCholesky::express(int position, Values coefficients) const {
  if (rank_ == 0) return;
  VectorView x(coefficients.data(), rank_);
  const Eigen::Map<const RowMajorMatrix> upper = viewOf(upper_);
  x = upper.col(position).head(rank_);
  upper.topLeftCorner(rank_, rank_).triangularView<Eigen::Upper>().solveInPlace(x);
}

}  // namespace pendula
