#include <array>

#include "base/failure.hpp"
#include "base/limits.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "formula/lexer.hpp"
#include "formula/suggestions.hpp"
#include "formula/syntax.hpp"

namespace pendula {
namespace {

/// From the loosest to the tightest.
enum Level { kOr, kAnd, kNot, kCompare, kSum, kProduct, kSigned };

struct Infix {
  std::string_view text;
  Operator op;
  int level;
};

constexpr std::array<Infix, 12> kInfixes{{{"or", Operator::Or, kOr},
                                          {"and", Operator::And, kAnd},
                                          {"<", Operator::Less, kCompare},
                                          {"<=", Operator::AtMost, kCompare},
                                          {">", Operator::Greater, kCompare},
                                          {">=", Operator::AtLeast, kCompare},
                                          {"==", Operator::Equal, kCompare},
                                          {"!=", Operator::Unequal, kCompare},
                                          {"+", Operator::Add, kSum},
                                          {"-", Operator::Sub, kSum},
                                          {"*", Operator::Mul, kProduct},
                                          {"/", Operator::Div, kProduct}}};

class Parser {
 public:
  explicit Parser(std::string_view text) : text_(text) {
    if (count(text) > limits::kFormulaBytes) {
      throw InputError("This formula is longer than the limit of " + withCommas(limits::kFormulaBytes) + " bytes.");
    }
    tokens_ = tokenize(text);
  }

  Syntax formula() {
    Syntax result = expression(kOr);
    expect("");
    return result;
  }

  std::vector<IndexRange> ranges() {
    const std::string form = "A range is written `i in 0..n-1`, and several are parted by commas.";
    std::vector<IndexRange> result;
    do {
      if (next().kind != Token::Kind::Name) fail(form);
      IndexRange range{tokens_[at_++].text, {}, {}};
      if (!accept("in")) fail(form);
      range.first = expression(kSum);
      if (!accept("..")) fail(form);
      range.last = expression(kSum);
      result.push_back(std::move(range));
    } while (accept(","));
    expect("");
    return result;
  }

 private:
  [[nodiscard]] const Token& next() const { return tokens_[at_]; }
  [[nodiscard]] int consumedEnd() const { return tokens_[at_ - 1].offset + tokens_[at_ - 1].length; }
  [[noreturn]] void fail(const std::string& text) const {
    const std::string notation = explainNotation(text_);
    throw InputError(notation.empty() ? text : notation, next().offset, next().length);
  }

  bool accept(std::string_view word) {
    if (!next().is(word)) return false;
    ++at_;
    return true;
  }

  /// Takes the closing symbol, where "" is the end, or says what is most likely wrong.
  void expect(std::string_view closer) {
    if (closer.empty() ? next().kind == Token::Kind::End : accept(closer)) return;
    const Token& last = tokens_[at_ - 1];
    const Token& token = next();
    if (token.is(",") && last.kind == Token::Kind::Number && tokens_[at_ + 1].kind == Token::Kind::Number) {
      if ((last.text + tokens_[at_ + 1].text).find('.') != std::string::npos)
        fail("A number has no separator but its point.");
      fail("Decimals take a point, not a comma. Write " + corrected(text_, token.offset, 1, ".") +
           thousandsAdvice(tokens_[at_ + 1].text) + ".");
    }
    const int power = at_ - (at_ >= 2 && tokens_[at_ - 2].is("-") ? 3 : 2);
    const bool ofFunction = power >= 1 && isFunctionName(tokens_[power - 1].text) && tokens_[power].is("^");
    if (ofFunction && tokens_[power + 1].number <= 0)
      fail("An inverse function has a name, as `asin(x)` has. A power goes after the argument, as in `sin(x)^-1`.");
    if (last.number > 0 && (token.is("x10") || (token.is("x") && tokens_[at_ + 1].number == 10)))
      fail("The letter x is no sign for times. Write " + corrected(text_, token.offset, 1, "*") + ".");
    if (last.is("'") && token.is("(") && tokens_[at_ + 1].is("t") && tokens_[at_ + 2].is(")")) {
      const int length = tokens_[at_ + 2].offset + 1 - token.offset;
      fail("A rate needs no `(t)`. Write " + corrected(text_, token.offset, length, "") + ".");
    }
    if (last.kind == Token::Kind::Number && isAmong(" degrees degree degs Deg DEG Degrees ", token.text)) {
      const int length = token.offset + token.length - consumedEnd();
      fail("Degrees are written `deg`. Write " + corrected(text_, consumedEnd(), length, "deg") + ".");
    }
    if (token.is("if")) fail("Write `if(condition, a, b)` for `a if condition else b`.");
    const bool isGrouped = token.kind == Token::Kind::Name && token.text[0] == '_';
    if ((token.kind == Token::Kind::Number || isGrouped) && last.kind == Token::Kind::Number) {
      fail(
          "Two numbers stand side by side. Write a number with no separator but its point, or put an operator "
          "between.");
    }
    if (token.kind == Token::Kind::Name || token.kind == Token::Kind::Number || token.is("(")) {
      const std::string plain = withProducts(text_);
      const std::string fixed = corrected(plain, std::min(consumedEnd(), count(plain)), 0, "");
      if (ofFunction) fail("A power goes after the argument. Write " + fixed + ".");
      if (isFunctionName(last.text))
        fail("A function needs brackets. Write " + fixed + ", and check where they close.");
      if (at_ >= 2 && tokens_[at_ - 2].is("/"))
        fail("A product needs its `*`. Write " + fixed + ", with brackets if the whole product divides.");
      const bool mayBeUnit = last.kind == Token::Kind::Number && token.offset > consumedEnd() && !token.is("(");
      fail("A product needs its `*`. Write " + fixed + "." + (mayBeUnit ? " Leave a unit out: all are SI." : ""));
    }
    if (token.kind == Token::Kind::End) fail("A closing " + ticked(closer) + " is missing.");
    fail(ticked(token.text) + " is out of place here" +
         (closer.empty() ? "." : "; " + ticked(closer) + " must come first."));
  }

  [[nodiscard]] Syntax finished(Syntax node, int offset) const {
    node.offset = offset;
    node.length = consumedEnd() - offset;
    return node;
  }

  [[nodiscard]] Syntax wrapped(Syntax::Kind kind, Syntax operand, int offset) const {
    Syntax node{kind};
    node.operands.push_back(std::move(operand));
    return finished(std::move(node), offset);
  }

  void extend(Syntax& chain, Operator op, Syntax operand) const {
    chain.operators.push_back(op);
    chain.operands.push_back(std::move(operand));
    chain.length = consumedEnd() - chain.offset;
  }

  [[nodiscard]] const Infix* infix() const {
    for (const Infix& candidate : kInfixes) {
      if (next().is(candidate.text)) return &candidate;
    }
    return nullptr;
  }

  void descend() {
    if (++depth_ > limits::kFormulaNesting) {
      fail("This formula is nested deeper than the limit of " + std::to_string(limits::kFormulaNesting) + " levels.");
    }
  }

  /// All that binds at least as tightly as `level`.
  Syntax expression(int level) {
    const int offset = next().offset;
    Syntax left = operand(level);
    while (infix() != nullptr && infix()->level >= level) {
      const int chainLevel = infix()->level;
      left = wrapped(Syntax::Kind::Chain, std::move(left), offset);
      while (infix() != nullptr && infix()->level == chainLevel) {
        if (chainLevel == kCompare && !left.operators.empty()) {
          const Syntax& middle = left.operands.back();
          const std::string again = " and " + std::string(text_.substr(middle.offset, middle.length));
          fail("Comparisons do not chain. Write " + corrected(text_, consumedEnd(), 0, again) + ".");
        }
        const Operator op = infix()->op;
        ++at_;
        extend(left, op, expression(chainLevel + 1));
      }
    }
    return left;
  }

  Syntax operand(int level) {
    descend();
    const int offset = next().offset;
    Syntax result;
    if (level <= kNot && accept("not")) {
      result = wrapped(Syntax::Kind::Not, expression(kNot), offset);
    } else if (accept("-")) {
      result = wrapped(Syntax::Kind::Negate, operand(kSigned), offset);
    } else if (accept("+")) {
      result = operand(kSigned);
    } else {
      result = suffixed(primary(), offset);
      if (accept("^")) {
        result = wrapped(Syntax::Kind::Chain, std::move(result), offset);
        extend(result, Operator::Pow, operand(kSigned));
      }
    }
    --depth_;
    return result;
  }

  Syntax suffixed(Syntax node, int offset) {
    for (int primes = 0; accept("'"); ++primes) {
      if (node.kind == Syntax::Kind::Number) {
        throw InputError("A number has no rate. The prime goes right after a name, as in `x'^2`.", offset,
                         consumedEnd() - offset);
      }
      if (primes == 2) fail("A formula can read rates and accelerations, but no higher derivative.");
      node = wrapped(Syntax::Kind::Rate, std::move(node), offset);
    }
    if (accept("°") || (node.kind == Syntax::Kind::Number && accept("deg"))) {
      node = wrapped(Syntax::Kind::Chain, std::move(node), offset);
      extend(node, Operator::Mul, {Syntax::Kind::Number, kPi});
      extend(node, Operator::Div, {Syntax::Kind::Number, 180});
    }
    return node;
  }

  std::vector<Syntax> list(std::string_view closer) {
    std::vector<Syntax> items;
    if (closer == ")" && accept(closer)) return items;
    do {
      items.push_back(expression(kOr));
    } while (accept(","));
    expect(closer);
    return items;
  }

  Syntax primary() {
    const Token& token = next();
    if (token.kind == Token::Kind::Number) {
      ++at_;
      return finished({Syntax::Kind::Number, token.number}, token.offset);
    }
    if (accept("(")) {
      Syntax inner = expression(kOr);
      expect(")");
      return inner;
    }
    if (token.kind == Token::Kind::End) fail(at_ == 0 ? "The formula is empty." : "The formula ends too early.");
    if (token.is("not")) fail("`not` binds loosely. Put it in brackets here: `(not …)`.");
    if (token.is("[")) fail("Square brackets hold indexes. Round ones group.");
    if (token.is("^") && token.length == 0)
      fail("A raised exponent is a whole number. Others take `^`, as in `x^(3/2)`.");
    if (token.kind != Token::Kind::Name || infix() != nullptr) {
      fail("A number, a name or `(` must come before " + ticked(token.text) + ".");
    }
    ++at_;
    Syntax node{Syntax::Kind::Reference, 0, token.text};
    if (accept("(")) {
      node.kind = Syntax::Kind::Call;
      if (token.is("random") || token.is("normal")) node.number = draws_++;
      node.operands = list(")");
      return finished(std::move(node), token.offset);
    }
    if (accept("[")) node.operands = list("]");
    if (next().is("[")) fail("Indexes share one pair of brackets, as in " + ticked(token.text + "[i,j]") + ".");
    if (accept(".")) {
      if (next().is("*") || next().is("/") || next().is("^"))
        fail("An operator takes no dot. Write " + corrected(text_, tokens_[at_ - 1].offset, 1, "") + ".");
      if (next().kind != Token::Kind::Name)
        fail("A name must follow the dot, as in " + ticked(token.text + ".x") + ".");
      node.field = tokens_[at_++].text;
      if (isLibraryName(token.text) && (next().is("(") || next().is("."))) {
        throw InputError("Functions need no prefix. Write " + corrected(withoutLibraries(text_), 0, 0, "") + ".",
                         token.offset, consumedEnd() - token.offset);
      }
    }
    return finished(std::move(node), token.offset);
  }

  std::string_view text_;
  std::vector<Token> tokens_;
  int at_ = 0;
  int depth_ = 0;
  int draws_ = 0;
};

}  // namespace

Syntax parseFormula(std::string_view text) { return Parser(text).formula(); }

std::vector<IndexRange> parseRanges(std::string_view text) { return Parser(text).ranges(); }

}  // namespace pendula
