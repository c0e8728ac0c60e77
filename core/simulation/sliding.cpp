#include "simulation/sliding.hpp"

#include <utility>

namespace pendula {
namespace {

/// A share counts as outside [0, 1] from here on, so that the side it is released to has clearly taken over.
constexpr double kShareSlack = 1e-13;

template <class Visit>
void forEachMixed(Dynamics& dynamics, Visit visit) {
  for (std::vector<double>* values : {&dynamics.acceleration, &dynamics.multipliers, &dynamics.variableRates}) {
    for (double& value : *values) visit(value);
  }
  visit(dynamics.power.work);
  visit(dynamics.power.dissipated);
}

}  // namespace

Sliding::Sliding(const Model& model, Dynamics& dynamics, Accelerate accelerate)
    : model_(model), dynamics_(dynamics), accelerate_(std::move(accelerate)) {}

/// The first derivative of a switch's argument that forces act on.
Tape& Sliding::driftOf(int index) {
  if (const auto found = drifts_.find(index); found != drifts_.end()) return found->second;
  Graph& graph = *model_.graph;
  const std::vector<int>& switches = dynamics_.equations().switches;
  Expr argument = graph.exprOf(graph[switches[index]].a);
  if (!argument.reads(Source::Rate) && !argument.reads(Source::Variable))
    argument = rateWithoutAccelerations(model_, argument);
  const Expr drift =
      rateWithoutAccelerations(model_, argument) +
      derivativeAlong(argument, bit(Source::Rate), [&](Source, int i) { return graph.input(Source::Acceleration, i); });
  return drifts_.emplace(index, Tape({&drift, 1}, switches)).first->second;
}

void Sliding::evaluateSide(int raised, double time, ConstValues y) {
  for (int i = 0; i < count(active_); ++i) trial_.switches[active_[i]] = i == raised ? 1 : -1;
  dynamics_.adopt(trial_);
  accelerate_(time, y);
  Inputs inputs = inputsOf(model_, time, y).with(Source::Acceleration, dynamics_.acceleration.data());
  inputs.switches = trial_.switches.data();
  std::vector<double>& side = sides_[raised + 1];
  side.clear();
  for (const int index : active_) {
    Tape& drift = driftOf(index);
    drift.run(inputs);
    side.push_back(drift[0]);
  }
  forEachMixed(dynamics_, [&](double value) { side.push_back(value); });
}

/// drift₀ + Σ share_j·(drift_j − drift₀) = 0, by Gauss and Jordan. Each switch opposes its own drift, so the diagonal
/// serves as pivots; one that another already holds gets an even share.
void Sliding::solveShares() {
  const int size = count(active_);
  const auto at = [&](int row, int column) -> double& { return matrix_[row * size + column]; };
  matrix_.resize(active_.size() * active_.size());
  shares_.resize(size);
  for (int row = 0; row < size; ++row) {
    shares_[row] = -sides_[0][row];
    for (int column = 0; column < size; ++column) at(row, column) = sides_[column + 1][row] - sides_[0][row];
  }
  for (int k = 0; k < size; ++k) {
    if (k > 0 && std::abs(at(k, k)) < 1e-10 * std::abs(sides_[k + 1][k] - sides_[0][k])) {
      for (int column = 0; column < size; ++column) at(k, column) = column == k ? 1 : 0;
      shares_[k] = 0.5;
    }
    for (int row = 0; row < size; ++row) {
      const double factor = row == k ? 0 : at(row, k) / at(k, k);
      for (int column = k; column < size; ++column) at(row, column) -= factor * at(k, column);
      shares_[row] -= factor * shares_[k];
    }
  }
  for (int k = 0; k < size; ++k) shares_[k] /= at(k, k);
}

void Sliding::accelerate(const State& state, double time, ConstValues y) {
  trial_.switches = state.switches;
  trial_.keptRows = state.keptRows;
  active_.clear();
  for (int i = 0; i < count(state.switches); ++i) {
    if (state.switches[i] == kHeld) active_.push_back(i);
  }
  sides_.resize(active_.size() + 1);
  for (int raised = -1; raised < count(active_); ++raised) evaluateSide(raised, time, y);
  dynamics_.adopt(state);
  solveShares();
  int place = count(active_);
  forEachMixed(dynamics_, [&](double& value) {
    value = sides_[0][place];
    for (int i = 0; i < count(active_); ++i) value += shares_[i] * (sides_[i + 1][place] - sides_[0][place]);
    ++place;
  });
}

double Sliding::room(Release* nearest) const {
  double least = kInfinity;
  for (int i = 0; i < count(active_); ++i) {
    const double within = std::isnan(shares_[i]) ? -1 : std::min(shares_[i], 1 - shares_[i]) + kShareSlack;
    if (within >= least) continue;
    least = within;
    if (nearest != nullptr) *nearest = {nearest->elapsed, active_[i], shares_[i] > 0.5 ? 1.0 : -1.0};
  }
  return least;
}

bool Sliding::holds(const State& state) {
  accelerate(state, state.time, state.y);
  for (int i = 0; i < count(active_); ++i) {
    if (!(sides_[i + 1][i] < sides_[0][i])) return false;
  }
  return room() >= 0;
}

/// A motion that stands still lets the steps grow without end, so the shares are sampled until their second
/// differences show that nothing can hide between two samples.
std::optional<Sliding::Release> Sliding::scan(const State& state, const Path& path, double until) {
  y_.resize(state.y.size());
  const auto roomAt = [&](double elapsed) {
    path.evaluate(elapsed, y_);
    accelerate(state, state.time + elapsed, y_);
    return room();
  };
  constexpr int kMostSamples = 200;
  double inside = 0;
  double outside = 0;
  double spacing = std::min(until / 2, state.lastStep > 0 ? state.lastStep / 16 : until / 64);
  double before = roomAt(0);
  for (int sample = 0; before >= 0; ++sample) {
    if (inside >= until) return std::nullopt;
    if (sample == kMostSamples) return Release{inside};
    outside = std::min(until, inside + 2 * spacing);
    const double middle = roomAt((inside + outside) / 2);
    const double after = roomAt(outside);
    const double bend = std::abs(before - 2 * middle + after);
    if (bend > std::min(0.01, std::abs(std::min({before, middle, after})) / 4) + kShareSlack &&
        spacing > 1e-9 * until) {
      spacing /= 2;
    } else if (std::min(middle, after) >= 0) {
      inside = outside;
      before = after;
      spacing *= 1.3;
    } else {
      if (middle < 0) outside = (inside + outside) / 2;
      break;
    }
  }
  while (outside - inside > kEpsilon * (state.time + outside)) {
    const double middle = (inside + outside) / 2;
    (roomAt(middle) >= 0 ? inside : outside) = middle;
  }
  Release release{outside};
  roomAt(outside);
  room(&release);
  return release;
}

}  // namespace pendula
