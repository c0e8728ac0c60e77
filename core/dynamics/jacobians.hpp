#pragma once

#include <array>
#include <vector>

#include "base/sparse_lu.hpp"
#include "dynamics/dynamics.hpp"
#include "dynamics/kernel_jacobians.hpp"

namespace pendula {

/// The exact sparse derivatives of the equations of motion. With a = q'', a small change of the state y = (q, q', z)
/// changes the accelerations and multipliers by
///
///     mass·δa − constraintsᵀ·δλ = forces·δy,    constraints·δa + bias·δy = 0,    δz' = variables·δy.
///
/// They cover the formulas and the array kernels. For soft contacts, see ContactJacobian.
class Jacobians {
 public:
  /// Throws InputError if the derivatives pass the limit on operations.
  Jacobians(const Model& model, const Equations& equations, Meter& meter);

  /// At the accelerations and multipliers that `dynamics` has solved for at this state, with its switches. False if a
  /// derivative has no value there; that entry is then 0.
  bool evaluate(double time, ConstValues y, const Dynamics& dynamics);

  std::vector<Triplet> mass;         ///< M, whole
  std::vector<Triplet> constraints;  ///< J
  // The columns of these are the components of y.
  std::vector<Triplet> forces;     ///< of f + Jᵀλ − M·a, by coordinate
  std::vector<Triplet> bias;       ///< of J·a + bias, by constraint
  std::vector<Triplet> variables;  ///< of z', by variable; the ledger's two rows leave out the kernels

 private:
  std::array<std::vector<Triplet>*, 5> matrices() { return {&mass, &constraints, &forces, &bias, &variables}; }

  const Model& model_;
  Meter& meter_;
  KernelJacobians kernels_;
  Tape tape_;
  std::array<int, 5> sizes_{};  ///< how many entries of each matrix are outputs of the tape
};

}  // namespace pendula
