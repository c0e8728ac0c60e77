#include "formula/array_tape.hpp"

#include "formula/operation.hpp"

namespace pendula {
namespace {

template <Op kOp>
void overBlock(double* __restrict out, const double* a, const double* b, double value, int size) {
  for (int i = 0; i < size; ++i) out[i] = valueOf(kOp, a[i], b[i], 0, value);
}

}  // namespace

ArrayTape::ArrayTape(Expr formula) : tape_({&formula, 1}), blocks_(static_cast<std::size_t>(tape_.size()) * kBlock) {
  for (int slot = 0; slot < tape_.firstInput(); ++slot) std::fill_n(block(slot), kBlock, tape_.slot(slot));
}

const double* ArrayTape::run(ConstValues arguments) {
  const int size = count(arguments);
  Watchdog::count(std::int64_t{size} * tape_.size());
  if (tape_.firstInput() < tape_.firstOperation())
    std::copy(arguments.begin(), arguments.end(), block(tape_.firstInput()));
  for (int slot = tape_.firstOperation(); slot < tape_.size(); ++slot) {
    const Instruction& step = tape_.instructions()[slot];
    double* out = block(slot);
    const double* a = block(step.a);
    const double* b = operandCount(step.op) > 1 ? block(step.b) : a;
    switch (step.op) {
      case Op::Add: overBlock<Op::Add>(out, a, b, 0, size); break;
      case Op::Sub: overBlock<Op::Sub>(out, a, b, 0, size); break;
      case Op::Mul: overBlock<Op::Mul>(out, a, b, 0, size); break;
      case Op::Div: overBlock<Op::Div>(out, a, b, 0, size); break;
      case Op::Neg: overBlock<Op::Neg>(out, a, b, 0, size); break;
      case Op::Square: overBlock<Op::Square>(out, a, b, 0, size); break;
      case Op::Sqrt: overBlock<Op::Sqrt>(out, a, b, 0, size); break;
      case Op::Scale: overBlock<Op::Scale>(out, a, b, step.value, size); break;
      case Op::Shift: overBlock<Op::Shift>(out, a, b, step.value, size); break;
      default:
        for (int i = 0; i < size; ++i) out[i] = valueOf(step.op, a[i], b[i], block(step.c)[i], step.value);
    }
  }
  return block(tape_.outputSlots()[0]);
}

}  // namespace pendula
