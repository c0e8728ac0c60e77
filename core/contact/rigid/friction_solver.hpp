#pragma once

#include "contact/rigid/lemke.hpp"
#include "contact/rigid/mode_system.hpp"

namespace pendula {

/// A force within this fraction of the largest one is as good as 0.
inline constexpr double kForceTolerance = 1e-11;

/// Finds modes and forces that obey Signorini's and Coulomb's conditions. It first tries to change the modes of the
/// contacts that break them, starting with all closed and sticking, which is quick and keeps symmetry. Where that does
/// not settle, Lemke's method takes over.
class FrictionSolver {
 public:
  /// False if there is no solution. With `warm`, the solution's present modes are tried first.
  /// A contact that carries no force ends up open.
  bool solve(const FrictionProblem& problem, FrictionSolution& solution, bool warm);

  /// The same for impulses, where a contact that may stick can have any slip to begin with. Small impulses that leave
  /// the fast slips alone are preferred. It changes the problem's scale, which must be that of the closing speeds.
  bool solveImpact(FrictionProblem& problem, FrictionSolution& solution, bool warm);

  ModeSystem system;  ///< factored for the latest solution

 private:
  enum class Verdict { Holds, Changed, Fails };

  Verdict tryModes(const FrictionProblem& problem, FrictionSolution& solution,
                   ModeSystem::Rows rows = ModeSystem::Rows::Distinct);
  bool switchModes(const FrictionProblem& problem, FrictionSolution& solution, int rounds);
  bool pivot(const FrictionProblem& problem, FrictionSolution& solution, double compliance);
  bool solveCompliant(const FrictionProblem& problem, FrictionSolution& solution, double compliance);
  void stickIfPossible(const FrictionProblem& problem, FrictionSolution& solution);
  void readModes(const FrictionProblem& problem, FrictionSolution& solution, double edge) const;
  bool holdsWithFound(const FrictionProblem& problem, FrictionSolution& solution, double edge);
  void openIdleContacts(const FrictionProblem& problem, FrictionSolution& solution);

  /// An unknown of the complementarity problem: a force of `normal` and `along` per unit, or a sliding speed.
  struct Unknown {
    int contact = 0;
    double normal = 0;
    double along = 0;
    double friction = 0;  ///< friction that comes with it, though its condition is on the normal alone
  };
  void couple(const FrictionProblem& problem, double compliance);
  bool iterate(const FrictionProblem& problem, FrictionSolution& solution, double compliance);

  Lemke lemke_;
  std::vector<Unknown> unknowns_;
  Matrix matrix_;
  std::vector<double> offset_;
  std::vector<double> sizes_;
  std::vector<double> found_;  ///< forces that nearly solve the problem
  std::vector<Mode> next_;
  std::vector<int> fast_;
  FrictionSolution spare_;
};

}  // namespace pendula
