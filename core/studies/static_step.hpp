#pragma once

#include <memory>

#include "studies/pencil.hpp"
#include "studies/rest_equations.hpp"

namespace pendula {

/// One step toward rest: the linear equations, solved with the contacts that they leave closed.
class StaticStep {
 public:
  /// Whether the stiffness is shifted by its noise, so that directions without any stay where they are.
  enum class FreeMotions { Absent, Possible };

  /// A `shift` above 0 makes it a step of a heavily damped motion (pseudo-transient continuation), the shorter the
  /// greater. Throws RunError.
  StaticStep(RestEquations& equations, Rest guess, double shift, FreeMotions freeMotions, Work& work);
  StaticStep(const StaticStep&) = delete;
  StaticStep& operator=(const StaticStep&) = delete;

  /// The change of the unknowns that undoes a residual, without free motions.
  [[nodiscard]] Numbers changeFor(const Numbers& residual) const;
  /// Whether the shifted stiffness resists this step, so that it goes where the forces push.
  [[nodiscard]] bool followsForces() const;

  Rest rest;  ///< with the new forces and statuses
  Linearisation system;
  std::unique_ptr<Pencil> pencil;
  Numbers step;
  /// A force acts in a direction without stiffness; `step` then points that way, and is huge.
  bool isUnbalanced = false;

 private:
  /// True if a status has changed.
  bool solveWithContacts(bool forAccelerations);
  void solve(bool forAccelerations);
  void storeForces(const Numbers& solution);
  bool closeContacts(bool forAccelerations);
  bool releaseContacts(bool oneAtATime);

  RestEquations& equations_;
  Work& work_;
  double shift_;
  bool filters_;
  Numbers change_;  ///< the step, by place in y
};

}  // namespace pendula
