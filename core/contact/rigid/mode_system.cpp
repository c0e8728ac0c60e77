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
  work += 40 + static_cast<std::int64_t>(count(rows_)) * (2 * rank_ + problem.size());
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
    double* next = cholesky_[rank_];
    const double* response = problem.response[rows_[rank_]];
    for (int i = rank_ + 1; i < n; ++i) next[i] = response[rows_[i]];
    for (int k = 0; k < rank_; ++k) {
      double* earlier = cholesky_[k];
      std::swap(earlier[rank_], earlier[best]);
      const double factor = earlier[rank_];
      // Most contacts of a large island are not neighbours.
      if (factor == 0) continue;
      for (int i = rank_ + 1; i < n; ++i) next[i] -= factor * earlier[i];
      work += n - rank_;
    }
    next[rank_] = std::sqrt(largest);
    for (int i = rank_ + 1; i < n; ++i) {
      if (next[i] != 0) remaining_[i] -= square(next[i] /= next[rank_]);
    }
  }
  std::fill(solution.independent.begin(), solution.independent.end(), 0);
  for (int k = 0; k < rank_; ++k) solution.independent[rows_[k]] = 1;
}

void ModeSystem::expressDependentRows() {
  shares_.reshape(count(rows_) - rank_, rank_);
  for (int d = 0; d < shares_.rows(); ++d) {
    double* share = shares_[d];
    for (int k = 0; k < rank_; ++k) share[k] = cholesky_[k][rank_ + d];
    solveUpper(share);
  }
}

void ModeSystem::solveUpper(double* x) const {
  for (int k = rank_ - 1; k >= 0; --k) {
    if (x[k] == 0) continue;
    x[k] /= cholesky_[k][k];
    for (int j = 0; j < k; ++j) x[j] -= x[k] * cholesky_[j][k];
  }
}

/// The unknowns are the forces in the independent rows; each brings its friction and its shares along.
void ModeSystem::factorCoupling(const FrictionProblem& problem, const FrictionSolution& solution) {
  drags_.clear();
  for (const int row : rows_) drags_.push_back(dragOf(problem, solution, row));
  lu_.reshape(rank_, rank_);
  for (int i = 0; i < rank_; ++i) {
    const double* response = problem.response[rows_[i]];
    for (int j = 0; j < count(rows_); ++j) {
      const double effect = response[rows_[j]] + drags_[j] * response[rows_[j] | 1];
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
      if (lu_[i][k] == 0) continue;
      double* row = lu_[i];
      const double factor = row[k] /= lu_[k][k];
      for (int j = k + 1; j < rank_; ++j) row[j] -= factor * lu_[k][j];
      work += rank_ - k;
    }
  }
  entries_.clear();
  for (int i = 0; i < rank_; ++i) {
    for (int j = 0; j < rank_; ++j) {
      if (lu_[i][j] != 0 || i == j) entries_.push_back({i, j, lu_[i][j]});
    }
  }
}

void ModeSystem::cancel(ConstValues rate, Values force) {
  unknown_.assign(rows_.size(), 0);
  for (int k = 0; k < rank_; ++k) unknown_[k] = -rate[rows_[k]];
  for (int k = 0; k < rank_; ++k) std::swap(unknown_[k], unknown_[swaps_[k]]);
  for (const Entry& entry : entries_) {
    if (entry.column < entry.row) unknown_[entry.row] -= entry.value * unknown_[entry.column];
  }
  for (auto entry = entries_.rbegin(); entry != entries_.rend(); ++entry) {
    if (entry->column > entry->row) unknown_[entry->row] -= entry->value * unknown_[entry->column];
    if (entry->column == entry->row) unknown_[entry->row] /= entry->value;
  }
  for (int j = 0; j < count(rows_); ++j) {
    for (int k = 0; j >= rank_ && k < rank_; ++k) unknown_[j] += shares_[j - rank_][k] * unknown_[k];
    force[rows_[j]] += unknown_[j];
    force[rows_[j] | 1] += drags_[j] * unknown_[j];
  }
  work += 2 * count(entries_);
}

void ModeSystem::solve(const FrictionProblem& problem, FrictionSolution& solution) {
  std::fill(solution.force.begin(), solution.force.end(), 0);
  for (const int row : rows_) {
    solution.force[row] += solution.prestress[row];
    solution.force[row | 1] += dragOf(problem, solution, row) * solution.prestress[row];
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
  for (int k = 0; k < rank_; ++k) {
    const double known = unknown_[k] /= cholesky_[k][k];
    for (int i = k + 1; i < rank_; ++i) unknown_[i] -= known * cholesky_[k][i];
  }
  solveUpper(unknown_.data());
  const double plain = maxAbs(unknown_) + problem.scale;
  return plain > 0 ? maxAbs(solution.force) / plain : 0;
}

}  // namespace pendula
