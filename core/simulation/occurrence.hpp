#pragma once

#include "geometry/vec2.hpp"

namespace pendula {

/// An event that fired, or an impact or touch-down.
struct Occurrence {
  double time = 0;
  bool isContact = false;
  int item = 0;  ///< the event, or the contact rule
  Vec2 point;    ///< NaN where it has none
  double impulse = 0;
};

}  // namespace pendula
