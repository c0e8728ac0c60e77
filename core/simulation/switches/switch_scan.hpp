#pragma once

#include <vector>

#include "dynamics/equations.hpp"
#include "dynamics/formula_series.hpp"
#include "model/state.hpp"

namespace pendula {

/// Adaptive methods hold each `sign` and `floor` at one value over a step, so that the step is smooth. This finds where
/// such a value stops being right.
class SwitchScan {
 public:
  SwitchScan(const Model& model, const Equations& equations, Meter& meter);

  struct Flip {
    int index = 0;
    double value = 0;
  };
  struct Findings {
    double elapsed = 0;
    std::vector<Flip> flips;  ///< at that time
  };

  /// Sets each switch that is clearly wrong, or has no value yet. Returns whether any changed.
  bool refresh(State& state);
  /// Shortens `findings.elapsed` to the first flip.
  void scan(const State& state, const DenseOutput& dense, Findings& findings);
  /// Whether a `sign` has its argument at 0, as far as the latest refresh() could tell.
  [[nodiscard]] bool isAtZero(int index, const State& state) const;
  /// Whether a switch is thrown by the positions or rates, not by the time or the variables alone.
  [[nodiscard]] bool followsMotion(int index) const;

 private:
  [[nodiscard]] double nearness(int index, const State& state) const;
  [[nodiscard]] bool isOfSpeed(int index) const;
  void scanPiece(const State& state, double from, double length, Findings& findings);
  [[nodiscard]] bool isFloor(int index) const { return (*model_.graph)[equations_.switches[index]].op == Op::Floor; }

  /// The argument from which on a Floor is `level`.
  [[nodiscard]] double thresholdOf(int index, double level) const;

  const Model& model_;
  const Equations& equations_;
  std::vector<Expr> formulas_;  ///< the switches' arguments
  Tape tape_;
  FormulaSeries series_;
};

}  // namespace pendula
