#include "run/simulation.hpp"

#include <utility>

#include "base/text.hpp"
#include "dynamics/assembly.hpp"
#include "readings/diagnosis.hpp"
#include "simulation/events/event_function.hpp"

namespace pendula {
namespace {

constexpr std::size_t kMostOccurrences = 10'000;
constexpr std::size_t kManyValues = 1 << 18;

bool isNoLater(double a, double b) { return a <= b || isSameInstant(a, b); }

}  // namespace

Simulation::Simulation(RunParts&& parts, const State& start)
    : parts_(std::move(parts)),
      meter_(*parts_.meter),
      driver_(model(), *parts_.dynamics, meter_),
      sample_(model(), driver_.rhs(), meter_),
      measures_(instance(), driver_, meter_),
      probes_(instance()),
      layers_(instance()) {
  sample_.measureOf = [this](int measure) {
    if (measured_.empty()) measured_ = measures_.valuesAt(time_);
    return measured_[measure];
  };
  driver_.start(start);
  history_.emplace(driver_.state());
  atStart_ = occurrences_ = driver_.hits();
}

Simulation::~Simulation() = default;

void Simulation::restartFrom(const State& from, double measuresFrom) {
  State start;
  start.time = from.time;
  start.y = from.y;
  start.eventTallies = from.eventTallies;
  start.contactTallies = from.contactTallies;
  Dynamics& dynamics = *parts_.dynamics;
  dynamics.adopt(start);
  dynamics.placeDrivenBodies(start.time, start.y);
  if (!Assembly(model(), dynamics, start).finish()) throw RunError("The joints and constraints cannot be kept there.");
  try {
    driver_.start(start);
  } catch (const InputError& error) {
    throw RunError(error.what());
  }
  driver_.warnings().clear();
  history_.emplace(driver_.state());
  measures_.coverFrom(measuresFrom);
  occurrences_ = driver_.hits();
  time_ = start.time;
  sampled_ = false;
  firingsPassed_ = hitsPassed_ = 0;
  silentUntil_ = 0;
}

State Simulation::here() {
  State state;
  state.time = time_;
  state.y = sample().y;
  state.eventTallies = sample().eventTallies;
  state.contactTallies = driver_.state().contactTallies;
  return state;
}

Progress Simulation::advance(double time, std::int64_t work) {
  failure_.clear();
  time = std::max(time, 0.0);
  driver_.aimAt(time);
  constexpr double kMostSteps = 1e13;
  if (!(time < kInfinity) || (hasFixedStep(driver_.state().method) && time / model().settings.step > kMostSteps)) {
    failure_ = "The run cannot reach t = " + shortNumber(time, 9) + " s: that is past the limit of " +
               shortNumber(kMostSteps) + " steps. Take a longer `step`.";
    return Progress::Failed;
  }
  try {
    if (time < time_ || (recorders_.empty() && history_->before(time).time > driver_.endTime() && driver_.isPlanned()))
      rewind(time);
    return moveTo(time, meter_.work + std::min(work, INT64_MAX - meter_.work));
  } catch (const std::runtime_error& error) {
    const bool atEnd = driver_.isPlanned();
    const double when = atEnd ? driver_.endTime() : driver_.state().time;
    if (!atEnd) setTime(when);
    // What was asked for is the state from which no step can be taken.
    if (!atEnd && isNoLater(time, when)) {
      stopAt(time);
      return Progress::Reached;
    }
    failure_ = "The run cannot go on at t = " + shortNumber(when, 9) + " s. " + error.what() +
               nameFailingFormula(instance(), driver_.state());
    sampled_ = false;
    return Progress::Failed;
  }
}

Progress Simulation::moveTo(double target, std::int64_t until) {
  for (;;) {
    driver_.plan();
    const double end = driver_.endTime();
    const double next = nextStop();
    // A value at an event's instant is the one after it, so a row that is due there waits for the next step.
    if (next <= target && !isNoLater(end, next)) {
      stopAt(next);
    } else if (isNoLater(end, target)) {
      finishStep();
    } else {
      setTime(target);
      return Progress::Reached;
    }
    if (time_ < target && (meter_.work >= until || hasManyRows())) return Progress::Paused;
  }
}

void Simulation::rewind(double time) {
  const State& snapshot = history_->before(time);
  if (time < driver_.state().time || snapshot.time > driver_.state().time) {
    driver_.restore(snapshot);
    setTime(snapshot.time);
  } else {
    setTime(time);
  }
  firingsPassed_ = hitsPassed_ = 0;
  silentUntil_ = time;
  for (auto& [handle, recorder] : recorders_) recorder.restartAt(time);
}

double Simulation::nextStop() const {
  double next = kInfinity;
  if (firingsPassed_ < count(driver_.step().events.firings))
    next = driver_.step().timeOf(driver_.step().events.firings[firingsPassed_]);
  if (hitsPassed_ < count(driver_.step().hits)) next = std::min(next, driver_.step().hits[hitsPassed_].time);
  for (const auto& [handle, recorder] : recorders_)
    next = std::min(next, recorder.nextTime(driver_.state().time, driver_.endTime()));
  return next;
}

void Simulation::setTime(double time) {
  sampled_ = sampled_ && time == time_;
  time_ = time;
}

void Simulation::record(Recorder& recorder) {
  meter_.work += 50;
  recorder.add(time_, probes_.read(recorder.probe, sample()));
}

void Simulation::announce(const Occurrence& occurrence) {
  if (!occurrence.isContact && model().events[occurrence.item].ofJoint) return;
  if (isSilent()) return;
  if (occurrences_.size() >= 2 * kMostOccurrences)
    occurrences_.erase(occurrences_.begin(), occurrences_.end() - kMostOccurrences);
  occurrences_.push_back(occurrence);
  for (auto& [handle, recorder] : recorders_) {
    if (recorder.waitsFor(occurrence)) record(recorder);
  }
}

void Simulation::stopAt(double time) {
  setTime(time);
  const std::vector<Firing>& firings = driver_.step().events.firings;
  const double end = driver_.isPlanned() ? driver_.endTime() : kInfinity;
  for (auto& [handle, recorder] : recorders_) {
    if (recorder.nextTime(driver_.state().time, end) > time) continue;
    record(recorder);
    recorder.pass(time);
  }
  for (; firingsPassed_ < count(firings) && driver_.step().timeOf(firings[firingsPassed_]) <= time; ++firingsPassed_) {
    announce({time, false, firings[firingsPassed_].event, {kNaN, kNaN}});
  }
  passHits(time);
}

/// Those within the planned step, up to this time. As at a step's end, one contact makes one row at an instant.
void Simulation::passHits(double time) {
  const std::vector<Occurrence>& hits = driver_.step().hits;
  for (; hitsPassed_ < count(hits) && hits[hitsPassed_].time <= time; ++hitsPassed_) {
    const Occurrence& hit = hits[hitsPassed_];
    setTime(hit.time);
    if (isSilent()) continue;
    if (hitsPassed_ > 0 && hits[hitsPassed_ - 1].item == hit.item &&
        isSameInstant(hits[hitsPassed_ - 1].time, hit.time)) {
      occurrences_.push_back(hit);
      continue;
    }
    for (auto& [handle, recorder] : recorders_) {
      if (recorder.followsSteps()) record(recorder);
    }
    announce(hit);
  }
  setTime(time);
}

void Simulation::finishStep() {
  const double end = driver_.endTime();
  const bool jumps = driver_.step().endsEarly && end >= silentUntil_;
  std::vector<Occurrence> fired;
  for (int i = firingsPassed_; i < count(driver_.step().events.firings); ++i)
    fired.push_back({end, false, driver_.step().events.firings[i].event, {kNaN, kNaN}});
  const auto recordJump = [&] {
    for (auto& [handle, recorder] : recorders_) {
      if (!jumps || !recorder.followsSteps()) continue;
      setTime(end);
      record(recorder);
    }
  };
  if (!driver_.step().hits.empty()) passHits(end);
  recordJump();
  sampled_ = false;
  std::vector<MeasureState> measured = measures_.extendedTo(end);
  driver_.commit();
  driver_.keepMeasures(std::move(measured));
  setTime(end);
  firingsPassed_ = hitsPassed_ = 0;
  history_->offer(driver_.state(), meter_.work - workAtStep_);
  workAtStep_ = meter_.work;
  recordJump();
  // Several pairs of one contact that hit at one instant make one row.
  const Occurrence* before = nullptr;
  for (const Occurrence& occurrence : driver_.hits()) {
    if (before != nullptr && before->item == occurrence.item) {
      if (!isSilent()) occurrences_.push_back(occurrence);
    } else {
      announce(occurrence);
    }
    before = &occurrence;
  }
  for (const Occurrence& occurrence : fired) announce(occurrence);
}

bool Simulation::hasManyRows() const {
  return std::any_of(recorders_.begin(), recorders_.end(),
                     [](const auto& pair) { return pair.second.rows.size() > kManyValues; });
}

std::optional<double> Simulation::endedAt() const {
  return driver_.state().ended ? std::optional(driver_.state().time) : std::nullopt;
}

std::vector<Message> Simulation::takeWarnings() {
  std::vector<Message> messages;
  for (std::vector<std::string>* source : {&probes_.warnings, &driver_.warnings()}) {
    for (const std::string& text : std::exchange(*source, {})) {
      if (std::find(givenWarnings_.begin(), givenWarnings_.end(), text) != givenWarnings_.end()) continue;
      givenWarnings_.push_back(text);
      messages.push_back({Severity::Warning, text, {}});
    }
  }
  return messages;
}

std::string Simulation::method() const { return std::string(nameOf(driver_.state().method)); }

Sample& Simulation::sample() {
  if (sampled_) return sample_;
  driver_.sampleAt(time_, sample_);
  measured_.clear();
  sampled_ = true;
  return sample_;
}

double Simulation::read(const std::string& formula) { return probes_.read(formula, sample()); }

int Simulation::addProbe(const std::vector<std::string>& formulas, const std::string& range) {
  return probes_.add(formulas, range);
}

const std::vector<double>& Simulation::readProbe(int probe) { return probes_.read(probe, sample()); }

void Simulation::removeProbe(int probe) {
  probes_.remove(probe);
  for (auto at = recorders_.begin(); at != recorders_.end();)
    at = at->second.probe == probe ? recorders_.erase(at) : std::next(at);
}

int Simulation::addRecorder(int probe, const Schedule& schedule) {
  probes_.require(probe);
  Recorder& recorder = recorders_.emplace(nextRecorder_, Recorder(instance(), probe, schedule)).first->second;
  recorder.restartAt(std::max(time_, silentUntil_));
  if (time_ == 0 &&
      std::any_of(atStart_.begin(), atStart_.end(), [&](const Occurrence& hit) { return recorder.waitsFor(hit); })) {
    record(recorder);
  }
  return nextRecorder_++;
}

std::vector<double> Simulation::takeRows(int recorder) {
  const auto found = recorders_.find(recorder);
  return found == recorders_.end() ? std::vector<double>() : std::exchange(found->second.rows, {});
}

void Simulation::removeRecorder(int recorder) { recorders_.erase(recorder); }

std::vector<Occurrence> Simulation::takeOccurrences() {
  if (occurrences_.size() > kMostOccurrences)
    occurrences_.erase(occurrences_.begin(), occurrences_.end() - kMostOccurrences);
  return std::exchange(occurrences_, {});
}

void Simulation::pull(int body, Vec2 at, Vec2 target) {
  const std::vector<Body>& bodies = model().bodies;
  const bool holds =
      body >= 0 && body < count(bodies) && bodies[body].isFree() && std::isfinite(dot(at, at) + dot(target, target));
  if (driver_.state().ended) return;
  const double now = time_;
  driver_.addPull({std::max(now, driver_.state().time), holds ? body : -1, at, target});
  history_->dropFrom(now);
  // The step is planned again, and now ends here.
  advance(now);
}

}  // namespace pendula
