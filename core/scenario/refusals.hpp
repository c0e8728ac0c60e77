#pragma once

#include <string>

#include "base/limits.hpp"
#include "base/text.hpp"

/// What is said of the limits that both the work estimate and the reading itself can meet.
namespace pendula::refusals {

inline std::string ofSumTerms() {
  return "This `sum` has more terms than the limit of " + withCommas(limits::kSumTerms) + " for one formula.";
}

inline std::string ofFormulaOperations() {
  return "With its sums and definitions written out, this formula passes the limit of " +
         withCommas(limits::kFormulaOperations) + " operations.";
}

inline std::string ofAllOperations() {
  return "Over all their members, the formulas and shapes pass the limit of " + withCommas(limits::kLoweredOperations) +
         " operations.";
}

inline std::string ofAllPairs(int bodies, bool canBeCutOff) {
  return "Every pair of " + withCommas(bodies) + " bodies acts here, past the limit of " +
         withCommas(limits::kAllPairsBodies) + " bodies." + (canBeCutOff ? " Give a `cutoff`." : "");
}

}  // namespace pendula::refusals
