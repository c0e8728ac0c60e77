#pragma once

#include <string>
#include <vector>

#include "dynamics/equations.hpp"
#include "scenario/scenario.hpp"

namespace pendula {

struct TypesetPart {
  std::string title;
  std::vector<std::string> lines;  ///< in TeX
  std::string note;                ///< plain text
};

/// The model's Lagrangian, constraints, equations of motion, gaps and impact equations.
std::vector<TypesetPart> typeset(Scenario& scenario, const Equations& equations);

}  // namespace pendula
