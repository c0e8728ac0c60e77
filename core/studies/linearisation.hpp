#pragma once

#include <memory>
#include <vector>

#include "studies/static_contacts.hpp"

namespace pendula {

/// An equation that holds the motion back, with its force: a constraint, or a row of a closed contact.
struct Restraint {
  Terms change;
  Terms direction;
  double value = 0;  ///< which should be 0
  double force = 0;
  bool mayDepend = false;  ///< on the others
  int constraint = -1;
  int contact = -1;
  bool isSlip = false;
};

/// The equations about a state of rest, to first order in δy = (δq, δq', δz):
///
///     mass·δq'' = force + forces·δy + Σ directionᵢ·λᵢ,   δz' = variableRates + rates·δy,   valueᵢ + changeᵢ·δy = 0.
///
/// `forces` has the stiffness that the reactions add. Statics, stability, modes and response all start from here.
struct Linearisation {
  std::shared_ptr<const Model> model;
  Numbers y;
  Numbers scales;              ///< by place in y
  std::vector<int> variables;  ///< the places of those that are unknowns

  Numbers force;
  Numbers variableRates;  ///< by place in y, like the rows of `rates`
  std::vector<Triplet> mass;
  std::vector<Triplet> forces;
  std::vector<Triplet> rates;
  std::vector<Restraint> restraints;

  Numbers inertias;     ///< the diagonal of M, with a floor for coordinates that have none
  Numbers stiffnesses;  ///< what each coordinate would have at the highest frequency
  /// The ω² that round-off in the stiffness could fake. A direction with less is free.
  double noise = 0;

  [[nodiscard]] int coordinateCount() const { return count(force); }
  /// Whether it is mass·δq'' + K·δq = 0 with restraints on the positions alone.
  [[nodiscard]] bool isUndamped() const;
  /// Sets `inertias`, `stiffnesses` and `noise`.
  void measure();
};

/// out += matrix·x.
template <class Scalar>
void addProduct(std::vector<Scalar>& out, const std::vector<Triplet>& matrix, const std::vector<Scalar>& x) {
  for (const Triplet& entry : matrix) out[entry.row] += entry.value * x[entry.column];
}

}  // namespace pendula
