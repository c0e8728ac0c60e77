#include <Eigen/OrderingMethods>
#include <Eigen/SparseCore>

#include "dynamics/sparse_ldl.hpp"

namespace pendula {

std::vector<int> fillReducingOrder(int size, const IndexPairs& pattern) {
  if (size == 0) return {};
  std::vector<Eigen::Triplet<double>> triplets;
  triplets.reserve(pattern.size() + size);
  for (int i = 0; i < size; ++i) triplets.emplace_back(i, i, 1);
  for (const auto& [row, column] : pattern) triplets.emplace_back(row, column, 1);
  Eigen::SparseMatrix<double> matrix(size, size);
  matrix.setFromTriplets(triplets.begin(), triplets.end());
  Eigen::AMDOrdering<int>::PermutationType permutation;
  Eigen::AMDOrdering<int>()(matrix, permutation);
  return {permutation.indices().data(), permutation.indices().data() + size};
}

}  // namespace pendula
