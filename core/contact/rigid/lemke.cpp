#include "contact/rigid/lemke.hpp"

#include <numeric>

namespace pendula {

bool Lemke::solve(const Matrix& a, ConstValues q, std::vector<double>& z, Work& work) {
  const int n = count(q);
  z.assign(n, 0);
  table_.reshape(n, n + 2);
  int row = 0;
  for (int i = 0; i < n; ++i) {
    std::copy(a[i], a[i] + n, table_[i]);
    // An uneven covering vector breaks the ties of symmetric problems.
    table_[i][n] = 1 + std::fmod(0.6180339887498949 * i, 1.0) / 2;
    table_[i][n + 1] = q[i];
    if (q[i] / table_[i][n] < q[row] / table_[row][n]) row = i;
  }
  if (n == 0 || q[row] >= 0) return true;
  basic_.resize(n);
  nonBasic_.resize(n + 1);
  std::iota(basic_.begin(), basic_.end(), 0);
  std::iota(nonBasic_.begin(), nonBasic_.end(), n);

  // Friction makes the last pivot a tie, which round-off may lose; so the point nearest to a solution is kept.
  const int artificialRow = row;
  double nearest = kInfinity;
  int column = n;
  for (int pivots = 0; pivots < 30 * n + 100 && row >= 0; ++pivots) {
    const int left = basic_[row];
    pivot(row, column);
    work += static_cast<std::int64_t>(n) * n / 4 + 10;
    const double shortfall = left == 2 * n ? 0 : std::abs(table_[artificialRow][n + 1]);
    if (shortfall < nearest) {
      nearest = shortfall;
      std::fill(z.begin(), z.end(), 0);
      for (int i = 0; i < n; ++i) {
        if (basic_[i] >= n && basic_[i] < 2 * n) z[basic_[i] - n] = std::max(0.0, table_[i][n + 1]);
      }
    }
    if (nearest < 1e-15) break;
    const int entering = left < n ? left + n : left - n;
    column = static_cast<int>(std::find(nonBasic_.begin(), nonBasic_.end(), entering) - nonBasic_.begin());
    row = leavingRow(column);
  }
  return nearest < 1e-7 && allFinite(z);
}

/// Harris's ratio test: of the rows that block at nearly the least step, the artificial one or else the steepest.
int Lemke::leavingRow(int column) const {
  constexpr double kLeastPivot = 1e-13;
  constexpr double kSlack = 1e-15;
  const int n = table_.rows();
  double step = kInfinity;
  for (int i = 0; i < n; ++i) {
    const double fall = -table_[i][column];
    if (fall > kLeastPivot) step = std::min(step, (std::max(0.0, table_[i][n + 1]) + kSlack) / fall);
  }
  int best = -1;
  for (int i = 0; i < n; ++i) {
    const double fall = -table_[i][column];
    if (!(fall > kLeastPivot) || table_[i][n + 1] / fall > step) continue;
    if (basic_[i] == 2 * n) return i;
    if (best < 0 || fall > -table_[best][column]) best = i;
  }
  return best;
}

void Lemke::pivot(int row, int column) {
  const int width = table_.columns();
  double* chosen = table_[row];
  const double inverse = 1 / chosen[column];
  for (int j = 0; j < width; ++j) chosen[j] *= -inverse;
  chosen[column] = inverse;
  for (int i = 0; i < table_.rows(); ++i) {
    double* other = table_[i];
    const double factor = other[column];
    if (i == row || factor == 0) continue;
    other[column] = 0;
    for (int j = 0; j < width; ++j) other[j] += factor * chosen[j];
  }
  std::swap(basic_[row], nonBasic_[column]);
}

}  // namespace pendula
