#include "studies/linearisation.hpp"

#include <algorithm>

namespace pendula {

bool Linearisation::isUndamped() const {
  const int size = coordinateCount();
  const auto isOfRate = [&](int place, double value) {
    return place >= size && place < 2 * size && std::abs(value) > 1e-50;
  };
  const auto holdsRates = [&](const Restraint& row) {
    return std::any_of(row.change.begin(), row.change.end(),
                       [&](const Row::Entry& term) { return isOfRate(term.coordinate, term.value); });
  };
  return variables.empty() && std::none_of(restraints.begin(), restraints.end(), holdsRates) &&
         std::none_of(forces.begin(), forces.end(),
                      [&](const Triplet& entry) { return isOfRate(entry.column, entry.value); });
}

void Linearisation::measure() {
  const int size = coordinateCount();
  inertias.assign(size, 0);
  stiffnesses.assign(size, 0);
  for (const Triplet& entry : mass) inertias[entry.row] += entry.row == entry.column ? entry.value : 0;
  // A coordinate that borrows its inertia through a joint must not pass for a fast one.
  double heaviest = 0;
  for (int i = 0; i < size; ++i) heaviest = std::max(heaviest, inertias[i] * square(scales[i]));
  Numbers least(size, 1e-14);
  for (const Restraint& row : restraints) {
    for (const Row::Entry& term : row.direction) least[term.coordinate] = 1e-6;
  }
  for (int i = 0; i < size; ++i) {
    inertias[i] = std::max(inertias[i], least[i] * heaviest / square(scales[i]));
    stiffnesses[i] = std::abs(force[i]) / scales[i];
  }
  for (const Triplet& entry : forces) stiffnesses[entry.row] += entry.row == entry.column ? std::abs(entry.value) : 0;
  double fastest = 0;
  for (int i = 0; i < size; ++i) fastest = std::max(fastest, stiffnesses[i] / inertias[i]);
  double decay = 0;
  for (const Triplet& entry : rates) decay = std::max(decay, entry.row == entry.column ? std::abs(entry.value) : 0);
  for (const Triplet& entry : forces)
    decay = std::max(decay, entry.row + size == entry.column ? std::abs(entry.value) / inertias[entry.row] : 0);
  noise = 16 * kEpsilon * fastest + square(100 * kEpsilon * decay);
  if (noise < 1e-60) noise = 1e-24;
  for (int i = 0; i < size; ++i) stiffnesses[i] = std::max(fastest, noise) * inertias[i];
}

}  // namespace pendula
