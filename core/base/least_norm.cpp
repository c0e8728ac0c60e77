#include "base/least_norm.hpp"

#include <Eigen/QR>

namespace pendula {

void solveLeastNorm(const Matrix& a, double threshold, Values b) {
  const int size = a.rows();
  if (size == 1) {
    b[0] = a[0][0] == 0 ? 0 : b[0] / a[0][0];
    return;
  }
  Eigen::CompleteOrthogonalDecomposition<Eigen::MatrixXd> factors;
  factors.setThreshold(threshold);
  factors.compute(Eigen::MatrixXd(Eigen::Map<const Eigen::MatrixXd>(a[0], size, size).transpose()));
  Eigen::Map<Eigen::VectorXd> x(b.data(), size);
  x = Eigen::VectorXd(factors.solve(Eigen::VectorXd(x)));
}

}  // namespace pendula
