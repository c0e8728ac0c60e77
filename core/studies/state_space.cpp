#include "studies/state_space.hpp"

#include <algorithm>

#include "base/failure.hpp"

namespace pendula {
namespace {

/// Linear equations on y, solved for some of a block of its parts: the positions, or the rates.
class Partition {
 public:
  Partition(std::vector<Numbers> rows, int first, const Numbers& weights)
      : rows_(std::move(rows)), first_(first), weights_(weights), lu_(scaledBlock(), 1e-9) {}

  [[nodiscard]] std::vector<int> independent() const {
    std::vector<int> places = lu_.freeColumns();
    for (int& place : places) place += first_;
    return places;
  }

  /// Sets the dependent parts, which must be 0.
  void complete(Numbers& y) const {
    Numbers right;
    for (const Numbers& row : rows_) right.push_back(-innerProduct(row, y));
    const Numbers solved = lu_.solve(right);
    for (int i = 0; i < count(solved); ++i) y[first_ + i] += weights_[i] * solved[i];
  }

 private:
  Matrix scaledBlock() {
    Matrix block;
    block.reshape(count(rows_), count(weights_));
    for (int row = 0; row < count(rows_); ++row) {
      double size = 0;
      for (int i = 0; i < count(weights_); ++i) size = std::max(size, std::abs(rows_[row][first_ + i]) * weights_[i]);
      rows_[row] = scaledBy(size > 0 ? 1 / size : 0, rows_[row]);
      for (int i = 0; i < count(weights_); ++i) block[row][i] = rows_[row][first_ + i] * weights_[i];
    }
    return block;
  }

  std::vector<Numbers> rows_;
  int first_;
  Numbers weights_;
  RankRevealingLu lu_;
};

Numbers denseRow(const Terms& terms, std::size_t size) {
  Numbers row(size);
  for (const Row::Entry& term : terms) row[term.coordinate] += term.value;
  return row;
}

/// An equation on the positions and variables also holds for their rates.
Numbers rateOfRow(const Linearisation& system, const Numbers& row) {
  Numbers rate(row.size());
  std::copy_n(row.begin(), system.coordinateCount(), rate.begin() + system.coordinateCount());
  for (const Triplet& entry : system.rates) rate[entry.column] += row[entry.row] * entry.value;
  return rate;
}

/// Pivots go to heavy columns, so an angle's light one keeps it among the states.
Numbers pivotWeights(const Linearisation& system) {
  Numbers weights(system.scales.begin(), system.scales.begin() + system.coordinateCount());
  for (const Body& body : system.model->bodies) {
    if (body.mobility == Mobility::Rigid) weights[body.first + 2] /= 8;
  }
  return weights;
}

}  // namespace

StateSpace::StateSpace(const Linearisation& system, const std::vector<int>& inputs, Work& work) {
  const int size = system.coordinateCount();
  std::vector<Numbers> onPositions;
  std::vector<Numbers> onRates;
  std::vector<Numbers> directions;
  for (const Restraint& restraint : system.restraints) {
    const Numbers row = denseRow(restraint.change, system.y.size());
    const bool holdsRates = maxAbs(ConstValues(row).subspan(size, size)) > 0;
    if (!holdsRates) onPositions.push_back(row);
    onRates.push_back(holdsRates ? row : rateOfRow(system, row));
    directions.push_back(denseRow(restraint.direction, size));
  }
  const Numbers weights = pivotWeights(system);
  const Partition positions(onPositions, 0, weights);
  const Partition rates(onRates, size, weights);
  const Partition reactions(directions, 0, weights);

  states = positions.independent();
  positionCount = count(states);
  const std::vector<int> freeRates = rates.independent();
  states.insert(states.end(), freeRates.begin(), freeRates.end());
  states.insert(states.end(), system.variables.begin(), system.variables.end());
  std::vector<int> columns = states;
  columns.insert(columns.end(), inputs.begin(), inputs.end());
  for (const int place : columns) {
    Numbers& y = basis.emplace_back(system.y.size());
    y[place] = 1;
    positions.complete(y);
    rates.complete(y);
  }

  // The reactions do no work along these, so M·q'' = f there gives the independent accelerations.
  std::vector<Numbers> virtualMotions;
  for (const int place : reactions.independent()) {
    virtualMotions.emplace_back(size)[place] = 1;
    reactions.complete(virtualMotions.back());
  }
  if (virtualMotions.size() != freeRates.size())
    throw RunError("Friction at a contact leaves the motion undetermined.");
  const auto projected = [&](const Numbers& force) {
    Numbers parts;
    for (const Numbers& motion : virtualMotions) parts.push_back(innerProduct(motion, force));
    return parts;
  };
  const auto inertialForce = [&](const Numbers& rate) {
    Numbers force(size);
    addProduct(force, system.mass, Numbers(rate.begin() + size, rate.end()));
    return force;
  };
  Matrix mass;
  mass.reshape(count(freeRates), count(freeRates));
  for (int j = 0; j < count(freeRates); ++j) {
    const Numbers column = projected(inertialForce(basis[positionCount + j]));
    for (int i = 0; i < count(freeRates); ++i) mass[i][j] = column[i];
  }
  const RankRevealingLu massLu(mass, 0);

  a.reshape(count(states), count(columns));
  for (int j = 0; j < count(columns); ++j) {
    Numbers rate(system.y.size());
    std::copy_n(basis[j].begin() + size, size, rate.begin());
    addProduct(rate, system.rates, basis[j]);
    rates.complete(rate);
    Numbers force = scaledBy(-1, inertialForce(rate));
    addProduct(force, system.forces, basis[j]);
    const Numbers accelerations = massLu.solve(projected(force));
    for (int i = 0; i < count(freeRates); ++i) rate[freeRates[i]] = accelerations[i];
    for (int i = 0; i < count(states); ++i) a[i][j] = rate[states[i]];
    work += 3 * std::int64_t{size} * size;
  }
}

}  // namespace pendula
