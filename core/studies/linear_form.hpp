#pragma once

#include <vector>

#include "base/sparse_lu.hpp"
#include "dynamics/row.hpp"
#include "model/model.hpp"
#include "studies/vectors.hpp"

namespace pendula {

using Terms = std::vector<Row::Entry>;  ///< by place in y

/// A constraint, a gap or a slip about a state of rest.
struct LinearForm {
  double value = 0;
  Terms change;     ///< its derivatives by y
  Terms direction;  ///< the generalised force of a unit multiplier
  /// It is a speed that is 0 at rest. `change` is then that of its integral over time, as for a wheel that has rolled.
  bool isIntegral = false;
  std::vector<Triplet> curvature;  ///< the derivatives of `direction` by y
};

inline double valueOfTerms(const Terms& terms, ConstValues y) {
  double sum = 0;
  for (const Row::Entry& term : terms) sum += term.value * y[term.coordinate];
  return sum;
}

/// Gives the LinearForm of a formula of the positions, or of one that is linear in the rates.
class LinearisedFormula {
 public:
  /// `inputs` holds the first variable of each ParamInput.
  LinearisedFormula(const Model& model, Expr formula, const std::vector<int>& inputs, bool withCurvature);
  const LinearForm& at(double time, ConstValues y);

 private:
  const Model& model_;
  Tape tape_;
  LinearForm form_;
};

}  // namespace pendula
