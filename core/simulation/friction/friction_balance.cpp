#include "simulation/friction/friction_balance.hpp"

#include <utility>

namespace pendula {
namespace {

/// Of the sizes in a force or an acceleration: below this it is round-off.
constexpr double kFrictionNoise = 1e-12;
/// Of a joint's mobility: with less left of it, other joints hold it.
constexpr double kLeastMobility = 1e-11;

}  // namespace

FrictionBalance::FrictionBalance(int size)
    : smooth(size), mobilities(size), forces(size), slopes_(forces.size() * size), change_(size) {
  matrix_.reshape(size, size);
}

FrictionBalance::Outcome FrictionBalance::outcomeOf(int joint) const {
  Outcome outcome = smooth[joint];
  for (int cause = 0; cause < count(forces); ++cause) {
    const Outcome& unit = slopes_[joint * count(forces) + cause];
    outcome.acceleration += forces[cause] * unit.acceleration;
    outcome.reaction += forces[cause] * unit.reaction;
  }
  return outcome;
}

double FrictionBalance::forceMargin(int joint) const {
  return kFrictionNoise * (std::abs(forces[joint]) + norm(smooth[joint].reaction) + forceScale);
}

double FrictionBalance::accelerationScale(int joint) const {
  double sum = std::abs(smooth[joint].acceleration) + mobilities[joint] * forceScale;
  for (int cause = 0; cause < count(forces); ++cause)
    sum += std::abs(forces[cause] * slopes_[joint * count(forces) + cause].acceleration);
  return sum;
}

/// The rows of the sticking joints' accelerations, in units of force, and those of the identity for the others.
void FrictionBalance::loadSticking(const Modes& modes) {
  for (int row = 0; row < count(forces); ++row) {
    for (int column = 0; column < count(forces); ++column)
      matrix_[row][column] =
          modes[row].sticks ? slope(row, column).acceleration / mobilities[row] : static_cast<double>(row == column);
  }
}

bool FrictionBalance::solveLinear(Values right) {
  factors_.factor(matrix_);
  factors_.solve(right);
  return allFinite(right);
}

/// Newton's method on acceleration = 0 for a sticking joint, and on f = share·|reaction| for the others.
bool FrictionBalance::solve(const Modes& modes) {
  constexpr int kMostRounds = 40;
  std::fill(forces.begin(), forces.end(), 0.0);
  for (int round = 0; round < kMostRounds; ++round) {
    loadSticking(modes);
    for (int row = 0; row < count(forces); ++row) {
      const Outcome outcome = outcomeOf(row);
      const double limit = norm(outcome.reaction);
      change_[row] =
          modes[row].sticks ? -outcome.acceleration / mobilities[row] : modes[row].share * limit - forces[row];
      for (int column = 0; !modes[row].sticks && limit > 0 && column < count(forces); ++column)
        matrix_[row][column] -= modes[row].share * dot(outcome.reaction, slope(row, column).reaction) / limit;
    }
    if (!solveLinear(change_)) return false;
    for (int row = 0; row < count(forces); ++row) forces[row] += change_[row];
    // The next change would be about the square of this one.
    if (maxAbs(change_) <= 1e-9 * maxAbs(forces) + kEpsilon * forceScale) return true;
  }
  return false;
}

/// Whether the joint can still move while the other sticking ones stay at rest.
bool FrictionBalance::canStick(const Modes& modes, int joint) {
  Modes others = modes;
  others[joint].sticks = false;
  loadSticking(others);
  std::fill(change_.begin(), change_.end(), 0.0);
  change_[joint] = 1;
  if (!solveLinear(change_)) return false;
  double mobility = 0;
  for (int cause = 0; cause < count(forces); ++cause) mobility += slope(joint, cause).acceleration * change_[cause];
  return mobility > kLeastMobility * mobilities[joint];
}

/// Changes the mode of a joint at rest if the present forces contradict it.
bool FrictionBalance::mend(Modes& modes, int joint) {
  JointFrictionMode& mode = modes[joint];
  const Outcome outcome = outcomeOf(joint);
  if (mode.sticks) {
    if (std::abs(forces[joint]) <= norm(outcome.reaction) + forceMargin(joint) / 2) return false;
    mode = {true, false, signOf(forces[joint])};
    return true;
  }
  const bool isHeld = std::abs(outcome.acceleration) <= kFrictionNoise / 100 * accelerationScale(joint);
  if (mode.share == -signOf(outcome.acceleration) || isHeld) return false;
  if (canStick(modes, joint)) {
    mode = {true, true, 0};
    return true;
  }
  // A joint that others hold has an acceleration of their round-off; one that is driven has a real one.
  if (std::abs(outcome.acceleration) <= 1e3 * kFrictionNoise * accelerationScale(joint)) return false;
  mode.share = -signOf(outcome.acceleration);
  return true;
}

/// Pivoting by the least index (Murty), from modes in which as many joints stick as are independent.
bool FrictionBalance::chooseModes(Modes& modes) {
  for (JointFrictionMode& mode : modes) mode.sticks = false;
  for (int joint = 0; joint < count(modes); ++joint)
    modes[joint].sticks = modes[joint].rests && modes[joint].share == 0 && canStick(modes, joint);
  for (int round = 0; round < 100 + 50 * count(modes); ++round) {
    if (!solve(modes)) return false;
    int joint = 0;
    while (joint < count(modes) && !(modes[joint].rests && mend(modes, joint))) ++joint;
    if (joint == count(modes)) return true;
  }
  return false;
}

void FrictionBalance::stop(const Modes& modes, Values speeds) {
  loadSticking(modes);
  for (int row = 0; row < count(speeds); ++row) speeds[row] = modes[row].sticks ? -speeds[row] / mobilities[row] : 0;
  if (!solveLinear(speeds)) std::fill(speeds.begin(), speeds.end(), 0.0);
}

}  // namespace pendula
