#include <algorithm>

#include "studies/continuation.hpp"
#include "studies/shooting.hpp"
#include "studies/state_layout.hpp"
#include "studies/study_kinds.hpp"

namespace pendula {
namespace {

const OrbitMemory& orbitIn(const Iterate& iterate) { return *static_cast<const OrbitMemory*>(iterate.memory.get()); }

/// The phase in the middle of the longest stretch between jolts; empty if the present one is far enough from all.
std::optional<double> calmerPhase(Numbers jolts, double present) {
  if (jolts.empty()) return std::nullopt;
  std::sort(jolts.begin(), jolts.end());
  double longest = 0;
  double middle = 0;
  double nearest = 1;
  for (int i = 0; i < count(jolts); ++i) {
    const double length = (i + 1 < count(jolts) ? jolts[i + 1] : jolts[0] + 1) - jolts[i];
    nearest = std::min(nearest, std::abs(std::remainder(jolts[i] - present, 1)));
    if (length > longest) middle = jolts[i] + 0.47 * (longest = length);
  }
  return nearest > longest / 4 ? std::nullopt : std::optional(middle - std::floor(middle));
}

class OrbitProblem final : public BranchProblem {
 public:
  OrbitProblem(StudyContext& context, std::optional<ParamRange> range)
      : context_(context), journal_(context.journal), range_(std::move(range)) {
    accuracy = std::max(1e-11, 100 * context.tolerance);
    lastStep = 100 * accuracy;
    noise = std::max(1e-7, 1e3 * context.tolerance);
    pairCrossing = SpecialPoint::Torus;
    followsCrossingBranches = false;
  }

  Iterate find() {
    const Iterate guess = journal_.once([&] { return guessFromRun(); });
    Iterate found;
    try {
      found = solveByNewton(journal_, *this, guess).at;
    } catch (const RunError& error) {
      const std::string& fate = journal_.once([&] { return describeFate(guess); });
      throw RunError("No periodic orbit was found near the guess. " +
                     (!fate.empty() ? fate
                                    : error.what() + std::string(" A longer `settle` gives a better guess of a stable "
                                                                 "orbit; for an unstable one, start nearer to it.")));
    }
    journal_.perform([&] { checkPremise(found); });
    return found;
  }

  NewtonStep linearise(const Iterate& at, bool byParam) override {
    return journal_.once([&] {
      const double step = byParam ? range_->differenceStep(at.param, std::cbrt(context_.tolerance) / 10) : 0;
      ReturnMap& map = mapAt(at.param);
      std::array<ReturnMap*, 2> beside{};
      for (int i = 0; i < 2 && byParam; ++i) beside[i] = &mapAt(at.param + (i + 1) * step);
      return shoot(context_, map, at, beside, step);
    });
  }

  Stability stabilityOf(const Iterate& solution) override {
    const double error = std::max(1e-8, 10 * std::pow(context_.tolerance, 2.0 / 3));
    Stability stability{true, 0, 0, 0, kInfinity, kInfinity};
    const std::vector<Complex>& multipliers = orbitIn(solution).multipliers;
    for (const Complex multiplier : multipliers) {
      const double size = std::abs(multiplier);
      const bool isReal = multiplier.imag() == 0;
      // The error splits a double multiplier, as of a system without losses, by its root.
      const auto isTwin = [&](Complex other) { return std::abs(other - multiplier) < 3 * std::sqrt(error); };
      const double margin =
          std::count_if(multipliers.begin(), multipliers.end(), isTwin) > 1 ? std::sqrt(error) : error;
      stability.stable = stability.stable && size <= 1 + std::max(margin, 100 * error);
      if (size > 1 + margin) ++stability.growing;
      if (size > 1 + margin && !isReal) ++stability.oscillating;
      if (isReal && multiplier.real() < -1) ++stability.flipping;
      if (!isReal) stability.pairMargin = std::min(stability.pairMargin, std::abs(size - 1 - margin));
      stability.flipMargin = std::min(stability.flipMargin, std::abs(multiplier + 1.0));
    }
    return stability;
  }

  void addRow(const Iterate& solution, const Stability& stability, const Numbers& more) override {
    journal_.perform([&] {
      const OrbitMemory& orbit = orbitIn(solution);
      ReturnMap& map = mapAt(solution.param);
      const Turn turn = map.turn(stateIn(solution, map), solution.x.back(), orbit.cut);
      map.restart(stateIn(solution, map), orbit.cut, turn.firing);
      double period = turn.period;
      if (map.drivenPeriod() > 0) map.stateAt(turn.firing + period);
      context_.keepState(map.run());
      if (map.drivenPeriod() == 0) period = map.nextFiring(turn.firing, turn.firing + 20 * period) - turn.firing;
      double largest = 0;
      for (const Complex multiplier : orbit.multipliers) largest = std::max(largest, std::abs(multiplier));
      Numbers cells{period, stability.stable ? 1.0 : 0.0, largest};
      cells.insert(cells.end(), more.begin(), more.end());
      context_.addRow(cells, map.run());
    });
  }

  std::optional<Iterate> restate(const Iterate& solution) override {
    const OrbitMemory& orbit = orbitIn(solution);
    const std::optional<double> phase = calmerPhase(orbit.turn.jolts, orbit.cut.phase);
    if (!phase) return std::nullopt;
    return journal_.once([&] {
      ReturnMap& map = mapAt(solution.param);
      map.restart(stateIn(solution, map), orbit.cut);
      OrbitMemory moved = orbit;
      return cutAt(map, moved, *phase, orbit.turn.firing, orbit.turn.period, solution.param);
    });
  }

 private:
  ReturnMap& mapAt(double param) {
    return *journal_.once([&] {
      return std::make_unique<ReturnMap>(context_,
                                         context_.load(range_ ? ParamValues{{range_->name, param}} : ParamValues()));
    });
  }

  static Numbers stateIn(const Iterate& iterate, const ReturnMap& map) {
    return {iterate.x.begin(), iterate.x.end() - (map.drivenPeriod() == 0 ? 1 : 0)};
  }

  /// The state of the map's run at a phase of the period that begins at `firing`.
  Iterate cutAt(ReturnMap& map, OrbitMemory& orbit, double phase, double firing, double period, double param) {
    const double time = firing + phase * period;
    Numbers x = map.stateAt(time);
    orbit.cut.phase = phase;
    orbit.cut.tallies = map.run().here();
    orbit.lasting = map.constraints.lastingAt(time, x, orbit.scales);
    if (map.drivenPeriod() == 0) x.push_back(period);
    return {x, param, std::make_shared<OrbitMemory>(orbit)};
  }

  /// How far each part of y moves in a turn, but not far less than the others of its kind or than its own size.
  Numbers scalesOver(ReturnMap& map, double start, double period) {
    constexpr int kSamples = 13;
    const Model& model = map.run().model();
    const Numbers first = map.stateAt(start);
    Numbers scales(first.size());
    for (int sample = 1; sample <= kSamples; ++sample) {
      const Numbers y = map.stateAt(start + period * sample / (kSamples + 0.3));
      for (int i = 0; i < count(y); ++i)
        scales[i] = std::max({scales[i], std::abs(y[i] - first[i]), std::abs(y[i]) / 100});
    }
    Numbers usual = scalesOf(model);
    for (int i = 0; i < model.coordinateCount(); ++i) usual[model.rateIndex(i)] /= period;
    double extent = 0;
    for (const int place : movingPlacesOf(model)) extent = std::max(extent, scales[place] / usual[place]);
    // A branch may grow from next to nothing.
    extent = extent == 0 ? 1 : std::clamp(extent, range_ ? 0.01 : 0, 10.0);
    for (int i = 0; i < count(scales); ++i) scales[i] = std::max(scales[i], extent * usual[i] / 10);
    if (map.drivenPeriod() == 0) scales.push_back(period);
    return scales;
  }

  Iterate guessFromRun() {
    const double param = range_ ? range_->from : 0;
    ReturnMap& map = mapAt(param);
    const bool isDriven = journal_.once([&] { return dependsOnTime(map.run().compiled()->model); });
    if (isDriven != (map.drivenPeriod() > 0)) {
      throw RunError(isDriven ? "The system is driven: it depends on `t`, so a `section` does not mark its turns. Give "
                                "the `period` of the drive."
                              : "Nothing depends on `t`, so the system keeps its own time. In place of `period`, give "
                                "a `section`: an event that fires once in each turn.");
    }
    const double settle = valueIn(map.run().instance(), context_.specOf(map.run()).settle);
    OrbitMemory orbit;
    orbit.advances.resize(map.run().model().stateSize());
    double period = map.drivenPeriod();
    double firing = 0;
    if (isDriven) {
      orbit.cut.periods = std::ceil(settle / period - 1e-9);
      firing = orbit.cut.periods * period;
    } else {
      map.stateAt(settle);
      firing = map.nextFiring(settle, 1e3 * (settle + durationOf(map.run())));
      const Numbers first = map.stateAt(firing);
      const double second = map.nextFiring(firing, 1e3 * (firing + durationOf(map.run())));
      period = second - firing;
      orbit.advances = sumOf(map.stateAt(second), -1, first);
    }
    orbit.scales = scalesOver(map, firing, period);
    const double phase = isDriven ? 0 : 0.47;
    Iterate first = journal_.once([&] { return cutAt(map, orbit, phase, firing, period, param); });
    const Turn turn = map.turn(stateIn(first, map), period, orbitIn(first).cut);
    const std::optional<double> calmer = calmerPhase(turn.jolts, phase);
    if (!calmer) return first;
    // A fresh run gives the state of the first period, which is nearer to an unstable orbit than that of the next.
    return cutAt(mapAt(param), orbit, *calmer, firing, period, param);
  }

  /// What a run from the guess shows to be the matter: that it dies out, or that a coordinate keeps going. Else "".
  std::string describeFate(const Iterate& guess) {
    constexpr int kTurns = 40;
    ReturnMap& map = mapAt(guess.param);
    const Model& model = map.run().model();
    const OrbitMemory& orbit = orbitIn(guess);
    const double period = map.drivenPeriod() > 0 ? map.drivenPeriod() : guess.x.back();
    const Numbers first = stateIn(guess, map);
    std::array<Numbers, 3> later;
    try {
      map.restart(first, orbit.cut);
      for (int i = 0; i < 3; ++i)
        later[i] =
            map.stateAt(map.startTime(orbit.cut) + std::array{kTurns / 2.0, 1.0 * kTurns, kTurns + 0.3}[i] * period);
    } catch (const RunError&) {
      return "";
    }
    const std::vector<int>& free = context_.specOf(map.run()).free;
    double motion = 0;
    for (const int place : movingPlacesOf(model)) {
      motion = std::max(motion, std::abs(later[2][place] - later[1][place]) / orbit.scales[place]);
      const double early = (later[0][place] - first[place]) / orbit.scales[place];
      const double late = (later[1][place] - later[0][place]) / orbit.scales[place];
      if (std::abs(early) < kTurns / 5.0 || std::abs(late / early - 1) > 0.5 ||
          std::find(free.begin(), free.end(), place) != free.end())
        continue;
      return model.describeComponent(place) + " keeps going one way. If it need not come back, list it under `free`.";
    }
    return motion < 1e-3 ? "The motion dies down to a rest, which the study `equilibrium` finds." : "";
  }

  /// A state can come back once by chance under a drive of another period, and a rest comes back after any time.
  void checkPremise(const Iterate& found) {
    ReturnMap& map = mapAt(found.param);
    const OrbitMemory& orbit = orbitIn(found);
    const Numbers y = stateIn(found, map);
    if (map.drivenPeriod() == 0) {
      map.restart(y, orbit.cut);
      const Numbers change = sumOf(map.stateAt(0.3 * found.x.back()), -1, y);
      double extent = 0;
      for (const int place : movingPlacesOf(map.run().model()))
        extent = std::max(extent, std::abs(change[place]) / orbit.scales[place]);
      if (extent < 1e-6)
        throw RunError(
            "The motion shrinks to a state of rest, so there is no periodic orbit near the guess. The study "
            "`equilibrium` finds that rest.");
      return;
    }
    OrbitCut later = orbit.cut;
    later.periods += 1;
    const Numbers first = map.turn(y, 0, orbit.cut).y;
    const Numbers miss = sumOf(map.turn(y, 0, later).y, -1, first);
    for (const int place : movingPlacesOf(map.run().model())) {
      if (std::abs(miss[place]) <= 10 * noise * orbit.scales[place]) continue;
      throw RunError(
          "The drive does not repeat after the `period` of " + shortNumber(map.drivenPeriod(), 9) +
          " s. Give its period in full digits, as a formula such as `2*pi/w`; if it dies down, `settle` for longer.");
    }
  }

  StudyContext& context_;
  Journal& journal_;
  std::optional<ParamRange> range_;
};

}  // namespace

void studyOrbit(StudyContext& context) {
  context.tightenTolerance();
  const std::optional<ParamRange> range = rangeOf(context);
  OrbitProblem problem(context, range);
  addSolutionRows(context, problem, problem.find(), range);
}

}  // namespace pendula
