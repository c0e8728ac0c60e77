#pragma once

#include "contact/rigid/islands.hpp"

namespace pendula {

/// Moves a state as little as possible, weighted by mass, to where its contacts hold exactly.
class ContactProjection {
 public:
  ContactProjection(RigidContext& context, ContactSet& set, Islands& islands)
      : context_(context), set_(set), islands_(islands) {}

  /// Closes the gaps of the persistent contacts, and takes out the speeds that a step's error has left in them.
  void removeDrift(State& state);
  /// Opens the negative gaps of the contacts that bind. The set must be measured, and the islands built; so they are
  /// afterwards. True if anything has moved.
  bool part(State& state);
  /// Stops the rows that the contacts' modes enforce. The set must be measured, and the islands built.
  void holdRates(State& state, bool booked);

  /// Sets the island's pushes so that they stop the rows that its solution's modes enforce.
  void aimAtRest(Island& island, ModeSystem::Rows rows);

 private:
  bool refresh(const State& state);
  void move(State& state);
  void aimAt(Island& island, ConstValues values, ModeSystem::Rows rows);

  RigidContext& context_;
  ContactSet& set_;
  Islands& islands_;
  std::vector<double> values_;
  std::vector<double> frictions_;
};

}  // namespace pendula
