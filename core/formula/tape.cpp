#include "formula/tape.hpp"

#include "formula/operation.hpp"

namespace pendula {

Tape::Tape(std::span<const Expr> outputs, std::span<const int> switches) : outputs_(outputs.size()) {
  Graph* graph = nullptr;
  for (int i = 0; i < count(outputs); ++i) {
    if (!outputs[i].isConstant()) {
      graph = outputs[i].graph();
      continue;
    }
    outputs_[i] = size();
    instructions_.push_back({Op::Constant, 0, 0, 0, outputs[i].value()});
  }
  firstInput_ = firstOperation_ = size();
  if (graph != nullptr) {
    const std::vector<int> nodes = graph->reach(outputs);
    const NodePlaces placeOf(nodes);
    std::vector<int> slotOf(nodes.size());
    const auto append = [&](auto wanted) {
      for (int i = 0; i < count(nodes); ++i) {
        const Node& node = (*graph)[nodes[i]];
        if (!wanted(node.op)) continue;
        std::array<int, 3> operands{};
        for (int k = 0; k < operandCount(node.op); ++k) operands[k] = slotOf[placeOf[node.operand(k)]];
        if (node.op == Op::Input) operands = {node.a, node.b, 0};
        if (isSwitch(node.op)) operands[1] = NodePlaces::search(switches, nodes[i]);
        slotOf[i] = size();
        instructions_.push_back({node.op, operands[0], operands[1], operands[2], node.value});
      }
    };
    append([](Op op) { return op == Op::Constant; });
    firstInput_ = size();
    append([](Op op) { return op == Op::Input; });
    firstOperation_ = size();
    append([](Op op) { return operandCount(op) > 0; });
    for (int i = 0; i < count(outputs); ++i) {
      if (!outputs[i].isConstant()) outputs_[i] = slotOf[placeOf[outputs[i].node()]];
    }
  }
  slots_.resize(instructions_.size());
  for (int i = 0; i < firstInput_; ++i) slots_[i] = instructions_[i].value;
}

void Tape::run(const Inputs& inputs) {
  double* slots = slots_.data();
  const Instruction* code = instructions_.data();
  const int end = size();
  Watchdog::count(end);
  for (int i = firstInput_; i < firstOperation_; ++i) slots[i] = inputs.arrays[code[i].a][code[i].b];
  for (int i = firstOperation_; i < end; ++i) {
    const Instruction& step = code[i];
    const double a = slots[step.a];
    switch (step.op) {
      case Op::Add: slots[i] = a + slots[step.b]; break;
      case Op::Sub: slots[i] = a - slots[step.b]; break;
      case Op::Mul: slots[i] = a * slots[step.b]; break;
      case Op::Scale: slots[i] = step.value * a; break;
      case Op::Shift: slots[i] = step.value + a; break;
      case Op::Square: slots[i] = a * a; break;
      case Op::Neg: slots[i] = -a; break;
      case Op::Sign:
      case Op::Floor: {
        const double held = inputs.switches != nullptr && step.b >= 0 ? inputs.switches[step.b] : kNaN;
        slots[i] = std::isnan(held) ? valueOf(step.op, a, 0, 0, 0) : held;
        break;
      }
      default: slots[i] = valueOf(step.op, a, slots[step.b], slots[step.c], step.value);
    }
  }
}

}  // namespace pendula
