#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace pendula {

enum class Operator : std::uint8_t { Add, Sub, Mul, Div, Pow, Less, AtMost, Greater, AtLeast, Equal, Unequal, And, Or };

/// A formula as written, its names not yet looked up.
struct Syntax {
  enum class Kind : std::uint8_t {
    Number,
    Reference,  ///< name[operands].field
    Call,       ///< name(operands)
    Chain,      ///< operands[0] operators[0] operands[1] …, from the left; flat, so that a long sum is not deep
    Negate,
    Not,
    Rate,  ///< operands[0]'
  };
  Kind kind = Kind::Number;
  double number = 0;  ///< for a call of random() or normal(), its rank among those of the formula
  std::string name;
  std::string field;
  std::vector<Syntax> operands;
  std::vector<Operator> operators;
  int offset = 0;  ///< in bytes
  int length = 0;
  mutable int resolved = -1;  ///< what the name turned out to be, kept by whoever looks it up
};

/// `name in first..last`.
struct IndexRange {
  std::string name;
  Syntax first;
  Syntax last;
};

// Both throw InputError, with the place in the text.
Syntax parseFormula(std::string_view text);
std::vector<IndexRange> parseRanges(std::string_view text);

}  // namespace pendula
