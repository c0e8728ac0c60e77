#pragma once

#include <array>
#include <span>
#include <vector>

#include "base/numbers.hpp"
#include "formula/graph.hpp"
#include "formula/routine.hpp"

namespace pendula {

/// Where a tape finds its inputs: an array for each kind that it reads.
struct Inputs {
  std::array<const double*, kInputKindCount> arrays{};
  /// The value at which each switch is held, by the numbering that the tape was given. NaN, or no array: not held.
  const double* switches = nullptr;
  /// If not 0, a seed by which each result is moved by a unit in its last place, to show what round-off does.
  int randomRounding = 0;

  Inputs& with(InputKind kind, const double* values) {
    arrays[static_cast<int>(kind)] = values;
    return *this;
  }
};

/// One operation; a, b, c are slots, and its own slot is its place on the tape.
/// For an Input, a is the kind and b the index. For a switch, b is its number or -1.
struct Instruction {
  Op op = Op::Constant;
  int a = 0;
  int b = 0;
  int c = 0;
  double value = 0;
};

/// Expressions as a flat program: constants, then inputs, then operations. One that runs often is compiled; see
/// Routine.
class Tape {
 public:
  Tape() = default;
  /// `switches` lists, in rising order, the Sign and Floor nodes that Inputs::switches can hold.
  explicit Tape(std::span<const Expr> outputs, std::span<const int> switches = {});

  void run(const Inputs& inputs);
  /// Runs a tape whose only input is InputKind::Argument 0.
  void run(double argument) { run(Inputs().with(InputKind::Argument, &argument)); }
  /// An output of the latest run.
  double operator[](int output) const { return slots_[outputs_[output]]; }

  [[nodiscard]] int size() const { return count(instructions_); }
  [[nodiscard]] const std::vector<Instruction>& instructions() const { return instructions_; }
  [[nodiscard]] const std::vector<int>& outputSlots() const { return outputs_; }
  [[nodiscard]] int firstInput() const { return firstInput_; }
  [[nodiscard]] int firstOperation() const { return firstOperation_; }
  [[nodiscard]] double slot(int index) const { return slots_[index]; }

 private:
  void runOperation(int slot);
  void runRoundingAtRandom(int seed);
  [[nodiscard]] std::array<Storage, 2> storage() const { return {slots_, instructions_}; }
  [[nodiscard]] std::string structure() const;
  [[nodiscard]] std::string module() const;

  std::vector<Instruction> instructions_;
  std::vector<int> outputs_;
  std::vector<double> slots_;
  int firstInput_ = 0;
  int firstOperation_ = 0;
  const double* switches_ = nullptr;  ///< of the run at hand
  Routine routine_;
};

}  // namespace pendula
