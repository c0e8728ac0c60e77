#pragma once

#include <vector>

#include "studies/continuation.hpp"
#include "studies/linearisation.hpp"

namespace pendula {

/// A motion δy = Re(shape·exp(value·t)). It stands for its complex conjugate too.
struct Eigenmode {
  Complex value;
  std::vector<Complex> shape;  ///< may be empty if none was asked for
};

/// Up to `most` independent motions without stiffness.
std::vector<Eigenmode> freeMotionsOf(const Linearisation& system, int most, Work& work);

/// The free motions, then the others by rising |value|: all of a small model's, and at least the `wanted` lowest of a
/// large one's. A real part within the error of the computation is 0. It may pause, and throws RunError.
const std::vector<Eigenmode>& modesOf(Journal& journal, const Linearisation& system, int wanted, bool withShapes);

Stability stabilityOfRest(Journal& journal, const Linearisation& system);

/// Adds the modes of an undamped system for an eigenvalue λ² and its positions: one for a vibration, else two.
void addModesOfSquare(std::vector<Eigenmode>& modes, Complex squared, const std::vector<Complex>& positions,
                      const Linearisation& system);

}  // namespace pendula
