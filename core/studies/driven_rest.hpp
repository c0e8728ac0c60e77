#pragma once

#include <string>
#include <vector>

#include "studies/equilibrium.hpp"
#include "studies/small_changes.hpp"

namespace pendula {

/// The equilibrium, linearised with the params of LoadOptions::inputs as inputs. Each is three places in y, for u, u'
/// and u'', and all that it does is in their columns.
struct DrivenRest {
  Linearisation system;
  std::vector<int> inputs;  ///< the place of each u
  std::shared_ptr<RestEquations> equations;
  Simulation* run = nullptr;  ///< at the equilibrium
  /// By input and output: the part of the change that comes through numbers, such as a weight, and not through y.
  std::vector<Numbers> direct;
};

/// It may pause, and throws RunError.
const DrivenRest& driveRest(StudyContext& context, const std::vector<std::string>& outputs);

}  // namespace pendula
