#pragma once

#include <array>
#include <optional>

#include "integrate/polynomial.hpp"
#include "model/state.hpp"

namespace pendula {

/// An event function: a watched formula on one piece of a dense output, less the level that it may cross.
class EventFunction {
 public:
  /// `noise` is the round-off in its value, and `magnitude` is as FormulaSeries gives it.
  EventFunction(ConstValues terms, double level, double noise, double magnitude, const State& state);

  [[nodiscard]] bool exists() const { return std::isfinite(terms_[0]); }
  [[nodiscard]] double start() const { return terms_[0]; }
  /// Whether it starts no further from the level than locating a root, or projecting, could have left it.
  [[nodiscard]] bool startsAtLevel() const { return std::abs(terms_[0]) <= band_; }
  [[nodiscard]] bool startsWithinNoise() const { return std::abs(terms_[0]) <= noise_; }
  /// Which way it sets out; 0 if it stays.
  [[nodiscard]] double heading() const;

  /// When it first leaves a side (1 or −1) of the level. Starting on the other side counts as leaving at once, unless
  /// it starts at the level and is on its way over.
  std::optional<double> leaves(double side, double length);
  struct Departure {
    double elapsed = 0;
    double side = 0;
  };
  /// When, and to which side, it first leaves the level itself.
  std::optional<Departure> departs(double length);
  /// Moves the start on to a time at which it is at the level.
  void restartAt(double elapsed);

 private:
  std::array<double, kMaxDegree + 1> terms_{};
  std::size_t size_;
  double noise_;
  double band_;
};

/// Whether two times in the run are one but for round-off.
inline bool isSameInstant(double a, double b) {
  return std::abs(a - b) <= 8 * kEpsilon * std::min(std::abs(a), std::abs(b));
}

/// How many pieces of one step are scanned before the step is ended, so that no step takes long.
inline constexpr int kMostPieces = 64;

}  // namespace pendula
