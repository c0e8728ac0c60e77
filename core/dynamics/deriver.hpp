#pragma once

#include <vector>

#include "dynamics/equations.hpp"
#include "dynamics/fill_estimate.hpp"

namespace pendula {

/// Derives the equations, a piece at a time. Throws InputError.
class Deriver {
 public:
  Deriver(const Model& model, Equations& equations)
      : model_(model), equations_(equations), fill_(model.coordinateCount()) {}

  /// Does a small piece of the work. False when none is left.
  bool step();

  /// The constraint that was being derived when an error came up, or -1.
  [[nodiscard]] int rowAtFault() const { return rowAtHand_; }

 private:
  void beginLagrangian();
  void addMomentum(const Partial& momentum);
  void addLoad(const Load& load);
  void addConstraint(int row);
  void finish();

  const Model& model_;
  Equations& equations_;
  FillEstimate fill_;
  int next_ = -1;
  int rowAtHand_ = -1;
  std::vector<Partial> momenta_;
  std::vector<Expr> forces_;  ///< by coordinate
  std::vector<Expr> work_;
  std::vector<Expr> dissipation_;
  std::vector<Expr> twiceKinetic_;
};

}  // namespace pendula
