#pragma once

#include "contact/rigid/islands.hpp"

namespace pendula {

/// Resolves the impacts of one instant, in rounds, and keeps the tallies.
class Impacts {
 public:
  Impacts(RigidContext& context, ContactSet& set, Islands& islands) : context_(context), set_(set), islands_(islands) {}

  /// Starts an instant, for the set's present contacts.
  void begin();
  /// Changes the rates so that no contact is closing; without `bouncing`, all restitutions are 0. It needs the free
  /// accelerations, the set measured and the islands built. False if there was nothing to do.
  bool resolve(State& state, bool bouncing);
  /// Notes an impulse that ended a jam.
  void note(int contact, double impulse);
  /// Counts the instant's impacts, one for each pair. Returns how many there were.
  int tally(State& state);

  /// Since begin().
  [[nodiscard]] int rounds() const { return rounds_; }

 private:
  struct ImpactRecord {
    double impulse = 0;
    bool struck = false;  ///< it was closing, and not merely by as much as the margins allow
  };
  enum class Round { None, Bouncing, Last };

  void estimateClosingAccelerations(Island& island);
  void resolveIsland(const State& state, Island& island, bool bouncing);
  Round planRound(const State& state, Island& island, int round, bool bouncing);
  /// False if dependent rows were left to disagree.
  bool solveRound(Island& island);
  /// The energy lost in the round with this share of its restitutions; −∞ if there is then no solution.
  double lossAt(Island& island, double share, bool warm);

  RigidContext& context_;
  ContactSet& set_;
  Islands& islands_;
  std::vector<ImpactRecord> records_;
  std::vector<double> speeds_;               ///< of the island's rows, scaled
  std::vector<double> rebounds_;             ///< the least speed with which each contact is to leave, scaled
  std::vector<double> closingAcceleration_;  ///< how fast each contact's closing speeds up
  FrictionSolution best_;
  int rounds_ = 0;
};

}  // namespace pendula
