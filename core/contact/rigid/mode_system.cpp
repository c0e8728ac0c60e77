#include "contact/rigid/mode_system.hpp"

#include "contact/rigid/margins.hpp"

namespace pendula {
namespace {

constexpr double kLeastOwnResponse = kDependentAngle * kDependentAngle;

/// The friction force that comes with a unit force in `row`.
double frictionPerUnitOf(const FrictionProblem& problem, const FrictionSolution& solution, int row) {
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

void ModeSystem::factor(const FrictionProblem& problem, FrictionSolution& solution, Rows rows) {
  rows_.clear();
  for (int i = 0; i < problem.size(); ++i) {
    if (solution.modes[i] != Mode::Open) rows_.push_back(normalRow(i));
    if (solution.modes[i] == Mode::Sticks) rows_.push_back(slidingRow(i));
  }
  work += rows == Rows::Kept
              ? cholesky_.factor(problem.response, rows_, kLeastOwnResponse / 1000, solution.independent)
              : cholesky_.factor(problem.response, rows_, kLeastOwnResponse / (rows == Rows::Distinct ? 1 : 100), {});
  rows_ = cholesky_.order();
  rank_ = cholesky_.rank();
  std::fill(solution.independent.begin(), solution.independent.end(), 0);
  for (int k = 0; k < rank_; ++k) solution.independent[rows_[k]] = 1;
  shares_.reshape(count(rows_) - rank_, rank_);
  for (int d = 0; d < shares_.rows(); ++d) cholesky_.express(rank_ + d, Values(shares_[d], rank_));
  factorCoupling(problem, solution);
  work += 40 + static_cast<std::int64_t>(count(rows_)) * (2 * rank_ + problem.size());
}

/// The unknowns are the forces in the independent rows; each brings its sliding friction and its shares of the
/// dependent rows along. With neither, the Cholesky factors serve.
void ModeSystem::factorCoupling(const FrictionProblem& problem, const FrictionSolution& solution) {
  frictionPerUnit_.clear();
  for (const int row : rows_) frictionPerUnit_.push_back(frictionPerUnitOf(problem, solution, row));
  symmetric_ = rank_ == count(rows_) && maxAbs(frictionPerUnit_) == 0;
  if (symmetric_) return;
  coupling_.reshape(rank_, rank_);
  for (int i = 0; i < rank_; ++i) {
    const double* response = problem.response[rows_[i]];
    for (int j = 0; j < count(rows_); ++j) {
      const double effect = response[rows_[j]] + frictionPerUnit_[j] * response[rows_[j] | 1];
      if (j < rank_) {
        coupling_[i][j] = effect;
      } else if (effect != 0) {
        for (int k = 0; k < rank_; ++k) coupling_[i][k] += effect * shares_[j - rank_][k];
      }
    }
  }
  work += static_cast<std::int64_t>(rank_) * rank_ * rank_ / 16;
  // Bodies at rest pose the same matrix again and again.
  if (coupling_ == factored_) return;
  lu_.factor(coupling_);
  std::swap(coupling_, factored_);
}

void ModeSystem::cancel(ConstValues rate, Values force) {
  unknown_.assign(rows_.size(), 0);
  for (int k = 0; k < rank_; ++k) unknown_[k] = -rate[rows_[k]];
  if (symmetric_) {
    cholesky_.solve(unknown_);
  } else {
    lu_.solve(unknown_);
  }
  for (int j = 0; j < count(rows_); ++j) {
    for (int k = 0; j >= rank_ && k < rank_; ++k) unknown_[j] += shares_[j - rank_][k] * unknown_[k];
    force[rows_[j]] += unknown_[j];
    force[rows_[j] | 1] += frictionPerUnit_[j] * unknown_[j];
  }
  work += rank_ * count(rows_);
}

void ModeSystem::solve(const FrictionProblem& problem, FrictionSolution& solution) {
  std::fill(solution.force.begin(), solution.force.end(), 0);
  for (const int row : rows_) {
    solution.force[row] += solution.prestress[row];
    solution.force[row | 1] += frictionPerUnitOf(problem, solution, row) * solution.prestress[row];
  }
  computeRates(problem, solution);
  cancel(solution.rate, solution.force);
  computeRates(problem, solution);
}

double ModeSystem::amplification(const FrictionProblem& problem, const FrictionSolution& solution) {
  unknown_.resize(rank_);
  for (int i = 0; i < rank_; ++i) {
    unknown_[i] = problem.free[rows_[i]];
  }
  cholesky_.solve(unknown_);
  const double plain = maxAbs(unknown_) + problem.scale;
  return plain > 0 ? maxAbs(solution.force) / plain : 0;
}

}  // namespace pendula
