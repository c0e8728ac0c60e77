#pragma once

#include <functional>
#include <vector>

#include "formula/interval_tape.hpp"

namespace pendula {

/// Decides, by interval arithmetic, whether a tape's formulas can hide a feature on a range of their inputs: a pulse, a
/// wall or a step that their values and derivatives at the range's ends do not show.
///
/// A polynomial of low degree in the inputs and their sines cannot. Any other formula is made with a quotient, an
/// exponential, a saturating function or a high power. The range is *resolved* if each of those changes only by a
/// moderate factor on it, or not at all.
class Resolution {
 public:
  enum class Part { Whole, Start, End };
  /// The range of an affine slot over the whole range, or at one end of it.
  using AffineRange = std::function<Interval(int slot, Part)>;

  /// It looks at the tape's first `outputs` formulas. With `holdsSwitches`, each switch keeps the value of the tape's
  /// latest run; without, a range on which one flips is not resolved. An input counts as a polynomial of degree 1,
  /// unless `degreeOfInput` says otherwise.
  Resolution(const Tape& tape, int outputs, bool holdsSwitches,
             const std::function<double(const Instruction&)>& degreeOfInput = {});

  /// Whether every range is resolved.
  [[nodiscard]] bool isIdle() const { return watched_.empty(); }
  [[nodiscard]] bool needsSwitches() const { return needsSwitches_; }
  /// The slots that matter and are affine in the inputs, in order. The caller bounds these, which it can do exactly:
  /// interval arithmetic would take two bodies that travel together to be anywhere on their way.
  [[nodiscard]] const std::vector<int>& affineSlots() const { return affine_; }

  bool isResolved(const Tape& tape, const AffineRange& affineRange);

 private:
  void run(const Tape& tape, const AffineRange& affineRange, Part part, std::vector<Interval>& ranges) const;
  [[nodiscard]] bool changesModerately(const Instruction& step, int slot) const;

  bool holdsSwitches_;
  bool needsSwitches_ = false;
  std::vector<int> affine_;
  std::vector<int> leaves_;      ///< the affine slots that other operations read
  std::vector<int> operations_;  ///< the other slots that matter
  std::vector<int> watched_;
  std::vector<int> highPowers_;
  std::vector<Interval> ranges_;
  std::vector<Interval> atStart_;
  std::vector<Interval> atEnd_;
};

}  // namespace pendula
