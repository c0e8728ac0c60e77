#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "dynamics/jacobians.hpp"
#include "studies/linearisation.hpp"
#include "studies/study_context.hpp"

namespace pendula {

/// A state of rest, or a guess at one, with the forces that hold it.
struct Rest {
  Numbers y;
  Numbers multipliers;
  Numbers slipped;                      ///< by constraint on the rates: its integral along the way from the start
  std::vector<StaticContact> contacts;  ///< those in joints come last
  bool forcesAreKnown = false;          ///< well enough to give the stiffness that they add
};

/// Evaluates the equations of one run's model at states of rest. Its methods throw RunError.
class RestEquations {
 public:
  RestEquations(SharedRun run, Work& work);

  /// The unknowns at the run's start: the positions, then the variables that can change.
  [[nodiscard]] const Numbers& start() const { return start_; }
  [[nodiscard]] const Numbers& scales() const { return scales_; }
  [[nodiscard]] std::string nameOfUnknown(int unknown) const;
  [[nodiscard]] Numbers stateOf(const Numbers& unknowns);

  /// Moves on from an earlier guess, which may be null: finds the contacts, and carries over their forces.
  Rest restAt(const Numbers& unknowns, const Rest* before);
  /// With `nudge`, the derivatives are taken that far from the rest, to see one side of a kink.
  Linearisation linearise(const Rest& rest, const Numbers& nudge = {});
  /// Replaces the restraints of the contacts by those of their present statuses.
  void restrainContacts(const Rest& rest, Linearisation& system);
  /// Gives each joint with friction the size of its reaction, as its normal force.
  void loadJoints(Rest& rest);
  /// What the equations of `system`, which may be of other params, leave over here; in the order of a Pencil.
  Numbers residual(const Rest& rest, const Linearisation& system);
  /// The share of a step of the unknowns over which no joint turns far, and no body passes through another.
  double reach(const Rest& rest, const Numbers& step);

  [[nodiscard]] Simulation& run() const { return *run_; }
  [[nodiscard]] const StaticContacts& contacts() const { return contacts_; }

 private:
  /// Leaves the applied forces in Dynamics, and returns them.
  Numbers evaluate(const Numbers& y);
  Terms directionOf(int constraint, const Rest& rest, const Numbers& y);
  void carryContacts(const Rest& before, Rest& rest);
  void differentiate(const Rest& rest, const Numbers& y, Linearisation& system);
  [[nodiscard]] Restraint restraintOf(const StaticContact& contact, bool isSlip) const;

  SharedRun run_;
  const Model& model_;
  Work& work_;
  State atStart_;
  State state_;
  std::vector<int> inputs_;
  std::vector<int> variables_;
  Numbers start_;
  Numbers stateScales_;
  Numbers scales_;
  std::vector<LinearisedFormula> constraints_;
  StaticContacts contacts_;
  std::optional<Jacobians> jacobians_;
};

}  // namespace pendula
