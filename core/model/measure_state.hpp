#pragma once

#include <array>
#include <string_view>

#include "base/numbers.hpp"

namespace pendula {

enum class MeasureKind { Max, Min, Mean, Rms, Integral, Period };

inline constexpr std::array<std::string_view, 6> kMeasureKindNames{"max", "min", "mean", "rms", "integral", "period"};

/// What a measure has gathered of its formula so far.
struct MeasureState {
  double low = kInfinity;
  double high = -kInfinity;
  double sum = 0;          ///< the integral of the formula; for `rms`, of its square
  double span = 0;         ///< the time that the sum covers
  bool undefined = false;  ///< the formula has been without a value

  // A local maximum counts once the formula has risen to it and fallen from it by more than its noise.
  int heading = 0;     ///< 1 while it rises, -1 while it falls, 0 until it has moved
  double extreme = 0;  ///< the furthest value on this heading
  double extremeTime = 0;
  bool isStationary = false;  ///< whether that is a zero of the slope, and so more exact in time than an end of a step
  double maxima = 0;
  double firstMaximum = 0;
  double lastMaximum = 0;
};

}  // namespace pendula
