#pragma once

#include <vector>

#include "dynamics/coupling.hpp"
#include "formula/calculus.hpp"
#include "model/model.hpp"

namespace pendula {

struct MatrixEntry {
  int row = 0;
  int column = 0;
  Expr value;
};

/// A model's equations of motion as expressions: M·q'' = f + Jᵀλ and J·q'' + bias = 0, where J·q' + drift = 0.
/// The constant parts of M and f, and the batches, stay in the model.
struct Equations {
  std::vector<MatrixEntry> mass;      ///< the lower triangle
  std::vector<MatrixEntry> jacobian;  ///< a row a constraint
  std::vector<Expr> drift;
  std::vector<Expr> bias;
  std::vector<Partial> forces;
  Expr workRate;  ///< without that of the constraints
  Expr dissipationRate;
  Expr kinetic;  ///< of the typed Lagrangian
  Expr potential;

  /// The Sign and Floor nodes that the motion depends on, in rising order.
  std::vector<int> switches;
  /// Formulas that cross 0 where a pulse such as exp(−(t − 5)²/0.001) begins or ends. Before that no derivative shows
  /// it.
  std::vector<Expr> marks;
  std::vector<int> islands;
  bool forcesReadRates = false;  ///< or variables

  /// The outputs of the tape for the motion, in this order: mass, jacobian, drift, bias, forces, the two powers, z'.
  [[nodiscard]] std::vector<Expr> motionOutputs(const Model& model) const;
  /// Those of the tape for projection: mass, jacobian, drift, and the constraints on positions (0 for the others).
  [[nodiscard]] std::vector<Expr> geometryOutputs(const Model& model) const;
  [[nodiscard]] int firstDrift() const { return count(mass) + count(jacobian); }
  [[nodiscard]] int firstBias() const { return firstDrift() + count(drift); }
  [[nodiscard]] int firstForce() const { return firstBias() + count(bias); }
  [[nodiscard]] int firstPower() const { return firstForce() + count(forces); }
  [[nodiscard]] int firstVariableRate() const { return firstPower() + 2; }
};

/// The rate of f, less the terms in q''.
Expr rateWithoutAccelerations(const Model& model, Expr f);
/// The part of f's rate that comes from the time and the variables.
Expr explicitRate(const Model& model, Expr f);
Expr atRest(Expr f);

/// Derives the equations, a piece at a time. Throws InputError.
class Deriver {
 public:
  Deriver(const Model& model, Equations& equations)
      : model_(model), equations_(equations), coupling_(model.coordinateCount()) {}

  /// Does a small piece of the work. False when none is left.
  bool step();
  /// Adds weight·Jᵀ·(J·q'' + bias), which is 0, to the equations. Coordinates that have no inertia of their own but
  /// are tied to some that do then leave M regular.
  void lendInertia(double weight);
  /// The constraint that was being derived when an error came up, or -1.
  [[nodiscard]] int rowAtFault() const { return rowAtHand_; }

 private:
  void beginLagrangian();
  void addMomentum(const Partial& momentum);
  void addLoad(const Load& load);
  void addConstraint(int row);
  void finish();
  void findSwitches();
  void findIslands();

  const Model& model_;
  Equations& equations_;
  Coupling coupling_;
  int next_ = -1;
  int rowAtHand_ = -1;
  std::vector<Partial> momenta_;
  std::vector<Expr> forces_;  ///< by coordinate
  std::vector<Expr> work_;
  std::vector<Expr> dissipation_;
  std::vector<Expr> twiceKinetic_;
};

}  // namespace pendula
