#pragma once

#include <array>
#include <span>
#include <vector>

#include "base/numbers.hpp"
#include "formula/graph.hpp"

namespace pendula {

/// Where a tape finds its inputs: an array for each source that it reads.
struct Inputs {
  std::array<const double*, kSourceCount> arrays{};
  /// The value at which each switch is held, by the numbering that the tape was given. NaN, or no array: not held.
  const double* switches = nullptr;

  Inputs& with(Source source, const double* values) {
    arrays[static_cast<int>(source)] = values;
    return *this;
  }
};

/// One operation; a, b, c are slots, and its own slot is its place on the tape.
/// For an Input, a is the source and b the index. For a switch, b is its number or -1.
struct Instruction {
  Op op = Op::Constant;
  int a = 0;
  int b = 0;
  int c = 0;
  double value = 0;
};

/// Expressions as a flat program: constants, then inputs, then operations. Running it allocates nothing.
class Tape {
 public:
  Tape() = default;
  /// `switches` lists, in rising order, the Sign and Floor nodes that Inputs::switches can hold.
  explicit Tape(std::span<const Expr> outputs, std::span<const int> switches = {});

  void run(const Inputs& inputs);
  /// Runs a tape whose only input is Source::Argument 0.
  void run(double argument) { run(Inputs().with(Source::Argument, &argument)); }
  /// An output of the latest run.
  double operator[](int output) const { return slots_[outputs_[output]]; }

  [[nodiscard]] int size() const { return count(instructions_); }
  [[nodiscard]] const std::vector<Instruction>& instructions() const { return instructions_; }
  [[nodiscard]] const std::vector<int>& outputSlots() const { return outputs_; }
  [[nodiscard]] int firstInput() const { return firstInput_; }
  [[nodiscard]] int firstOperation() const { return firstOperation_; }
  [[nodiscard]] double slot(int index) const { return slots_[index]; }

 private:
  std::vector<Instruction> instructions_;
  std::vector<int> outputs_;
  std::vector<double> slots_;
  int firstInput_ = 0;
  int firstOperation_ = 0;
};

}  // namespace pendula
