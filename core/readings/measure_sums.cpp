#include "readings/measure_sums.hpp"

#include <algorithm>
#include <cmath>

namespace pendula {

MeasureSums::MeasureSums(MeasureKind kind, const Settings& settings, Method method, MeasureState& state)
    : kind_(kind),
      tolerance_(std::clamp(settings.tolerance, kEpsilon, 1e-6)),
      leastSwing_(hasFixedStep(method) ? std::clamp(std::pow(settings.step, traitsOf(method).fixedOrder), 1e-9, 1e-2)
                                       : std::min(1000 * std::max(settings.tolerance, kEpsilon), 1e-2)),
      state_(state) {}

double MeasureSums::error(double noise) const {
  return 10 * (tolerance_ * std::max(std::abs(state_.low), std::abs(state_.high)) + noise);
}

void MeasureSums::addPiece(const ChebyshevFit& fit, double start, double end, double noise) {
  state_.span += end - start;
  state_.sum += (end - start) * (kind_ == MeasureKind::Rms ? fit.meanSquare() : fit.mean());
  addPoint(start, fit.at(-1), false, noise);
  const bool wantsExtremes = kind_ == MeasureKind::Max || kind_ == MeasureKind::Min ||
                             (kind_ == MeasureKind::Period && fit.variation() > error(noise) / 10);
  if (wantsExtremes) {
    for (const double x : fit.derivative().crossings(0))
      addPoint(start + (end - start) * (x + 1) / 2, fit.at(x), true, noise);
  }
  addPoint(end, fit.at(1), false, noise);
}

void MeasureSums::addPoint(double time, double value, bool isStationary, double noise) {
  state_.undefined = state_.undefined || std::isnan(value);
  if (state_.undefined) return;
  state_.low = std::min(state_.low, value);
  state_.high = std::max(state_.high, value);
  if (kind_ == MeasureKind::Period) followMaxima(time, value, isStationary, noise);
}

void MeasureSums::followMaxima(double time, double value, bool isStationary, double noise) {
  MeasureState& s = state_;
  const double tie = error(noise);
  const double swing = tie + leastSwing_ * (s.high - s.low);
  if (s.heading == 0) {
    if (!(s.high - s.low > swing)) return;
    s.heading = value == s.high ? 1 : -1;
  } else if (const double gain = s.heading * (value - s.extreme); gain < -swing) {
    if (s.heading > 0) {
      if (s.maxima++ == 0) s.firstMaximum = s.extremeTime;
      s.lastMaximum = s.extremeTime;
    }
    s.heading = -s.heading;
  } else if (isStationary && !s.isStationary ? gain < -tie : gain <= (s.isStationary ? tie : tie / 1000)) {
    return;
  }
  s.extreme = value;
  s.extremeTime = time;
  s.isStationary = isStationary;
}

double MeasureSums::result() const {
  const MeasureState& s = state_;
  if (s.undefined || s.low > s.high) return kNaN;
  switch (kind_) {
    case MeasureKind::Max: return s.high;
    case MeasureKind::Min: return s.low;
    case MeasureKind::Mean: return s.span > 0 ? s.sum / s.span : s.high;
    case MeasureKind::Rms: return s.span > 0 ? std::sqrt(std::max(0.0, s.sum) / s.span) : std::abs(s.high);
    case MeasureKind::Integral: return s.sum;
    case MeasureKind::Period: return s.maxima < 2 ? kNaN : (s.lastMaximum - s.firstMaximum) / (s.maxima - 1);
  }
  return kNaN;
}

}  // namespace pendula
