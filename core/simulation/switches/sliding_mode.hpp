#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <vector>

#include "base/dense.hpp"
#include "dynamics/dynamics.hpp"
#include "integrate/dense_output.hpp"
#include "simulation/switches/switch_surfaces.hpp"

namespace pendula {

/// Where both sides of a switch push the motion back onto it, as typed dry friction −sign(v) does at rest, the motion
/// slides along the switch's surface under the mix of the two sides that keeps it there (Filippov 1988).
///
/// The mix is a value between −1 and 1 for each surface of State::sliding. For a direction u/|u| at rest, the values of
/// its parts together stay within the unit circle.
class SlidingMode {
 public:
  /// In State::switches: the motion slides along this one.
  static constexpr double kHeld = 0.5;
  /// Leaves the accelerations in the Dynamics, with the switches as it has adopted them.
  using Accelerate = std::function<void(double time, ConstValues y)>;

  SlidingMode(const Model& model, Dynamics& dynamics, Accelerate accelerate);

  static bool isIn(const State& state) {
    return std::any_of(state.sliding.begin(), state.sliding.end(),
                       [&](const SlidingSwitch& it) { return state.switches[it.index] == kHeld; });
  }

  /// Leaves the mixed accelerations, reactions and powers in the Dynamics.
  void accelerate(const State& state, double time, ConstValues y);

  struct Release {
    double elapsed = 0;
    int index = -1;  ///< a surface, or a speed switch; -1 if the step only ends here because it was too long to follow
    double side = 0;
  };
  /// What cannot hold the motion at this state, if anything.
  std::optional<Release> violation(const State& state);
  /// Where the motion first leaves a surface in the step from `state`, if before `until`.
  std::optional<Release> scan(const State& state, const DenseOutput& dense, double until);

  // These are for the latest accelerate() or violation().
  /// The value that stands in for a sliding switch.
  [[nodiscard]] double mixOf(const State& state, int index) const;
  /// The drift of a surface's argument if its own value were 0, and by how much each unit of that value changes it.
  [[nodiscard]] std::pair<double, double> driftAndGain(int surface) const;
  /// Applies the brief impulse of the switched forces that takes each surface's argument to target(surface).
  void kick(State& state, const std::function<double(int surface)>& target);

  /// The drift of a switch's argument, with the switches as `state` holds them.
  double driftOf(int index, const State& state);
  /// Takes the round-off out of the arguments of all of State::sliding.
  void snap(const State& state, double time, Values y);

  SwitchSurfaces surfaces;

 private:
  /// The motion with all surfaces on their negative side, or one of them on its positive side.
  struct Side {
    std::vector<double> drifts;  ///< by place in active_
    std::vector<double> mixed;   ///< all that is mixed, as forEachMixed lists it
  };

  [[nodiscard]] int placeOf(int surface) const;
  [[nodiscard]] double gain(int row, int column) const {
    return (sides_[column + 1].drifts[row] - sides_[0].drifts[row]) / 2;
  }
  void evaluateWith(const State& state, const std::function<double(int surface)>& valueOf, double time, ConstValues y);
  void evaluateSide(const State& state, int raised, double time, ConstValues y);
  void takeZeroBranches(const State& state, double time, ConstValues y);
  void buildMatrix(const State& state);
  void solveScaled(Values right) const;
  /// How far within their bounds all values are, and what is nearest to leaving.
  double room(const State& state, Release* nearest = nullptr) const;

  const Model& model_;
  Dynamics& dynamics_;
  Accelerate accelerate_;
  State trial_;
  std::vector<int> active_;  ///< the surfaces
  std::vector<Side> sides_;
  Matrix matrix_;
  std::vector<double> rowScales_;
  std::vector<double> values_;
  std::vector<double> y_;
};

}  // namespace pendula
