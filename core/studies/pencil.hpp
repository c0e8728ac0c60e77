#pragma once

#include <vector>

#include "studies/linearisation.hpp"

namespace pendula {

/// A Linearisation for δy ∝ exp(s·t), as one sparse matrix. Its unknowns are δq, then the variables, then the forces of
/// the restraints; its rows are in the same order.
class Pencil {
 public:
  /// The linearisation must outlive it.
  Pencil(const Linearisation& system, Work& work);

  /// `shift` adds shift·M to the stiffness, and a decay of like speed to the variables. False if it is singular.
  bool factor(Complex s, double shift = 0);
  /// The matrix of the accelerations: M and the restraints alone.
  bool factorInertia();
  [[nodiscard]] std::vector<Complex> solve(const std::vector<Complex>& right) const;
  /// Restraints that depend on each other share their load so as to change least from `forces`, if those are given.
  [[nodiscard]] Numbers solve(const Numbers& right, const Numbers& forces = {}) const;
  [[nodiscard]] int determinantSign() const { return lu_.determinantSign(); }

  [[nodiscard]] int size() const { return motionSize() + count(system_.restraints); }
  /// How many unknowns come before the forces.
  [[nodiscard]] int motionSize() const { return system_.coordinateCount() + count(system_.variables); }
  /// The unknown that a place in y stands for, or -1. A rate stands for its position.
  [[nodiscard]] int unknownOf(int place) const { return unknowns_[place]; }
  /// The right-hand side of the shift's own force under the motion x.
  [[nodiscard]] Numbers shiftForce(const Numbers& x) const;
  /// After a shift by the noise: the part of x in directions without stiffness, split off by inverse iteration.
  [[nodiscard]] Numbers freePart(const Numbers& x) const;
  /// δy for a solution.
  [[nodiscard]] std::vector<Complex> stateOf(const std::vector<Complex>& x, Complex s) const;

 private:
  bool assemble(Complex s, double shift, bool withForces);
  [[nodiscard]] std::vector<Complex> solveFrom(const std::vector<Complex>& right, std::vector<Complex> x) const;

  const Linearisation& system_;
  Work& work_;
  std::vector<int> unknowns_;
  Numbers compliances_;  ///< by restraint; they keep the matrix regular, and solve() takes them out again
  double shift_ = 0;
  double decay_ = 0;
  SparseLu lu_;
};

}  // namespace pendula
