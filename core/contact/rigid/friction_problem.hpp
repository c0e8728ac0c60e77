#pragma once

#include <vector>

#include "base/dense.hpp"
#include "model/rigid_state.hpp"

namespace pendula {

/// Contacts that feel each other, at one instant: rate = response·force + free. Forces give accelerations, and
/// impulses give speeds. Contact i has the normal row 2i and the sliding row 2i + 1, and each row is scaled so that the
/// diagonal of `response` is at most 1.
struct FrictionProblem {
  struct Contact {
    double friction = 0;
    /// Forward or Backward if the direction of sliding is given, Sticks if it is to be found, Open to leave it out.
    Mode closed = Mode::Forward;
  };
  std::vector<Contact> contacts;
  Matrix response;  ///< Delassus's matrix J·M⁻¹·Jᵀ; it is often singular
  std::vector<double> free;
  std::vector<double> slack;  ///< by row: a rate that is as good as 0
  double scale = 0;           ///< the size of the terms in `free`

  [[nodiscard]] int size() const { return count(contacts); }
};

struct FrictionSolution {
  std::vector<Mode> modes;
  std::vector<char> independent;  ///< by row
  std::vector<double> prestress;  ///< by row, as in ClosestPoints
  std::vector<double> force;
  std::vector<double> rate;

  /// Every contact becomes open.
  void reset(int contacts) {
    const std::size_t rows = 2 * static_cast<std::size_t>(contacts);
    modes.assign(contacts, Mode::Open);
    independent.assign(rows, 0);
    prestress.assign(rows, 0);
    force.assign(rows, 0);
    rate.assign(rows, 0);
  }
};

constexpr int normalRow(int contact) { return 2 * contact; }
constexpr int slidingRow(int contact) { return 2 * contact + 1; }

/// Whether a contact in this mode holds the rate of its normal or its sliding `row` at 0.
constexpr bool isEnforced(Mode mode, int row) { return row % 2 == 0 ? mode != Mode::Open : mode == Mode::Sticks; }

/// The sign of the slip: 1, −1, or 0 for a contact that does not slide.
constexpr double directionOf(Mode mode) {
  if (mode == Mode::Forward) return 1;
  return mode == Mode::Backward ? -1 : 0;
}
constexpr Mode slidingAt(double slip) { return slip >= 0 ? Mode::Forward : Mode::Backward; }

}  // namespace pendula
