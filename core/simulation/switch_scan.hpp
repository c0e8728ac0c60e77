#pragma once

#include <vector>

#include "dynamics/equations.hpp"
#include "dynamics/path_series.hpp"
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
    bool atPulse = false;     ///< it is the edge of a pulse that the step may not have felt
  };

  [[nodiscard]] bool isIdle() const { return equations_.switches.empty() && equations_.marks.empty(); }
  /// Sets each switch that is clearly wrong, or has no value yet. Returns whether any changed.
  bool refresh(State& state);
  /// Shortens `findings.elapsed` to the first flip.
  void scan(const State& state, const Path& path, Findings& findings);
  /// Whether a switch is thrown by the positions or rates, not by the time or the variables alone.
  [[nodiscard]] bool followsMotion(int index) const;

 private:
  void scanPiece(const State& state, double from, double length, Findings& findings);
  [[nodiscard]] bool isFloor(int index) const { return (*model_.graph)[equations_.switches[index]].op == Op::Floor; }

  const Model& model_;
  const Equations& equations_;
  std::vector<Expr> formulas_;  ///< the switches' arguments, then the marks
  Tape tape_;
  PathSeries series_;
};

}  // namespace pendula
