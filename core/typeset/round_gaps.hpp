#pragma once

#include <optional>

#include "scenario/scenario.hpp"

namespace pendula::tex {

/// The gap and the slip of two bodies as formulas, which points, circles and lines have. The rule is left unset.
std::optional<Gap> roundGap(Scope& scope, int first, int second);

}  // namespace pendula::tex
