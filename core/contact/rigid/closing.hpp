#pragma once

#include <algorithm>
#include <span>

#include "contact/rigid/margins.hpp"
#include "model/rigid_state.hpp"

namespace pendula {

/// When a gap that is not persistent ends the step. The gaps of features that go on past their ends are often negative
/// without being obstacles, as along the flank of a corner that is being passed. Near 0 the search does not judge that.
/// It ends the step, once as such a gap leaves 0 and once more at the edge of the zone in which ties are decided, and
/// the contacts are found anew. A gap that is then still no contact is let go, until it is back within the zone.
struct Closing {
  double level = 0;         ///< it has closed below this; −∞ if it has been let go
  double rise = kInfinity;  ///< above this, next() gives new levels
  double shallow = 0;       ///< the two levels
  double deep = 0;

  /// An obstacle that sinks in, as at a dead centre, ends the step each time its depth has grown by this factor.
  static constexpr double kSinking = 1.25;

  /// For a gap that is `gap` now. `contacts` are those of its pair of bodies.
  static Closing of(double gap, std::span<const Contact> contacts, const Margins& margins) {
    // The neighbours of a persistent contact share its drift.
    const bool drifts =
        std::any_of(contacts.begin(), contacts.end(), [](const Contact& it) { return it.isPersistent(); });
    return Closing{0, 0, -(drifts ? margins.slack : margins.exact) / 2, -0.75 * margins.zone}.next(gap);
  }
  /// For a gap that is an obstacle wherever it is negative, and may go this far below its present value.
  static Closing ofObstacle(double gap, double allowance) {
    return {kSinking * std::min(0.0, gap) - allowance, kInfinity, -allowance, -kInfinity};
  }
  /// For the far side of a thin wall whose near side is a contact. It can be hit only from round the wall's end.
  static Closing ofFarSide(const Margins& margins) {
    return {-kInfinity, margins.zone, -margins.exact / 2, -0.75 * margins.zone};
  }

  /// For an open contact, which may drift by the slack.
  [[nodiscard]] Closing asContact(double gap, const Margins& margins) const {
    return {kSinking * std::min(0.0, gap) - margins.slack, kInfinity, shallow, deep};
  }
  /// The levels once the gap is `gap`. They overlap, so that round-off cannot send it back and forth.
  [[nodiscard]] Closing next(double gap) const {
    if (gap > 0.75 * shallow) return {shallow, kInfinity, shallow, deep};
    if (gap > 0.75 * deep) return {deep, 0.5 * shallow, shallow, deep};
    return {-kInfinity, 0.5 * deep, shallow, deep};
  }
};

}  // namespace pendula
