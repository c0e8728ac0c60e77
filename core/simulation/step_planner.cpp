#include "simulation/step_planner.hpp"

#include <optional>

#include "base/failure.hpp"
#include "base/text.hpp"
#include "contact/gas/gas_stepper.hpp"
#include "simulation/events/event_function.hpp"

namespace pendula {

StepPlanner::StepPlanner(RunContext& context, StepControl& stepControl, SwitchScan& switchScan, CutoffScan& cutoffScan)
    : context_(context),
      model_(context.model),
      rhs_(context.rhs),
      stepControl_(stepControl),
      switchScan_(switchScan),
      cutoffScan_(cutoffScan),
      selfCheck_(context),
      eventScan_(model_, context.meter) {
  for (const Event& event : model_.events) guards_.emplace_back(std::span(&event.guard, 1));
  if (model_.settings.method != Method::Auto) return;
  if (std::optional<DiscGas> gas = DiscGas::of(model_, rhs_.dynamics.equations()))
    gas_ = std::make_unique<GasStepper>(model_, std::move(*gas), context.meter);
}

StepPlanner::~StepPlanner() = default;

bool StepPlanner::planGas(const State& state, PlannedStep& step) {
  step.gas = nullptr;
  step.hits.clear();
  const bool isPulled = state.pullsApplied > 0 && rhs_.pulls[state.pullsApplied - 1].body >= 0;
  const std::optional<double> length = state.method == Method::Taylor && !isPulled ? gas_->step(state) : std::nullopt;
  if (!length) return false;
  step = {{nullptr, state.time + *length, state.seriesStep, true}, state.time, *length, state.time + *length, true};
  step.gas = gas_.get();
  stopAtPull(state, step);
  for (const GasStepper::TimedHit& hit : gas_->hits()) {
    if (hit.elapsed > step.elapsed) break;
    step.hits.push_back({std::min(state.time + hit.elapsed, step.endTime), true, hit.rule, hit.point, hit.impulse});
  }
  selfCheck_.passes(state, step, true);
  return true;
}

void StepPlanner::sampleGas(const State& state, const PlannedStep& step, double elapsed, double time, Sample& sample) {
  // A value at a hit's instant is the one after it.
  for (int k = 0; k < count(step.hits) && (step.hits[k].time <= time || isSameInstant(step.hits[k].time, time)); ++k)
    elapsed = std::max(elapsed, gas_->hits()[k].elapsed);
  withinGas_ = state;
  gas_->advance(withinGas_, std::max(0.0, elapsed));
  sample.reset(withinGas_);
  sample.time = time;
}

void StepPlanner::plan(const State& state, bool sameProblem, PlannedStep& step) {
  constexpr int kMostRetakes = 3;
  if (gas_ && planGas(state, step)) return;
  double latest = kInfinity;
  for (int retakes = 0;; ++retakes) {
    context_.meter.work += 100;
    take(state, sameProblem && retakes == 0, latest, step);
    // Each search goes only as far as those before it left the step.
    scanSwitches(state, step);
    scanCutoffs(state, step);
    scanSliding(state, step);
    scanContacts(state, step);
    stopAtPull(state, step);
    scanEvents(state, step);
    latest = state.time + step.elapsed / 4;
    const bool lastTry = retakes == kMostRetakes || step.elapsed < 1000 * leastStep(state.time);
    if (selfCheck_.passes(state, step, lastTry)) return;
    ++context_.meter.rejectedSteps;
  }
}

/// Takes a step that passes over no feature of the forces.
void StepPlanner::take(const State& state, bool sameProblem, double latest, PlannedStep& step) {
  rhs_.adopt(state);
  std::optional<FeatureScan::Limit> limit;
  for (;; sameProblem = false) {
    step.taken = stepControl_.take(state, sameProblem, latest);
    if (!(step.taken.endTime < kInfinity)) throw RunError("The time has grown past what a number can hold.");
    if (step.taken.endTime == latest) step.taken.nextSize = std::min(step.taken.nextSize, 2 * (latest - state.time));
    if (hasFixedStep(state.method) || step.taken.crossesSingularity) break;
    if (!featureScan_) featureScan_.emplace(context_);
    limit = featureScan_->scan(state, step.taken);
    if (!limit || !limit->needsRetake) break;
    latest = state.time + std::max(limit->elapsed, 4 * leastStep(state.time));
    limit.reset();
    if (latest >= step.taken.endTime) break;
    ++context_.meter.rejectedSteps;
  }
  step.startTime = state.time;
  step.endTime = step.taken.endTime;
  step.elapsed = step.endTime - state.time;
  step.endsEarly = step.events.acts = false;
  step.flips.clear();
  step.cutoffCrossings.clear();
  step.events.firings.clear();
  step.finder = nullptr;
  if (limit) step.cutAt(limit->elapsed);
}

void StepPlanner::scanSwitches(const State& state, PlannedStep& step) {
  if (state.switches.empty()) return;
  switches_.flips.clear();
  switches_.elapsed = step.elapsed;
  switchScan_.scan(state, step.taken.stepper->denseOutput(), switches_);
  step.cutAt(switches_.elapsed);
  step.flips = switches_.flips;
}

void StepPlanner::scanCutoffs(const State& state, PlannedStep& step) {
  if (!state.pairsWithin || step.elapsed == 0) return;
  step.cutAt(cutoffScan_.scan(state, step.taken.stepper->denseOutput(), step.elapsed, crossings_));
  step.cutoffCrossings = crossings_;
}

void StepPlanner::scanSliding(const State& state, PlannedStep& step) {
  if (!SlidingMode::isIn(state)) return;
  const std::optional<SlidingMode::Release> release =
      rhs_.sliding.scan(state, step.taken.stepper->denseOutput(), step.elapsed);
  if (!release) return;
  step.cutAt(release->elapsed);
  if (release->index >= 0) step.flips.push_back({release->index, release->side});
}

void StepPlanner::scanContacts(const State& state, PlannedStep& step) {
  for (ContactLaw* law : rhs_.laws()) {
    if (step.elapsed == 0) return;
    const DenseOutput& dense = step.taken.stepper->denseOutput();
    const Timed timed(context_.meter, Phase::ContactSearch);
    if (const std::optional<double> found = law->scan(state, dense, step.elapsed)) {
      step.cutAt(*found);
      step.endsEarly = true;
      step.finder = law;
    }
  }
}

void StepPlanner::stopAtPull(const State& state, PlannedStep& step) {
  if (state.pullsApplied == count(rhs_.pulls)) return;
  const double time = rhs_.pulls[state.pullsApplied].time;
  if (time >= step.endTime) return;
  step.cutAt(std::max(0.0, time - state.time));
  step.endTime = std::max(time, state.time);
}

void StepPlanner::scanEvents(const State& state, PlannedStep& step) {
  if (model_.events.empty()) return;
  step.events.elapsed = step.elapsed;
  step.events.sides = state.sides;
  const auto guard = [&](int event, double elapsed) {
    if (model_.events[event].guard.isConstant()) return !model_.events[event].guard.is(0);
    sampleWithin(state, step, elapsed, state.time + elapsed, context_.scratch);
    context_.scratch.run(guards_[event]);
    if (std::isnan(guards_[event][0]))
      throw RunError("The `if` of " + ticked(nameIn(model_.eventGroups, event)) + " has no value.");
    return guards_[event][0] != 0;
  };
  eventScan_.scan(state, step.taken.stepper->denseOutput(), std::ref(guard), step.events);
  step.cutAt(step.events.elapsed);
  step.endsEarly = step.endsEarly || step.events.acts;
}

void StepPlanner::sampleWithin(const State& state, const PlannedStep& step, double elapsed, double time,
                               Sample& sample) {
  if (step.gas != nullptr) return sampleGas(state, step, elapsed, time, sample);
  sample.reset(state);
  sample.time = time;
  for (const Firing& firing : step.events.firings) {
    if (firing.elapsed > elapsed && !isSameInstant(step.timeOf(firing), time)) break;
    Tally& tally = sample.eventTallies[firing.event];
    tally = {tally.count + 1, step.timeOf(firing)};
  }
  if (elapsed <= 0) return;
  rhs_.adopt(state);
  const DenseOutput& dense = step.taken.stepper->denseOutput();
  sample.dense = &dense;
  dense.evaluate(elapsed, sample.y);
  context_.meter.work += std::int64_t{dense.size()} * dense.degree();
  rhs_.dynamics.placeDrivenBodies(time, sample.y);
  // Near a singular position the constraints say less about the state than the dense output does.
  if (!step.taken.crossesSingularity && !rhs_.dynamics.project(time, sample.y)) dense.evaluate(elapsed, sample.y);
  rhs_.sliding.snap(state, time, sample.y);
}

}  // namespace pendula
