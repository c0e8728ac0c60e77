#pragma once

#include <vector>

#include "base/numbers.hpp"

namespace pendula {

/// A speed that is linear in the rates, J·q' + drift, and whose own rate is J·q'' + bias.
/// A force f along it is the generalised force f·Jᵀ, and whatever makes it drift does work at the rate −f·drift.
struct Row {
  struct Entry {
    int coordinate = 0;
    double value = 0;
  };
  std::vector<Entry> entries;  ///< J
  double drift = 0;
  double bias = 0;

  [[nodiscard]] double times(ConstValues vector) const {
    double sum = 0;
    for (const Entry& entry : entries) sum += entry.value * vector[entry.coordinate];
    return sum;
  }
  void addTo(Values force, double size) const {
    for (const Entry& entry : entries) force[entry.coordinate] += size * entry.value;
  }
};

}  // namespace pendula
