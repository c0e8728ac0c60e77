#include "formula/tape.hpp"

#include "formula/operation.hpp"
#include "formula/tracer.hpp"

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

void Tape::runOperation(int slot) {
  const Instruction& step = instructions_[slot];
  const bool mayBeHeld = isSwitch(step.op);
  const double held = mayBeHeld && switches_ != nullptr && step.b >= 0 ? switches_[step.b] : kNaN;
  const double b = mayBeHeld ? 0 : slots_[step.b];
  slots_[slot] = std::isnan(held) ? valueOf(step.op, slots_[step.a], b, slots_[step.c], step.value) : held;
}

/// What is made of switches and constants alone stays exact, since it may be a condition.
void Tape::runRoundingAtRandom(int seed) {
  std::vector<char> isExact(size(), 0);
  std::fill_n(isExact.begin(), firstInput_, 1);
  for (int i = firstOperation_; i < size(); ++i) {
    const Instruction& step = instructions_[i];
    runOperation(i);
    const int operands = operandCount(step.op);
    const bool hasExactOperands =
        isExact[step.a] != 0 && (operands < 2 || isExact[step.b] != 0) && (operands < 3 || isExact[step.c] != 0);
    isExact[i] = static_cast<char>(isSwitch(step.op) || step.op == Op::Positive || hasExactOperands);
    if (isExact[i] == 0 && step.op != Op::Neg && step.op != Op::Select) slots_[i] *= 1 + kEpsilon * scatter(i, seed);
  }
}

std::string Tape::structure() const {
  std::vector<int> words{firstOperation_};
  for (const Instruction& step : std::span(instructions_).subspan(firstOperation_))
    words.insert(words.end(), {static_cast<int>(step.op), step.a, step.b});
  return {reinterpret_cast<const char*>(words.data()), words.size() * sizeof(int)};
}

/// What the processor has no instruction for is left to runOperation().
std::string Tape::module() const {
  const std::array<Storage, 2> arrays = storage();
  Tracer tracer(arrays);
  const Tracer::Pointer slots = tracer.at(slots_.data());
  for (int i = firstOperation_; i < size(); ++i) {
    tracer.mayPause();
    const Instruction& step = instructions_[i];
    const Tracer::Reference a = slots[step.a];
    const Tracer::Reference value = tracer.at(&step.value)[0];
    switch (step.op) {
      case Op::Add: slots[i] = a + slots[step.b]; break;
      case Op::Sub: slots[i] = a - slots[step.b]; break;
      case Op::Mul: slots[i] = a * slots[step.b]; break;
      case Op::Div: slots[i] = a / slots[step.b]; break;
      case Op::Scale: slots[i] = value * a; break;
      case Op::Shift: slots[i] = value + a; break;
      case Op::Square: slots[i] = a * a; break;
      case Op::Neg: slots[i] = -a; break;
      case Op::Sqrt: slots[i] = squareRoot(a); break;
      default: tracer.call([](void* tape, int slot) { static_cast<Tape*>(tape)->runOperation(slot); }, i);
    }
  }
  return tracer.module();
}

void Tape::run(const Inputs& inputs) {
  double* slots = slots_.data();
  const Instruction* code = instructions_.data();
  const int end = size();
  Watchdog::count(end);
  switches_ = inputs.switches;
  for (int i = firstInput_; i < firstOperation_; ++i) slots[i] = inputs.arrays[code[i].a][code[i].b];
  if (inputs.randomRounding != 0) return runRoundingAtRandom(inputs.randomRounding);
  const Routine::Function compiled = routine_.forRun(
      end - firstOperation_, [this] { return structure(); }, [this] { return module(); });
  if (compiled != nullptr) return compiled(storage().data(), this);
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
      case Op::Floor: runOperation(i); break;
      default: slots[i] = valueOf(step.op, a, slots[step.b], slots[step.c], step.value);
    }
  }
}

}  // namespace pendula
