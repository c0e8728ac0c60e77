// The part of Driver that takes a step and looks along it. Nothing here changes the state.

#include <utility>

#include "base/failure.hpp"
#include "base/text.hpp"
#include "scenario/scenario.hpp"
#include "simulation/crossing.hpp"
#include "simulation/driver.hpp"

namespace pendula {

Driver::Driver(const Scenario& scenario, const Equations& equations, Meter& meter)
    : model_(scenario.model),
      meter_(meter),
      motion_(model_, equations, meter),
      methods_(model_, motion_, meter),
      switchScan_(model_, equations, meter),
      eventScan_(model_, meter),
      scratch_(scenario, motion_, meter) {
  for (const Event& event : model_.events) {
    guards_.emplace_back(std::span(&event.guard, 1));
    std::vector<Expr> values;
    for (const Assignment& assignment : event.assignments) values.push_back(assignment.value);
    actions_.emplace_back(values);
  }
}

void Driver::restore(const State& state) {
  state_ = state;
  planned_ = sameProblem_ = false;
  events_.firings.clear();
}

void Driver::plan() {
  if (planned_ || state_.ended) return;
  const Timed timed(meter_, Phase::Stepping);
  meter_.work += 100;
  motion_.adopt(state_);
  step_ = methods_.take(state_, std::exchange(sameProblem_, false));
  if (!(step_.endTime < kInfinity)) throw RunError("The time has grown past what a number can hold.");
  // Told once the steps have grown again; a run that never gets past the place fails with its own message.
  if (auto& miss = motion_.miss;
      miss.error > 10 * miss.told && step_.endTime - state_.time > 1e3 * leastStep(state_.time)) {
    miss.told = miss.error;
    warnings.push_back("At t = " + shortNumber(miss.time) + " s even the shortest step errs by " +
                       shortNumber(miss.error, 2) + ", more than the `tolerance`. A force jumps or is singular there.");
  }
  switches_.flips.clear();
  events_.firings.clear();
  events_.acts = false;
  finder_ = nullptr;
  // Each scan looks only as far as those before it left the step.
  scanSwitches();
  scanSliding();
  scanContacts();
  stopAtPull();
  scanEvents();
  planned_ = true;
}

void Driver::cutAt(double elapsed) {
  if (elapsed >= elapsed_) return;
  elapsed_ = elapsed;
  endTime_ = std::min(endTime_, state_.time + elapsed);
  cut_ = true;
  switches_.flips.clear();
  finder_ = nullptr;
}

void Driver::scanSwitches() {
  SwitchScan::Findings& found = switches_;
  for (bool retaken = false;; retaken = true) {
    endTime_ = step_.endTime;
    elapsed_ = found.elapsed = endTime_ - state_.time;
    cut_ = found.atPulse = false;
    if (hasFixedStep(state_.method) || switchScan_.isIdle()) return;
    switchScan_.scan(state_, step_.stepper->path(), found);
    if (!found.atPulse || step_.bySeries || retaken || state_.time + found.elapsed <= state_.time) break;
    step_ = methods_.take(state_, false, state_.time + found.elapsed);
  }
  std::vector<SwitchScan::Flip> flips = std::move(found.flips);
  cutAt(found.elapsed);
  found.flips = std::move(flips);
}

void Driver::scanSliding() {
  if (!Sliding::isIn(state_)) return;
  const std::optional<Sliding::Release> release = motion_.sliding.scan(state_, step_.stepper->path(), elapsed_);
  if (!release) return;
  cutAt(release->elapsed);
  if (release->index >= 0) switches_.flips.push_back({release->index, release->side});
}

void Driver::scanContacts() {
  for (ContactLaw* law : motion_.laws()) {
    if (law == nullptr || elapsed_ == 0) continue;
    const Path& path = step_.stepper->path();
    const Timed timed(meter_, Phase::ContactSearch);
    if (const std::optional<double> found = law->scan(state_, path, elapsed_)) {
      cutAt(*found);
      cut_ = true;
      finder_ = law;
    }
  }
}

void Driver::stopAtPull() {
  if (state_.pullsApplied == count(motion_.pulls)) return;
  const double time = motion_.pulls[state_.pullsApplied].time;
  if (time >= endTime_) return;
  cutAt(std::max(0.0, time - state_.time));
  endTime_ = std::max(time, state_.time);
}

void Driver::scanEvents() {
  if (model_.events.empty()) return;
  events_.elapsed = elapsed_;
  events_.sides = state_.sides;
  const EventScan::Guard guard = [this](int event, double elapsed) {
    if (model_.events[event].guard.isConstant()) return !model_.events[event].guard.is(0);
    sampleWithin(elapsed, state_.time + elapsed, scratch_);
    scratch_.run(guards_[event]);
    if (std::isnan(guards_[event][0]))
      throw RunError("The `if` of " + ticked(nameIn(model_.eventGroups, event)) + " has no value.");
    return guards_[event][0] != 0;
  };
  eventScan_.scan(state_, step_.stepper->path(), guard, events_);
  cutAt(events_.elapsed);
  cut_ = cut_ || events_.acts;
}

void Driver::addPull(const Pull& pull) {
  std::vector<Pull>& pulls = motion_.pulls;
  while (count(pulls) > state_.pullsApplied && pulls.back().time >= pull.time) pulls.pop_back();
  pulls.push_back(pull);
  planned_ = sameProblem_ = false;
}

void Driver::sampleWithin(double elapsed, double time, Sample& sample) {
  sample.reset(state_);
  sample.time = time;
  for (const Firing& firing : events_.firings) {
    if (firing.elapsed > elapsed && !isSameInstant(timeOf(firing), time)) break;
    Tally& tally = sample.eventTallies[firing.event];
    tally = {tally.count + 1, timeOf(firing)};
  }
  if (elapsed <= 0) return;
  motion_.adopt(state_);
  const Path& path = step_.stepper->path();
  sample.path = &path;
  path.evaluate(elapsed, sample.y);
  meter_.work += std::int64_t{path.size()} * path.degree();
  motion_.dynamics.placeDrivenBodies(time, sample.y);
  // Near a singular position the constraints say less about the state than the path does.
  if (!step_.leaps && !motion_.dynamics.project(time, sample.y)) path.evaluate(elapsed, sample.y);
}

void Driver::sampleAt(double time, Sample& sample) {
  if (planned_ && !state_.ended) return sampleWithin(std::min(time - state_.time, elapsed_), time, sample);
  sample.reset(state_);
  sample.time = time;
}

}  // namespace pendula
