#include <algorithm>

#include "studies/state_layout.hpp"
#include "studies/study_kinds.hpp"

namespace pendula {
namespace {

/// Benettin's method: a second run starts a little way off, and is drawn back along the line between the two whenever
/// their distance has changed enough. It needs no derivatives, so it passes through events and impacts like any run.
class Lyapunov {
 public:
  explicit Lyapunov(StudyContext& context)
      : context_(context),
        journal_(context.journal),
        run_(context.load()),
        twin_(context.load()),
        places_(movingPlacesOf(run_->model())),
        distance_(std::clamp(std::sqrt(context.tolerance) / 10, 1e-8, 1e-4)) {}

  void run() {
    const double settle = valueIn(context_.base, context_.spec.settle);
    const double duration = durationOf(*run_);
    if (places_.empty() || duration == 0)
      throw RunError("Nothing moves: it needs a state, and a `run.duration` above 0.");
    end_ = settle + duration;
    Growth growth = journal_.once([&] { return begin(duration); });
    growth = followUntil(growth, settle);
    const Growth half = followUntil(growth, settle + duration / 2);
    const Growth whole = followUntil(half, end_);
    const double exponent = (whole.logarithm - growth.logarithm) / (whole.time - growth.time);
    const double early = (half.logarithm - growth.logarithm) / (half.time - growth.time);
    if (std::abs(exponent - early) > 0.1 * std::abs(exponent)) {
      context_.warn("The first half of the run gives " + shortNumber(early, 3) + " and the second " +
                    shortNumber(2 * exponent - early, 3) +
                    ", so the exponent is known no better than that. It may be 0. A longer `run.duration` tells.");
    }
    context_.addRow({exponent}, *run_);
  }

 private:
  struct Growth {
    State state;     ///< of the run
    Numbers offset;  ///< of the twin, from there
    Numbers scales;
    double time = 0;
    double interval = 0;
    double logarithm = 0;
    int misses = 0;
  };

  [[nodiscard]] double lengthIn(const Growth& growth, const Numbers& y) const {
    double sum = 0;
    for (const int i : places_) sum += square(y[i] / growth.scales[i]);
    return std::sqrt(sum);
  }

  [[nodiscard]] Numbers offsetOf(const State& twin, const State& run) const {
    Numbers offset(run.y.size());
    for (const int i : places_) offset[i] = twin.y[i] - run.y[i];
    return offset;
  }

  /// Starts the twin, and returns its distance once it keeps the constraints.
  double placeTwin(const Growth& growth) {
    const double distance = distance_ * std::max(1.0, lengthIn(growth, growth.state.y) / 10);
    State start = growth.state;
    addScaled(start.y, distance / lengthIn(growth, growth.offset), growth.offset);
    twin_->restartFrom(start);
    return lengthIn(growth, offsetOf(twin_->here(), growth.state));
  }

  Growth begin(double duration) {
    Growth growth{run_->here(), Numbers(run_->model().stateSize()), scalesOf(run_->model())};
    const Numbers pattern = irregular(count(growth.offset), 1);
    for (const int i : places_) growth.offset[i] = pattern[i] * growth.scales[i];
    growth.interval = duration * 1.37e-3;
    if (!(placeTwin(growth) > 1e-4 * distance_)) throw RunError("The joints leave nothing free to move.");
    return growth;
  }

  Growth followUntil(const Growth& first, double end) {
    return journal_.iterate(first, [&](Growth& growth) {
      if (growth.time >= end) return false;
      const double next =
          end - growth.time < 1.3 * growth.interval && growth.misses == 0 ? end : growth.time + growth.interval;
      const double before = journal_.once([&] { return placeTwin(growth); });
      context_.advance(*run_, next);
      context_.advance(*twin_, next);
      if (const std::optional<double> stop = run_->endedAt())
        throw RunError("An event stops the run at t = " + shortNumber(*stop) +
                       " s, so there is no lasting motion to judge.");
      State state = run_->here();
      Numbers offset = offsetOf(twin_->here(), state);
      const double gain = std::log(lengthIn(growth, offset) / before);
      // Too large a change is not measured truly. It also shows where only one of the two has had an impact yet.
      constexpr double kMostGain = 6;
      if (!(std::abs(gain) < kMostGain)) {
        growth.interval = (next - growth.time) * 0.43;
        if (++growth.misses < 30 && growth.interval > 1e-9 * next) return true;
        throw RunError("At t = " + shortNumber(next) + " s neighbouring motions " +
                       (gain < 0 ? "become one, as when everything sticks. The exponent is −∞."
                                 : "part at a stroke, as at a corner or a graze. The exponent has no value."));
      }
      growth.interval = (next - growth.time) * std::min(1.9, 2 / std::abs(gain));
      if (next == end) growth.interval = std::max(growth.interval, first.interval);
      growth.state = std::move(state);
      growth.offset = std::move(offset);
      growth.time = next;
      growth.logarithm += gain;
      growth.misses = 0;
      context_.report(next / end_);
      return true;
    });
  }

  StudyContext& context_;
  Journal& journal_;
  SharedRun run_;
  SharedRun twin_;
  std::vector<int> places_;
  double distance_;  ///< against the scales: far above the runs' error, and small enough to be linear
  double end_ = 0;
};

}  // namespace

void studyLyapunov(StudyContext& context) { Lyapunov(context).run(); }

}  // namespace pendula
