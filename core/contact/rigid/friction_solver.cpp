#include "contact/rigid/friction_solver.hpp"

#include <utility>

namespace pendula {
namespace {

/// Rows that count as dependent may still differ a little, and so may their rates, by this fraction.
constexpr double kRedundantTolerance = 1e-7;
/// Of a rate, as a fraction of the largest force.
constexpr double kRoundOff = 1e-14;
/// A friction force that pivoting finds at this share of its limit is at the limit.
constexpr double kOnEdge = 1 - 1e-7;

double sizeOf(const FrictionProblem& problem, const FrictionSolution& solution) {
  return problem.scale + maxAbs(solution.force);
}

/// The mode that contact i asks for, given the forces and rates of its present one.
Mode wantedMode(const FrictionProblem& problem, const FrictionSolution& solution, int i, double size) {
  const FrictionProblem::Contact& contact = problem.contacts[i];
  const int n = normalRow(i);
  const int t = slidingRow(i);
  const double small = kForceTolerance * size;
  const double speedTolerance = kForceTolerance * problem.scale + kRoundOff * size;
  const double redundant = kRedundantTolerance * problem.scale + speedTolerance;
  const Mode mode = solution.modes[i];
  if (mode == Mode::Open) return solution.rate[n] < -speedTolerance - problem.slack[n] ? contact.closed : mode;
  if (solution.force[n] < -small || solution.rate[n] > redundant + problem.slack[n]) return Mode::Open;
  if (contact.closed != Mode::Sticks) return mode;
  if (mode != Mode::Sticks) {
    return directionOf(mode) * solution.rate[t] < -speedTolerance - problem.slack[t] ? Mode::Sticks : mode;
  }
  if (std::abs(solution.rate[t]) > redundant + problem.slack[t]) return slidingAt(solution.rate[t]);
  const bool breaks =
      std::abs(solution.force[t]) > contact.friction * solution.force[n] + small * (1 + contact.friction);
  return breaks ? slidingAt(-solution.force[t]) : mode;
}

}  // namespace

bool FrictionSolver::solve(const FrictionProblem& problem, FrictionSolution& solution, bool warm) {
  std::fill(solution.prestress.begin(), solution.prestress.end(), 0);
  bool solved = warm && tryModes(problem, solution) == Verdict::Holds;
  if (!solved) {
    if (warm) spare_ = solution;
    solution.reset(problem.size());
    for (int i = 0; i < problem.size(); ++i) solution.modes[i] = problem.contacts[i].closed;
    solved = switchModes(problem, solution, 12);
    if (!solved && warm) {
      solution = spare_;
      solved = switchModes(problem, solution, 6);
    }
    for (const double compliance : {1e-8, 1e-6, 1e-10, 1e-4, 1e-12}) {
      solved = solved || pivot(problem, solution, compliance);
    }
    if (!solved) return false;
    stickIfPossible(problem, solution);
  }
  openIdleContacts(problem, solution);
  return true;
}

// A slip far faster than the closing speeds keeps its direction, unless the contact jams. Taking that as given keeps
// the problem to one order of magnitude.
bool FrictionSolver::solveImpact(FrictionProblem& problem, FrictionSolution& solution, bool warm) {
  for (double bound = 30 * problem.scale;; bound *= 100) {
    fast_.clear();
    for (int i = 0; i < problem.size(); ++i) {
      if (problem.contacts[i].closed != Mode::Sticks) continue;
      const double slip = problem.free[slidingRow(i)];
      if (std::abs(slip) > bound && bound > 0) {
        fast_.push_back(i);
        problem.contacts[i].closed = slidingAt(slip);
        if (warm && solution.modes[i] != Mode::Open) solution.modes[i] = slidingAt(slip);
      } else {
        problem.scale = std::max(problem.scale, std::abs(slip));
      }
    }
    bool solved = solve(problem, solution, std::exchange(warm, false));
    for (const int i : fast_) {
      const double onward =
          directionOf(std::exchange(problem.contacts[i].closed, Mode::Sticks)) * solution.rate[slidingRow(i)];
      solved = solved && (solution.modes[i] == Mode::Open || onward >= 0);
    }
    if (solved || fast_.empty()) return solved;
  }
}

/// Solves for the solution's modes, and leaves in next_ those that the contacts ask for.
FrictionSolver::Verdict FrictionSolver::tryModes(const FrictionProblem& problem, FrictionSolution& solution,
                                                 ModeSystem::Rows rows) {
  system.factor(problem, solution, rows);
  system.solve(problem, solution);
  if (!allFinite(solution.force)) return Verdict::Fails;
  const double size = sizeOf(problem, solution);
  // Forces this large come from a singular matrix, and would excuse any rate.
  if (size > 1e12 * problem.scale && problem.scale > 0) return Verdict::Fails;
  next_.resize(problem.size());
  bool pressedThrough = false;
  for (int i = 0; i < problem.size(); ++i) {
    next_[i] = wantedMode(problem, solution, i, size);
    const double least = -kRedundantTolerance * problem.scale - kRoundOff * size - problem.slack[normalRow(i)];
    if (solution.modes[i] != Mode::Open && solution.rate[normalRow(i)] < least) pressedThrough = true;
  }
  if (next_ != solution.modes) return Verdict::Changed;
  return pressedThrough ? Verdict::Fails : Verdict::Holds;
}

bool FrictionSolver::switchModes(const FrictionProblem& problem, FrictionSolution& solution, int rounds) {
  for (int round = 0; round < rounds; ++round) {
    const Verdict verdict = tryModes(problem, solution);
    if (verdict != Verdict::Changed) return verdict == Verdict::Holds && system.isStable();
    solution.modes = next_;
  }
  return false;
}

bool FrictionSolver::pivot(const FrictionProblem& problem, FrictionSolution& solution, double compliance) {
  if (!solveCompliant(problem, solution, compliance)) return false;
  found_ = solution.force;
  readModes(problem, solution, kOnEdge);
  if (switchModes(problem, solution, 5)) return true;
  // At a dead centre, the load may rest on the slight difference between two rows.
  readModes(problem, solution, kOnEdge);
  if (tryModes(problem, solution, ModeSystem::Rows::Resolvable) == Verdict::Holds && system.isStable()) return true;
  return holdsWithFound(problem, solution, kOnEdge) || switchModes(problem, solution, 4);
}

/// Reads the modes off the forces that were found. A contact slides if its friction is at the share `edge` of its
/// limit.
void FrictionSolver::readModes(const FrictionProblem& problem, FrictionSolution& solution, double edge) const {
  const double noise = 10 * kRoundOff * maxAbs(found_);
  for (int i = 0; i < problem.size(); ++i) {
    const double normal = found_[normalRow(i)];
    const double along = found_[slidingRow(i)];
    solution.modes[i] = normal > noise ? problem.contacts[i].closed : Mode::Open;
    if (solution.modes[i] == Mode::Sticks && std::abs(along) >= edge * problem.contacts[i].friction * normal) {
      solution.modes[i] = slidingAt(-along);
    }
  }
  std::fill(solution.prestress.begin(), solution.prestress.end(), 0);
}

/// Whether the problem is solved by the exact forces nearest to those that were found.
bool FrictionSolver::holdsWithFound(const FrictionProblem& problem, FrictionSolution& solution, double edge) {
  readModes(problem, solution, edge);
  solution.prestress = found_;
  return tryModes(problem, solution) == Verdict::Holds;
}

/// With redundant contacts Coulomb's law may allow both sliding and rest. Rest wins if any forces within the cones of
/// the loaded contacts give it, which is a convex problem in the forces along the cones' edges. Forces well inside the
/// cones last longer as the load changes, so the cones are narrowed for as long as that works.
void FrictionSolver::stickIfPossible(const FrictionProblem& problem, FrictionSolution& solution) {
  constexpr double kCompliance = 1e-8;
  constexpr double kNearEdge = 0.99;
  const double small = kForceTolerance * sizeOf(problem, solution);
  const auto slips = [&](int i) {
    return problem.contacts[i].closed == Mode::Sticks && solution.modes[i] != Mode::Open &&
           std::abs(solution.rate[slidingRow(i)]) > small + problem.slack[slidingRow(i)];
  };
  unknowns_.clear();
  int loaded = 0;
  bool needsOtherForces = false;
  for (int i = 0; i < problem.size(); ++i) {
    const FrictionProblem::Contact& contact = problem.contacts[i];
    const double normal = solution.force[normalRow(i)];
    if (!(normal > small)) continue;
    ++loaded;
    if (contact.closed == Mode::Sticks) {
      const bool isAboutToSlip = solution.modes[i] == Mode::Sticks && solution.prestress[normalRow(i)] != 0 &&
                                 std::abs(solution.force[slidingRow(i)]) > kNearEdge * contact.friction * normal;
      needsOtherForces = needsOtherForces || slips(i) || isAboutToSlip;
      for (const double side : {-1.0, 1.0}) unknowns_.push_back({i, 1, side * contact.friction});
    } else {
      unknowns_.push_back({i, 1, 0, -directionOf(contact.closed) * contact.friction});
    }
  }
  if (!needsOtherForces || loaded < 2) return;
  spare_ = solution;
  found_.clear();
  double width = 1;
  for (const double narrowing : {1 - 1e-6, 1 - 1e-4, kNearEdge, 0.9}) {
    for (Unknown& unknown : unknowns_) unknown.along *= narrowing;
    couple(problem, kCompliance);
    // The convex problem lifts a contact that slips.
    const auto rests = [&](const Unknown& unknown) {
      return std::abs(solution.rate[normalRow(unknown.contact)]) <= small &&
             (unknown.along == 0 || std::abs(solution.rate[slidingRow(unknown.contact)]) <= small);
    };
    if (!iterate(problem, solution, kCompliance) || !std::all_of(unknowns_.begin(), unknowns_.end(), rests)) break;
    found_ = solution.force;
    width *= narrowing;
  }
  if (!found_.empty()) {
    // Where the cones have no room to spare, a force that stays on its cone's edge lasts longest.
    const auto stillRests = [&] {
      return std::none_of(unknowns_.begin(), unknowns_.end(), [&](const Unknown& it) { return slips(it.contact); });
    };
    if (width > kNearEdge && holdsWithFound(problem, solution, kNearEdge) && stillRests()) return;
    if (holdsWithFound(problem, solution, kOnEdge)) return;
  }
  solution = spare_;
  system.factor(problem, solution);
}

void FrictionSolver::openIdleContacts(const FrictionProblem& problem, FrictionSolution& solution) {
  const double small = kForceTolerance * sizeOf(problem, solution);
  const auto idle = [&](int i) {
    return solution.modes[i] != Mode::Open && solution.force[normalRow(i)] <= small + problem.slack[normalRow(i)];
  };
  bool any = false;
  for (int i = 0; i < problem.size(); ++i) any = any || idle(i);
  if (!any) return;
  spare_ = solution;
  for (int i = 0; i < problem.size(); ++i) {
    if (idle(i)) solution.modes[i] = Mode::Open;
  }
  if (tryModes(problem, solution) == Verdict::Holds) return;
  solution = spare_;
  system.factor(problem, solution);
}

}  // namespace pendula
