#pragma once

#include <array>
#include <functional>
#include <optional>
#include <vector>

#include "base/numbers.hpp"

namespace pendula {

/// A smooth quantity that must not fall more than `margin` below 0, or below its first value if that is negative.
struct EventValue {
  double value = 0;
  double margin = 0;
  bool rough = false;  ///< it is not smooth, so only its samples count
};

/// Finds the first time at which one of several quantities falls too low, where they can only be sampled. It goes
/// piece by piece; a piece is clear if the quartic through five samples stays clear by more than its own uncertainty.
class SampledRootFinder {
 public:
  /// Appends the same quantities at every time. False where they have no value, which counts as a fall.
  using Sampler = std::function<bool(double time, std::vector<EventValue>&)>;

  struct Limits {
    double piece = kInfinity;  ///< the first piece's length; afterwards, the one to go on with
    double smooth = 0;         ///< a length over which the quantities are known to be smooth

    int pieces = 400;  ///< how many to try before giving up
  };
  struct Outcome {
    double time = 0;  ///< just after the fall, or how far the search got
    int fallen = -1;  ///< the quantity that fell, if one did
  };

  /// Empty if all is clear up to `to`. With `goesOn`, the quantities are those of the last search, and keep their
  /// levels.
  std::optional<Outcome> search(const Sampler& sampler, double from, double to, Limits& limits, bool goesOn = false);

 private:
  static constexpr int kNodes = 5;
  enum class Verdict { Flat, Clear, Unsure };

  /// The heights above the levels.
  void sample(const Sampler& sampler, double time, std::vector<double>& heights);
  [[nodiscard]] Verdict judge() const;
  Outcome locate(const Sampler& sampler, double above, double below, int node);

  std::vector<EventValue> raw_;
  std::vector<double> offsets_;
  std::vector<char> rough_;
  std::array<std::vector<double>, kNodes> heights_;
  std::vector<double> probe_;
};

}  // namespace pendula
