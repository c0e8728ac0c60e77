#pragma once

#include <vector>

#include "studies/newton.hpp"
#include "studies/return_map.hpp"

namespace pendula {

/// What Newton's method carries along with an orbit. Its unknowns are y at the cut, and then the period of a section.
struct OrbitMemory {
  OrbitCut cut;
  Numbers scales;  ///< of the unknowns: how far each moves along the orbit
  std::vector<StaticContact> lasting;
  Numbers advances;  ///< of each free coordinate in a turn, if the section fixes that; else 0
  Turn turn;
  std::vector<Complex> multipliers;
};

/// One round of the shooting method. The derivatives are central differences of whole turns, so they hold all that
/// events and impacts do. `beside` is null, or has the map for two other values of the param, `paramStep` and twice
/// that away. It may pause, and throws RunError.
NewtonStep shoot(StudyContext& context, ReturnMap& map, const Iterate& at, const std::array<ReturnMap*, 2>& beside,
                 double paramStep);

}  // namespace pendula
