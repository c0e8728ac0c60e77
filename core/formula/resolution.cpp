#include "formula/resolution.hpp"

#include <algorithm>
#include <array>

#include "formula/operation.hpp"

namespace pendula {
namespace {

/// Below this degree a Taylor series of the usual order, or the stages of a Runge–Kutta step, see all of a polynomial.
constexpr double kHighDegree = 12;

bool isAffineOp(Op op) { return op == Op::Add || op == Op::Sub || op == Op::Neg || op == Op::Scale || op == Op::Shift; }
bool isExponential(Op op) { return op == Op::Exp || op == Op::Sinh || op == Op::Cosh || op == Op::Tanh; }

/// Beyond these arguments the function is nothing beside 1, or 1 is nothing beside it, or it has saturated.
Interval liveArguments(Op op, Interval argument) {
  const double limit = op == Op::Tanh ? 20 : 60;
  return {std::clamp(argument.low, -limit, limit), std::clamp(argument.high, -limit, limit)};
}

/// Whether the sizes in a range differ by at most a factor of 2.
bool keepsItsSize(Interval range) {
  const Interval size = absolute(range);
  return !(size.high > 2 * size.low);
}

double degreeOf(const Instruction& step, const std::vector<double>& degrees) {
  const double a = degrees[step.a];
  const double b = operandCount(step.op) > 1 ? degrees[step.b] : 0;
  if (isAffineOp(step.op)) return std::max(a, b);
  switch (step.op) {
    case Op::Mul: return a + b;
    case Op::Div: return a + std::min(b, 1.0);
    case Op::Square: return 2 * a;
    case Op::Power: return std::ceil(std::abs(step.value)) * a;
    case Op::Select: return std::max(b, degrees[step.c]);
    default: return std::min(a, 1.0);
  }
}

}  // namespace

Resolution::Resolution(const Tape& tape, int outputs, bool holdsSwitches,
                       const std::function<double(const Instruction&)>& degreeOfInput)
    : holdsSwitches_(holdsSwitches) {
  const std::vector<Instruction>& code = tape.instructions();
  const auto isHeld = [&](int slot) { return holdsSwitches && isSwitch(code[slot].op); };
  const auto markOperands = [&](int slot, std::vector<char>& marks) {
    const std::array operands{code[slot].a, code[slot].b, code[slot].c};
    for (int i = 0; i < operandCount(code[slot].op) && !isHeld(slot); ++i) marks[operands[i]] = 1;
  };
  std::vector<char> isUsed(code.size());
  for (int i = 0; i < outputs; ++i) isUsed[tape.outputSlots()[i]] = 1;
  for (int slot = tape.size() - 1; slot >= 0; --slot) {
    if (isUsed[slot] != 0) markOperands(slot, isUsed);
  }

  std::vector<double> degrees(code.size());
  std::vector<char> isAffine(code.size(), 1);
  std::vector<char> matters(code.size());
  for (int slot = tape.firstInput(); slot < tape.firstOperation(); ++slot)
    degrees[slot] = degreeOfInput ? degreeOfInput(code[slot]) : 1;
  for (int slot = tape.firstOperation(); slot < tape.size(); ++slot) {
    const Instruction& step = code[slot];
    const bool ofTwo = operandCount(step.op) > 1;
    isAffine[slot] =
        static_cast<char>(isAffineOp(step.op) && isAffine[step.a] != 0 && (!ofTwo || isAffine[step.b] != 0));
    degrees[slot] = isHeld(slot) ? 0 : std::min(kHighDegree, degreeOf(step, degrees));
    if (isUsed[slot] == 0 || degrees[slot] == 0) continue;
    const bool hasPole =
        (step.op == Op::Div && degrees[step.b] > 0) || (step.op == Op::Power && step.value < 0) || step.op == Op::Tan;
    const bool saturates = step.op == Op::Atan || step.op == Op::Atan2 || isSwitch(step.op);
    const bool isHighPower =
        degrees[slot] == kHighDegree && (step.op == Op::Mul || step.op == Op::Square || step.op == Op::Power);
    if (isHighPower) highPowers_.push_back(slot);
    if (!hasPole && !saturates && !isExponential(step.op) && !isHighPower) continue;
    watched_.push_back(slot);
    // A quotient is judged by its divisor alone.
    matters[step.op == Op::Div ? step.b : slot] = 1;
  }

  std::vector<char> isLeaf = matters;
  for (int slot = tape.size() - 1; slot >= 0; --slot) {
    if (matters[slot] == 0) continue;
    markOperands(slot, matters);
    if (isAffine[slot] == 0) markOperands(slot, isLeaf);
  }
  for (int slot = 0; slot < tape.size(); ++slot) {
    if (matters[slot] == 0) continue;
    (isAffine[slot] != 0 ? affine_ : operations_).push_back(slot);
    if (isAffine[slot] != 0 && isLeaf[slot] != 0) leaves_.push_back(slot);
    needsSwitches_ = needsSwitches_ || isHeld(slot);
  }
  if (!isIdle()) ranges_.resize(code.size());
  if (!highPowers_.empty()) atStart_ = atEnd_ = ranges_;
}

void Resolution::run(const Tape& tape, const AffineRange& affineRange, Part part, std::vector<Interval>& ranges) const {
  Watchdog::count(4 * std::int64_t{count(leaves_) + count(operations_)});
  for (const int slot : leaves_) ranges[slot] = affineRange(slot, part);
  for (const int slot : operations_) {
    const Instruction& step = tape.instructions()[slot];
    if (holdsSwitches_ && isSwitch(step.op)) {
      ranges[slot] = {tape.slot(slot), tape.slot(slot)};
      continue;
    }
    const Interval argument = ranges[step.a];
    if (isExponential(step.op)) ranges[step.a] = liveArguments(step.op, argument);
    ranges[slot] = rangeOfInstruction(step, ranges);
    ranges[step.a] = argument;
  }
}

/// A range without values, or with NaN, passes: the error control sees those.
bool Resolution::changesModerately(const Instruction& step, int slot) const {
  const auto widthOf = [](Interval range) { return range.high - range.low; };
  if (isExponential(step.op)) return !(widthOf(liveArguments(step.op, ranges_[step.a])) > 4);
  switch (step.op) {
    case Op::Div: return keepsItsSize(ranges_[step.b]);
    case Op::Power: return step.value > 0 || keepsItsSize(ranges_[step.a]);
    case Op::Tan: return !(widthOf(ranges_[slot]) > 1) || keepsItsSize(ranges_[slot]);
    case Op::Atan:
    case Op::Atan2: return !(widthOf(ranges_[slot]) > 1);
    default: return !isSwitch(step.op) || !(widthOf(ranges_[slot]) > 0);
  }
}

bool Resolution::isResolved(const Tape& tape, const AffineRange& affineRange) {
  run(tape, affineRange, Part::Whole, ranges_);
  for (const int slot : watched_) {
    if (!changesModerately(tape.instructions()[slot], slot)) return false;
  }
  if (highPowers_.empty()) return true;
  // A high power may rise from 0 to either end, where it is seen. It may not peak between them.
  run(tape, affineRange, Part::Start, atStart_);
  run(tape, affineRange, Part::End, atEnd_);
  return std::none_of(highPowers_.begin(), highPowers_.end(), [&](int slot) {
    return ranges_[slot].largest() > 16 * std::max(atStart_[slot].largest(), atEnd_[slot].largest());
  });
}

}  // namespace pendula
