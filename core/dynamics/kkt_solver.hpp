#pragma once

#include <vector>

#include "base/meter.hpp"
#include "dynamics/equations.hpp"
#include "dynamics/sparse_ldl.hpp"
#include "formula/tape.hpp"

namespace pendula {

/// Solves the KKT system M·x = f + Jᵀλ with J·x = target. Coordinates that nothing couples stay out of the matrix.
class KktSolver {
 public:
  /// Above this rankMargin() all rows count as independent.
  static constexpr double kSafeRankMargin = 3e-4;

  KktSolver(const Model& model, const Equations& equations, Meter& meter);

  /// Takes M and J from the first outputs of a tape.
  void load(const Tape& tape);
  /// Factors with the rows that `kept` marks, or all if it is empty. Damping makes J·x = target a least-squares aim.
  void factor(const std::vector<char>& kept, double damping = 0);
  /// Factors with a well-conditioned set of independent rows, and returns it; empty if it is all of them.
  std::vector<char> factorChoosingRows();
  /// `force` and `target` may be empty, for 0. `x` may be `force`.
  void solve(ConstValues force, ConstValues target, Values x, Values multipliers);
  /// The same on either machine. It counts no work.
  template <class Machine>
  void solve(Machine& machine, ConstValues force, ConstValues target, Values x, Values multipliers);
  [[nodiscard]] std::int64_t solveWork() const { return ldl_.solveWork() + count(inverseMass_) / 2; }
  /// All that solve() reads and writes beside its arguments.
  [[nodiscard]] std::array<Storage, 4> storage() const {
    return {inverseMass_, packed_, ldl_.storage()[0], ldl_.storage()[1]};
  }
  /// Makes multipliers the smallest that give the same forces; that changes them only where rows were dropped.
  void makeLeastNorm(Values multipliers);

  [[nodiscard]] double massProduct(ConstValues a, ConstValues b) const;
  void multiplyByMass(ConstValues x, Values product) const;
  /// J·x.
  void multiply(ConstValues x, Values product) const;

  /// A coordinate that had no inertia at the latest factoring, or -1.
  [[nodiscard]] int coordinateWithoutInertia() const { return singular_; }
  /// How near the kept rows are to losing rank: the sine of the least angle found between one and the others.
  [[nodiscard]] double rankMargin() const;
  [[nodiscard]] int weakestRow() const;
  /// J·M⁻¹·Jᵀ on the diagonal.
  [[nodiscard]] double rowWeight(int row) const { return ldl_.rowWeight(placeOfRow_[row]); }
  /// The sum of the sizes of each row's entries.
  void rowLengths(Values lengths) const;
  [[nodiscard]] double largestMass() const { return std::max(maxAbs(model_.mass), maxAbs(mass_)); }

 private:
  void chooseOrder(std::vector<int>& placeOfCoordinate);
  void runFactor(double threshold, double damping);
  bool droppedRowsAreDependent();

  const Model& model_;
  const Equations& equations_;
  Meter& meter_;
  std::vector<int> coupled_;  ///< the coordinates in the matrix, in its order
  std::vector<int> placeOfRow_;
  std::vector<int> placeOfMass_;  ///< an entry's place in SparseLdl::entries, or ~ that on the diagonal
  std::vector<double> inverseMass_;
  std::vector<double> mass_;  ///< the values of Equations::mass
  int firstJacobian_ = 0;     ///< in SparseLdl::entries
  int massless_ = -1;         ///< a coordinate outside the matrix that has no mass
  int singular_ = -1;
  bool lostRank_ = false;  ///< a row that was to be kept had no pivot
  SparseLdl ldl_;
  std::vector<double> packed_;
  std::vector<double> probe_;
};

}  // namespace pendula
