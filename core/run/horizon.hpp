#pragma once

#include <cstdint>
#include <deque>

#include "readings/scene_metric.hpp"
#include "run/simulation.hpp"

namespace pendula {

/// Until when a run's positions are right.
struct Horizon {
  enum class Reason {
    End,      ///< it is trusted to the end that was asked for
    Parted,   ///< its error passes the distance
    Stopped,  ///< the run or its reference cannot go on
    Faulty,   ///< the run or its reference fails its self-check
  };
  double time = 0;
  double distance = 0;
  Reason reason = Reason::End;
};

/// Finds the trust horizon, in as many slices as the host likes; the result does not depend on them.
class HorizonSearch {
 public:
  /// It moves both simulations, which are of one scenario; the second was loaded with LoadOptions::reference.
  /// A distance of 0 stands for a thousandth of the scene's size.
  HorizonSearch(Simulation& run, Simulation& reference, double until, double distance = 0);

  /// Spends about `work` (see Meter::work). True when it has finished.
  bool resume(std::int64_t work = INT64_MAX);
  /// How far the runs have been compared.
  [[nodiscard]] double time() const { return compared_; }
  /// Once it has finished.
  [[nodiscard]] const Horizon& result() const { return result_; }

 private:
  /// A sample at which the error was greater than ever before.
  struct Peak {
    double before = 0;  ///< the time of the sample before it
    double time = 0;
    double error = 0;
  };
  enum class Pass { Survey, Refine, Done };

  void stepReference();
  void survey(double error);
  void endSurvey();
  void refine(double error);
  void shortenToFailure(const Simulation& failed);
  [[nodiscard]] double nextInterval() const;
  [[nodiscard]] double distance() const;
  [[nodiscard]] std::int64_t spent() const;

  Simulation& run_;
  Simulation& reference_;
  SceneMetric metric_;
  double until_;
  double givenDistance_;
  bool samplesImpacts_;

  Pass pass_ = Pass::Survey;
  double target_ = 0;  ///< the time of the next sample
  double compared_ = 0;
  int samples_ = 0;
  /// The scene grows as the run goes on, and the distance with it. These are the peaks that are still above it.
  std::deque<Peak> peaks_;
  Horizon result_;
};

}  // namespace pendula
