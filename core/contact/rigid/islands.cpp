#include "contact/rigid/islands.hpp"

#include <numeric>
#include <utility>

namespace pendula {
namespace {

/// Its response matrix takes 46 MB.
constexpr int kLargestIsland = 1200;

void clearEntries(const Row& row, Values vector) {
  for (const Row::Entry& entry : row.entries) vector[entry.coordinate] = 0;
}

}  // namespace

int Islands::rootOf(int contact) {
  while (parents_[contact] != contact) contact = parents_[contact] = parents_[parents_[contact]];
  return contact;
}

void Islands::build() {
  const int coordinates = context_.model.coordinateCount();
  const std::vector<int>& partOf = context_.dynamics.islandOfCoordinate();
  applied_.resize(coordinates);
  change_.resize(coordinates);
  reactions_.resize(context_.model.constraints.size());
  latestOfPart_.resize(coordinates, -1);
  parents_.resize(set_.size());
  std::iota(parents_.begin(), parents_.end(), 0);
  const auto forEachPart = [&](const auto& visit) {
    for (int i = 0; i < set_.size(); ++i) {
      for (const Row& row : set_[i].rows) {
        for (const Row::Entry& entry : row.entries) visit(i, latestOfPart_[partOf[entry.coordinate]]);
      }
    }
  };
  forEachPart([&](int contact, int& known) {
    if (known >= 0) parents_[rootOf(contact)] = rootOf(known);
    known = contact;
  });
  forEachPart([](int /*contact*/, int& known) { known = -1; });

  used_ = 0;
  slots_.assign(set_.size(), -1);
  for (int i = 0; i < set_.size(); ++i) {
    int& slot = slots_[rootOf(i)];
    if (slot < 0) {
      slot = static_cast<int>(used_++);
      if (islands_.size() < used_) islands_.emplace_back();
      islands_[slot].members.clear();
    }
    islands_[slot].members.push_back(i);
  }
  for (Island& island : all()) {
    if (island.size() > kLargestIsland) throw TooManyContacts{island.size()};
    fillResponse(island);
  }
}

/// The row's response to its own force if there were no joints, or a lower bound on it. `applied_` must hold the row.
double Islands::freeResponse(const Row& row) {
  double sum = 0;
  for (const Row::Entry& entry : row.entries) {
    if (entry.value != 0) sum += square(entry.value) / context_.model.mass[entry.coordinate];
  }
  if (sum < kInfinity) return sum;
  return square(row.times(applied_)) / context_.dynamics.massProduct(applied_, applied_);
}

/// Without joints, two rows feel each other only through the coordinates that they share.
void Islands::fillUncoupled(Island& island) {
  Matrix& response = island.problem.response;
  uses_.clear();
  for (int j = 0; j < island.rows(); ++j) {
    const Row& row = rowOf(island, j);
    const double own = freeResponse(row);
    if (own > 0) island.weights[j] = 1 / std::sqrt(own);
    for (const Row::Entry& entry : row.entries) {
      const double value = entry.value * island.weights[j];
      const double change = value / context_.model.mass[entry.coordinate];
      int& latest = latestOfPart_[entry.coordinate];
      response[j][j] += change * value;
      for (int use = latest; use >= 0; use = uses_[use].previous) {
        response[uses_[use].row][j] = response[j][uses_[use].row] += change * uses_[use].value;
      }
      uses_.push_back({j, value, latest});
      latest = count(uses_) - 1;
    }
  }
  for (int j = 0; j < island.rows(); ++j) {
    for (const Row::Entry& entry : rowOf(island, j).entries) latestOfPart_[entry.coordinate] = -1;
  }
}

void Islands::fillCoupled(Island& island) {
  Matrix& response = island.problem.response;
  for (int j = 0; j < island.rows(); ++j) {
    const Row& row = rowOf(island, j);
    if (row.entries.empty()) continue;
    row.addTo(applied_, 1);
    context_.dynamics.refinedResponse(applied_, change_, reactions_);
    for (int i = j; i < island.rows(); ++i) response[j][i] = rowOf(island, i).times(change_);
    const double own = std::fmax(freeResponse(row), response[j][j]);
    if (own > 0) island.weights[j] = 1 / std::sqrt(own);
    clearEntries(row, applied_);
  }
  for (int j = 0; j < island.rows(); ++j) {
    for (int i = j; i < island.rows(); ++i) response[i][j] = response[j][i] *= island.weights[i] * island.weights[j];
  }
}

void Islands::fillResponse(Island& island) {
  island.problem.response.reshape(island.rows(), island.rows());
  island.weights.assign(island.rows(), 1);
  island.noise = 0;
  if (context_.dynamics.isUncoupled()) {
    fillUncoupled(island);
  } else {
    fillCoupled(island);
  }
  island.problem.contacts.resize(island.size());
  for (int i = 0; i < island.size(); ++i) {
    island.problem.contacts[i].friction =
        set_[island.members[i]].friction * island.weights[normalRow(i)] / island.weights[slidingRow(i)];
  }
  island.problem.free.assign(island.rows(), 0);
  island.problem.slack.assign(island.rows(), 0);
  island.push.assign(island.rows(), 0);
  island.solution.reset(island.size());
  context_.meter.work += 60 + (30 + static_cast<std::int64_t>(island.rows()) / 2) * island.rows() +
                         std::exchange(island.solver.system.work, {});
}

void Islands::loadAccelerations(Island& island) const {
  // Forces that cancel before they get here leave round-off behind, so the scale has a floor.
  constexpr double kLeastAcceleration = 1e-4;
  const Model& model = context_.model;
  FrictionProblem& problem = island.problem;
  problem.scale = 0;
  for (int j = 0; j < island.rows(); ++j) {
    const Row& row = rowOf(island, j);
    const ContactKinematics& kinematics = set_[island.members[j / 2]];
    double terms = std::abs(row.bias);
    // All of a body's acceleration counts, since the error of the normal turns some of it into the gap's.
    double whole = 0;
    for (const Row::Entry& entry : row.entries) {
      const int c = entry.coordinate;
      const double fall = model.mass[c] > 0 ? std::abs(model.weight[c] / model.mass[c]) : 0;
      const double size = std::max({std::abs(context_.dynamics.acceleration[c]), fall, kLeastAcceleration});
      terms += std::abs(entry.value) * size;
      whole += size;
    }
    problem.free[j] = island.weights[j] * (row.times(context_.dynamics.acceleration) + row.bias);
    problem.slack[j] = island.weights[j] * whole * kinematics.margins.roundOff;
    problem.scale = std::max(problem.scale, island.weights[j] * terms);
  }
}

void Islands::loadSpeeds(const Island& island, std::vector<double>& speeds) const {
  speeds.resize(island.rows());
  for (int j = 0; j < island.rows(); ++j) speeds[j] = island.weights[j] * set_[island.members[j / 2]].speed[j % 2];
}

void Islands::respond(Values target, bool exactRest) {
  for (const Island& island : all()) {
    for (int j = 0; j < island.rows(); ++j) rowOf(island, j).addTo(applied_, island.weights[j] * island.push[j]);
  }
  context_.dynamics.refinedResponse(applied_, change_, reactions_);
  for (int c = 0; c < count(change_); ++c) target[c] += change_[c];
  for (Island& island : all()) {
    for (int j = 0; j < island.rows(); ++j) {
      clearEntries(rowOf(island, j), applied_);
      for (const Row::Entry& entry : rowOf(island, j).entries) {
        if (exactRest) island.noise = std::max(island.noise, 32 * kEpsilon * std::abs(change_[entry.coordinate]));
      }
    }
    for (int j = 0; exactRest && j < island.rows(); ++j) {
      for (const Row::Entry& entry : rowOf(island, j).entries) {
        if (std::abs(target[entry.coordinate]) < island.noise) target[entry.coordinate] = 0;
      }
    }
  }
  context_.meter.work += 2 * count(change_) + 40 * set_.size();
}

// An impulse P along a row changes the kinetic energy by P times the mean of J·q' before and after. That is the mean
// of the row's speed, which is the loss, less its drift, which is the work of whatever makes it drift.
void Islands::applyImpulses(State& state, bool booked) {
  const auto pushTimes = [&](const auto& value) {
    double sum = 0;
    for (const Island& island : all()) {
      for (int j = 0; j < island.rows(); ++j)
        sum += island.weights[j] * island.push[j] * value(set_[island.members[j / 2]], j % 2);
    }
    return sum;
  };
  const auto speed = [](const ContactKinematics& kinematics, int k) { return kinematics.speed[k]; };
  const double before = pushTimes(speed);
  const int coordinates = context_.model.coordinateCount();
  respond(Values(state.y).subspan(coordinates, coordinates), true);
  set_.measureSpeeds(state.y);
  if (booked) {
    state.y[context_.model.ledgerIndex(Account::Dissipated)] -= (before + pushTimes(speed)) / 2;
    state.y[context_.model.ledgerIndex(Account::Work)] +=
        context_.dynamics.drivePower(reactions_) -
        pushTimes([](const ContactKinematics& kinematics, int k) { return kinematics.rows[k].drift; });
  }
  for (Island& island : all()) std::fill(island.push.begin(), island.push.end(), 0);
}

}  // namespace pendula
