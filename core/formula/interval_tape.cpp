#include "formula/interval_tape.hpp"

#include "formula/operation.hpp"

namespace pendula {
namespace {

Interval marked(Interval range, bool doubtful, Regularity regularity) {
  if (doubtful) range.regularity = std::max(range.regularity, regularity);
  return range;
}

/// Of an operation that is monotone where it is defined, which is from `low` to `high`.
Interval monotoneRange(const Instruction& step, Interval a, double low = -kInfinity, double high = kInfinity) {
  if (a.high < low || a.low > high) return Interval::nowhere();
  const auto at = [&](double x) { return valueOf(step.op, std::clamp(x, low, high), 0, 0, step.value); };
  return marked(Interval::between(at(a.low), at(a.high)), a.low < low || a.high > high, Regularity::Undefined);
}

/// Whether `a` holds phase + k·period for a whole k.
bool holdsPhase(Interval a, double phase, double period) {
  return !(a.high - a.low < period) || std::ceil((a.low - phase) / period) <= (a.high - phase) / period;
}

Interval waveRange(const Instruction& step, Interval a, double crest) {
  Interval range = monotoneRange(step, a);
  if (holdsPhase(a, crest, 2 * kPi)) range.high = 1;
  if (holdsPhase(a, crest + kPi, 2 * kPi)) range.low = -1;
  return range;
}

Interval angleRange(Interval y, Interval x) {
  if (x.low <= 0 && y.holds(0)) return {-kPi, kPi, Regularity::Kinked};
  const auto [least, most] = std::minmax(
      {std::atan2(y.low, x.low), std::atan2(y.low, x.high), std::atan2(y.high, x.low), std::atan2(y.high, x.high)});
  return {least, most};
}

Interval rangeOf(const Instruction& step, Interval a, Interval b) {
  constexpr Interval kPole{-kInfinity, kInfinity, Regularity::Kinked};
  switch (step.op) {
    case Op::Add: return a + b;
    case Op::Sub: return a - b;
    case Op::Mul: return a * b;
    case Op::Div: return marked(a * reciprocal(b), b.holds(0), Regularity::Kinked);
    case Op::Square: return squared(a);
    case Op::Power:
    case Op::Sqrt:
    case Op::Log: return monotoneRange(step, a, 0);
    case Op::Sin: return waveRange(step, a, kPi / 2);
    case Op::Cos: return waveRange(step, a, 0);
    case Op::Tan: return holdsPhase(a, kPi / 2, kPi) ? kPole : monotoneRange(step, a);
    case Op::Asin:
    case Op::Acos: return monotoneRange(step, a, -1, 1);
    case Op::Atan2: return angleRange(a, b);
    case Op::Spline: return Table::behind(step.value).table->rangeOn(a, b, Table::behind(step.value).order);
    case Op::Cosh: return monotoneRange(step, absolute(a));
    case Op::Sign:
    case Op::Floor:
    case Op::Positive: {
      const Interval range = monotoneRange(step, a);
      return marked(range, range.low != range.high, Regularity::Kinked);
    }
    default: return monotoneRange(step, a);
  }
}

Interval selectedRange(Interval condition, Interval ifTrue, Interval ifFalse) {
  if (condition.isEmpty()) return condition;
  if (!condition.holds(0)) return marked(ifTrue, true, condition.regularity);
  if (condition.low == condition.high) return marked(ifFalse, true, condition.regularity);
  return {std::fmin(ifTrue.low, ifFalse.low), std::fmax(ifTrue.high, ifFalse.high),
          std::max({Regularity::Kinked, condition.regularity, ifTrue.regularity, ifFalse.regularity})};
}

Interval operationRange(const Instruction& step, Interval a, Interval b) {
  if (a.isEmpty() || b.isEmpty()) return Interval::nowhere();
  Interval range = rangeOf(step, a, b);
  if (range.isEmpty() && range.regularity == Regularity::Undefined) return range;
  // Infinity less infinity may be anything.
  if (std::isnan(range.low)) range.low = -kInfinity;
  if (std::isnan(range.high)) range.high = kInfinity;
  return marked(range, true, std::max(a.regularity, b.regularity));
}

}  // namespace

Interval rangeOfInstruction(const Instruction& step, const std::vector<Interval>& slots) {
  if (step.op == Op::Select) return selectedRange(slots[step.a], slots[step.b], slots[step.c]);
  return operationRange(step, slots[step.a], slots[operandCount(step.op) > 1 ? step.b : step.a]);
}

IntervalTape::IntervalTape(const Tape& tape)
    : instructions_(tape.instructions()), outputs_(tape.outputSlots()), slots_(instructions_.size()) {}

void IntervalTape::run(Interval argument) {
  Watchdog::count(4 * std::int64_t{count(instructions_)});
  for (int i = 0; i < count(instructions_); ++i) {
    const Instruction& step = instructions_[i];
    if (step.op == Op::Constant) {
      slots_[i] = std::isnan(step.value) ? Interval::nowhere() : Interval{step.value, step.value};
    } else if (step.op == Op::Input) {
      slots_[i] = argument;
    } else {
      slots_[i] = rangeOfInstruction(step, slots_);
    }
  }
}

}  // namespace pendula
