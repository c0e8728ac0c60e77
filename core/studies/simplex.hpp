#pragma once

#include <functional>

#include "studies/least_squares.hpp"

namespace pendula {

/// It may pause, and is infinite where it has no value.
using Objective = std::function<double(const Numbers& params)>;

/// The method of Nelder and Mead within bounds, which needs no derivatives: the largest of several peaks has none where
/// it is least. It starts again from its answer until that gains nothing. Throws RunError if it does not converge.
Numbers minimiseBySimplex(StudyContext& context, const Objective& objective, const VariedParams& varied);

}  // namespace pendula
