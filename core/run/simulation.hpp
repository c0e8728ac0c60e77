#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/message.hpp"
#include "base/meter.hpp"
#include "geometry/vec2.hpp"
#include "readings/measures.hpp"
#include "readings/probes.hpp"
#include "readings/recorder.hpp"
#include "readings/scene_layers.hpp"
#include "run/compiler.hpp"
#include "simulation/driver.hpp"
#include "simulation/history.hpp"
#include "simulation/sample.hpp"

namespace pendula {

/// Where advance() got to.
enum class Progress {
  Reached,  ///< the time asked for; after an event with `stop`, every later time is reached
  Paused,   ///< the work ran out; call again
  Failed,   ///< the run cannot go on: see failure(). time() is the last good one, and earlier ones can be sought
};

/// What a run is made of. The dynamics refer to the others.
struct RunParts {
  std::shared_ptr<const CompiledScenario> compiled;
  Instance instance;
  std::shared_ptr<const Equations> equations;  ///< of the instance
  std::unique_ptr<Meter> meter = std::make_unique<Meter>();
  std::unique_ptr<Dynamics> dynamics;
};

/// A scenario in motion: the one class that hosts use. A Loader makes it.
/// Methods that take a formula or a name throw InputError; nothing else throws.
class Simulation {
 public:
  /// Takes the assembled start. Throws InputError.
  Simulation(RunParts&& parts, const State& start);
  ~Simulation();
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;

  /// Moves to `time`, forward or back, spending about `work` (see Meter::work) but at least one step. The trajectory
  /// does not depend on how it is called.
  Progress advance(double time, std::int64_t work = INT64_MAX);
  [[nodiscard]] double time() const { return time_; }
  /// When an event with `stop` ended the run, if that is no later than time().
  [[nodiscard]] std::optional<double> endedAt() const;
  /// Why the run cannot go on, with the time.
  [[nodiscard]] const std::string& failure() const { return failure_; }
  /// The warnings since the last call, each given once: a stiff model, a change of method.
  std::vector<Message> takeWarnings();
  /// The time from which the run has failed its self-check, as far as it has been run; or infinity.
  [[nodiscard]] double untrustedFrom() const { return driver_.untrustedFrom(); }
  /// The method in use; never "auto".
  [[nodiscard]] std::string method() const;

  double read(const std::string& formula);

  /// Compiles formulas for each member of `range` (such as "i in 0..n-1"; empty for one member), and returns a handle.
  int addProbe(const std::vector<std::string>& formulas, const std::string& range = "");
  /// The values now: member after member, each with its formulas in order.
  const std::vector<double>& readProbe(int probe);
  /// Also removes its recorders.
  void removeProbe(int probe);

  /// Samples a probe while advance() moves forward, from time() on. Replayed stretches are recorded again.
  int addRecorder(int probe, const Schedule& schedule);
  /// The rows since the last call: the time, then the probe's values. advance() pauses when many are waiting.
  std::vector<double> takeRows(int recorder);
  void removeRecorder(int recorder);

  /// What advance() passed, going forward, since the last call; at most the latest 10,000.
  std::vector<Occurrence> takeOccurrences();

  /// From time() on, pulls the point `at` of a body's frame toward `target` by a damped spring whose work is booked.
  /// A body of -1 lets go. Seeking replays pulls; a new one drops those that came later.
  void pull(int body, Vec2 at, Vec2 target);

  /// Begins a new run from the time, the y and the tallies of `from`, moved onto the constraints. Its measures cover
  /// all that comes after `measuresFrom`. Throws RunError.
  void restartFrom(const State& from, double measuresFrom = kInfinity);
  /// What restartFrom() needs to go on from time().
  State here();

  /// The state at time(), with its forces.
  Sample& sample();
  /// One layer of the scene at time().
  void draw(Layer layer, std::vector<double>& values) { layers_.draw(layer, sample(), values); }

  [[nodiscard]] const std::shared_ptr<const CompiledScenario>& compiled() const { return parts_.compiled; }
  [[nodiscard]] const Instance& instance() const { return parts_.instance; }
  [[nodiscard]] const Model& model() const { return *parts_.instance.model; }
  [[nodiscard]] const Equations& equations() const { return *parts_.equations; }
  [[nodiscard]] Meter& meter() { return meter_; }
  [[nodiscard]] RightHandSide& rhs() { return driver_.rhs(); }

 private:
  Progress moveTo(double target, std::int64_t until);
  void rewind(double time);
  [[nodiscard]] double nextStop() const;
  void stopAt(double time);
  void passHits(double time);
  void finishStep();
  void setTime(double time);
  void record(Recorder& recorder);
  void announce(const Occurrence& occurrence);
  [[nodiscard]] bool hasManyRows() const;
  [[nodiscard]] bool isSilent() const { return time_ < silentUntil_; }

  RunParts parts_;
  Meter& meter_;
  Driver driver_;
  std::optional<History> history_;
  Sample sample_;
  Measures measures_;
  std::vector<double> measured_;  ///< the measures of sample_; empty until one is read
  Probes probes_;
  SceneLayers layers_;
  std::map<int, Recorder> recorders_;
  int nextRecorder_ = 0;
  std::vector<Occurrence> occurrences_;
  std::vector<Occurrence> atStart_;
  std::vector<std::string> givenWarnings_;

  double time_ = 0;
  bool sampled_ = false;
  int hitsPassed_ = 0;
  int firingsPassed_ = 0;   ///< of the planned step
  double silentUntil_ = 0;  ///< a replay up to the time sought records nothing
  std::int64_t workAtStep_ = 0;
  std::string failure_;
};

}  // namespace pendula
