#include "simulation/events/event_function.hpp"

namespace pendula {

EventFunction::EventFunction(ConstValues terms, double level, double noise, double magnitude, const State& state)
    : size_(terms.size()), noise_(noise) {
  std::copy(terms.begin(), terms.end(), terms_.begin());
  terms_[0] -= level;
  band_ = 1e-13 * magnitude + 10 * state.projected * (1 + noise / kEpsilon) +
          8 * kEpsilon * std::abs(state.time * terms_[1]);
}

double EventFunction::heading() const {
  for (std::size_t k = 1; k < size_; ++k) {
    if (terms_[k] != 0) return signOf(terms_[k]);
  }
  return 0;
}

std::optional<double> EventFunction::leaves(double side, double length) {
  if (side * terms_[0] < 0 && startsAtLevel() && side * heading() >= 0) terms_[0] = 0;
  std::array<double, kMaxDegree + 1> oriented{};
  for (std::size_t k = 0; k < size_; ++k) oriented[k] = side * terms_[k];
  return firstDescent({oriented.data(), size_}, length, noise_);
}

std::optional<EventFunction::Departure> EventFunction::departs(double length) {
  if (!startsWithinNoise()) return Departure{0, signOf(terms_[0])};
  terms_[0] = 0;
  std::optional<Departure> first;
  for (const double side : {1.0, -1.0}) {
    // Where it gets clear of the noise, as an earlier wobble within it is no departure.
    std::array<double, kMaxDegree + 1> room{noise_};
    for (std::size_t k = 1; k < size_; ++k) room[k] = -side * terms_[k];
    const std::optional<double> clear = firstDescent({room.data(), size_}, length);
    if (clear && (!first || *clear < first->elapsed)) first = Departure{*clear, side};
  }
  return first;
}

void EventFunction::restartAt(double elapsed) {
  shiftPolynomial({terms_.data(), size_}, elapsed);
  if (elapsed > 0 || startsAtLevel()) terms_[0] = 0;
}

}  // namespace pendula
