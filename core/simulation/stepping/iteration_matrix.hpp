#pragma once

#include <array>
#include <vector>

#include "dynamics/jacobians.hpp"
#include "integrate/radau.hpp"
#include "simulation/stepping/contact_jacobian.hpp"

namespace pendula {

/// The linear systems of an implicit step, for the adopted state's right-hand side. They keep the sparsity of the
/// model: M is never inverted, and the multipliers are unknowns beside the rates and the variables.
class IterationMatrix final : public ShiftedSolver {
 public:
  /// Throws InputError if the model is too large to differentiate.
  IterationMatrix(const Model& model, RightHandSide& rhs, Meter& meter);

  void linearise(double time, ConstValues y) override;
  bool factor(int slot, Complex shift) override;
  void solve(int slot, std::span<Complex> r) override;

  /// About how many operations the latest factoring took.
  [[nodiscard]] double factorOperations() const { return factorOperations_; }

 private:
  void takeDifferences(double time, ConstValues y);
  void assemble(Complex shift);
  [[nodiscard]] bool isKept(int row) const { return keptRows_.empty() || keptRows_[row] != 0; }

  const Model& model_;
  RightHandSide& rhs_;
  Meter& meter_;
  Jacobians jacobians_;
  ContactJacobian contacts_;
  std::vector<char> keptRows_;
  std::vector<double> drift_;
  bool byDifferences_ = false;
  std::vector<Triplet> differences_;  ///< all of ∂f/∂y, if it is taken that way

  std::vector<SparseEntry<Complex>> entries_;
  std::array<SparseLu, kSlots> factors_;
  std::array<Complex, kSlots> inverseShifts_;
  std::vector<Complex> unknowns_;
  double factorOperations_ = 0;
};

}  // namespace pendula
