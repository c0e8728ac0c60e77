#pragma once

#include <string>
#include <vector>

#include "base/sparse_lu.hpp"
#include "run/simulation.hpp"
#include "studies/vectors.hpp"

namespace pendula {

/// How a host's formulas change with the state, about where a run is now. The formulas are differentiated exactly.
/// What only the run knows, such as a reaction or an energy, is differenced.
class SmallChanges {
 public:
  SmallChanges(Simulation& run, const std::vector<std::string>& formulas, Work& work);

  struct Change {
    Complex value;
    double noise = 0;  ///< a change below this is none
  };
  /// For each formula. The change of y must keep the constraints to first order.
  std::vector<Change> under(const std::vector<Complex>& change);

 private:
  struct Slope {
    int formula = 0;
    int place = 0;  ///< in y; or ~ its output in supplied_
    double value = 0;
  };

  Numbers suppliedAt(const Numbers& change, double step);
  /// Adds the error of each to `errors`.
  Numbers suppliedRates(const Numbers& change, Numbers& errors);

  Simulation& run_;
  Work& work_;
  int formulaCount_;
  Numbers scales_;
  std::vector<Slope> slopes_;
  Tape supplied_;
  std::vector<Reading> readings_;
};

}  // namespace pendula
