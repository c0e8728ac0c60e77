#pragma once

#include <cstdint>
#include <vector>

#include "base/numbers.hpp"
#include "model/pile_state.hpp"
#include "model/rigid_state.hpp"
#include "model/settings.hpp"
#include "model/soft_state.hpp"

namespace pendula {

/// How often an event has fired or a contact rule has been hit, and the latest time.
struct Tally {
  double count = 0;
  double time = kNaN;
  double impulse = 0;
};

/// All that a replay needs: a copy of it goes on to the same bits.
struct State {
  double time = 0;
  std::vector<double> y;  ///< (q, q', z)

  Method method = Method::Auto;  ///< the one in use
  double stepSize = 0;           ///< for an adaptive Runge–Kutta method to try next; 0 if it has no idea yet
  double seriesStep = 0;         ///< the longest next step of the Taylor method
  double projected = 0;          ///< how far the constraints moved the state at the last step's end
  double startEnergy = 0;

  std::vector<double> switches;  ///< the value at which each `sign` and `floor` is held
  std::vector<double> sides;     ///< on which side of 0 each event's formula is; 0 while it has not left 0
  int stalls = 0;                ///< steps in a row that moved the time by no more than round-off
  bool ended = false;            ///< by an event with `stop`

  std::vector<char> keptRows;  ///< the constraints that are independent here; empty if all are
  double rankMargin = 1;       ///< how far they are from losing rank
  double rankFall = 0;         ///< how fast that fell over the last step
  double lastStep = 0;

  int pullsApplied = 0;

  std::vector<Tally> eventTallies;
  std::vector<Tally> contactTallies;  ///< by rule
  RigidState rigid;
  SoftState soft;
  PileState pile;

  /// `energy.error`: the change of the total energy that the ledger does not account for.
  [[nodiscard]] double energyError(double total, double work, double dissipated) const {
    return total - startEnergy + dissipated - work;
  }
};

}  // namespace pendula
