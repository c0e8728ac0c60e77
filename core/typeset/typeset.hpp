#pragma once

#include <string>
#include <vector>

#include "scenario/instance.hpp"

namespace pendula {

struct TypesetPart {
  std::string title;
  std::vector<std::string> lines;  ///< in TeX
  std::string note;                ///< plain text
};

/// The model's Lagrangian, constraints, equations of motion, gaps and impact equations. It never takes long.
std::vector<TypesetPart> typeset(const Instance& instance);

}  // namespace pendula
