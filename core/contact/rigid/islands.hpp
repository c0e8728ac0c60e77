#pragma once

#include <span>
#include <vector>

#include "contact/rigid/contact_set.hpp"
#include "contact/rigid/friction_solver.hpp"

namespace pendula {

/// Contacts that feel each other's forces.
struct Island {
  std::vector<int> members;  ///< in the ContactSet
  /// By row: a rate is multiplied by this in the problem, and so is a force that comes out of it.
  std::vector<double> weights;
  FrictionProblem problem;
  FrictionSolution solution;
  FrictionSolver solver;
  std::vector<double> push;  ///< by row, scaled: the forces or impulses to pass on to the bodies

  double noise = 0;  ///< the round-off in the responses to its pushes so far

  [[nodiscard]] int size() const { return count(members); }
  [[nodiscard]] int rows() const { return 2 * size(); }
};

/// Thrown for an island too large for dense matrices.
struct TooManyContacts {
  int count = 0;
};

/// Sorts contacts into islands, and passes their pushes on to the bodies.
class Islands {
 public:
  Islands(RigidContext& context, ContactSet& set) : context_(context), set_(set) {}

  /// Sets each island's members, weights, response and friction. Needs the mass matrix factored and the set measured.
  void build();
  [[nodiscard]] std::span<Island> all() { return {islands_.data(), used_}; }
  [[nodiscard]] std::span<const Island> all() const { return {islands_.data(), used_}; }

  [[nodiscard]] const Row& rowOf(const Island& island, int row) const {
    return set_[island.members[row / 2]].rows[row % 2];
  }
  /// Sets the problem's free rates and scale to the accelerations that Dynamics::acceleration gives.
  void loadAccelerations(Island& island) const;
  /// Sets `speeds` by row, scaled.
  void loadSpeeds(const Island& island, std::vector<double>& speeds) const;

  /// Adds the response to all the pushes to `target`: rates, accelerations or positions. The joints' part is then in
  /// reactions(). With `exactRest`, what only round-off keeps from cancelling becomes 0, so that nothing creeps.
  void respond(Values target, bool exactRest);
  [[nodiscard]] ConstValues reactions() const { return reactions_; }
  /// Applies the pushes as impulses. With `booked`, their work and losses go into the ledger.
  void applyImpulses(State& state, bool booked);

 private:
  int rootOf(int contact);
  void fillResponse(Island& island);
  void fillUncoupled(Island& island);
  void fillCoupled(Island& island);
  [[nodiscard]] double freeResponse(const Row& row);

  RigidContext& context_;
  ContactSet& set_;
  std::vector<Island> islands_;
  std::size_t used_ = 0;
  std::vector<int> parents_;
  std::vector<int> slots_;
  std::vector<int> latestOfPart_;  ///< the latest contact or use, by part or coordinate; −1 between calls
  std::vector<double> applied_;    ///< 0 between calls
  std::vector<double> change_;
  std::vector<double> reactions_;

  /// An entry of a row, linked to the one before it with the same coordinate.
  struct Use {
    int row = 0;
    double value = 0;
    int previous = -1;
  };
  std::vector<Use> uses_;
};

}  // namespace pendula
