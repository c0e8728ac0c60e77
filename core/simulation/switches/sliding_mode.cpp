#include "simulation/switches/sliding_mode.hpp"

#include "base/least_norm.hpp"

namespace pendula {
namespace {

/// A value counts as out of bounds from here on, so that the side it is released to has clearly taken over.
constexpr double kMixSlack = 2e-13;

template <class Visit>
void forEachMixed(Dynamics& dynamics, Visit visit) {
  for (std::vector<double>* values : {&dynamics.acceleration, &dynamics.variableRates, &dynamics.multipliers}) {
    for (double& value : *values) visit(value);
  }
  visit(dynamics.power.work);
  visit(dynamics.power.dissipated);
}

const SlidingSwitch* entryOf(const State& state, int index) {
  const auto found = std::find_if(state.sliding.begin(), state.sliding.end(),
                                  [&](const SlidingSwitch& it) { return it.index == index; });
  return found != state.sliding.end() && state.switches[index] == SlidingMode::kHeld ? &*found : nullptr;
}

}  // namespace

SlidingMode::SlidingMode(const Model& model, Dynamics& dynamics, Accelerate accelerate)
    : surfaces(model, dynamics.equations()), model_(model), dynamics_(dynamics), accelerate_(std::move(accelerate)) {}

int SlidingMode::placeOf(int surface) const {
  return static_cast<int>(std::find(active_.begin(), active_.end(), surface) - active_.begin());
}

void SlidingMode::evaluateWith(const State& state, const std::function<double(int surface)>& valueOf, double time,
                               ConstValues y) {
  trial_.switches = state.switches;
  trial_.keptRows = state.keptRows;
  trial_.pairsWithin = state.pairsWithin;
  for (const SlidingSwitch& it : state.sliding) {
    if (state.switches[it.index] == kHeld) trial_.switches[it.index] = it.orientation * valueOf(it.surface);
  }
  dynamics_.adopt(trial_);
  accelerate_(time, y);
}

void SlidingMode::evaluateSide(const State& state, int raised, double time, ConstValues y) {
  evaluateWith(
      state, [&](int surface) { return raised >= 0 && surface == active_[raised] ? 1 : -1; }, time, y);
  Inputs inputs = inputsOf(model_, time, y).with(InputKind::Acceleration, dynamics_.acceleration.data());
  inputs.switches = trial_.switches.data();
  Side& side = sides_[raised + 1];
  side.drifts.clear();
  side.mixed.clear();
  for (const int surface : active_) side.drifts.push_back(surfaces.drift(surface, inputs));
  forEachMixed(dynamics_, [&](double value) { side.mixed.push_back(value); });
}

/// On a surface, `==` is true. A variable that is the same on both sides, such as a clock that runs at rest, follows
/// that.
void SlidingMode::takeZeroBranches(const State& state, double time, ConstValues y) {
  const std::vector<char>& hasBranch = dynamics_.equations().hasZeroBranch;
  if (std::none_of(state.sliding.begin(), state.sliding.end(),
                   [&](const SlidingSwitch& it) { return hasBranch[it.index] != 0; }))
    return;
  evaluateWith(
      state, [](int) { return 0; }, time, y);
  for (int variable = 0; variable < count(dynamics_.variableRates); ++variable) {
    const int place = model_.coordinateCount() + variable;
    const double first = sides_[0].mixed[place];
    if (!std::isfinite(dynamics_.variableRates[variable]) ||
        std::any_of(sides_.begin(), sides_.end(), [&](const Side& side) { return side.mixed[place] != first; }))
      continue;
    for (Side& side : sides_) side.mixed[place] = dynamics_.variableRates[variable];
  }
}

/// Each row is scaled to size 1. The parts of one direction share a scale, so that a part which a joint holds stays
/// the round-off that it is.
void SlidingMode::buildMatrix(const State& state) {
  const int size = count(active_);
  rowScales_.assign(size, std::numeric_limits<double>::min());
  for (int row = 0; row < size; ++row) {
    for (int column = 0; column < size; ++column)
      rowScales_[row] = std::max(rowScales_[row], std::abs(gain(row, column)));
  }
  for (const SpeedSwitch& speed : dynamics_.equations().speedSwitches) {
    double shared = 0;
    for (int pass = 0; pass < 2 && state.switches[speed.moving] == 0; ++pass) {
      for (const int index : speed.components) {
        const SlidingSwitch* part = entryOf(state, index);
        if (part != nullptr)
          shared = rowScales_[placeOf(part->surface)] = std::max(shared, rowScales_[placeOf(part->surface)]);
      }
    }
  }
  matrix_.reshape(size, size);
  for (int row = 0; row < size; ++row) {
    for (int column = 0; column < size; ++column) matrix_[row][column] = gain(row, column) / rowScales_[row];
  }
}

/// Surfaces that hold one and the same motion share the load as evenly as they can.
void SlidingMode::solveScaled(Values right) const {
  for (int row = 0; row < count(right); ++row) right[row] /= rowScales_[row];
  solveLeastNorm(matrix_, 1e-11, right);
}

void SlidingMode::accelerate(const State& state, double time, ConstValues y) {
  active_.clear();
  for (const SlidingSwitch& it : state.sliding) {
    if (it.index == it.surface && state.switches[it.index] == kHeld) active_.push_back(it.surface);
  }
  const int size = count(active_);
  sides_.resize(size + 1);
  for (int raised = -1; raised < size; ++raised) evaluateSide(state, raised, time, y);
  takeZeroBranches(state, time, y);
  dynamics_.adopt(state);

  buildMatrix(state);
  values_.resize(size);
  for (int row = 0; row < size; ++row) {
    values_[row] = -sides_[0].drifts[row];
    for (int column = 0; column < size; ++column) values_[row] -= gain(row, column);
  }
  solveScaled(values_);
  int place = 0;
  forEachMixed(dynamics_, [&](double& value) {
    value = sides_[0].mixed[place];
    for (int i = 0; i < size; ++i)
      value += (1 + values_[i]) / 2 * (sides_[i + 1].mixed[place] - sides_[0].mixed[place]);
    ++place;
  });
}

double SlidingMode::mixOf(const State& state, int index) const {
  const SlidingSwitch* entry = entryOf(state, index);
  return entry == nullptr ? 0 : entry->orientation * values_[placeOf(entry->surface)];
}

std::pair<double, double> SlidingMode::driftAndGain(int surface) const {
  const int row = placeOf(surface);
  double drift = sides_[0].drifts[row];
  for (int column = 0; column < count(active_); ++column)
    drift += gain(row, column) * (1 + (column == row ? 0 : values_[column]));
  return {drift, gain(row, row)};
}

double SlidingMode::room(const State& state, Release* nearest) const {
  double least = kInfinity;
  const auto offer = [&](double within, int index, double side) {
    if (within >= least) return;
    least = std::isnan(within) ? -1 : within;
    if (nearest != nullptr) *nearest = {nearest->elapsed, index, side};
  };
  for (int i = 0; i < count(active_); ++i) {
    const auto [drift, ownGain] = driftAndGain(active_[i]);
    // The values cannot cancel a drift that the switch has no effect on, nor hold against one that it adds to.
    const double left = drift + ownGain * values_[i];
    if (std::abs(left) > 1e-9 * rowScales_[i] || ownGain > 1e-9 * rowScales_[i])
      offer(-1, active_[i], drift < 0 ? -1 : 1);
    offer(1 - std::abs(values_[i]) + kMixSlack, active_[i], values_[i] > 0 ? 1 : -1);
  }
  for (const SpeedSwitch& speed : dynamics_.equations().speedSwitches) {
    if (state.switches[speed.moving] != 0) continue;
    double squared = 0;
    for (const int index : speed.components) squared += square(mixOf(state, index));
    offer(1 - std::sqrt(squared) + kMixSlack, speed.moving, 1);
  }
  return least;
}

std::optional<SlidingMode::Release> SlidingMode::violation(const State& state) {
  accelerate(state, state.time, state.y);
  Release release;
  return room(state, &release) >= 0 ? std::nullopt : std::optional(release);
}

void SlidingMode::kick(State& state, const std::function<double(int surface)>& target) {
  std::vector<double> durations;
  for (const int surface : active_)
    durations.push_back(surfaces.isOfRates(surface) ? target(surface) - surfaces.value(surface, state) : 0);
  solveScaled(durations);
  if (!allFinite(durations)) return;
  const int size = model_.coordinateCount();
  const Values rates = Values(state.y).subspan(size, size);
  std::vector<double> jump(rates.begin(), rates.end());
  for (int i = 0; i < count(active_); ++i) {
    const auto change = [&](int place) {
      return durations[i] * (sides_[i + 1].mixed[place] - sides_[0].mixed[place]) / 2;
    };
    // The rates and the variables follow each other in y, as their derivatives do in a Side.
    for (int place = 0; place < size + count(model_.variableRates); ++place) state.y[size + place] += change(place);
    state.y[model_.ledgerIndex(Account::Work)] += change(count(sides_[0].mixed) - 2);
    state.y[model_.ledgerIndex(Account::Dissipated)] += change(count(sides_[0].mixed) - 1);
  }
  // The powers above are those at the rates before the kick, which leaves out this part of the kinetic energy.
  for (int i = 0; i < size; ++i) jump[i] -= rates[i];
  state.y[model_.ledgerIndex(Account::Work)] += dynamics_.massProduct(jump, jump) / 2;
}

double SlidingMode::driftOf(int index, const State& state) {
  dynamics_.adopt(state);
  if (isIn(state)) {
    accelerate(state, state.time, state.y);
  } else {
    accelerate_(state.time, state.y);
  }
  Inputs inputs = inputsOf(model_, state.time, state.y).with(InputKind::Acceleration, dynamics_.acceleration.data());
  inputs.switches = state.switches.data();
  return surfaces.drift(index, inputs);
}

/// A second sweep serves surfaces that share a component.
void SlidingMode::snap(const State& state, double time, Values y) {
  for (int sweep = 0; sweep < std::min(2, count(state.sliding)); ++sweep) {
    for (const SlidingSwitch& it : state.sliding) {
      if (it.index == it.surface) surfaces.snap(it.index, state, time, y);
    }
  }
}

/// A motion that stands still lets the steps grow without end, so the values are sampled until their second
/// differences show that nothing can hide between two samples.
std::optional<SlidingMode::Release> SlidingMode::scan(const State& state, const DenseOutput& dense, double until) {
  y_.resize(state.y.size());
  const auto roomAt = [&](double elapsed) {
    dense.evaluate(elapsed, y_);
    accelerate(state, state.time + elapsed, y_);
    return room(state);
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
    if (bend > std::min(0.01, std::abs(std::min({before, middle, after})) / 4) + kMixSlack && spacing > 1e-9 * until) {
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
  room(state, &release);
  return release;
}

}  // namespace pendula
