#pragma once

#include <vector>

#include "base/dense.hpp"
#include "base/numbers.hpp"
#include "geometry/vec2.hpp"
#include "model/joint_friction.hpp"

namespace pendula {

/// The friction forces f of all joints at one instant. Each joint's slip acceleration and its reaction are affine in
/// f, and its limit is the size of that reaction times the coefficient.
class FrictionBalance {
 public:
  struct Outcome {
    double acceleration = 0;
    Vec2 reaction;  ///< times the coefficient
  };
  using Modes = std::vector<JointFrictionMode>;

  explicit FrictionBalance(int size);

  /// What a unit of the force of `cause` adds to the outcome of `joint`.
  Outcome& slope(int joint, int cause) { return slopes_[joint * count(forces) + cause]; }
  /// Sets `forces` for these modes. False where there are none, as in a joint that jams.
  bool solve(const Modes& modes);
  /// Changes the modes of the joints at rest until each force is within its limit and opposes the slip that sets in.
  /// False if there are no such modes.
  bool chooseModes(Modes& modes);
  /// Replaces the slip speeds by the impulses that bring the sticking joints to rest.
  void stop(const Modes& modes, Values speeds);

  [[nodiscard]] Outcome outcomeOf(int joint) const;
  /// How far a force may pass its limit by round-off.
  [[nodiscard]] double forceMargin(int joint) const;
  /// The sizes of the terms of a joint's slip acceleration, added up.
  [[nodiscard]] double accelerationScale(int joint) const;

  std::vector<Outcome> smooth;     ///< without friction
  std::vector<double> mobilities;  ///< the slip acceleration that a unit force would give if nothing held the bodies
  double forceScale = 0;           ///< of the other forces
  std::vector<double> forces;

 private:
  void loadSticking(const Modes& modes);
  /// False if the matrix is singular.
  bool solveLinear(Values right);
  [[nodiscard]] bool canStick(const Modes& modes, int joint);
  [[nodiscard]] bool mend(Modes& modes, int joint);

  std::vector<Outcome> slopes_;
  Matrix matrix_;
  DenseLu factors_;
  std::vector<double> change_;
};

}  // namespace pendula
