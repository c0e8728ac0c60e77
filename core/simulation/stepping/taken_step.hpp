#pragma once

#include "integrate/stepper.hpp"

namespace pendula {

/// A step that a stepper has taken, and that is not yet part of the run.
struct TakenStep {
  Stepper* stepper = nullptr;
  double endTime = 0;
  double nextSize = 0;
  bool bySeries = false;
  bool crossesSingularity = false;  ///< a position where the constraints lose rank
  int hardest = -1;                 ///< the component of y that limited it
};

}  // namespace pendula
