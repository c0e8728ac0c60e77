#include "contact/rigid/mode_system.hpp"

namespace pendula {
namespace {

/// A row with less than this of its own is dependent. It bounds the ratio of masses that can rest on each other.
constexpr double kLeastOwnResponse = 1e-12;

/// The friction force that comes with a unit force in `row`.
double dragOf(const FrictionProblem& problem, const FrictionSolution& solution, int row) {
  return row % 2 == 0 ? -directionOf(solution.modes[row / 2]) * problem.contacts[row / 2].friction : 0;
}

}  // namespace

void computeRates(const FrictionProblem& problem, FrictionSolution& solution) {
  solution.rate = problem.free;
  for (int j = 0; j < count(solution.force); ++j) {
    if (solution.force[j] == 0) continue;
    const double* column = problem.response[j];
    for (int i = 0; i < count(solution.rate); ++i) solution.rate[i] += column[i] * solution.force[j];
  }
}

void ModeSystem::factor(const FrictionProblem& problem, FrictionSolution& solution, bool chooseRows) {
  rows_.clear();
  for (int i = 0; i < problem.size(); ++i) {
    if (solution.modes[i] != Mode::Open) rows_.push_back(normalRow(i));
    if (solution.modes[i] == Mode::Sticks) rows_.push_back(slidingRow(i));
  }
  findIndependentRows(problem, solution, chooseRows);
  expressDependentRows();
  factorCoupling(problem, solution);
  work += 40 + static_cast<std::int64_t>(count(rows_)) * (rank_ * rank_ / 3 + problem.size());
}

/// Cholesky's factorisation, taking the largest pivot first.
void ModeSystem::findIndependentRows(const FrictionProblem& problem, FrictionSolution& solution, bool chooseRows) {
  const int n = count(rows_);
  cholesky_.reshape(n, n);
  remaining_.resize(n);
  for (int i = 0; i < n; ++i) remaining_[i] = problem.response[rows_[i]][rows_[i]];
  for (rank_ = 0; rank_ < n; ++rank_) {
    int best = -1;
    double largest = chooseRows ? kLeastOwnResponse : kLeastOwnResponse / 100;
    for (int i = rank_; i < n; ++i) {
      if (remaining_[i] > largest && (chooseRows || solution.independent[rows_[i]] != 0)) {
        largest = remaining_[best = i];
      }
    }
    if (best < 0) break;
    std::swap(rows_[rank_], rows_[best]);
    std::swap(remaining_[rank_], remaining_[best]);
    if (best != rank_) std::swap_ranges(cholesky_[rank_], cholesky_[rank_] + rank_, cholesky_[best]);
    const double pivot = cholesky_[rank_][rank_] = std::sqrt(largest);
    for (int i = rank_ + 1; i < n; ++i) {
      double sum = problem.response[rows_[rank_]][rows_[i]];
      for (int k = 0; k < rank_; ++k) sum -= cholesky_[i][k] * cholesky_[rank_][k];
      cholesky_[i][rank_] = sum / pivot;
      remaining_[i] -= square(sum / pivot);
    }
  }
  std::fill(solution.independent.begin(), solution.independent.end(), 0);
  for (int k = 0; k < rank_; ++k) solution.independent[rows_[k]] = 1;
}

void ModeSystem::expressDependentRows() {
  shares_.reshape(count(rows_) - rank_, rank_);
  for (int d = 0; d < shares_.rows(); ++d) {
    double* share = shares_[d];
    std::copy(cholesky_[rank_ + d], cholesky_[rank_ + d] + rank_, share);
    for (int k = rank_ - 1; k >= 0; --k) {
      share[k] /= cholesky_[k][k];
      for (int j = 0; j < k; ++j) share[j] -= share[k] * cholesky_[k][j];
    }
  }
}

/// The unknowns are the forces in the independent rows; each brings its friction and its shares along.
void ModeSystem::factorCoupling(const FrictionProblem& problem, const FrictionSolution& solution) {
  lu_.reshape(rank_, rank_);
  for (int i = 0; i < rank_; ++i) {
    const double* response = problem.response[rows_[i]];
    for (int j = 0; j < count(rows_); ++j) {
      const double effect = response[rows_[j]] + dragOf(problem, solution, rows_[j]) * response[rows_[j] | 1];
      if (j < rank_) {
        lu_[i][j] = effect;
      } else if (effect != 0) {
        for (int k = 0; k < rank_; ++k) lu_[i][k] += effect * shares_[j - rank_][k];
      }
    }
  }
  swaps_.resize(rank_);
  stable_ = true;
  for (int k = 0; k < rank_; ++k) {
    int best = k;
    for (int i = k + 1; i < rank_; ++i) {
      if (std::abs(lu_[i][k]) > std::abs(lu_[best][k])) best = i;
    }
    swaps_[k] = best;
    if (best != k) std::swap_ranges(lu_[k], lu_[k] + rank_, lu_[best]);
    if ((best != k) != (lu_[k][k] < 0)) stable_ = !stable_;
    for (int i = k + 1; i < rank_; ++i) {
      const double factor = lu_[i][k] /= lu_[k][k];
      if (factor == 0) continue;
      for (int j = k + 1; j < rank_; ++j) lu_[i][j] -= factor * lu_[k][j];
    }
  }
}

void ModeSystem::cancel(const FrictionProblem& problem, const FrictionSolution& solution, ConstValues rate,
                        Values force) {
  unknown_.assign(rows_.size(), 0);
  for (int k = 0; k < rank_; ++k) unknown_[k] = -rate[rows_[k]];
  for (int k = 0; k < rank_; ++k) std::swap(unknown_[k], unknown_[swaps_[k]]);
  for (int i = 0; i < rank_; ++i) {
    for (int k = 0; k < i; ++k) unknown_[i] -= lu_[i][k] * unknown_[k];
  }
  for (int i = rank_ - 1; i >= 0; --i) {
    for (int k = i + 1; k < rank_; ++k) unknown_[i] -= lu_[i][k] * unknown_[k];
    unknown_[i] /= lu_[i][i];
  }
  for (int j = 0; j < count(rows_); ++j) {
    for (int k = 0; j >= rank_ && k < rank_; ++k) unknown_[j] += shares_[j - rank_][k] * unknown_[k];
    force[rows_[j]] += unknown_[j];
    force[rows_[j] | 1] += dragOf(problem, solution, rows_[j]) * unknown_[j];
  }
  work += static_cast<std::int64_t>(count(rows_)) * rank_;
}

void ModeSystem::solve(const FrictionProblem& problem, FrictionSolution& solution) {
  std::fill(solution.force.begin(), solution.force.end(), 0);
  for (const int row : rows_) {
    solution.force[row] += solution.prestress[row];
    solution.force[row | 1] += dragOf(problem, solution, row) * solution.prestress[row];
  }
  computeRates(problem, solution);
  cancel(problem, solution, solution.rate, solution.force);
  computeRates(problem, solution);
}

double ModeSystem::amplification(const FrictionProblem& problem, const FrictionSolution& solution) {
  unknown_.resize(rank_);
  for (int i = 0; i < rank_; ++i) {
    unknown_[i] = problem.free[rows_[i]];
    for (int k = 0; k < i; ++k) unknown_[i] -= cholesky_[i][k] * unknown_[k];
    unknown_[i] /= cholesky_[i][i];
  }
  for (int i = rank_ - 1; i >= 0; --i) {
    for (int k = i + 1; k < rank_; ++k) unknown_[i] -= cholesky_[k][i] * unknown_[k];
    unknown_[i] /= cholesky_[i][i];
  }
  const double plain = maxAbs(unknown_) + problem.scale;
  return plain > 0 ? maxAbs(solution.force) / plain : 0;
}

}  // namespace pendula
