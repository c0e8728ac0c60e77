#pragma once

#include <vector>

#include "base/numbers.hpp"
#include "formula/table.hpp"

namespace pendula {

enum class Interpolation { Linear, Cubic, Step };

/// The pieces of a Table through two or more rows with rising x, which holds its end values. The cubic is the
/// not-a-knot spline, or the periodic one.
std::vector<Table::Cubic> interpolate(ConstValues x, ConstValues y, Interpolation interpolation, bool periodic);

}  // namespace pendula
