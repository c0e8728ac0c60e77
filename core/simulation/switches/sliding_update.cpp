#include "simulation/switches/sliding_update.hpp"

#include <algorithm>
#include <map>

namespace pendula {
namespace {

/// The surface that the motion keeps a switch on, or -1.
int surfaceOfSwitch(const State& state, int index) {
  for (const SlidingSwitch& it : state.sliding) {
    if (it.index == index) return it.surface;
  }
  return -1;
}

}  // namespace

SlidingUpdate::SlidingUpdate(RunContext& context, SwitchScan& scan)
    : rhs_(context.rhs),
      sliding_(context.rhs.sliding),
      scan_(scan),
      equations_(context.rhs.dynamics.equations()),
      tolerance_(std::max(context.model.settings.tolerance, 1e-13)) {}

void SlidingUpdate::addSurface(int index, double value, State& state) {
  for (int other = 0; other < count(state.switches); ++other) {
    if (other != index && (!scan_.isAtZero(other, state) || surfaceOfSwitch(state, other) >= 0)) continue;
    const double orientation = other == index ? 1 : sliding_.surfaces.orientation(index, other, state);
    if (orientation == 0) continue;
    state.sliding.push_back({other, index, orientation});
    state.switches[other] = value;
  }
}

void SlidingUpdate::leaveSurface(int surface, double side, State& state) {
  const auto isOn = [&](const SlidingSwitch& it) { return it.surface == surface; };
  for (const SlidingSwitch& it : state.sliding) {
    if (isOn(it)) state.switches[it.index] = it.orientation * side;
  }
  state.sliding.erase(std::remove_if(state.sliding.begin(), state.sliding.end(), isOn), state.sliding.end());
}

/// The direction at rest that this switch is the speed of, or on whose surfaces it lies; or null.
const SpeedSwitch* SlidingUpdate::restingSpeedOf(int index, const State& state) const {
  const int surface = surfaceOfSwitch(state, index);
  for (const SpeedSwitch& speed : equations_.speedSwitches) {
    const auto shares = [&](int part) { return surface >= 0 && surfaceOfSwitch(state, part) == surface; };
    if (state.switches[speed.moving] == 0 &&
        (speed.moving == index || std::any_of(speed.components.begin(), speed.components.end(), shares)))
      return &speed;
  }
  return nullptr;
}

void SlidingUpdate::flip(SwitchScan::Flip flip, State& state) {
  if (restingSpeedOf(flip.index, state) != nullptr) return breakAway(flip.index, state);
  for (const SlidingSwitch it : state.sliding) {
    if (it.index == flip.index) return leaveSurface(it.surface, it.orientation * flip.value, state);
  }
  state.switches[flip.index] = flip.value;
}

void SlidingUpdate::dropLeftSurfaces(State& state) {
  for (const SlidingSwitch it : std::vector(state.sliding)) {
    if (std::abs(state.switches[it.index]) != 1) continue;
    for (const SpeedSwitch* speed = nullptr; (speed = restingSpeedOf(it.index, state)) != nullptr;)
      state.switches[speed->moving] = 1;
    leaveSurface(it.surface, it.orientation * state.switches[it.index], state);
  }
}

/// A direction has no value at rest, so the motion sets out with a speed of about the tolerance.
void SlidingUpdate::breakAway(int index, State& state) {
  rhs_.adopt(state);
  sliding_.accelerate(state, state.time, state.y);
  const SpeedSwitch& speed = *restingSpeedOf(index, state);
  std::map<int, double> heading;  // by surface
  double size = 0;
  double scale = 0;
  // It goes where the friction points away from, or else where the other forces push.
  for (const bool byDrift : {false, true}) {
    if (size > 0) break;
    for (const int part : speed.components) {
      const int surface = surfaceOfSwitch(state, part);
      if (surface < 0 || state.switches[surface] != SlidingMode::kHeld) continue;
      const auto [drift, gain] = sliding_.driftAndGain(surface);
      heading[surface] = byDrift ? drift : sliding_.mixOf(state, surface);
      size = std::hypot(size, heading[surface]);
      constexpr double kBriefTime = 1e-3;
      scale = std::max({scale, sliding_.surfaces.scale(surface, state), kBriefTime * std::abs(drift)});
    }
  }
  if (size > 0)
    sliding_.kick(state, [&](int surface) {
      return heading.count(surface) > 0 ? 4 * tolerance_ * scale * heading[surface] / size : 0;
    });
  state.switches[speed.moving] = 1;
  for (const auto& [surface, part] : heading) {
    for (const SpeedSwitch* other = nullptr; (other = restingSpeedOf(surface, state)) != nullptr;)
      state.switches[other->moving] = 1;
    leaveSurface(surface, part < 0 ? -1 : 1, state);
  }
}

/// The speed of a direction touches 0 without crossing it. Steps shrink as it does, so one ends very near.
void SlidingUpdate::tryRest(State& state) {
  constexpr double kNearRest = 300;
  bool hasAny = false;
  for (const SpeedSwitch& speed : equations_.speedSwitches) {
    const auto isHeld = [&](int part) { return state.switches[part] == SlidingMode::kHeld; };
    if (state.switches[speed.moving] == 0 && std::all_of(speed.components.begin(), speed.components.end(), isHeld))
      continue;
    double scale = 0;
    for (const int part : speed.components) scale = std::max(scale, sliding_.surfaces.scale(part, state));
    const bool isSlow = sliding_.surfaces.value(speed.moving, state) <= square(kNearRest * tolerance_ * scale);
    state.switches[speed.moving] = isSlow ? 0 : 1;
    for (const int part : speed.components) {
      if (!isSlow || isHeld(part)) continue;
      if (surfaceOfSwitch(state, part) >= 0) leaveSurface(surfaceOfSwitch(state, part), 1, state);
      addSurface(part, SlidingMode::kHeld, state);
    }
    hasAny = hasAny || isSlow;
  }
  while (hasAny && SlidingMode::isIn(state)) {
    rhs_.adopt(state);
    const std::optional<SlidingMode::Release> release = sliding_.violation(state);
    if (!release) return sliding_.kick(state, [](int) { return 0; });
    flip({release->index, release->side}, state);
  }
}

bool SlidingUpdate::tryZeroBranch(int index, State& state) {
  const std::vector<double> before = state.switches;
  const auto known = static_cast<std::ptrdiff_t>(state.sliding.size());
  addSurface(index, 0, state);
  const std::vector<SlidingSwitch> added(state.sliding.begin() + known, state.sliding.end());
  const auto driftWith = [&](double value) {
    for (const SlidingSwitch& it : added) state.switches[it.index] = it.orientation * value;
    rhs_.adopt(state);
    return std::abs(sliding_.driftOf(index, state));
  };
  if (std::any_of(added.begin(), added.end(),
                  [&](const SlidingSwitch& it) { return equations_.hasZeroBranch[it.index] != 0; })) {
    const double slack = 1e-13 * (driftWith(1) + driftWith(-1));
    if (driftWith(0) <= slack) {
      for (auto it = state.sliding.begin() + known; it != state.sliding.end(); ++it) it->slack = slack;
      return true;
    }
  }
  state.sliding.resize(known);
  state.switches = before;
  return false;
}

void SlidingUpdate::trySliding(int index, State& state) {
  const double side = state.switches[index];
  addSurface(index, SlidingMode::kHeld, state);
  rhs_.adopt(state);
  if (sliding_.violation(state)) leaveSurface(index, side, state);
}

void SlidingUpdate::enter(const State* previous, const PlannedStep* step, State& state) {
  tryRest(state);
  const bool hasBranches = std::count(equations_.hasZeroBranch.begin(), equations_.hasZeroBranch.end(), 1) > 0;
  const auto tryBranch = [&](int index) {
    return hasBranches && surfaceOfSwitch(state, index) < 0 && sliding_.surfaces.isOfRates(index) &&
           scan_.isAtZero(index, state) && tryZeroBranch(index, state);
  };
  for (int index = 0; index < count(state.switches) && (step == nullptr || step->events.acts); ++index)
    tryBranch(index);
  if (step == nullptr) return;
  // A switch that keeps flipping at one instant is pushed back from both sides.
  constexpr int kChatter = 2;
  for (const SwitchScan::Flip& flip : step->flips) {
    const bool crosses =
        state.switches[flip.index] * previous->switches[flip.index] == -1 && surfaceOfSwitch(state, flip.index) < 0;
    if (crosses && !tryBranch(flip.index) && state.stalls >= kChatter && scan_.isAtZero(flip.index, state))
      trySliding(flip.index, state);
  }
}

}  // namespace pendula
