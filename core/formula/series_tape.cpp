#include "formula/series_tape.hpp"

#include <map>

#include "formula/operation.hpp"

namespace pendula {
namespace {

/// Σ a[j]·b[k − j] for j from `from` to `to`. Two running sums halve the chain of dependent additions.
inline double convolve(const double* a, const double* b, int k, int from, int to) {
  double even = 0;
  double odd = 0;
  int j = from;
  for (; j < to; j += 2) {
    even += a[j] * b[k - j];
    odd += a[j + 1] * b[k - j - 1];
  }
  if (j == to) even += a[j] * b[k - j];
  return even + odd;
}

/// Σ j·a[j]·b[k − j] for j from 1 to `to`: k times the term k of the integral of a'·b.
inline double convolveRate(const double* a, const double* b, int k, int to) {
  double sum = 0;
  double weight = 1;
  for (int j = 1; j <= to; ++j, weight += 1) sum += weight * a[j] * b[k - j];
  return sum;
}

/// The term k of a², less the products with a[j] for j < `from`.
inline double squareTerm(const double* a, int k, int from) {
  const double pairs = 2 * convolve(a, a, k, from, (k - 1) / 2);
  return k % 2 == 0 ? pairs + a[k / 2] * a[k / 2] : pairs;
}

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

SeriesTape::SeriesTape(const Tape& tape, int maxOrder) : steady_(tape.size()), stride_(maxOrder + 1) {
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
    case Op::Add: return rule(Kind::Linear, 1, 1);
    case Op::Sub: return rule(Kind::Linear, 1, -1);
    case Op::Neg: return rule(Kind::Linear, -1);
    case Op::Scale: return rule(Kind::Linear, step.value);
    case Op::Shift: return rule(Kind::Linear, 1);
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
      default: value = valueOf(partnerOf(helper.of), a, 0, 0, 0);
    }
  }
}

void SeriesTape::advance(int order) {
  Watchdog::count(count(rules_));
  const int k = order;
  const double inverse = 1.0 / k;
  double* terms = terms_.data();
  for (const Rule& rule : rules_) {
    double* f = terms + rule.out;
    const double* a = terms + rule.a;
    const double* b = terms + rule.b;
    if (rule.kind == Kind::Linear) {
      f[k] = rule.p * a[k] + rule.q * b[k];
      continue;
    }
    double* g = terms + rule.helper;
    switch (rule.kind) {
      case Kind::Linear: break;
      case Kind::Times: f[k] = a[k] * b[0]; break;
      case Kind::Over: f[k] = a[k] / b[0]; break;
      case Kind::Mul: f[k] = convolve(a, b, k, 0, k); break;
      case Kind::Div: f[k] = (a[k] - convolve(b, f, k, 1, k)) / b[0]; break;
      case Kind::Square: f[k] = squareTerm(a, k, 0); break;
      case Kind::Power: {  // a·f' = p·a'·f
        const double rest = rule.p * convolveRate(a, f, k, k) - convolveRate(f, a, k, k - 1);
        f[k] = rest == 0 && a[k] == 0 ? 0 : rest * inverse / a[0];
        break;
      }
      case Kind::Sqrt: {  // f² = a; a length that stays 0 has the series 0
        const double rest = a[k] - squareTerm(f, k, 1);
        f[k] = rest == 0 ? 0 : rest / (2 * f[0]);
        break;
      }
      case Kind::Exp: f[k] = convolveRate(a, f, k, k) * inverse; break;
      case Kind::Log: f[k] = (a[k] - convolveRate(f, a, k, k - 1) * inverse) / a[0]; break;
      case Kind::Wave: {  // f' = p·g·a' and g' = q·f·a'
        double ofG = 0;
        double ofF = 0;
        double weight = 1;
        for (int j = 1; j <= k; ++j, weight += 1) {
          const double rate = weight * a[j];
          ofG += rate * g[k - j];
          ofF += rate * f[k - j];
        }
        f[k] = rule.p * inverse * ofG;
        g[k] = rule.q * inverse * ofF;
        break;
      }
      case Kind::Tangent:  // f' = g·a' with g = 1 + p·f²
        f[k] = convolveRate(a, g, k, k) * inverse;
        g[k] = rule.p * squareTerm(f, k, 0);
        break;
      case Kind::ArcSine:  // g·f' = p·a' with g² = 1 − a²
        f[k] = (rule.p * a[k] - convolveRate(f, g, k, k - 1) * inverse) / g[0];
        g[k] = -(squareTerm(a, k, 0) + squareTerm(g, k, 1)) / (2 * g[0]);
        break;
      case Kind::ArcTangent:  // g·f' = a' with g = 1 + a²
        f[k] = (a[k] - convolveRate(f, g, k, k - 1) * inverse) / g[0];
        g[k] = squareTerm(a, k, 0);
        break;
      case Kind::Angle:  // g·f' = b·a' − a·b' with g = a² + b²
        f[k] = (convolveRate(a, b, k, k) - convolveRate(b, a, k, k) - convolveRate(f, g, k, k - 1)) * inverse / g[0];
        g[k] = squareTerm(a, k, 0) + squareTerm(b, k, 0);
        break;
      case Kind::Select: f[k] = a[0] != 0 ? b[k] : g[k]; break;
    }
  }
}

}  // namespace pendula
