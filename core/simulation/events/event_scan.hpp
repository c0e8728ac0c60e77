#pragma once

#include <functional>
#include <vector>

#include "dynamics/formula_series.hpp"
#include "model/state.hpp"

namespace pendula {

struct Firing {
  double elapsed = 0;
  int event = 0;
};

/// Finds the events along a step's dense output. One without an action does not end the step, so it does not alter the
/// run.
class EventScan {
 public:
  /// In State::sides: the event has just fired, and its action may have sent the formula either way.
  static constexpr double kJustFired = 2;

  EventScan(const Model& model, Meter& meter);

  struct Findings {
    double elapsed = 0;
    std::vector<Firing> firings;  ///< in order
    std::vector<double> sides;    ///< at `elapsed`
    bool acts = false;            ///< an event with an action or a stop fires at `elapsed`
  };
  /// Says whether an event's `if` holds at an elapsed time.
  using Guard = std::function<bool(int event, double elapsed)>;

  /// Shortens `findings.elapsed` to the first firing that has an action.
  void scan(const State& state, const DenseOutput& dense, const Guard& guard, Findings& findings);

 private:
  struct Crossing {
    double elapsed = 0;
    int event = 0;
    double side = 0;    ///< from then on
    bool real = false;  ///< or else the formula only takes a side
  };

  void collect(const State& state, int event, double side, double from, double length);
  void walk(const State& state, const Guard& guard, Findings& findings);

  const Model& model_;
  FormulaSeries series_;
  std::vector<Crossing> crossings_;
};

}  // namespace pendula
