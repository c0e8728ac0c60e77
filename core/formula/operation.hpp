#pragma once

#include <cmath>

#include "base/numbers.hpp"
#include "formula/graph.hpp"
#include "formula/table.hpp"

namespace pendula {

/// x^exponent; the half powers of Hertz's law and of gravity are a root and a product.
inline double power(double x, double exponent) {
  if (exponent == 1.5) return x * std::sqrt(x);
  if (exponent == -1.5) return 1 / (x * std::sqrt(x));
  return std::pow(x, exponent);
}

/// The value of an operation. Its derivative is in calculus.cpp and its Taylor rule in series_tape.cpp.
inline double valueOf(Op op, double a, double b, double c, double value) {
  switch (op) {
    case Op::Constant:
    case Op::Input: return value;
    case Op::Add: return a + b;
    case Op::Sub: return a - b;
    case Op::Mul: return a * b;
    case Op::Div: return a / b;
    case Op::Neg: return -a;
    case Op::Scale: return value * a;
    case Op::Shift: return value + a;
    case Op::Square: return a * a;
    case Op::Power: return power(a, value);
    case Op::Sqrt: return std::sqrt(a);
    case Op::Exp: return std::exp(a);
    case Op::Log: return std::log(a);
    case Op::Sin: return std::sin(a);
    case Op::Cos: return std::cos(a);
    case Op::Tan: return std::tan(a);
    case Op::Asin: return std::asin(a);
    case Op::Acos: return std::acos(a);
    case Op::Atan: return std::atan(a);
    case Op::Atan2: return std::atan2(a + 0.0, b + 0.0);  // -0 is 0 to a user
    case Op::Sinh: return std::sinh(a);
    case Op::Cosh: return std::cosh(a);
    case Op::Tanh: return std::tanh(a);
    case Op::Sign: return signOf(a);
    case Op::Floor: return value == 0 ? std::floor(a) : Table::behind(value).table->pieceAt(a);
    case Op::Spline: return Table::behind(value).table->valueAt(a, b, Table::behind(value).order);
    case Op::Positive: return a > 0 ? 1 : 0;
    case Op::Select:
      if (std::isnan(a)) return a;
      return a != 0 ? b : c;
  }
  return kNaN;
}

inline bool isSwitch(Op op) { return op == Op::Sign || op == Op::Floor; }

}  // namespace pendula
