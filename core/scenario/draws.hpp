#pragma once

#include <cstdint>
#include <string_view>

namespace pendula {

/// A seeded draw is a hash of where it stands, so no draw depends on another or on the order of reading.
/// Stored scenarios rely on every bit of this: it must never change.
class Draw {
 public:
  Draw& mix(std::uint64_t part);
  Draw& mix(std::string_view text);

  /// On [0, 1).
  [[nodiscard]] double uniform() const;
  [[nodiscard]] double normal() const;

 private:
  std::uint64_t hash_ = 0;
};

}  // namespace pendula
