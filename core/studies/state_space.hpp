#pragma once

#include <vector>

#include "base/eigenvalues.hpp"
#include "studies/linearisation.hpp"

namespace pendula {

/// A Linearisation in independent states x, as the dense system x' = A·(x, inputs). The states are some of the
/// positions, some of the rates, and the variables; the restraints give the others (coordinate partitioning).
struct StateSpace {
  /// `inputs` are places in y that move from outside. Throws RunError.
  StateSpace(const Linearisation& system, const std::vector<int>& inputs, Work& work);

  std::vector<int> states;  ///< their places in y, in rising order
  int positionCount = 0;
  std::vector<Numbers> basis;  ///< δy for a unit of each state, then of each input
  Matrix a;
};

}  // namespace pendula
