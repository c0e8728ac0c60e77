#include "contact/rigid/projection.hpp"

#include <utility>

namespace pendula {
namespace {

constexpr int kNewtonSteps = 12;

/// Whether the island's pushes, which cancel these scaled `gaps`, would move the bodies far for the sake of gaps that
/// are as good as 0. That is so at a dead centre, and would do work that no force accounts for.
bool movesTooFar(const ContactSet& set, const Island& island, ConstValues gaps) {
  double moved = 0;  // squared, and weighted by mass
  double gapsSquared = 0;
  for (int i = 0; i < island.size(); ++i) {
    if (island.push[normalRow(i)] == 0) continue;
    if (std::abs(set.gapOf(island.members[i])) > set[island.members[i]].margins.deepest() / 2) return false;
    moved -= island.push[normalRow(i)] * gaps[normalRow(i)];
    gapsSquared += square(gaps[normalRow(i)]);
  }
  return moved > square(kMostLeverage) * gapsSquared;
}

/// Takes the friction out of an island's problem for a while.
class WithoutFriction {
 public:
  WithoutFriction(Island& island, std::vector<double>& store) : contacts_(island.problem.contacts), store_(store) {
    store.clear();
    for (FrictionProblem::Contact& contact : contacts_) store.push_back(std::exchange(contact.friction, 0));
  }
  ~WithoutFriction() {
    for (int i = 0; i < count(contacts_); ++i) contacts_[i].friction = store_[i];
  }
  WithoutFriction(const WithoutFriction&) = delete;
  WithoutFriction& operator=(const WithoutFriction&) = delete;

 private:
  std::vector<FrictionProblem::Contact>& contacts_;
  const std::vector<double>& store_;
};

}  // namespace

bool ContactProjection::refresh(const State& state) {
  context_.dynamics.factorAt(state.time, state.y);
  const bool found = set_.measure(state.time, state.y);
  islands_.build();
  return found;
}

void ContactProjection::move(State& state) {
  islands_.respond(Values(state.y).first(context_.model.coordinateCount()), false);
  if (!context_.model.constraints.empty()) context_.dynamics.project(state.time, state.y);
}

void ContactProjection::aimAt(Island& island, ConstValues values, ModeSystem::Rows rows) {
  const WithoutFriction smooth(island, frictions_);
  island.solver.system.factor(island.problem, island.solution, rows);
  std::fill(island.push.begin(), island.push.end(), 0);
  island.solver.system.cancel(values, island.push);
}

void ContactProjection::aimAtRest(Island& island, ModeSystem::Rows rows) {
  islands_.loadSpeeds(island, values_);
  aimAt(island, values_, rows);
}

void ContactProjection::removeDrift(State& state) {
  set_.takePersistent(state);
  const auto loadModes = [&](Island& island, bool withSticking) {
    for (int j = 0; j < island.rows(); ++j) {
      const Contact& contact = set_.contacts[island.members[j / 2]];
      island.solution.modes[j / 2] = withSticking ? contact.mode : Mode::Forward;
      island.solution.independent[j] = static_cast<char>(contact.independent[j % 2]);
    }
  };
  double last = kInfinity;
  for (int step = 0; !set_.contacts.empty() && refresh(state) && step < kNewtonSteps; ++step) {
    double worst = 0;
    for (int i = 0; i < set_.size(); ++i) worst = std::max(worst, std::abs(set_.gapOf(i)) / set_[i].margins.exact);
    if (worst <= 1.0 / 16 || worst > last / 2) break;
    last = worst;
    for (Island& island : islands_.all()) {
      loadModes(island, false);
      values_.assign(island.rows(), 0);
      for (int i = 0; i < island.size(); ++i)
        values_[normalRow(i)] = island.weights[normalRow(i)] * set_.gapOf(island.members[i]);
      // Rows that are independent only by as much as they have drifted would send the bodies far.
      const bool sticks = std::any_of(island.members.begin(), island.members.end(),
                                      [&](int i) { return set_.contacts[i].mode == Mode::Sticks; });
      aimAt(island, values_, sticks ? ModeSystem::Rows::Distinct : ModeSystem::Rows::Kept);
      if (movesTooFar(set_, island, values_)) std::fill(island.push.begin(), island.push.end(), 0);
    }
    move(state);
  }
  if (set_.contacts.empty()) return;
  bool drifted = false;
  for (Island& island : islands_.all()) {
    loadModes(island, true);
    islands_.loadSpeeds(island, values_);
    for (int j = 0; j < island.rows(); ++j) {
      const ContactKinematics& kinematics = set_[island.members[j / 2]];
      if (std::abs(kinematics.speed[j % 2]) > mostDrift(context_, kinematics, j % 2)) values_[j] = 0;
    }
    aimAt(island, values_, ModeSystem::Rows::Kept);
    drifted = drifted || maxAbs(island.push) > 0;
  }
  if (drifted && std::all_of(islands_.all().begin(), islands_.all().end(),
                             [](const Island& island) { return allFinite(island.push); })) {
    islands_.applyImpulses(state, false);
  }
}

bool ContactProjection::part(State& state) {
  bool moved = false;
  for (int step = 0; step < kNewtonSteps; ++step) {
    bool pushes = false;
    for (Island& island : islands_.all()) {
      std::fill(island.push.begin(), island.push.end(), 0);
      const auto overlaps = [&](int i) { return set_.contacts[i].binds && set_.gapOf(i) < -set_[i].margins.exact / 4; };
      if (std::none_of(island.members.begin(), island.members.end(), overlaps)) continue;
      const WithoutFriction smooth(island, frictions_);
      FrictionProblem& problem = island.problem;
      problem.scale = 0;
      for (int i = 0; i < island.size(); ++i) {
        const int member = island.members[i];
        const double weight = island.weights[normalRow(i)];
        problem.contacts[i].closed = set_.contacts[member].binds ? Mode::Forward : Mode::Open;
        problem.free[normalRow(i)] = weight * set_.gapOf(member);
        problem.slack[normalRow(i)] = weight * set_[member].margins.exact / 16;
        problem.scale = std::max(problem.scale, -problem.free[normalRow(i)]);
      }
      // Where there is no room, or only far away, the overlap stays.
      if (!island.solver.solve(problem, island.solution, false) || maxAbs(island.solution.force) > 1e8 * problem.scale)
        continue;
      island.push = island.solution.force;
      if (movesTooFar(set_, island, problem.free)) std::fill(island.push.begin(), island.push.end(), 0);
      pushes = pushes || maxAbs(island.push) > 0;
    }
    if (!pushes) break;
    move(state);
    refresh(state);
    moved = true;
  }
  return moved;
}

void ContactProjection::holdRates(State& state, bool booked) {
  for (int pass = 0; pass < 2; ++pass) {
    bool pushes = false;
    for (Island& island : islands_.all()) {
      bool strays = false;
      for (int j = 0; j < island.rows(); ++j) {
        const Mode mode = island.solution.modes[j / 2] = set_.contacts[island.members[j / 2]].mode;
        const ContactKinematics& kinematics = set_[island.members[j / 2]];
        strays = strays || (isEnforced(mode, j) &&
                            std::abs(kinematics.speed[j % 2]) > 4 * kEpsilon * kinematics.speedScale[j % 2]);
      }
      std::fill(island.push.begin(), island.push.end(), 0);
      if (strays) aimAtRest(island, ModeSystem::Rows::Distinct);
      pushes = pushes || strays;
    }
    if (!pushes) return;
    islands_.applyImpulses(state, booked);
  }
}

}  // namespace pendula
