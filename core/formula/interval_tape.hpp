#pragma once

#include <vector>

#include "formula/interval.hpp"
#include "formula/tape.hpp"

namespace pendula {

/// The range of an operation, from those of the slots before it.
Interval rangeOfInstruction(const Instruction& step, const std::vector<Interval>& slots);

/// Runs a tape whose only input is InputKind::Argument 0 on a whole range of it, in interval arithmetic.
class IntervalTape {
 public:
  explicit IntervalTape(const Tape& tape);

  void run(Interval argument);
  /// An output of the latest run.
  const Interval& operator[](int output) const { return slots_[outputs_[output]]; }

 private:
  std::vector<Instruction> instructions_;
  std::vector<int> outputs_;
  std::vector<Interval> slots_;
};

}  // namespace pendula
