#pragma once

#include <memory>
#include <optional>

#include "studies/study_context.hpp"

namespace pendula {

/// A guess at a solution of F(x, p) = 0.
struct Iterate {
  Numbers x;
  double param = 0;
  std::shared_ptr<const void> memory;  ///< what the problem carries from guess to guess, such as its contact forces
};

/// F about an iterate, solved.
struct NewtonStep {
  Numbers step;           ///< −Fₓ⁻¹·F
  Numbers sensitivity;    ///< −Fₓ⁻¹·Fₚ; only if it was asked for, like the three below
  int sign = 1;           ///< of det Fₓ
  double regularity = 0;  ///< falls to 0 in proportion as Fₓ becomes singular
  Numbers weakest;        ///< the direction in which it does
  Numbers scales;         ///< of the parts of x: a change that is large
  double reach = 1;       ///< the share of the step over which the linearisation may hold
  std::shared_ptr<const void> memory;
};

/// An equilibrium or a periodic orbit, as Newton's method sees it. Its methods may pause, and throw RunError.
class NewtonProblem {
 public:
  NewtonProblem() = default;
  NewtonProblem(const NewtonProblem&) = delete;
  NewtonProblem& operator=(const NewtonProblem&) = delete;
  virtual ~NewtonProblem() = default;

  virtual NewtonStep linearise(const Iterate& at, bool byParam) = 0;

  double accuracy = 0;          ///< against the scales: an error that is small enough
  double lastStep = kInfinity;  ///< the longest, where the derivatives from before it are part of the answer
  double noise = 1e-7;  ///< a step that round-off may cause; one below it that has stopped shrinking is the last
};

struct NewtonSolution {
  Iterate at;
  NewtonStep last;
  int rounds = 0;
};

/// Newton's method. Without a `normal` the param is fixed, and long steps are cut so that it finds a solution near the
/// guess. With one, which has the param's part last, it corrects a prediction within that plane (Keller's bordering),
/// and gives up early. Throws RunError if it does not converge.
NewtonSolution solveByNewton(Journal& journal, NewtonProblem& problem, const Iterate& guess,
                             const Numbers& normal = {});

}  // namespace pendula
