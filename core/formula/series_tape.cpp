#include "formula/series_tape.hpp"

#include <map>

#include "formula/operation.hpp"
#include "formula/series_rules.hpp"
#include "formula/tracer.hpp"

namespace pendula {
namespace {

Op partnerOf(Op op) {
  switch (op) {
    case Op::Sin: return Op::Cos;
    case Op::Cos: return Op::Sin;
    case Op::Sinh: return Op::Cosh;
    case Op::Cosh: return Op::Sinh;
    default: return Op::Constant;
  }
}

}  // namespace

SeriesTape::SeriesTape(const Tape& tape, int maxOrder)
    : steady_(tape.size()), stride_(std::max(maxOrder, kTellingOrder) + 1), routines_(stride_) {
  const std::vector<Instruction>& code = tape.instructions();
  std::map<std::pair<Op, int>, int> waves;
  for (int slot = 0; slot < tape.size(); ++slot) {
    if (partnerOf(code[slot].op) != Op::Constant) waves[{code[slot].op, code[slot].a}] = slot;
  }
  for (int slot = 0; slot < tape.size(); ++slot) {
    const Instruction& step = code[slot];
    bool steady = step.op != Op::Input;
    for (int i = 0; i < operandCount(step.op) && !isSwitch(step.op); ++i) {
      steady = steady && isSteady(std::array{step.a, step.b, step.c}[i]);
    }
    steady_[slot] = static_cast<char>(steady);
    if (steady || step.op == Op::Input) continue;
    const auto partner = waves.find({partnerOf(step.op), step.a});
    if (partner != waves.end() && partner->second < slot) continue;  // its partner's rule writes both
    Rule rule = ruleFor(tape, slot);
    if (rule.kind >= Kind::Wave && rule.kind != Kind::Select) {
      rule.helper = partner != waves.end() ? offsetOf(partner->second) : addHelper(tape, slot);
      ++products_;
    }
    if (rule.kind >= Kind::Mul) ++products_;
    rules_.push_back(rule);
  }
  terms_.assign(static_cast<std::size_t>(tape.size() + count(helpers_)) * stride_, 0.0);
}

int SeriesTape::addHelper(const Tape& tape, int slot) {
  helpers_.push_back({tape.instructions()[slot].op, offsetOf(tape.size() + count(helpers_)), slot});
  return helpers_.back().offset;
}

SeriesTape::Rule SeriesTape::ruleFor(const Tape& tape, int slot) {
  const Instruction& step = tape.instructions()[slot];
  const int a = offsetOf(step.a);
  const int b = operandCount(step.op) > 1 ? offsetOf(step.b) : a;
  const auto rule = [&](Kind kind, double p = 0, double q = 0) { return Rule{kind, offsetOf(slot), a, b, 0, p, q}; };
  switch (step.op) {
    case Op::Add: return rule(Kind::Sum, 1, 1);
    case Op::Sub: return rule(Kind::Sum, 1, -1);
    case Op::Neg: return rule(Kind::Signed, -1);
    case Op::Scale: return rule(Kind::Scale, step.value);
    case Op::Shift: return rule(Kind::Signed, 1);
    case Op::Mul:
      if (isSteady(step.a)) return {Kind::Times, offsetOf(slot), b, a};
      return rule(isSteady(step.b) ? Kind::Times : Kind::Mul);
    case Op::Div: return rule(isSteady(step.b) ? Kind::Over : Kind::Div);
    case Op::Square: return rule(Kind::Square);
    case Op::Power: return rule(Kind::Power, step.value);
    case Op::Sqrt: return rule(Kind::Sqrt);
    case Op::Exp: return rule(Kind::Exp);
    case Op::Log: return rule(Kind::Log);
    case Op::Sin: return rule(Kind::Wave, 1, -1);
    case Op::Cos: return rule(Kind::Wave, -1, 1);
    case Op::Sinh:
    case Op::Cosh: return rule(Kind::Wave, 1, 1);
    case Op::Tan: return rule(Kind::Tangent, 1);
    case Op::Tanh: return rule(Kind::Tangent, -1);
    case Op::Asin: return rule(Kind::ArcSine, 1);
    case Op::Acos: return rule(Kind::ArcSine, -1);
    case Op::Atan: return rule(Kind::ArcTangent);
    case Op::Atan2: return rule(Kind::Angle);
    case Op::Spline: return rule(Kind::Spline);
    default: return {Kind::Select, offsetOf(slot), a, b, offsetOf(step.c)};
  }
}

void SeriesTape::start(const Tape& tape) {
  for (int slot = 0; slot < tape.size(); ++slot) terms_[offsetOf(slot)] = tape.slot(slot);
  for (const Helper& helper : helpers_) {
    const Instruction& step = tape.instructions()[helper.slot];
    const double a = tape.slot(step.a);
    double& value = terms_[helper.offset];
    switch (helper.of) {
      case Op::Tan: value = 1 + square(tape.slot(helper.slot)); break;
      case Op::Tanh: value = 1 / square(std::cosh(a)); break;
      case Op::Asin:
      case Op::Acos: value = std::sqrt((1 - a) * (1 + a)); break;
      case Op::Atan: value = 1 + a * a; break;
      case Op::Atan2: value = a * a + square(tape.slot(step.b)); break;
      case Op::Spline: {
        const Table::Derivative& spline = Table::behind(step.value);
        const auto slope = [&](int order) { return spline.table->valueAt(a, tape.slot(step.b), spline.order + order); };
        std::copy_n(std::array{slope(1), slope(2) / 2, slope(3) / 6}.begin(), 3, &value);
        break;
      }
      default: value = valueOf(partnerOf(helper.of), a, 0, 0, 0);
    }
  }
}

void SeriesTape::expandTo(int order) {
  const std::array<Storage, 2> arrays = storage();
  const auto traceTo = [&](int last) {
    Tracer tracer(arrays);
    for (int k = 1; k <= last; ++k) advance(tracer, k);
    return tracer.module();
  };
  const Routine::Function compiled = routines_[order].forRun(
      cost(order), [&] { return traceTo(kTellingOrder) + std::to_string(order); }, [&] { return traceTo(order); });
  if (compiled != nullptr) return compiled(arrays.data(), nullptr);
  Interpreter interpreter;
  for (int k = 1; k <= order; ++k) {
    Watchdog::count(count(rules_));
    advance(interpreter, k);
  }
}

}  // namespace pendula
