// The part of FrictionSolver that states linear complementarity problems and hands them to Lemke's method.

#include "contact/rigid/friction_solver.hpp"

namespace pendula {

/// A contact that may stick has a friction force each way and a sliding speed s, with the conditions
/// ±slip + s ≥ 0 and μ·N − T₊ − T₋ ≥ 0 (Stewart and Trinkle 1996; Anitescu and Potra 1997).
bool FrictionSolver::solveCompliant(const FrictionProblem& problem, FrictionSolution& solution, double compliance) {
  unknowns_.clear();
  for (int i = 0; i < problem.size(); ++i) {
    const FrictionProblem::Contact& contact = problem.contacts[i];
    if (contact.closed == Mode::Open) continue;
    unknowns_.push_back({i, 1, 0, -directionOf(contact.closed) * contact.friction});
    if (contact.closed != Mode::Sticks) continue;
    for (const double along : {1.0, -1.0, 0.0}) unknowns_.push_back({i, 0, along});
  }
  couple(problem, compliance);
  for (int k = 0; k < count(unknowns_); ++k) {
    if (unknowns_[k].normal != 0 || unknowns_[k].along != 0) continue;
    matrix_[k][k] = 0;
    matrix_[k][k - 3] = problem.contacts[unknowns_[k].contact].friction;
    matrix_[k][k - 2] = matrix_[k][k - 1] = -1;
    matrix_[k - 2][k] = matrix_[k - 1][k] = 1;
  }
  return iterate(problem, solution, compliance);
}

/// A little compliance on the diagonal makes the forces of redundant contacts definite.
void FrictionSolver::couple(const FrictionProblem& problem, double compliance) {
  const int n = count(unknowns_);
  matrix_.reshape(n, n);
  for (int j = 0; j < n; ++j) {
    const Unknown& cause = unknowns_[j];
    const auto effectOn = [&](int row) {
      return cause.normal * problem.response[normalRow(cause.contact)][row] +
             (cause.along + cause.friction) * problem.response[slidingRow(cause.contact)][row];
    };
    for (int i = 0; i < n; ++i) {
      const Unknown& at = unknowns_[i];
      matrix_[i][j] = at.normal * effectOn(normalRow(at.contact)) + at.along * effectOn(slidingRow(at.contact));
    }
    matrix_[j][j] += compliance;
  }
}

/// Proximal steps: each lets the compliance act only on the change from the last, so its error fades.
bool FrictionSolver::iterate(const FrictionProblem& problem, FrictionSolution& solution, double compliance) {
  const double unit = problem.scale;
  if (!(unit > 0 && unit < kInfinity)) return false;
  const int n = count(unknowns_);
  sizes_.assign(n, 0);
  offset_.resize(n);
  for (int step = 0; step < 2; ++step) {
    for (int i = 0; i < n; ++i) {
      const Unknown& at = unknowns_[i];
      offset_[i] =
          (at.normal * problem.free[normalRow(at.contact)] + at.along * problem.free[slidingRow(at.contact)]) / unit;
      if (at.normal != 0 || at.along != 0) offset_[i] -= compliance * sizes_[i];
    }
    if (!lemke_.solve(matrix_, offset_, sizes_, system.work)) {
      if (step == 0) return false;
      break;
    }
    solution.reset(problem.size());
    for (int i = 0; i < n; ++i) {
      const Unknown& at = unknowns_[i];
      solution.force[normalRow(at.contact)] += unit * sizes_[i] * at.normal;
      solution.force[slidingRow(at.contact)] += unit * sizes_[i] * (at.along + at.friction);
    }
  }
  computeRates(problem, solution);
  return true;
}

}  // namespace pendula
