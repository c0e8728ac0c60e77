#pragma once

#include <cstdint>
#include <deque>

#include "simulation/scene_gauge.hpp"
#include "simulation/simulation.hpp"

namespace pendula {

/// Until when a run's positions are right.
struct Horizon {
  enum class Reason {
    End,      ///< it is trusted to the end that was asked for
    Parted,   ///< its error passes the distance
    Stopped,  ///< the run or its shadow cannot go on
  };
  double time = 0;
  double distance = 0;
  Reason reason = Reason::End;
};

/// Finds the trust horizon, in as many slices as the host likes; the result does not depend on them.
class Comparison {
 public:
  /// It moves both simulations, which are of one scenario; the second was loaded with LoadOptions::shadow.
  /// A distance of 0 stands for a thousandth of the scene's size.
  Comparison(Simulation& run, Simulation& shadow, double until, double distance = 0);

  /// Spends about `work` (see Meter::work). True when it has finished.
  bool resume(std::int64_t work = INT64_MAX);
  /// How far it has looked.
  [[nodiscard]] double time() const { return looked_; }
  /// Once it has finished.
  [[nodiscard]] const Horizon& result() const { return result_; }

 private:
  /// A sample at which the error was greater than ever before.
  struct Peak {
    double before = 0;  ///< the time of the sample before it
    double time = 0;
    double error = 0;
  };
  enum class Stage { Survey, Refine, Done };

  void stepShadow();
  void survey(double error);
  void endSurvey();
  void refine(double error);
  void shortenToFailure(const Simulation& failed);
  [[nodiscard]] double nextInterval() const;
  [[nodiscard]] double distance() const;
  [[nodiscard]] std::int64_t spent() const;

  Simulation& run_;
  Simulation& shadow_;
  SceneGauge gauge_;
  double until_;
  double givenDistance_;
  bool looksAtImpacts_;

  Stage stage_ = Stage::Survey;
  double target_ = 0;  ///< the time of the next sample
  double looked_ = 0;
  int samples_ = 0;
  /// The scene grows as the run goes on, and the distance with it. These are the peaks that are still above it.
  std::deque<Peak> peaks_;
  Horizon result_;
};

}  // namespace pendula
