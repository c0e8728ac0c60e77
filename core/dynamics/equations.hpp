#pragma once

#include <vector>

#include "formula/calculus.hpp"
#include "model/model.hpp"

namespace pendula {

struct MatrixEntry {
  int row = 0;
  int column = 0;
  Expr value;
};

/// The switches behind a direction u/|u|, by their numbers; see directionOf.
struct SpeedSwitch {
  int moving = 0;               ///< of |u|²
  std::vector<int> components;  ///< of each part of u
};

/// A model's equations of motion as expressions: the DAE M·q'' = f + Jᵀλ with its constraints differentiated to
/// J·q'' + bias = 0, where J·q' + drift = 0.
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
  /// For each of those, whether a formula has a branch for its argument being exactly 0.
  std::vector<char> hasZeroBranch;
  std::vector<SpeedSwitch> speedSwitches;
  std::vector<int> islands;
  bool forcesReadRates = false;  ///< or variables

  /// The outputs of the tape for the motion, in this order: mass, jacobian, drift, bias, forces, the two powers, z'.
  [[nodiscard]] std::vector<Expr> motionOutputs(const Model& model) const;
  /// Those of the tape for projection: mass, jacobian, drift, and the constraints on positions (0 for the others).
  [[nodiscard]] std::vector<Expr> geometryOutputs(const Model& model) const;
  /// Works out the switches, the islands and what the forces read, from the formulas.
  void analyse(const Model& model);
  /// The equations of an instance of the compiled model that these were derived from.
  [[nodiscard]] Equations withParamsOf(const Model& instance) const;
  /// Adds weight·Jᵀ·(J·q'' + bias), which is 0, to the equations (an augmented Lagrangian). Coordinates that have no
  /// inertia of their own but are tied to some that do then leave M regular.
  void regularise(const Model& model, double weight);

  [[nodiscard]] int firstDrift() const { return count(mass) + count(jacobian); }
  [[nodiscard]] int firstBias() const { return firstDrift() + count(drift); }
  [[nodiscard]] int firstForce() const { return firstBias() + count(bias); }
  [[nodiscard]] int firstPower() const { return firstForce() + count(forces); }
  [[nodiscard]] int firstVariableRate() const { return firstPower() + 2; }
};

/// The part of f's rate that comes from the positions.
Expr rateThroughPositions(const Model& model, Expr f);
/// The rate of f, less the terms in q''.
Expr rateWithoutAccelerations(const Model& model, Expr f);
/// The part of f's rate that comes from the time and the variables.
Expr explicitRate(const Model& model, Expr f);
Expr atRest(Expr f);

}  // namespace pendula
