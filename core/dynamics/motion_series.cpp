#include "dynamics/motion_series.hpp"

namespace pendula {

MotionSeries::MotionSeries(const Model& model, Dynamics& dynamics, Meter& meter, int maxOrder)
    : model_(model),
      equations_(dynamics.equations()),
      dynamics_(dynamics),
      meter_(meter),
      tape_(dynamics.motionTape()),
      series_(tape_, maxOrder),
      stride_(maxOrder + 1),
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

void MotionSeries::loadInputs(int order, const Path& path) {
  for (int slot = tape_.firstInput(); slot < tape_.firstOperation(); ++slot) {
    const Instruction& input = tape_.instructions()[slot];
    const int component = model_.stateIndex(static_cast<Source>(input.a), input.b);
    series_[slot][order] = component >= 0 ? path[component][order] : static_cast<double>(order == 1);
  }
}

void MotionSeries::solveOrder(int order) {
  const int k = order;
  std::fill(force_.begin(), force_.end(), 0.0);
  const int firstForce = equations_.firstForce();
  for (int i = 0; i < count(equations_.forces); ++i) force_[equations_.forces[i].index] = output(firstForce + i)[k];
  for (int row = 0; row < count(target_); ++row) target_[row] = -output(equations_.firstBias() + row)[k];

  // Each entry meets two series: those of its row and of its column.
  const auto convolveBoth = [&](const Varying& entry, const std::vector<double>& ofRows) {
    const double* terms = series_[entry.slot];
    const double* byColumn = &accelerations_[static_cast<std::size_t>(entry.column) * stride_];
    const double* byRow = &ofRows[static_cast<std::size_t>(entry.row) * stride_];
    Vec2 sums;
    for (int j = 1; j <= k; ++j) sums += terms[j] * Vec2{byColumn[k - j], byRow[k - j]};
    return sums;
  };
  for (const Varying& entry : mass_) {
    const Vec2 sums = convolveBoth(entry, accelerations_);
    force_[entry.row] -= sums.x;
    if (entry.row != entry.column) force_[entry.column] -= sums.y;
  }
  for (const Varying& entry : jacobian_) {
    const Vec2 sums = convolveBoth(entry, multipliers_);
    target_[entry.row] -= sums.x;
    force_[entry.column] += sums.y;
  }
  const Timed timed(meter_, Phase::Solving);
  dynamics_.system().solve(force_, target_, force_, reactions_);
}

/// From order k of the accelerations, in force_, and of the reactions, to order k + 1 of the state.
void MotionSeries::integrateOrder(int order, Path& path) {
  const int k = order;
  const int size = model_.coordinateCount();
  const double divisor = k + 1;
  for (int i = 0; i < size; ++i) {
    accelerations_[i * stride_ + k] = force_[i];
    path[i][k + 1] = path[size + i][k] / divisor;
    path[size + i][k + 1] = force_[i] / divisor;
  }
  for (int row = 0; row < count(reactions_); ++row) multipliers_[row * stride_ + k] = reactions_[row];
  for (int i = 2; i < count(model_.variableRates); ++i) {
    path[model_.variableIndex(i)][k + 1] = output(equations_.firstVariableRate() + i)[k] / divisor;
  }
  double power = output(equations_.firstPower())[k];
  for (const int row : drifting_) {
    const double* drift = output(equations_.firstDrift() + row);
    for (int j = 0; j <= k; ++j) power -= drift[j] * multipliers_[row * stride_ + k - j];
  }
  path[model_.ledgerIndex(Account::Work)][k + 1] = power / divisor;
  path[model_.ledgerIndex(Account::Dissipated)][k + 1] = output(equations_.firstPower() + 1)[k] / divisor;
}

bool MotionSeries::expand(double time, ConstValues y, int order, Path& path) {
  dynamics_.evaluate(time, y);
  dynamics_.solve();
  if (!allFinite(dynamics_.acceleration)) return false;
  const Timed timed(meter_, Phase::Forces);
  if (isFreeFlight_) order = 2;
  meter_.work += series_.cost(order) + std::int64_t{order} * (count(y) + order * (count(mass_) + count(jacobian_)) / 2);
  path.reshape(count(y), order);
  for (int i = 0; i < count(y); ++i) path[i][0] = y[i];
  series_.start(tape_);
  force_ = dynamics_.acceleration;
  reactions_ = dynamics_.multipliers;
  integrateOrder(0, path);
  for (int k = 1; k < order; ++k) {
    loadInputs(k, path);
    series_.advance(k);
    solveOrder(k);
    integrateOrder(k, path);
  }
  return true;
}

}  // namespace pendula
