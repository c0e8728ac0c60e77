#include "dynamics/deriver.hpp"

#include "base/failure.hpp"
#include "base/text.hpp"

namespace pendula {

bool Deriver::step() {
  int piece = next_++;
  if (piece < 0) {
    beginLagrangian();
  } else if (piece < count(momenta_)) {
    addMomentum(momenta_[piece]);
  } else if (piece -= count(momenta_); piece < count(model_.loads)) {
    addLoad(model_.loads[piece]);
  } else if (piece -= count(model_.loads); piece < count(model_.constraints)) {
    addConstraint(rowAtHand_ = piece);
    rowAtHand_ = -1;
  } else {
    finish();
    return false;
  }
  return true;
}

/// d/dt ∂L/∂q' = ∂L/∂q + Q. The energy q'·∂L/∂q' − L changes by Q·q' − ∂L/∂t.
void Deriver::beginLagrangian() {
  forces_.resize(model_.coordinateCount());
  const Expr whole = model_.lagrangian - model_.potential - model_.elastic;
  for (const Partial& partial : gradient(whole, InputKind::Position)) forces_[partial.index] = partial.value;
  momenta_ = gradient(model_.lagrangian, InputKind::Rate);
  work_.push_back(-explicitRate(model_, whole));
}

void Deriver::addMomentum(const Partial& momentum) {
  forces_[momentum.index] -= rateWithoutAccelerations(model_, momentum.value);
  int later = 0;
  for (const Partial& entry : gradient(momentum.value, InputKind::Rate)) {
    if (entry.index > momentum.index) {
      ++later;
    } else {
      equations_.mass.push_back({momentum.index, entry.index, entry.value});
    }
  }
  const std::string limit = fill_.addMassEntries(later, count(momenta_));
  if (!limit.empty()) throw InputError("The kinetic energy couples the coordinates past the limit of " + limit + ".");
  twiceKinetic_.push_back(momentum.value * model_.graph->input(InputKind::Rate, momentum.index));
}

void Deriver::addLoad(const Load& load) {
  for (const Partial& partial : gradient(load.along, InputKind::Position))
    forces_[partial.index] += load.size * partial.value;
  const Expr ownRate = rateThroughPositions(model_, load.along);
  if (load.account == Account::Work) return work_.push_back(load.size * ownRate);
  // A damper with a moving end also takes energy from whatever moves that end.
  const Expr drivenRate = explicitRate(model_, load.along);
  dissipation_.push_back(-load.size * (ownRate + drivenRate));
  work_.push_back(-load.size * drivenRate);
}

void Deriver::addConstraint(int row) {
  const Constraint& constraint = model_.constraints[row];
  const bool onRates = constraint.onRates();
  for (const Partial& partial : gradient(constraint.value, onRates ? InputKind::Rate : InputKind::Position)) {
    equations_.jacobian.push_back({row, partial.index, partial.value});
    const std::string limit = fill_.addJacobianEntry(partial.index);
    if (limit.empty()) continue;
    throw InputError("The joints and constraints on " + ticked(model_.coordinateName(partial.index)) +
                     " are coupled past the limit of " + limit + ".");
  }
  const Expr drift = onRates ? atRest(constraint.value) : explicitRate(model_, constraint.value);
  if (drift.reads(InputKind::Rate)) {
    throw InputError(
        ticked(model_.constraintName(row)) +
        " uses a variable whose derivative has rates in it. State that as a constraint on the rates instead.");
  }
  equations_.drift.push_back(drift);
  const Expr speed = onRates ? constraint.value : rateWithoutAccelerations(model_, constraint.value);
  equations_.bias.push_back(rateWithoutAccelerations(model_, speed));
}

void Deriver::finish() {
  for (int index = 0; index < count(forces_); ++index) {
    if (!forces_[index].is(0)) equations_.forces.push_back({index, forces_[index]});
  }
  equations_.workRate = sumOf(work_);
  equations_.dissipationRate = sumOf(dissipation_);
  const Expr resting = atRest(model_.lagrangian);
  equations_.kinetic = sumOf(twiceKinetic_) - (model_.lagrangian - resting);
  equations_.potential = model_.potential - resting;

  equations_.analyse(model_);
}

}  // namespace pendula
