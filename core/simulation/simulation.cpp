#include "simulation/simulation.hpp"

#include <utility>

#include "base/text.hpp"
#include "scenario/scenario.hpp"
#include "simulation/crossing.hpp"
#include "simulation/diagnosis.hpp"

namespace pendula {
namespace {

constexpr std::size_t kMostOccurrences = 10'000;
constexpr std::size_t kManyValues = 1 << 18;

bool isNoLater(double a, double b) { return a <= b || isSameInstant(a, b); }

}  // namespace

Simulation::Simulation(std::shared_ptr<Scenario> scenario, std::unique_ptr<Equations> equations, State start)
    : scenario_(std::move(scenario)),
      equations_(std::move(equations)),
      driver_(*scenario_, *equations_, meter_),
      sample_(*scenario_, driver_.motion(), meter_),
      probes_(*scenario_) {
  driver_.start(std::move(start));
  history_.emplace(driver_.state());
  atStart_ = occurrences_ = driver_.occurrences;
}

Simulation::~Simulation() = default;

Progress Simulation::advance(double time, std::int64_t work) {
  failure_.clear();
  time = std::max(time, 0.0);
  constexpr double kMostSteps = 1e13;
  if (!(time < kInfinity) ||
      (hasFixedStep(driver_.state().method) && time / scenario_->model.settings.step > kMostSteps)) {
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
               blameAfterStep(*scenario_, driver_.state());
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
  firingsPassed_ = 0;
  silentUntil_ = time;
  for (auto& [handle, recorder] : recorders_) recorder.restartAt(time);
}

double Simulation::nextStop() const {
  double next = kInfinity;
  if (firingsPassed_ < count(driver_.firings())) next = driver_.timeOf(driver_.firings()[firingsPassed_]);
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
  const std::vector<Firing>& firings = driver_.firings();
  const double end = driver_.isPlanned() ? driver_.endTime() : kInfinity;
  for (auto& [handle, recorder] : recorders_) {
    if (recorder.nextTime(driver_.state().time, end) > time) continue;
    record(recorder);
    recorder.pass(time);
  }
  for (; firingsPassed_ < count(firings) && driver_.timeOf(firings[firingsPassed_]) <= time; ++firingsPassed_) {
    announce({time, false, firings[firingsPassed_].event, {kNaN, kNaN}});
  }
}

void Simulation::finishStep() {
  const double end = driver_.endTime();
  const bool jumps = driver_.endsEarly() && end >= silentUntil_;
  std::vector<Occurrence> fired;
  for (int i = firingsPassed_; i < count(driver_.firings()); ++i)
    fired.push_back({end, false, driver_.firings()[i].event, {kNaN, kNaN}});
  const auto recordJump = [&] {
    for (auto& [handle, recorder] : recorders_) {
      if (!jumps || !recorder.followsSteps()) continue;
      setTime(end);
      record(recorder);
    }
  };
  recordJump();
  sampled_ = false;
  driver_.commit();
  setTime(end);
  firingsPassed_ = 0;
  history_->offer(driver_.state(), meter_.work - workAtStep_);
  workAtStep_ = meter_.work;
  recordJump();
  // Several pairs of one contact that hit at one instant make one row.
  const Occurrence* before = nullptr;
  for (const Occurrence& occurrence : driver_.occurrences) {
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
  for (const std::string& text : driver_.warnings) {
    if (std::find(toldWarnings_.begin(), toldWarnings_.end(), text) != toldWarnings_.end()) continue;
    toldWarnings_.push_back(text);
    messages.push_back({Severity::Warning, text, {}});
  }
  driver_.warnings.clear();
  return messages;
}

std::string Simulation::method() const { return std::string(nameOf(driver_.state().method)); }

Sample& Simulation::sample() {
  if (!sampled_) driver_.sampleAt(time_, sample_);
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
  Recorder& recorder = recorders_.emplace(nextRecorder_, Recorder(*scenario_, probe, schedule)).first->second;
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
  const std::vector<Body>& bodies = scenario_->model.bodies;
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
