#pragma once

#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "dynamics/dynamics.hpp"
#include "integrate/path.hpp"

namespace pendula {

/// Where both sides of a switch push the motion back onto it, as typed dry friction −sign(v) does at rest, the motion
/// slides along the switch under the mix of the two sides that keeps it there (Filippov 1988).
class Sliding {
 public:
  /// In State::switches: the motion slides along this one.
  static constexpr double kHeld = 0.5;
  /// Leaves the accelerations in the Dynamics, with the switches as it has adopted them.
  using Accelerate = std::function<void(double time, ConstValues y)>;

  Sliding(const Model& model, Dynamics& dynamics, Accelerate accelerate);

  static bool isIn(const State& state) {
    return std::find(state.switches.begin(), state.switches.end(), kHeld) != state.switches.end();
  }

  /// Leaves the mixed accelerations, reactions and powers in the Dynamics.
  void accelerate(const State& state, double time, ConstValues y);
  /// Whether every switch that the state slides along does hold the motion.
  bool holds(const State& state);

  struct Release {
    double elapsed = 0;
    int index = -1;  ///< or the step only ends here because it was too long to follow
    double side = 0;
  };
  /// Where the motion first leaves a switch in the step from `state`, if before `until`.
  std::optional<Release> scan(const State& state, const Path& path, double until);

 private:
  Tape& driftOf(int index);
  void evaluateSide(int raised, double time, ConstValues y);
  void solveShares();
  /// How far within [0, 1] all shares are, and which is the nearest to leaving.
  double room(Release* nearest = nullptr) const;

  const Model& model_;
  Dynamics& dynamics_;
  Accelerate accelerate_;
  std::map<int, Tape> drifts_;
  State trial_;
  std::vector<int> active_;
  /// For all switches at −1, and then for each alone at 1: how their arguments drift, then all that is mixed.
  std::vector<std::vector<double>> sides_;
  std::vector<double> matrix_;
  std::vector<double> shares_;
  std::vector<double> y_;
};

}  // namespace pendula
