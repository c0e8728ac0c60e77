#include "contact/rigid/mode_choice.hpp"

#include <numeric>

#include "base/failure.hpp"
#include "contact/rigid/persistent_forces.hpp"
#include "contact/rigid/separating_axes.hpp"

namespace pendula {

ModeChoice::Outcome ModeChoice::choose(State& state, bool capturing) {
  bool changed = false;
  for (Island& island : islands_.all()) {
    std::fill(island.push.begin(), island.push.end(), 0);
    if (!solve(island) && breakJam(island)) {
      changed = true;
      continue;
    }
    store(island);
    if (capturing && capture(island)) changed = true;
  }
  if (!changed) return Outcome::Chosen;
  islands_.applyImpulses(state, true);
  return Outcome::RatesChanged;
}

void ModeChoice::chooseAtStart() {
  for (Island& island : islands_.all()) {
    if (solve(island)) store(island);
  }
}

/// States the problem for the accelerations, with the modes so far as a first guess.
void ModeChoice::poseProblem(Island& island) {
  islands_.loadAccelerations(island);
  island.solution.reset(island.size());
  for (int i = 0; i < island.size(); ++i) {
    const Contact& contact = set_.contacts[island.members[i]];
    const ContactKinematics& kinematics = set_[island.members[i]];
    Mode& closed = island.problem.contacts[i].closed;
    if (!contact.binds || std::abs(kinematics.speed[0]) > kinematics.speedTolerance[0]) {
      closed = Mode::Open;
    } else if (kinematics.friction == 0) {
      closed = Mode::Forward;
    } else {
      closed =
          std::abs(kinematics.speed[1]) <= kinematics.speedTolerance[1] ? Mode::Sticks : slidingAt(kinematics.speed[1]);
    }
    if (contact.isPersistent()) island.solution.modes[i] = closed;
  }
}

/// False where sliding has no solution, or only one with forces that are all but infinite.
bool ModeChoice::solve(Island& island) {
  tried_.assign(island.size(), 0);
  do {
    poseProblem(island);
    if (!allFinite(island.problem.free)) {
      throw RunError("The force of " + context_.nameOf(set_.contacts[island.members[0]]) + " has no value.");
    }
    if (!island.solver.solve(island.problem, island.solution, true)) return false;
  } while (switchLoadedAxes(context_, set_, island, tried_));
  return island.solver.system.amplification(island.problem, island.solution) < kJamAmplification;
}

void ModeChoice::store(const Island& island) {
  const FrictionSolution& solution = island.solution;
  const double small = 1e3 * kForceTolerance * (island.problem.scale + maxAbs(solution.force));
  for (int i = 0; i < island.size(); ++i) {
    Contact& contact = set_.contacts[island.members[i]];
    contact.mode = solution.modes[i];
    contact.held = island.problem.contacts[i].closed == Mode::Sticks && directionOf(contact.mode) != 0 &&
                   std::abs(solution.rate[slidingRow(i)]) <= small;
    for (const int j : {normalRow(i), slidingRow(i)}) {
      contact.independent[j % 2] = solution.independent[j] != 0;
      contact.prestress[j % 2] = solution.prestress[j] * island.weights[j];
    }
  }
}

/// A contact that opens so slowly that it would fall back before its gap passed the tolerance is closed at once.
/// That ends the endless impacts that restitution 0 does not, such as a block's rocking.
bool ModeChoice::capture(Island& island) {
  FrictionSolution& solution = island.solution;
  double fastest = 0;
  for (int i = 0; i < island.size(); ++i) {
    const ContactKinematics& kinematics = set_[island.members[i]];
    const double closingAcceleration = -solution.rate[normalRow(i)] / island.weights[normalRow(i)];
    if (set_.contacts[island.members[i]].binds && kinematics.speed[0] > kinematics.speedTolerance[0] &&
        square(kinematics.speed[0]) < 2 * closingAcceleration * kinematics.margins.height) {
      solution.modes[i] = Mode::Forward;
      fastest = std::max(fastest, island.weights[normalRow(i)] * kinematics.speed[0]);
    }
  }
  if (fastest == 0) return false;
  islands_.loadSpeeds(island, speeds_);
  for (int i = 0; i < island.size(); ++i) {
    // Slips as slow as the opening end with it.
    if (solution.modes[i] != Mode::Open && set_[island.members[i]].friction > 0) {
      solution.modes[i] =
          std::abs(speeds_[slidingRow(i)]) <= 4 * fastest ? Mode::Sticks : slidingAt(speeds_[slidingRow(i)]);
    }
  }
  // A row that all but depends on the others keeps its speed, or hands it on. If that makes the contacts chatter, the
  // slight difference has to serve.
  projection_.aimAtRest(island, context_.isChattering() ? ModeSystem::Rows::Resolvable : ModeSystem::Rows::Distinct);
  for (int j = 0; j < island.rows(); ++j) {
    const double* response = island.problem.response[j];
    const double left = std::inner_product(island.push.begin(), island.push.end(), response, speeds_[j]);
    if (isEnforced(solution.modes[j / 2], j) && std::abs(left) > fastest / 2) {
      std::fill(island.push.begin(), island.push.end(), 0);
      return false;
    }
  }
  for (int i = 0; i < island.size(); ++i) set_.contacts[island.members[i]].mode = solution.modes[i];
  return true;
}

// Over a short time h the impulses solve a problem like that of an impact, which always has a solution. Where the
// forces have none, that solution does not shrink with h: it is the impulse that ends the slip. Where they have one
// that pivoting did not find, it shows the modes, and this returns false with the island solved.
bool ModeChoice::breakJam(Island& island) {
  poseProblem(island);
  const FrictionProblem forces = island.problem;
  FrictionProblem& impact = island.problem;
  islands_.loadSpeeds(island, speeds_);
  double slip = 0;

  for (int i = 0; i < island.size(); ++i) {
    Mode& closed = impact.contacts[i].closed;
    const bool slides = directionOf(closed) != 0 && impact.contacts[i].friction > 0;
    speeds_[normalRow(i)] = 0;
    if (!slides) speeds_[slidingRow(i)] = 0;
    if (slides) closed = Mode::Sticks;
    slip = std::max(slip, std::abs(speeds_[slidingRow(i)]));
  }
  const auto endsSlip = [&](int i) {
    const double before = speeds_[slidingRow(i)];
    return before != 0 && island.solution.modes[i] != Mode::Open && island.solution.modes[i] != slidingAt(before);
  };
  for (int power = -8; power <= 0 && slip > 0; ++power) {
    const double h = std::pow(10.0, power) * slip / forces.scale;
    for (int j = 0; j < island.rows(); ++j) impact.free[j] = speeds_[j] + h * forces.free[j];
    impact.scale = h * forces.scale + 1e-4 * slip;
    if (!island.solver.solve(impact, island.solution, false)) continue;
    bool ends = false;
    for (int i = 0; i < island.size(); ++i) ends = ends || endsSlip(i);
    if (!ends) {
      if (island.solver.solve(forces, island.solution, true) &&
          island.solver.system.amplification(forces, island.solution) < kJamAmplification) {
        island.problem = forces;
        return false;
      }
      continue;
    }
    for (int i = 0; i < island.size(); ++i) {
      if (endsSlip(i)) {
        impacts_.note(island.members[i], island.weights[normalRow(i)] * island.solution.force[normalRow(i)]);
        // A slip so slow that the forces turn it round within h is as good as none.
        if (std::abs(speeds_[slidingRow(i)]) < 100 * h * forces.scale) island.solution.modes[i] = Mode::Sticks;
      }
      set_.contacts[island.members[i]].mode = island.solution.modes[i];
    }
    // The same modes without h give the impulse alone.
    impact.free = speeds_;
    island.solver.system.factor(impact, island.solution);
    island.solver.system.solve(impact, island.solution);
    island.push = island.solution.force;
    return true;
  }
  // The contacts contradict each other only to second order, as where three corners meet. Left open for a moment, they
  // close with a speed, and an impact settles the matter.
  island.problem = forces;
  island.solution.reset(island.size());
  return false;
}

}  // namespace pendula
