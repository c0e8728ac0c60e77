#include "dynamics/dynamics.hpp"

#include <array>
#include <numeric>

namespace pendula {
namespace {

std::vector<Expr> driveOutputs(const Model& model) {
  std::vector<Expr> outputs;
  for (const Drive& drive : model.drives) {
    const auto rates = model.variableRates.begin() + model.bodies[drive.body].first;
    outputs.insert(outputs.end(), drive.pose.begin(), drive.pose.end());
    outputs.insert(outputs.end(), rates, rates + 3);
  }
  return outputs;
}

}  // namespace

Dynamics::Dynamics(const Model& model, const Equations& equations, Meter& meter)
    : force(model.coordinateCount()),
      variableRates(model.variableRates.size()),
      acceleration(model.coordinateCount()),
      multipliers(model.constraints.size()),
      model_(model),
      equations_(equations),
      meter_(meter),
      motion_(equations.motionOutputs(model), equations.switches),
      geometry_(equations.geometryOutputs(model), equations.switches),
      energy_(std::array{equations.kinetic, equations.potential, model.elastic}, equations.switches),
      drives_(driveOutputs(model), equations.switches),
      batches_(model, meter),
      kkt_(model, equations, meter),
      violations_(model.constraints.size()),
      drift_(model.constraints.size()),
      bias_(model.constraints.size()),
      target_(model.constraints.size()),
      lengths_(model.constraints.size()),
      correction_(model.constraints.empty() ? 0 : model.coordinateCount()) {}

void Dynamics::adopt(const State& state) {
  switches_ = state.switches;
  batches_.pairsWithin = state.pairsWithin;
  keptRows_ = state.keptRows;
}

void Dynamics::chooseRows(State& state) {
  if (model_.constraints.empty()) return;
  runGeometry(state.time, state.y);
  kkt_.load(geometry_);
  keptRows_ = state.keptRows = kkt_.factorChoosingRows();
}

/// A branch that is held past its switch may have no value there, as with if(x > 0, sqrt(x), 0). The other one serves
/// then, and the error control sees to the kink.
void Dynamics::runHeld(Tape& tape, double time, ConstValues y) {
  meter_.work += 10 + tape.size();
  Inputs inputs = inputsOf(model_, time, y);
  inputs.randomRounding = randomRounding;
  if (!switches_.empty()) {
    inputs.switches = switches_.data();
    tape.run(inputs);
    const std::vector<int>& outputs = tape.outputSlots();
    if (std::all_of(outputs.begin(), outputs.end(), [&](int slot) { return std::isfinite(tape.slot(slot)); })) return;
    inputs.switches = nullptr;
  }
  tape.run(inputs);
}

void Dynamics::loadSystem(const Tape& tape) {
  for (int row = 0; row < count(drift_); ++row) drift_[row] = tape[equations_.firstDrift() + row];
  kkt_.load(tape);
  kkt_.factor(keptRows_);
}

void Dynamics::evaluate(double time, ConstValues y) {
  const Timed timed(meter_, Phase::Forces);
  ++meter_.evaluations;
  meter_.work += count(y);
  runHeld(motion_, time, y);
  force = model_.weight;
  const int firstForce = equations_.firstForce();
  for (int i = 0; i < count(equations_.forces); ++i) force[equations_.forces[i].index] += motion_[firstForce + i];
  power = {motion_[equations_.firstPower()], motion_[equations_.firstPower() + 1]};
  power.dissipated += batches_.addForces(y, force);
  // So that the solver rounds anew too, where the forces are constants.
  for (int i = 0; randomRounding != 0 && i < count(force); ++i) force[i] *= 1 + kEpsilon * scatter(i, -randomRounding);
  for (int i = 0; i < count(variableRates); ++i) variableRates[i] = motion_[equations_.firstVariableRate() + i];
  for (int row = 0; row < count(bias_); ++row) bias_[row] = motion_[equations_.firstBias() + row];
  loadSystem(motion_);
}

void Dynamics::solve() {
  const Timed timed(meter_, Phase::Solving);
  for (int row = 0; row < count(bias_); ++row) target_[row] = -bias_[row];
  kkt_.solve(force, target_, acceleration, multipliers);
  if (bias_.empty()) return;
  // A reaction that cancels a force mostly does so exactly, so a few trials would not show its round-off.
  for (int i = 0; randomRounding != 0 && i < count(force); ++i) {
    if (model_.mass[i] > 0) acceleration[i] += kEpsilon * scatter(i, randomRounding) * force[i] / model_.mass[i];
  }
  if (model_.nodalFields.empty()) return;
  // At the light node of a beam, a reaction cancels large forces, and their round-off would move the support. One step
  // of iterative refinement removes that.
  kkt_.multiply(acceleration, target_);
  for (int row = 0; row < count(bias_); ++row) target_[row] = -(target_[row] + bias_[row]);
  kkt_.solve({}, target_, correction_, {});
  for (int i = 0; i < count(correction_); ++i) acceleration[i] += correction_[i];
}

void Dynamics::rates(ConstValues y, Values rates) const {
  const int size = model_.coordinateCount();
  if (!y.empty()) std::copy_n(y.begin() + size, size, rates.begin());
  std::copy(acceleration.begin(), acceleration.end(), rates.begin() + size);
  std::copy(variableRates.begin(), variableRates.end(), rates.begin() + model_.variableIndex(0));
  rates[model_.ledgerIndex(Account::Work)] = power.work + drivePower(multipliers);
  rates[model_.ledgerIndex(Account::Dissipated)] = power.dissipated;
}

void Dynamics::response(ConstValues applied, Values change, Values reactions) {
  kkt_.solve(applied, {}, change, reactions);
}

// Round-off leaves J·change at about ε·λ, so the reactions do the false work ε·λ². Near a dead centre λ is large
// enough for that to rival the true work, applied·change. One step of iterative refinement removes it.
void Dynamics::refinedResponse(ConstValues applied, Values change, Values reactions) {
  response(applied, change, reactions);
  if (reactions.empty()) return;
  const auto inner = [](ConstValues a, ConstValues b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
  };
  kkt_.multiply(change, target_);
  if (!(std::abs(inner(reactions, target_)) > 1e-13 * inner(applied, change))) return;
  kkt_.solve({}, target_, correction_, {});
  for (int i = 0; i < count(change); ++i) change[i] -= correction_[i];
}

double Dynamics::drivePower(ConstValues reactions) const {
  double sum = 0;
  for (int row = 0; row < count(drift_); ++row) sum -= reactions[row] * drift_[row];
  return sum;
}

double Dynamics::massProduct(ConstValues a, ConstValues b) const { return kkt_.massProduct(a, b); }

bool Dynamics::isUncoupled() const { return model_.constraints.empty() && equations_.mass.empty(); }

void Dynamics::runGeometry(double time, ConstValues y) {
  runHeld(geometry_, time, y);
  for (int row = 0; row < count(violations_); ++row) violations_[row] = geometry_[equations_.firstBias() + row];
}

void Dynamics::factorAt(double time, ConstValues y) {
  runGeometry(time, y);
  loadSystem(geometry_);
}

double Dynamics::evaluateConstraints(double time, ConstValues y) {
  runGeometry(time, y);
  kkt_.rowLengths(lengths_);
  double most = 0;
  for (int row = 0; row < count(violations_); ++row) {
    if (violations_[row] == 0) continue;
    const double distance = std::abs(violations_[row]) / lengths_[row];
    if (!(distance <= most)) {
      most = std::isnan(distance) ? kInfinity : distance;
      worstRow_ = row;
    }
  }
  return most;
}

double Dynamics::correctPositions(Values y) {
  for (int row = 0; row < count(target_); ++row) target_[row] = -violations_[row];
  kkt_.solve({}, target_, correction_, {});
  double most = 0;
  for (int i = 0; i < count(correction_); ++i) {
    y[i] += correction_[i];
    most = std::max(most, std::abs(correction_[i]) - 2 * kEpsilon * std::abs(y[i]));
  }
  return allFinite(correction_) ? most : kInfinity;
}

/// Newton's method. After a correction of 1e-9 of the model's size, the next would be lost in round-off. Near a
/// singular position, or far from the origin, round-off alone makes larger ones; they then stop shrinking.
bool Dynamics::projectPositions(double time, Values y) {
  if (model_.constraints.empty()) return true;
  constexpr int kMostRounds = 20;
  double last = kInfinity;
  for (int round = 0; round < kMostRounds; ++round) {
    factorAt(time, y);
    const double moved = correctPositions(y);
    if (moved < 1e-9 * model_.lengthUnit + 256 * kEpsilon * maxAbs(y.first(model_.coordinateCount()))) return true;
    if (moved > last / 2 && evaluateConstraints(time, y) <= 16 * kEpsilon * model_.positionSize(y)) return true;
    last = moved;
  }
  evaluateConstraints(time, y);
  return false;
}

void Dynamics::projectRates(double time, Values y) {
  if (model_.constraints.empty()) return;
  factorAt(time, y);
  const Values rates = y.subspan(model_.coordinateCount(), model_.coordinateCount());
  kkt_.multiply(rates, target_);
  for (int row = 0; row < count(target_); ++row) target_[row] = -(target_[row] + drift_[row]);
  kkt_.solve({}, target_, correction_, {});
  for (int i = 0; i < count(correction_); ++i) rates[i] += correction_[i];
}

bool Dynamics::project(double time, Values y) {
  if (!projectPositions(time, y)) return false;
  projectRates(time, y);
  return true;
}

void Dynamics::placeDrivenBodies(double time, Values y) {
  if (model_.drives.empty()) return;
  runHeld(drives_, time, y);
  int output = 0;
  for (const Drive& drive : model_.drives) {
    for (int part = 0; part < 6; ++part)
      y[model_.variableIndex(model_.bodies[drive.body].first + part)] = drives_[output++];
  }
}

Dynamics::Energy Dynamics::energy(double time, ConstValues y) {
  runHeld(energy_, time, y);
  meter_.work += count(y);
  Energy result{energy_[0], energy_[1], energy_[2]};
  for (int i = 0; i < model_.coordinateCount(); ++i) {
    result.kinetic += model_.mass[i] * square(y[model_.rateIndex(i)]) / 2;
    result.potential -= model_.weight[i] * y[i];
  }
  const BatchForces::Energy stored = batches_.energy(y);
  result.potential += stored.potential;
  result.elastic += stored.elastic;
  return result;
}

}  // namespace pendula
