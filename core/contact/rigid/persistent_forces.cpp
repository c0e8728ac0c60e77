#include "contact/rigid/persistent_forces.hpp"

namespace pendula {

bool PersistentForces::apply(const State& state, double time, ConstValues y) {
  Dynamics& dynamics = context_.dynamics;
  set_.takePersistent(state);
  valid_ = false;
  if (set_.contacts.empty()) return true;
  if (!set_.measure(time, y)) {
    std::fill(dynamics.acceleration.begin(), dynamics.acceleration.end(), kNaN);
    return false;
  }
  islands_.build();
  for (Island& island : islands_.all()) {
    islands_.loadAccelerations(island);
    for (int j = 0; j < island.rows(); ++j) {
      const Contact& contact = set_.contacts[island.members[j / 2]];
      island.solution.modes[j / 2] = contact.mode;
      island.solution.independent[j] = static_cast<char>(contact.independent[j % 2]);
      island.solution.prestress[j] = contact.prestress[j % 2] / island.weights[j];
    }
    island.solver.system.factor(island.problem, island.solution, ModeSystem::Rows::Kept);
    island.solver.system.solve(island.problem, island.solution);
    island.push = island.solution.force;
  }
  addResponse();

  // One refinement takes out the round-off that a stack multiplies, which would make it creep in long steps.
  for (Island& island : islands_.all()) {
    residual_.resize(island.rows());
    for (int j = 0; j < island.rows(); ++j) {
      const Row& row = islands_.rowOf(island, j);
      residual_[j] = island.weights[j] * (row.times(dynamics.acceleration) + row.bias);
    }
    std::fill(island.push.begin(), island.push.end(), 0);
    island.solver.system.cancel(residual_, island.push);
    for (int j = 0; j < island.rows(); ++j) {
      const ContactKinematics& kinematics = set_[island.members[j / 2]];
      const double force = island.weights[j] * (island.solution.force[j] += island.push[j]);
      dynamics.power.work -= force * kinematics.rows[j % 2].drift;
      const bool slips = j % 2 == 1 && island.solution.modes[j / 2] != Mode::Sticks;
      // A wedge's dependent rows give way by round-off, but under forces large enough for that to cost energy.
      const bool yields = island.solution.independent[j] == 0 && island.solution.prestress[j] != 0;
      if (slips || yields) dynamics.power.dissipated -= force * kinematics.speed[j % 2];
    }
  }
  addResponse();
  valid_ = true;
  return true;
}

void PersistentForces::addResponse() {
  islands_.respond(context_.dynamics.acceleration, true);
  const ConstValues reactions = islands_.reactions();
  for (int k = 0; k < count(reactions); ++k) context_.dynamics.multipliers[k] += reactions[k];
}

void PersistentForces::appendConditions(std::vector<EventValue>& conditions) {
  for (Island& island : islands_.all()) {
    double drift = 0;
    bool slides = false;
    for (const int member : island.members) {
      const Contact& contact = set_.contacts[member];
      if (contact.independent[0]) drift += std::abs(set_.gapOf(member)) + std::abs(set_[member].speed[0]);
      if (contact.independent[1]) drift += std::abs(set_[member].speed[1]);
      slides = slides || (contact.mode != Mode::Sticks && set_[member].friction > 0);
    }
    for (int i = 0; i < island.size(); ++i) appendConditions(island, i, drift, conditions);
    if (slides) {
      // The inverse of the amplification falls smoothly to 0 at a jam.
      const double ease = 1 / std::max(1.0, island.solver.system.amplification(island.problem, island.solution));
      conditions.push_back({std::min(ease, 1e-2) - 0.1 / kJamAmplification, 0});
    }
  }
}

void PersistentForces::appendConditions(const Island& island, int member, double drift,
                                        std::vector<EventValue>& conditions) const {
  const Contact& contact = set_.contacts[island.members[member]];
  const ContactKinematics& kinematics = set_[island.members[member]];
  const double normal = island.solution.force[normalRow(member)];
  const double along = island.solution.force[slidingRow(member)];
  const double friction = island.problem.contacts[member].friction;
  // Ten times what the solver lets pass, so that it is sure to change the mode.
  const double small = 10 * kForceTolerance * (island.problem.scale + maxAbs(island.solution.force));
  conditions.push_back({normal, small});
  if (contact.mode == Mode::Sticks) {
    for (const double side : {-1.0, 1.0})
      conditions.push_back({friction * normal + side * along, small * (1 + friction)});
  } else if (friction > 0) {
    conditions.push_back({directionOf(contact.mode) * kinematics.speed[1], kinematics.speedTolerance[1] / 2});
  }
  for (const double room : contact.point.room)
    conditions.push_back({std::min(room, 1e100), 2 * kinematics.margins.zone});

  // At a kink of a typed gap the normal jumps, and with it the gap's rate.
  if (contact.gap >= 0) {
    conditions.push_back({2 * mostDrift(context_, kinematics, 0) - std::abs(kinematics.speed[0]), 0, true});
  }

  // A redundant row holds only through the others. If it strays much further than they do, it has ceased to be one.
  const auto limitStray = [&](double stray, double margin) {
    for (const double side : {-1.0, 1.0}) conditions.push_back({side * stray, 100 * (margin + drift), true});
  };
  if (!contact.independent[0]) limitStray(contact.point.gap(), kinematics.margins.slack / 100);
  if (contact.mode == Mode::Sticks && !contact.independent[1])
    limitStray(kinematics.speed[1], kinematics.speedTolerance[1]);
}

/// A contact that is held at the limit of its friction stays there for the step, though the load may have eased since.
/// That does not alter the motion, but the forces to show are those without such a needless stress.
std::vector<double> PersistentForces::evenForces(const Island& island) const {
  const auto isHeld = [&](int member) { return set_.contacts[member].held; };
  if (std::none_of(island.members.begin(), island.members.end(), isHeld)) return island.solution.force;
  FrictionProblem problem = island.problem;
  for (int i = 0; i < island.size(); ++i) {
    problem.contacts[i].closed = isHeld(island.members[i]) ? Mode::Sticks : island.solution.modes[i];
  }
  FrictionSolution solution;
  FrictionSolver solver;
  return solver.solve(problem, solution, false) ? solution.force : island.solution.force;
}

void PersistentForces::report(std::vector<ContactForce>& forces) const {
  if (!valid_) return;
  for (const Island& island : islands_.all()) {
    const std::vector<double> force = evenForces(island);
    for (int i = 0; i < island.size(); ++i) {
      const Contact& contact = set_.contacts[island.members[i]];
      ClosestPoints closest = contact.point.closest;
      if (contact.gap < 0 && context_.model.contactPairs.coverOf(contact.first, contact.second).swapped) {
        closest = closest.swapped();
      }
      forces.push_back({contact.rule, contact.gap, closest.first, closest.second, closest.normal, 0,
                        std::max(0.0, island.weights[normalRow(i)] * force[normalRow(i)]),
                        island.weights[slidingRow(i)] * force[slidingRow(i)]});
    }
  }
}

}  // namespace pendula
