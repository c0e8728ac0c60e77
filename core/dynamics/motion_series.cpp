#include "dynamics/motion_series.hpp"

#include "formula/series_rules.hpp"
#include "formula/tracer.hpp"

namespace pendula {

MotionSeries::MotionSeries(const Model& model, Dynamics& dynamics, Meter& meter, int maxOrder)
    : model_(model),
      equations_(dynamics.equations()),
      dynamics_(dynamics),
      meter_(meter),
      tape_(dynamics.motionTape()),
      series_(tape_, maxOrder),
      stride_(maxOrder + 1),
      routines_(stride_),
      isFreeFlight_(tape_.firstInput() == tape_.firstOperation()),
      force_(model.coordinateCount()),
      target_(model.constraints.size()),
      reactions_(model.constraints.size()) {
  int index = 0;
  for (const std::vector<MatrixEntry>* matrix : {&equations_.mass, &equations_.jacobian}) {
    for (const MatrixEntry& entry : *matrix) {
      const int slot = tape_.outputSlots()[index++];
      if (!series_.isSteady(slot))
        (matrix == &equations_.mass ? mass_ : jacobian_).push_back({entry.row, entry.column, slot});
    }
  }
  for (int row = 0; row < count(equations_.drift); ++row) {
    if (!equations_.drift[row].is(0)) drifting_.push_back(row);
  }
  accelerations_.resize(force_.size() * stride_);
  multipliers_.resize(target_.size() * stride_);
}

template <class Machine>
void MotionSeries::loadInputs(Machine& machine, int order, const DenseOutput& dense) {
  using Number = typename Machine::Number;
  for (int slot = tape_.firstInput(); slot < tape_.firstOperation(); ++slot) {
    const Instruction& input = tape_.instructions()[slot];
    const int component = model_.stateIndex(static_cast<InputKind>(input.a), input.b);
    machine.at(series_[slot])[order] =
        component >= 0 ? Number(machine.at(dense[component].data())[order]) : Number(order == 1 ? 1 : 0);
  }
}

template <class Machine>
void MotionSeries::solveOrder(Machine& machine, int order) {
  using Number = typename Machine::Number;
  const int k = order;
  const auto force = machine.at(force_.data());
  const auto target = machine.at(target_.data());
  for (int i = 0; i < count(force_); ++i) force[i] = Number(0);
  const int firstForce = equations_.firstForce();
  for (int i = 0; i < count(equations_.forces); ++i)
    force[equations_.forces[i].index] = machine.at(output(firstForce + i))[k];
  for (int row = 0; row < count(target_); ++row) target[row] = -machine.at(output(equations_.firstBias() + row))[k];

  // Each entry meets two series: those of its row and of its column.
  const auto convolveBoth = [&](const Varying& entry, const std::vector<double>& ofRows) {
    machine.mayPause();
    const auto terms = machine.at(series_[entry.slot]);
    const auto byColumn = machine.at(&accelerations_[static_cast<std::size_t>(entry.column) * stride_]);
    const auto byRow = machine.at(&ofRows[static_cast<std::size_t>(entry.row) * stride_]);
    std::array<Number, 2> sums{-0.0, -0.0};
    for (int j = 1; j <= k; ++j) {
      const Number term = terms[j];
      sums = {sums[0] + term * byColumn[k - j], sums[1] + term * byRow[k - j]};
    }
    return sums;
  };
  for (const Varying& entry : mass_) {
    const auto sums = convolveBoth(entry, accelerations_);
    force[entry.row] = force[entry.row] - sums[0];
    if (entry.row != entry.column) force[entry.column] = force[entry.column] - sums[1];
  }
  for (const Varying& entry : jacobian_) {
    const auto sums = convolveBoth(entry, multipliers_);
    target[entry.row] = target[entry.row] - sums[0];
    force[entry.column] = force[entry.column] + sums[1];
  }
  dynamics_.kkt().solve(machine, force_, target_, force_, reactions_);
}

/// From order k of the accelerations, in force_, and of the reactions, to order k + 1 of the state.
template <class Machine>
void MotionSeries::integrateOrder(Machine& machine, int order, DenseOutput& dense) {
  using Number = typename Machine::Number;
  const int k = order;
  const int size = model_.coordinateCount();
  const double divisor = k + 1;
  const auto state = [&](int component) { return machine.at(dense[component].data()); };
  const auto multipliers = machine.at(multipliers_.data());
  for (int i = 0; i < size; ++i) {
    const Number acceleration = machine.at(force_.data())[i];
    machine.at(accelerations_.data())[i * stride_ + k] = acceleration;
    state(i)[k + 1] = state(size + i)[k] / divisor;
    state(size + i)[k + 1] = acceleration / divisor;
  }
  for (int row = 0; row < count(reactions_); ++row) multipliers[row * stride_ + k] = machine.at(reactions_.data())[row];
  for (int i = 2; i < count(model_.variableRates); ++i)
    state(model_.variableIndex(i))[k + 1] = machine.at(output(equations_.firstVariableRate() + i))[k] / divisor;
  Number power = machine.at(output(equations_.firstPower()))[k];
  for (const int row : drifting_) {
    const auto drift = machine.at(output(equations_.firstDrift() + row));
    for (int j = 0; j <= k; ++j) power = power - drift[j] * multipliers[row * stride_ + k - j];
  }
  state(model_.ledgerIndex(Account::Work))[k + 1] = power / divisor;
  state(model_.ledgerIndex(Account::Dissipated))[k + 1] = machine.at(output(equations_.firstPower() + 1))[k] / divisor;
}

template <class Machine>
void MotionSeries::recur(Machine& machine, int order, DenseOutput& dense) {
  integrateOrder(machine, 0, dense);
  for (int k = 1; k < order; ++k) {
    Watchdog::count(tape_.size());
    loadInputs(machine, k, dense);
    series_.advance(machine, k);
    solveOrder(machine, k);
    integrateOrder(machine, k, dense);
  }
}

bool MotionSeries::expand(double time, ConstValues y, int order, DenseOutput& dense) {
  dynamics_.evaluate(time, y);
  dynamics_.solve();
  if (!allFinite(dynamics_.acceleration)) return false;
  const Timed timed(meter_, Phase::Forces);
  if (isFreeFlight_) order = 2;
  const std::int64_t perOrder = count(y) + order * (count(mass_) + count(jacobian_)) / 2;
  const std::int64_t work = series_.cost(order) + order * perOrder + (order - 1) * dynamics_.kkt().solveWork();
  meter_.work += work;
  dense.reshape(count(y), order);
  for (int i = 0; i < count(y); ++i) dense[i][0] = y[i];
  series_.start(tape_);
  force_ = dynamics_.acceleration;
  reactions_ = dynamics_.multipliers;

  const std::array<Storage, 2> ofSeries = series_.storage();
  const std::array<Storage, 4> ofKkt = dynamics_.kkt().storage();
  const std::array<Storage, 12> arrays{ofSeries[0], ofSeries[1], accelerations_, multipliers_, dense.coefficients(),
                                       force_,      target_,     reactions_,     ofKkt[0],     ofKkt[1],
                                       ofKkt[2],    ofKkt[3]};
  const auto traceTo = [&](int last) {
    Tracer tracer(arrays);
    recur(tracer, std::min(last, order), dense);
    return tracer.module();
  };
  const Routine::Function compiled = routines_[order].forRun(
      work, [&] { return traceTo(SeriesTape::kTellingOrder + 1) + std::to_string(order); },
      [&] { return traceTo(order); });
  if (compiled != nullptr) {
    compiled(arrays.data(), nullptr);
  } else {
    Interpreter interpreter;
    recur(interpreter, order, dense);
  }
  return true;
}

}  // namespace pendula
