#pragma once

#include <array>
#include <string_view>

#include "base/failure.hpp"
#include "base/numbers.hpp"
#include "formula/expr.hpp"
#include "formula/syntax.hpp"

// The functions and operators of formulas.
namespace pendula {

struct Function {
  std::string_view name;
  int least;  ///< arguments
  int most;
  Expr (*ofOne)(Expr) = nullptr;
  Expr (*ofTwo)(Expr, Expr) = nullptr;  ///< folded over more
};

inline constexpr int kMany = 1 << 30;
/// The places of those in kFunctions that are more than a function of their arguments' values.
enum Special { kIf, kSumOver, kDiff, kRandom, kNormal };

inline const std::array<Function, 25> kFunctions{{{"if", 3, 3},
                                                  {"sum", 4, 4},
                                                  {"diff", 2, 2},
                                                  {"random", 0, 0},
                                                  {"normal", 0, 0},
                                                  {"sin", 1, 1, sin},
                                                  {"cos", 1, 1, cos},
                                                  {"tan", 1, 1, tan},
                                                  {"asin", 1, 1, asin},
                                                  {"acos", 1, 1, acos},
                                                  {"atan", 1, 1, atan},
                                                  {"sinh", 1, 1, sinh},
                                                  {"cosh", 1, 1, cosh},
                                                  {"tanh", 1, 1, tanh},
                                                  {"exp", 1, 1, exp},
                                                  {"log", 1, 1, log},
                                                  {"sqrt", 1, 1, sqrt},
                                                  {"abs", 1, 1, abs},
                                                  {"sign", 1, 1, sign},
                                                  {"floor", 1, 1, floor},
                                                  {"atan2", 2, 2, nullptr, atan2},
                                                  {"mod", 2, 2, nullptr, mod},
                                                  {"min", 2, kMany, nullptr, min},
                                                  {"max", 2, kMany, nullptr, max},
                                                  {"hypot", 2, kMany, nullptr, hypot}}};

[[noreturn]] inline void failAt(const Syntax& node, const std::string& text) {
  throw InputError(text, node.offset, node.length);
}

/// Null if there is none.
inline const Function* functionNamed(std::string_view name) {
  for (const Function& function : kFunctions) {
    if (function.name == name) return &function;
  }
  return nullptr;
}

inline Expr combine(Operator op, Expr a, Expr b) {
  switch (op) {
    case Operator::Add: return a + b;
    case Operator::Sub: return a - b;
    case Operator::Mul: return a * b;
    case Operator::Div: return a / b;
    case Operator::Pow: return pow(a, b);
    case Operator::Less: return isLess(a, b);
    case Operator::AtMost: return isAtMost(a, b);
    case Operator::Greater: return isLess(b, a);
    case Operator::AtLeast: return isAtMost(b, a);
    case Operator::Equal: return isEqual(a, b);
    case Operator::Unequal: return 1 - isEqual(a, b);
    case Operator::And: return select(a, isTrue(b), 0);
    case Operator::Or: return select(a, 1, isTrue(b));
  }
  return kNaN;
}

}  // namespace pendula
