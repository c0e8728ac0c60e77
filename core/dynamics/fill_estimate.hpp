#pragma once

#include <string>
#include <vector>

namespace pendula {

/// The limit that factors of this size pass, such as "4,000,000 matrix entries"; empty if they pass none.
std::string factorLimitPassed(double entries, double operations);

/// While the matrices are derived, the least that their factors will take in any order. A column of the factor with c
/// entries takes at least c²/2 operations.
class FillEstimate {
 public:
  explicit FillEstimate(int coordinates) : rowsOn_(coordinates) {}

  // Both return what `factorLimitPassed` says of all entries so far.

  /// Entries of the mass matrix, which has `size` rows in use. Each pair off the diagonal counts once.
  std::string addMassEntries(int entries, int size);
  std::string addJacobianEntry(int coordinate);

 private:
  double massEntries_ = 0;
  std::vector<int> rowsOn_;
  double jacobianEntries_ = 0;
  double jacobianOperations_ = 0;
  double mostRows_ = 0;
};

}  // namespace pendula
