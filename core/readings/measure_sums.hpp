#pragma once

#include "integrate/chebyshev.hpp"
#include "model/measure_state.hpp"
#include "model/settings.hpp"

namespace pendula {

/// Adds a formula's values, in the order of time, to what a measure has gathered.
class MeasureSums {
 public:
  MeasureSums(MeasureKind kind, const Settings& settings, Method method, MeasureState& state);

  /// The formula from `start` to `end`, with the size of its round-off.
  void addPiece(const ChebyshevFit& fit, double start, double end, double noise);
  void addPoint(double time, double value, bool isStationary = false, double noise = 0);
  [[nodiscard]] double result() const;

 private:
  void followMaxima(double time, double value, bool isStationary, double noise);
  /// The most by which the error of the run can move the formula.
  [[nodiscard]] double error(double noise) const;

  MeasureKind kind_;
  double tolerance_;
  double leastSwing_;  ///< the share of the formula's range by which it must turn back
  MeasureState& state_;
};

}  // namespace pendula
