#pragma once

#include <vector>

#include "dynamics/row.hpp"
#include "formula/tape.hpp"
#include "model/model.hpp"

namespace pendula {

/// Evaluates Model::gaps, each with its normal and its sliding row.
class GapRows {
 public:
  struct Evaluated {
    double gap = 0;
    Row normal;  ///< of the gap's rate
    Row slip;    ///< empty without a `slip`
  };

  explicit GapRows(const Model& model);
  /// The answer holds until this gap is evaluated again.
  const Evaluated& evaluate(int gap, double time, ConstValues y);

 private:
  const Model& model_;
  std::vector<Tape> tapes_;
  std::vector<Evaluated> evaluated_;
};

}  // namespace pendula
