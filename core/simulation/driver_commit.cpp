// The part of Driver that makes the end of a planned step the new state.

#include <utility>

#include "base/failure.hpp"
#include "base/text.hpp"
#include "dynamics/assembly.hpp"
#include "simulation/crossing.hpp"
#include "simulation/driver.hpp"

namespace pendula {

void Driver::start(State state) {
  state_ = std::move(state);
  state_.method = chooseMethod(model_);
  state_.sides.resize(model_.events.size());
  state_.eventTallies.resize(model_.events.size());
  state_.contactTallies.resize(model_.contactRules.size());
  if (!hasFixedStep(state_.method)) switchScan_.refresh(state_);
  motion_.adopt(state_);
  motion_.dynamics.placeDrivenBodies(0, state_.y);
  motion_.start(state_);
  state_.startEnergy = totalEnergy(state_);
  settle(state_, nullptr);
}

double Driver::totalEnergy(const State& state) {
  scratch_.reset(state);
  return scratch_.energy().total();
}

void Driver::commit() {
  const Timed timed(meter_, Phase::Stepping);
  occurrences.clear();
  // The copy leaves out y, which is about to be written anyway.
  std::vector<double> spare = std::move(next_.y);
  std::vector<double> y = std::move(state_.y);
  next_ = state_;
  state_.y = std::move(y);
  next_.y = std::move(spare);

  moveToEnd(next_);
  project(next_);
  settle(next_, finder_);
  for (const Firing& firing : events_.firings) {
    Tally& tally = next_.eventTallies[firing.event];
    tally = {tally.count + 1, timeOf(firing)};
  }
  if (!model_.events.empty()) next_.sides = events_.sides;
  for (const Firing& firing : events_.firings) act(next_, firing.event);
  flipSwitches(next_);
  beginSliding(next_);
  while (next_.pullsApplied < count(motion_.pulls) && motion_.pulls[next_.pullsApplied].time <= next_.time)
    ++next_.pullsApplied;
  if (events_.acts || next_.switches != state_.switches || next_.pullsApplied != state_.pullsApplied)
    settle(next_, nullptr);
  countStall(next_);

  watchStiffness();
  watchLedger();

  ++meter_.steps;
  meter_.events += count(events_.firings);
  sameProblem_ = !cut_ && model_.contactRules.empty() && next_.switches == state_.switches &&
                 next_.keptRows == state_.keptRows && next_.pullsApplied == state_.pullsApplied;
  std::swap(state_, next_);
  planned_ = false;
  events_.firings.clear();
}

void Driver::moveToEnd(State& next) {
  motion_.adopt(state_);
  next.time = endTime_;
  if (elapsed_ > 0) next.lastStep = elapsed_;
  const double whole = step_.endTime - state_.time;
  if (elapsed_ == whole) {
    next.y.assign(step_.stepper->end().begin(), step_.stepper->end().end());
  } else {
    next.y.resize(state_.y.size());
    step_.stepper->path().evaluate(elapsed_, next.y);
  }
  // A step that was cut short says nothing for a longer one.
  (step_.bySeries ? next.seriesStep : next.stepSize) =
      cut_ ? std::min(step_.nextSize, std::max(whole, 10 * elapsed_)) : step_.nextSize;
}

void Driver::project(State& state) {
  Dynamics& dynamics = motion_.dynamics;
  motion_.adopt(state);
  dynamics.placeDrivenBodies(state.time, state.y);
  if (model_.constraints.empty()) return;
  const auto brokenName = [&] { return ticked(model_.constraintName(dynamics.worstRow())); };
  std::vector<double>& before = scratch_.y = state.y;
  if (state.method != Method::Verlet || cut_) {
    if (!dynamics.project(state.time, state.y)) throw RunError(brokenName() + " can no longer be kept.");
  } else {
    dynamics.factorAt(state.time, state.y);
  }
  const double margin = dynamics.system().rankMargin();
  if (!state.keptRows.empty() || margin < 3e-4) {
    dynamics.chooseRows(state);
    if (state.keptRows != state_.keptRows) {
      const double chosen = dynamics.system().rankMargin();
      const int weakest = std::max(0, dynamics.system().weakestRow());
      dynamics.project(state.time, state.y);
      // Newton's method slides back to the singular position only if the constraints meet nowhere else.
      if (dynamics.system().rankMargin() < chosen / 20) {
        throw RunError(ticked(model_.constraintName(weakest)) +
                       " is held at a singular position, like a straight chain with a load across it, where no finite "
                       "force can keep it. Give it some slack, or use a spring.");
      }
    }
    const double size = std::max(1.0, maxAbs(ConstValues(state.y).first(model_.coordinateCount())));
    if (dynamics.evaluateConstraints(state.time, state.y) > std::max(1e-6, 1000 * model_.settings.tolerance) * size) {
      throw RunError(brokenName() + " can no longer be kept together with the other joints and constraints.");
    }
  }
  state.projected = 0;
  for (int i = 0; i < count(before); ++i) state.projected = std::max(state.projected, std::abs(state.y[i] - before[i]));
  if (elapsed_ > 0) {
    // The fall is of the same rows as before, and says nothing of another choice of them.
    state.rankFall = step_.leaps || state.keptRows != state_.keptRows ? 0 : (state.rankMargin - margin) / elapsed_;
    state.rankMargin = dynamics.system().rankMargin();
  }
}

void Driver::settle(State& state, const ContactLaw* finder) {
  ContactNews& news = motion_.news;
  news.hits.clear();
  news.warnings.clear();
  news.jumped = news.crowded = false;
  motion_.adopt(state);
  for (ContactLaw* law : motion_.laws()) {
    if (law != nullptr) law->settle(state, law == finder);
  }
  for (const Hit& hit : news.hits) occurrences.push_back({state.time, true, hit.rule, hit.point, hit.impulse});
  meter_.events += count(news.hits);
  warnings.insert(warnings.end(), news.warnings.begin(), news.warnings.end());
  if (news.jumped) state.rankFall = 0;
  if (!news.crowded) return;
  if (model_.settings.method != Method::Auto) {
    warnings.emplace_back("So many contacts last that exact impacts are slow. The method `moreau` is made for piles.");
    return;
  }
  motion_.changeToMoreau(state);
  warnings.push_back("At t = " + shortNumber(state.time) +
                     " s so many contacts last that `auto` changes to `moreau`, with a step of " +
                     shortNumber(model_.settings.step) + " s. From there on the error is of the order of that step.");
}

/// A switch of the time, such as a stiffness that changes at t = 1, does work at a stroke.
void Driver::flipSwitches(State& state) {
  if (hasFixedStep(state.method) || state.switches.empty()) return;
  const std::vector<double>& held = state_.switches;
  for (const SwitchScan::Flip& flip : switches_.flips) state.switches[flip.index] = flip.value;
  if (!switchScan_.refresh(state) && switches_.flips.empty()) return;

  std::vector<double> flipped = held;
  std::swap(state.switches, flipped);
  const double before = totalEnergy(state);
  std::swap(state.switches, flipped);
  motion_.adopt(state);
  motion_.dynamics.placeDrivenBodies(state.time, state.y);
  Assembly assembly(model_, motion_.dynamics, state);
  if (!assembly.finish()) {
    throw RunError(ticked(model_.constraintName(assembly.unmet()[0])) + " cannot be kept where its formula jumps.");
  }
  const double gain = totalEnergy(state) - before;
  const bool byMotion =
      !events_.acts && std::all_of(switches_.flips.begin(), switches_.flips.end(),
                                   [&](const auto& flip) { return switchScan_.followsMotion(flip.index); });
  if (!byMotion) {
    state.y[model_.ledgerIndex(Account::Work)] += gain;
  } else if (!assembly.broken().empty()) {
    state.y[model_.ledgerIndex(Account::Dissipated)] -= gain;  // a corner in a constraint is a plastic impact
  } else if (std::abs(gain) > std::max(1e-9, 1000 * model_.settings.tolerance) * (1 + std::abs(before))) {
    warnings.emplace_back(
        "The energy is a formula that jumps as the system moves. The impulse at such a step is not part of the "
        "motion, so `energy.error` shows the jump. An event or a contact can supply it.");
  }
}

/// A switch that keeps flipping at one instant is pushed back from both sides.
void Driver::beginSliding(State& state) {
  constexpr int kChatter = 2;
  if (state.stalls < kChatter) return;
  motion_.adopt(state);
  for (const SwitchScan::Flip& flip : switches_.flips) {
    const double side = std::exchange(state.switches[flip.index], Sliding::kHeld);
    if (std::abs(side - state_.switches[flip.index]) != 2 || !motion_.sliding.holds(state))
      state.switches[flip.index] = side;
  }
}

void Driver::act(State& state, int index) {
  const Event& event = model_.events[index];
  state.ended = state.ended || event.stops;
  if (event.assignments.empty()) return;
  const double before = totalEnergy(state);
  Tape& action = actions_[index];
  scratch_.run(action);
  const auto fail = [&](const std::string& text) {
    throw RunError("The event " + ticked(nameIn(model_.eventGroups, index)) + text);
  };
  for (int i = 0; i < count(event.assignments); ++i) {
    const int component = event.assignments[i].index;
    if (!std::isfinite(action[i])) fail(" gives no finite value for " + describeComponent(model_, component) + ".");
    state.y[component] = action[i];
  }
  motion_.adopt(state);
  if (!Assembly(model_, motion_.dynamics, state).finish())
    fail(" sets a state that the joints and constraints cannot keep.");
  if (ContactLaw* soft = motion_.laws()[0]) soft->settle(state, false);
  state.y[model_.ledgerIndex(Account::Work)] += totalEnergy(state) - before;
  state.rankFall = 0;
}

void Driver::countStall(State& state) const {
  constexpr double kNoProgress = 1e-13;
  state.stalls = cut_ && elapsed_ <= kNoProgress * state.time ? state.stalls + 1 : 0;
  if (events_.acts && state.stalls > 30 + 2 * count(model_.events)) {
    throw RunError("The event " + ticked(nameIn(model_.eventGroups, events_.firings.back().event)) +
                   " fires without end at one instant. For something that comes to rest, use a contact instead.");
  }
  if (!switches_.flips.empty() && state.stalls > 30 + 3 * count(state.switches)) {
    throw RunError(
        "A `sign`, `floor`, `if` or comparison switches back and forth without end. Use a contact with `friction`, or "
        "smooth the formula, as in `tanh(v/0.001)`.");
  }
  if (state.stalls > 2000 + 20 * count(model_.bodies)) {
    if (model_.contactRules.empty())
      throw RunError("A formula changes here faster than time can be resolved. Write a jump with `sign` or `if`.");
    std::string names;
    for (const Occurrence& hit : occurrences) names = " of " + ticked(model_.contactName(hit.item));
    throw RunError("The contacts" + names + " change without end at one instant.");
  }
}

/// The soft law's energy can jump where corners and the ends of walls pass each other, which no error control sees.
void Driver::watchLedger() {
  constexpr int kStepsBetweenLooks = 16;
  if (ledgerIsOpen_ || motion_.laws()[0] == nullptr || hasFixedStep(next_.method) ||
      (!cut_ && meter_.steps % kStepsBetweenLooks != 0))
    return;
  const double work = next_.y[model_.ledgerIndex(Account::Work)];
  const double dissipated = next_.y[model_.ledgerIndex(Account::Dissipated)];
  const double error = next_.energyError(totalEnergy(next_), work, dissipated);
  const Dynamics::Energy& energy = scratch_.energy();
  const double size =
      1 + energy.kinetic + energy.elastic + std::abs(energy.potential) + std::abs(work) + std::abs(dissipated);
  ledgerIsOpen_ = std::abs(error) > std::max(1e-5, 1000 * model_.settings.tolerance) * size;
  if (!ledgerIsOpen_) return;
  warnings.push_back("By t = " + shortNumber(next_.time) + " s `energy.error` is " + shortNumber(error, 2) +
                     " J, so the motion from there on is not to be trusted. A soft contact has most likely slid past a "
                     "corner or through a thin wall; more `stiffness` or a `margin` helps.");
}

void Driver::watchStiffness() {
  constexpr double kManySteps = 5e6;
  constexpr int kPatience = 3000;
  if (cut_ || hasFixedStep(state_.method)) return;
  const double duration = model_.settings.duration.value_or(10);
  shortSteps_ = elapsed_ * kManySteps < duration ? shortSteps_ + 1 : 0;
  if (shortSteps_ != kPatience) return;
  warnings.push_back(
      "The model is stiff: " + describeComponent(model_, step_.hardest) + " holds the steps to " +
      shortNumber(elapsed_, 2) + " s, so " + shortNumber(duration) + " s take about " +
      shortNumber(duration / elapsed_, 1) +
      " of them. Try a joint for a very stiff spring, `restitution` for a very stiff contact, less stiffness or "
      "damping, or a looser `tolerance`.");
}

}  // namespace pendula
