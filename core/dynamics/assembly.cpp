#include "dynamics/assembly.hpp"

#include <numeric>

namespace pendula {
namespace {

/// A constraint counts as kept within this share of the sizes in it; people type about this many digits.
constexpr double kKept = 1e-10;
constexpr int kMostRounds = 300;
constexpr double kFirstDamping = 1e-6;

double sumOfSquares(ConstValues values) {
  return std::inner_product(values.begin(), values.end(), values.begin(), 0.0);
}

}  // namespace

Assembly::Assembly(const Model& model, Dynamics& dynamics, State& state)
    : model_(model), dynamics_(dynamics), state_(state) {}

bool Assembly::step() {
  switch (task_) {
    case Task::Begin: task_ = begin(); break;
    case Task::Approach: task_ = approach(); break;
    case Task::Descend: task_ = descend(); break;
    default: task_ = fitRates();
  }
  return task_ != Task::Done;
}

bool Assembly::finish() {
  while (step()) continue;
  return succeeded();
}

std::vector<int> Assembly::rowsOffPosition(double share) {
  dynamics_.factorAt(state_.time, state_.y);
  std::vector<double> lengths(model_.constraints.size());
  dynamics_.kkt().rowLengths(lengths);
  const double size = std::max(model_.lengthUnit, 1e-3 * model_.positionSize(state_.y));
  const double least = share * maxAbs(dynamics_.violations());
  std::vector<int> rows;
  for (int row = 0; row < count(lengths); ++row) {
    if (!(std::abs(dynamics_.violations()[row]) <= std::max(least, kKept * size * lengths[row]))) rows.push_back(row);
  }
  return rows;
}

std::vector<int> Assembly::rowsOffRate() {
  dynamics_.factorAt(state_.time, state_.y);
  const ConstValues rates = ConstValues(state_.y).subspan(model_.coordinateCount(), model_.coordinateCount());
  std::vector<double> speeds(model_.constraints.size());
  std::vector<double> lengths(speeds.size());
  dynamics_.kkt().multiply(rates, speeds);
  dynamics_.kkt().rowLengths(lengths);
  const double size = std::max(model_.lengthUnit, maxAbs(rates));
  std::vector<int> rows;
  for (int row = 0; row < count(speeds); ++row) {
    if (!(std::abs(speeds[row] + dynamics_.drift()[row]) <= 100 * kKept * size * lengths[row])) rows.push_back(row);
  }
  return rows;
}

Assembly::Task Assembly::begin() {
  if (model_.constraints.empty()) return Task::Done;
  given_ = state_.y;
  scratch_.resize(model_.coordinateCount());
  state_.keptRows.clear();
  dynamics_.adopt(state_);
  broken_ = rowsOffPosition(0);
  damping_ = kFirstDamping;
  return broken_.empty() ? Task::Rates : Task::Approach;
}

double Assembly::violationAt(ConstValues y) {
  dynamics_.evaluateConstraints(state_.time, y);
  return sumOfSquares(dynamics_.violations());
}

/// Levenberg and Marquardt's method. A step counts only if the constraints stayed nearly linear over it, which keeps
/// the mechanism on the branch where it was placed.
Assembly::Task Assembly::approach() {
  KktSolver& system = dynamics_.kkt();
  dynamics_.factorAt(state_.time, state_.y);
  const std::vector<double> before = dynamics_.violations();
  double weight = 0;
  for (int row = 0; row < count(before); ++row) weight = std::max(weight, system.rowWeight(row));
  system.factor({}, damping_ * weight);
  trial_ = state_.y;
  const double moved = dynamics_.correctPositions(trial_);

  std::vector<double> nonlinearity(before.size());
  for (int i = 0; i < count(scratch_); ++i) scratch_[i] = trial_[i] - state_.y[i];
  system.multiply(scratch_, nonlinearity);
  const double expected = sumOfSquares(nonlinearity);
  const double after = violationAt(trial_);
  for (int row = 0; row < count(before); ++row) {
    nonlinearity[row] =
        model_.constraints[row].onRates() ? 0 : dynamics_.violations()[row] - before[row] - nonlinearity[row];
  }
  const bool better = after < sumOfSquares(before) && sumOfSquares(nonlinearity) <= expected / 16;
  if (better) state_.y = trial_;
  damping_ = better ? std::max(damping_ / 10, 1e-15) : damping_ * 4;
  if (!better || moved < kKept * model_.lengthUnit || rounds_ == kMostRounds) {
    if (rowsOffPosition(0).empty()) {
      rounds_ = 0;
      dynamics_.chooseRows(state_);
      tangentAt(state_.y, tangent_);
      return Task::Descend;
    }
  }
  return ++rounds_ > kMostRounds || damping_ > 1e8 ? retryOrFail() : Task::Approach;
}

/// A symmetric placement, such as links in one line, is a saddle that only a nudge can leave.
Assembly::Task Assembly::retryOrFail() {
  if (attempts_ == 0) unmet_ = rowsOffPosition(0.01);
  constexpr int kAttempts = 4;
  if (++attempts_ > kAttempts) return Task::Done;
  const double size = std::pow(10.0, attempts_ - kAttempts);
  for (const MatrixEntry& entry : dynamics_.equations().jacobian) {
    state_.y[entry.column] =
        given_[entry.column] + size * (std::fmod(0.6180339887498949 * square(entry.column + attempts_), 1.0) - 0.5);
  }
  rounds_ = 0;
  damping_ = kFirstDamping;
  return Task::Approach;
}

/// The vector to the given positions, projected onto the tangent space of the constraints.
void Assembly::tangentAt(ConstValues y, std::vector<double>& tangent) {
  dynamics_.factorAt(state_.time, y);
  tangent.resize(scratch_.size());
  for (int i = 0; i < count(scratch_); ++i) scratch_[i] = given_[i] - y[i];
  dynamics_.kkt().multiplyByMass(scratch_, tangent);
  dynamics_.kkt().solve(tangent, {}, tangent, {});
}

double Assembly::distanceSquared(ConstValues y) {
  for (int i = 0; i < count(scratch_); ++i) scratch_[i] = given_[i] - y[i];
  return dynamics_.massProduct(scratch_, scratch_);
}

/// Descends along the constraints, with the step lengths of Barzilai and Borwein, until the vector to the given
/// positions is normal to them.
Assembly::Task Assembly::descend() {
  const double size = model_.positionSize(state_.y);
  if (maxAbs(tangent_) <= 4 * kEpsilon * size || ++rounds_ > kMostRounds || stepLength_ < 1e-6) return Task::Rates;
  constexpr double kLongestMove = 0.5;
  const double length = std::min(stepLength_, kLongestMove * size / maxAbs(tangent_));
  trial_ = state_.y;
  for (int i = 0; i < count(tangent_); ++i) trial_[i] += length * tangent_[i];
  const bool kept = dynamics_.projectPositions(state_.time, trial_) &&
                    dynamics_.evaluateConstraints(state_.time, trial_) <= kKept * size;
  std::vector<double> next;
  if (kept) tangentAt(trial_, next);
  // Near the end the distance changes by less than its round-off.
  if (!kept || distanceSquared(trial_) > distanceSquared(state_.y) * (1 + 1e-12)) {
    stepLength_ = length / 4;
    return Task::Descend;
  }
  const double before = dynamics_.massProduct(tangent_, tangent_);
  const double bend = before - dynamics_.massProduct(tangent_, next);
  stepLength_ = bend > 0 ? length * before / bend : 2 * length;
  state_.y = trial_;
  tangent_ = next;
  return Task::Descend;
}

Assembly::Task Assembly::fitRates() {
  unmet_.clear();
  dynamics_.chooseRows(state_);
  trial_ = state_.y;
  if (dynamics_.projectPositions(state_.time, trial_)) state_.y = trial_;
  for (const int row : rowsOffRate()) broken_.push_back(row);
  dynamics_.projectRates(state_.time, state_.y);
  unmet_ = rowsOffRate();
  return Task::Done;
}

}  // namespace pendula
