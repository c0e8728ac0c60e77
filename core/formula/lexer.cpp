#include "formula/lexer.hpp"

#include <array>
#include <cstdlib>

#include "base/failure.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "formula/suggestions.hpp"

namespace pendula {
namespace {

struct Spelling {
  std::string_view written;
  std::string_view plain;
};

/// Longer spellings come before their prefixes.
constexpr std::array<Spelling, 41> kSymbols{
    {{"**", "^"}, {"<=", "<="}, {">=", ">="}, {"==", "=="}, {"!=", "!="}, {"..", ".."}, {"+", "+"},
     {"-", "-"},  {"*", "*"},   {"/", "/"},   {"^", "^"},   {"<", "<"},   {">", ">"},   {"(", "("},
     {")", ")"},  {"[", "["},   {"]", "]"},   {",", ","},   {".", "."},   {"'", "'"},   {"°", "°"},
     {"º", "°"},  {"−", "-"},   {"–", "-"},   {"‐", "-"},   {"‑", "-"},   {"×", "*"},   {"·", "*"},
     {"⋅", "*"},  {"∙", "*"},   {"∗", "*"},   {"÷", "/"},   {"∕", "/"},   {"≤", "<="},  {"≥", ">="},
     {"≠", "!="}, {"′", "'"},   {"’", "'"},   {"‘", "'"},   {"´", "'"},   {"″", "''"}}};

bool isDigit(char c) { return c >= '0' && c <= '9'; }

/// The plain character of a superscript, or 0.
char superscriptOf(char32_t c) {
  if (c == U'¹') return '1';
  if (c == U'²' || c == U'³') return static_cast<char>('2' + (c - U'²'));
  if (c == U'⁰' || (c >= U'⁴' && c <= U'⁹')) return static_cast<char>('0' + (c - U'⁰'));
  if (c == U'⁺') return '+';
  return c == U'⁻' ? '-' : '\0';
}

bool isLetter(char32_t c) {
  if (c < 0x80) return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
  if (c < 0xC0) return c == U'µ';
  const bool subscriptOrLetterlike = (c >= 0x2080 && c <= 0x209C) || (c >= 0x2100 && c <= 0x214F);
  const bool sign = c == U'×' || c == U'÷' || (c >= 0x2000 && c <= 0x303F) || (c >= 0xFE00 && c <= 0xFFFF);
  return subscriptOrLetterlike || !sign;
}

std::size_t endOfName(std::string_view text, std::size_t at) {
  const std::size_t start = at;
  while (at < text.size()) {
    const CodePoint next = decodeUtf8(text, at);
    if (!isLetter(next.value) && !(at > start && isDigit(text[at]))) break;
    at += next.bytes;
  }
  return at;
}

class Lexer {
 public:
  Lexer(std::string_view text, bool advice) : text_(text), advice_(advice) {}

  std::vector<Token> run() {
    while (at_ < text_.size()) {
      const CodePoint next = decodeUtf8(text_, at_);
      if (isBlank(next.value)) {
        at_ += next.bytes;
      } else if (isDigit(peek(at_)) || (peek(at_) == '.' && isDigit(peek(at_ + 1)))) {
        number();
      } else if (superscriptOf(next.value) != 0) {
        superscript();
      } else if (const std::size_t end = endOfName(text_, at_); end > at_) {
        add(Token::Kind::Name, text_.substr(at_, end - at_), end);
      } else {
        symbol(next);
      }
    }
    add(Token::Kind::End, "", at_);
    return std::move(tokens_);
  }

 private:
  [[nodiscard]] char peek(std::size_t at) const { return at < text_.size() ? text_[at] : '\0'; }

  [[nodiscard]] std::size_t afterDigits(std::size_t at) const {
    while (isDigit(peek(at))) ++at;
    return at;
  }

  [[nodiscard]] Spelling spellingAt(std::size_t at) const {
    for (const Spelling& spelling : kSymbols) {
      if (text_.substr(at, spelling.written.size()) == spelling.written) return spelling;
    }
    return {};
  }

  void add(Token::Kind kind, std::string_view text, std::size_t end) {
    tokens_.push_back({kind, std::string(text), 0, static_cast<int>(at_), static_cast<int>(end - at_)});
    at_ = end;
  }

  void addNumber(const std::string& digits, std::size_t end) {
    add(Token::Kind::Number, digits, end);
    Token& token = tokens_.back();
    token.number = std::strtod(digits.c_str(), nullptr);
    if (!std::isfinite(token.number)) {
      throw InputError(ticked(digits) + " is too large to be a finite number.", token.offset, token.length);
    }
  }

  void number() {
    std::size_t end = afterDigits(at_);
    if (peek(end) == '.' && peek(end + 1) != '.') end = afterDigits(end + 1);
    std::string digits(text_.substr(at_, end - at_));
    if (peek(end) == 'e' || peek(end) == 'E') {
      const Spelling sign = spellingAt(end + 1);
      const bool negative = sign.plain == "-";
      const std::size_t first = end + 1 + (negative || sign.plain == "+" ? sign.written.size() : 0);
      if (isDigit(peek(first))) {
        end = afterDigits(first);
        digits += (negative ? "e-" : "e") + std::string(text_.substr(first, end - first));
      }
    }
    addNumber(digits, end);
  }

  void superscript() {
    std::string digits;
    std::size_t end = at_;
    while (end < text_.size()) {
      const CodePoint next = decodeUtf8(text_, end);
      const char plain = superscriptOf(next.value);
      if (plain == 0 || (!isDigit(plain) && !digits.empty())) break;
      digits += plain;
      end += next.bytes;
    }
    if (!isDigit(digits.back())) throw InputError("An exponent must follow this sign.", static_cast<int>(at_), 3);
    add(Token::Kind::Symbol, "^", at_);
    addNumber(digits, end);
    // `x²^3` would else be read from the right, as x^8.
    if (peek(end) == '^' || text_.substr(end, 2) == "**")
      throw InputError("A power of a power needs brackets, as in `(x²)^3`.", static_cast<int>(end), 1);
  }

  void symbol(CodePoint next) {
    const Spelling spelling = spellingAt(at_);
    if (spelling.plain.empty())
      throw InputError(advice_ ? explainCharacter(text_, at_) : "", static_cast<int>(at_), next.bytes);
    if (spelling.plain == "''") add(Token::Kind::Symbol, "'", at_);
    add(Token::Kind::Symbol, spelling.plain == "''" ? "'" : spelling.plain, at_ + spelling.written.size());
  }

  std::string_view text_;
  bool advice_;
  std::size_t at_ = 0;
  std::vector<Token> tokens_;
};

}  // namespace

std::vector<Token> tokenize(std::string_view text, bool advice) { return Lexer(text, advice).run(); }

bool isName(std::string_view word) { return !word.empty() && endOfName(word, 0) == word.size(); }

}  // namespace pendula
