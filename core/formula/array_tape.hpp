#pragma once

#include <vector>

#include "formula/tape.hpp"

namespace pendula {

/// A formula of InputKind::Argument 0 for a block of arguments at once: each operation is a loop that the compiler
/// vectorises, and is looked up once a block.
class ArrayTape {
 public:
  static constexpr int kBlock = 128;

  explicit ArrayTape(Expr formula);

  /// For up to kBlock arguments. The answer holds until the next call.
  const double* run(ConstValues arguments);
  [[nodiscard]] int size() const { return tape_.size(); }

 private:
  double* block(int slot) { return &blocks_[static_cast<std::size_t>(slot) * kBlock]; }

  Tape tape_;
  std::vector<double> blocks_;
};

}  // namespace pendula
