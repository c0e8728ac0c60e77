#pragma once

#include "base/numbers.hpp"
#include "integrate/dense_output.hpp"

namespace pendula {

/// All that a stepper knows of what it integrates: y' = f(t, y), where y starts with positions and then their rates.
class OdeProblem {
 public:
  OdeProblem() = default;
  OdeProblem(const OdeProblem&) = delete;
  OdeProblem& operator=(const OdeProblem&) = delete;
  virtual ~OdeProblem() = default;

  /// NaN where f has no value.
  virtual void derivative(double time, ConstValues y, Values rates) = 0;
  /// The same, but it may leave out the rates of the positions, which y holds anyway.
  virtual void derivativeOfRates(double time, ConstValues y, Values rates) { derivative(time, y, rates); }
  /// f with intermediate results rounded at random, in another way for each `round` from 1. Where terms cancel,
  /// f is a staircase, and a change in the last digits of y alone seldom reaches its next stair.
  virtual void roundedDerivative(double time, ConstValues y, Values rates, int /*round*/) {
    derivative(time, y, rates);
  }
  /// The solution's Taylor polynomial of this order; of a lower one only if that is the whole solution.
  /// False where it has none.
  virtual bool series(double time, ConstValues y, int order, DenseOutput& dense) = 0;

  /// Whether f is known to jump between two states that are all but the same.
  virtual bool jumpsBetween(double /*time*/, ConstValues /*before*/, ConstValues /*after*/) { return false; }
  /// Hears that the shortest step there is was taken with an error above the tolerance, other than at such a jump.
  virtual void missTolerance(double /*time*/, double /*error*/) {}

  // Only Verlet's method needs the rest.

  [[nodiscard]] virtual int positionCount() const = 0;
  /// Whether f depends on more of y than the positions, other than through q' itself.
  [[nodiscard]] virtual bool readsRates() const = 0;
  /// Whether the forces do, the constraints' reactions aside.
  [[nodiscard]] virtual bool forcesReadRates() const = 0;
  [[nodiscard]] virtual bool isConstrained() const = 0;
  /// Moves the positions of `end` onto the constraints, along their normals at `start`. False if it cannot.
  virtual bool constrainPositions(double startTime, ConstValues start, double endTime, Values end) = 0;
  virtual void constrainRates(double time, Values y) = 0;
};

}  // namespace pendula
