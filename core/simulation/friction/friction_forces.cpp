#include "simulation/friction/friction_forces.hpp"

#include "contact/rigid/rigid_law.hpp"

namespace pendula {

FrictionForces::FrictionForces(const ContactContext& context)
    : balance(count(context.model.frictions)),
      model_(context.model),
      dynamics_(context.dynamics),
      contacts_(makeRigidLaw(context)),
      outcomes_(model_.frictions.size()),
      trial_(model_.frictions.size()),
      applied_(model_.coordinateCount()),
      change_(model_.coordinateCount()),
      reactions_(model_.constraints.size()) {
  std::vector<Expr> ofRows;
  std::vector<Expr> ofReactions;
  for (const JointFriction& friction : model_.frictions) {
    Row& row = rows_.emplace_back();
    ofRows.insert(ofRows.end(), {atRest(friction.slip), rateWithoutAccelerations(model_, friction.slip)});
    for (const Partial& partial : gradient(friction.slip, InputKind::Rate)) {
      row.entries.push_back({partial.index, 0});
      ofRows.push_back(partial.value);
    }
    for (const Expr part : friction.reaction) ofReactions.push_back(model_.contactRules[friction.rule].friction * part);
  }
  rowTape_ = Tape(ofRows, dynamics_.equations().switches);
  reactionTape_ = Tape(ofReactions, dynamics_.equations().switches);
}

void FrictionForces::evaluateRows(const State& state, double time, ConstValues y) {
  rowTape_.run(inputsAt(state, time, y));
  int output = 0;
  for (Row& row : rows_) {
    row.drift = rowTape_[output++];
    row.bias = rowTape_[output++];
    for (Row::Entry& entry : row.entries) entry.value = rowTape_[output++];
  }
}

Inputs FrictionForces::inputsAt(const State& state, const double& time, ConstValues y) const {
  Inputs inputs = inputsOf(model_, time, y).with(InputKind::Multiplier, dynamics_.multipliers.data());
  if (!state.switches.empty()) inputs.switches = state.switches.data();
  return inputs;
}

double FrictionForces::slip(int joint, ConstValues y) const {
  return rows_[joint].times(y.subspan(model_.rateIndex(0))) + rows_[joint].drift;
}

/// The integrator's error in the speeds that cancel in the slip, and what the forces do in the round-off of the time.
double FrictionForces::slipMargin(int joint, double time, ConstValues y) const {
  const Settings& settings = model_.settings;
  double speeds = std::abs(rows_[joint].drift);
  for (const Row::Entry& entry : rows_[joint].entries)
    speeds += std::abs(entry.value * y[model_.rateIndex(entry.coordinate)]);
  const double share = hasFixedStep(settings.method) ? std::min(square(settings.step), 1e-4)
                                                     : std::clamp(100 * settings.tolerance, 1e-14, 1e-4);
  return share * speeds + 1e-14 * time * balance.accelerationScale(joint);
}

void FrictionForces::respondTo(ConstValues forces) {
  std::fill(applied_.begin(), applied_.end(), 0.0);
  for (int joint = 0; joint < count(rows_); ++joint) rows_[joint].addTo(applied_, forces[joint]);
  dynamics_.response(applied_, change_, reactions_);
}

void FrictionForces::addResponse() {
  for (int i = 0; i < count(change_); ++i) dynamics_.acceleration[i] += change_[i];
  for (int row = 0; row < count(reactions_); ++row) dynamics_.multipliers[row] += reactions_[row];
}

void FrictionForces::readOutcomes(const State& state, double time, ConstValues y, bool withBias) {
  if (!state.keptRows.empty()) dynamics_.kkt().makeLeastNorm(dynamics_.multipliers);
  reactionTape_.run(inputsAt(state, time, y));
  for (int joint = 0; joint < count(rows_); ++joint) {
    outcomes_[joint] = {rows_[joint].times(dynamics_.acceleration) + (withBias ? rows_[joint].bias : 0),
                        {reactionTape_[2 * joint], reactionTape_[2 * joint + 1]}};
  }
}

/// While their modes hold, the contacts' answer is affine too. Its slopes are differences, taken at the size of the
/// other forces so that they keep their digits.
void FrictionForces::measure(const State& state, double time, ConstValues y, bool withContacts) {
  evaluateRows(state, time, y);
  withContacts = withContacts && contacts_->acts(state);
  savedAcceleration_ = dynamics_.acceleration;
  savedMultipliers_ = dynamics_.multipliers;
  const Dynamics::Power power = dynamics_.power;
  const auto restore = [&] {
    dynamics_.acceleration = savedAcceleration_;
    dynamics_.multipliers = savedMultipliers_;
    dynamics_.power = power;
  };
  balance.forceScale = std::max(maxAbs(dynamics_.force), maxAbs(dynamics_.multipliers));
  if (withContacts) contacts_->apply(state, time, y);
  readOutcomes(state, time, y, true);
  balance.smooth = outcomes_;

  const double size = withContacts && balance.forceScale > 0 ? balance.forceScale : 1;
  for (int cause = 0; cause < count(rows_); ++cause) {
    balance.mobilities[cause] = std::numeric_limits<double>::min();
    for (const Row::Entry& entry : rows_[cause].entries) {
      const double mass = model_.mass[entry.coordinate];
      balance.mobilities[cause] += square(entry.value) / (mass > 0 ? mass : dynamics_.kkt().largestMass());
    }
    std::fill(trial_.begin(), trial_.end(), 0.0);
    trial_[cause] = size;
    respondTo(trial_);
    if (withContacts) {
      restore();
      addResponse();
      contacts_->apply(state, time, y);
    } else {
      dynamics_.acceleration = change_;
      dynamics_.multipliers = reactions_;
    }
    readOutcomes(state, time, y, withContacts);
    for (int joint = 0; joint < count(rows_); ++joint) {
      const FrictionBalance::Outcome base = withContacts ? balance.smooth[joint] : FrictionBalance::Outcome();
      balance.slope(joint, cause) = {(outcomes_[joint].acceleration - base.acceleration) / size,
                                     (outcomes_[joint].reaction - base.reaction) / size};
    }
  }
  restore();
}

void FrictionForces::apply(ConstValues y) {
  respondTo(balance.forces);
  addResponse();
  for (int joint = 0; joint < count(rows_); ++joint) {
    rows_[joint].addTo(dynamics_.force, balance.forces[joint]);
    dynamics_.power.work -= balance.forces[joint] * rows_[joint].drift;
    dynamics_.power.dissipated -= balance.forces[joint] * slip(joint, y);
  }
}

void FrictionForces::stopSticking(State& state) {
  const std::vector<JointFrictionMode>& modes = state.jointFriction.modes;
  if (std::none_of(modes.begin(), modes.end(), [](const JointFrictionMode& mode) { return mode.sticks; })) return;
  measure(state, state.time, state.y, false);
  for (int joint = 0; joint < count(rows_); ++joint) trial_[joint] = slip(joint, state.y);
  balance.stop(modes, trial_);
  respondTo(trial_);
  double& work = state.y[model_.ledgerIndex(Account::Work)];
  work += dynamics_.drivePower(reactions_);
  for (int joint = 0; joint < count(rows_); ++joint) work -= trial_[joint] * rows_[joint].drift;
  for (int i = 0; i < count(change_); ++i) state.y[model_.rateIndex(i)] += change_[i];
}

}  // namespace pendula
