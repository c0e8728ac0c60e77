#pragma once

#include <vector>

namespace pendula {

/// An explicit Runge–Kutta method. The stage `last` is taken at the step's result, and is the first of the next step;
/// those after it serve the dense output alone.
struct Tableau {
  using Weights = std::vector<double>;
  int order = 0;
  int last = 0;
  Weights nodes;
  std::vector<Weights> stages;  ///< stage i weighs the i stages before it
  Weights error;                ///< empty for a method with a fixed step
  Weights coarseError;          ///< DOP853's second estimate, of order 3
  /// With θ the fraction of the step, the dense output is the Hermite cubic plus
  /// h·θ²(1 − θ)²·(d₀ + θ·(d₁ + (1 − θ)·(d₂ + θ·d₃))), where each d weighs the stages by one of these.
  std::vector<Weights> dense;
};

const Tableau& eulerTableau();
const Tableau& rk4Tableau();
const Tableau& bs32Tableau();
const Tableau& dopri5Tableau();
const Tableau& dop853Tableau();

}  // namespace pendula
