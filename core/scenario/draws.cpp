#include "scenario/draws.hpp"

#include "base/numbers.hpp"

namespace pendula {

/// One round of SplitMix64 (Steele, Lea and Flood 2014).
Draw& Draw::mix(std::uint64_t part) {
  std::uint64_t z = (hash_ ^ part) + 0x9E3779B97F4A7C15ULL;
  z = (z ^ (z >> 30U)) * 0xBF58476D1CE4E5B9ULL;
  z = (z ^ (z >> 27U)) * 0x94D049BB133111EBULL;
  hash_ = z ^ (z >> 31U);
  return *this;
}

Draw& Draw::mix(std::string_view text) {
  for (const char c : text) mix(static_cast<unsigned char>(c));
  return mix(text.size());
}

double Draw::uniform() const { return static_cast<double>(hash_ >> 11U) * 0x1p-53; }

/// Box and Muller's transform.
double Draw::normal() const {
  return std::sqrt(-2 * std::log(1 - uniform())) * std::cos(2 * kPi * Draw(*this).mix(1).uniform());
}

}  // namespace pendula
