#include "formula/mends.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdio>
#include <cstring>
#include <utility>
#include <vector>

#include "base/failure.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "formula/lexer.hpp"

namespace pendula {
namespace {

using Pair = std::pair<std::string_view, std::string_view>;

template <std::size_t N>
std::string_view lookUp(const std::array<Pair, N>& table, std::string_view key, std::string_view otherwise) {
  const auto found = std::find_if(table.begin(), table.end(), [&](const Pair& pair) { return pair.first == key; });
  return found == table.end() ? otherwise : found->second;
}

bool isContinuation(char c) { return (static_cast<unsigned char>(c) & 0xC0U) == 0x80U; }

/// JSON has already turned the `\f` of `\frac` and the `\t` of `\theta` into control characters.
std::string withBackslashes(std::string_view formula) {
  constexpr std::string_view kControls = "\f\b\t\r\n";
  std::string text;
  for (const char c : formula) {
    const std::size_t control = kControls.find(c);
    text += control == std::string_view::npos ? std::string(1, c) : std::string{'\\', "fbtrn"[control]};
  }
  return text;
}

std::string fromTex(std::string_view tex) {
  constexpr std::array<Pair, 6> kCommands{
      {{"frac", ""}, {"dfrac", ""}, {"left", ""}, {"right", ""}, {"cdot", "*"}, {"times", "*"}}};
  std::string text;
  std::vector<std::string_view> closers;
  std::string_view closer = ")";
  for (std::size_t at = 0; at < tex.size(); ++at) {
    if (const std::size_t close = tex.substr(at, 2) == "_{" ? tex.find('}', at) : tex.size(); close < tex.size()) {
      text += "_" + std::string(tex.substr(at + 2, close - at - 2));
      at = close;
    } else if (tex[at] == '\\') {
      std::size_t end = at + 1;
      while (end < tex.size() && std::isalpha(static_cast<unsigned char>(tex[end])) != 0) ++end;
      const std::string_view command = tex.substr(at + 1, end - at - 1);
      if (command == "frac" || command == "dfrac") closer = ")/";
      if (command == "dot") closer = ")'";
      if (command.empty() && end < tex.size() && std::string_view(",;!").find(tex[end]) != std::string::npos) ++end;
      if (!text.empty() && std::isalpha(static_cast<unsigned char>(text.back())) != 0 && command != "left") text += ' ';
      text += command == "dot" ? "" : lookUp(kCommands, command, command == "ln" ? "log" : command);
      at = end - 1;
    } else if (tex[at] == '{') {
      closers.push_back(std::exchange(closer, ")"));
      text += '(';
    } else if (tex[at] == '}' && !closers.empty()) {
      text += closers.back();
      closers.pop_back();
    } else if (tex[at] != '$') {
      text += tex[at];
    }
  }
  return text;
}

}  // namespace

std::string mended(std::string_view formula, int offset, int length, std::string_view replacement) {
  constexpr int kContext = 120;
  int from = std::max(0, offset - kContext);
  int to = std::min(count(formula), offset + length + kContext);
  while (from > 0 && isContinuation(formula[from])) --from;
  while (to < count(formula) && isContinuation(formula[to])) ++to;
  return ticked((from > 0 ? "…" : "") + std::string(formula.substr(from, offset - from)) + std::string(replacement) +
                std::string(formula.substr(offset + length, to - offset - length)) + (to < count(formula) ? "…" : ""));
}

bool isFunctionName(std::string_view word) {
  constexpr std::string_view kNames = " sin cos tan asin acos atan sinh cosh tanh exp log ln sqrt abs sign floor ";
  return kNames.find(" " + std::string(word) + " ") != std::string_view::npos;
}

std::string withProducts(std::string_view formula) {
  if (std::any_of(formula.begin(), formula.end(), [](char c) { return std::strchr("\\{}$\f\b", c) != nullptr; }))
    return std::string(formula);
  std::vector<Token> tokens;
  try {
    tokens = tokenize(formula);
  } catch (const InputError&) {
    return std::string(formula);
  }
  const auto isValue = [](const Token& token) {
    const bool isWord = token.is("and") || token.is("or") || token.is("not") || token.is("in");
    return token.kind == Token::Kind::Number || (token.kind == Token::Kind::Name && !isWord);
  };
  std::string text;
  int copied = 0;
  for (int i = 0; i + 2 < count(tokens); ++i) {
    const Token& last = tokens[i];
    const Token& next = tokens[i + 1];
    const bool ends = isValue(last) || last.is(")") || last.is("]") || last.is("'") || last.is("°");
    const bool isCall = last.kind == Token::Kind::Name && next.is("(") &&
                        (next.offset == last.offset + last.length || isFunctionName(last.text));
    if (!ends || !(isValue(next) || next.is("(")) || isCall || next.is("deg") || last.offset + last.length < copied)
      continue;
    text += formula.substr(copied, last.offset + last.length - copied);
    text += isFunctionName(last.text) ? "(" + next.text + ")" : "*";
    copied = next.offset + (isFunctionName(last.text) ? next.length : 0);
  }
  return text + std::string(formula.substr(copied));
}

std::string thousandsAdvice(std::string_view digits) {
  return digits.size() == 3 && digits.find_first_not_of("0123456789") == std::string_view::npos
             ? ", or leave the comma out if it marks thousands"
             : "";
}

std::string explainCharacter(std::string_view formula, std::size_t at) {
  const CodePoint found = decodeUtf8(formula, at);
  const auto instead = [&](int length, std::string_view replacement) {
    return ticked(formula.substr(at, length)) + " is not part of a formula. Write " +
           mended(formula, static_cast<int>(at), length, replacement) + ".";
  };
  const int doubled = at + 1 < formula.size() && formula[at + 1] == formula[at] ? 2 : 1;
  const bool spaced = at > 0 && formula[at - 1] == ' ';
  switch (found.value) {
    case '\\':
    case '\f':
    case '\b':
    case '{':
    case '}':
    case '$': {
      const std::string plain = withProducts(fromTex(withBackslashes(formula)));
      return "Formulas are plain text, not TeX. Write " + mended(plain, 0, 0, "") + ".";
    }
    case '&': return instead(doubled, spaced ? "and" : " and ");
    case '|': return doubled == 2 ? instead(2, spaced ? "or" : " or ") : "Write `abs(x)` for `|x|`, and `or` for `|`.";
    case '!': return "`!` is not part of a formula. Write `not a` for `!a`, and `a != b` for unequal.";
    case '=': return "A formula has no `=`. Write `==` to compare; for an equation a = b, write `a - (b)`.";
    case '%': return "`%` is not part of a formula. Write `mod(a, b)` for a remainder, and `0.05` for 5%.";
    case '?':
    case ':': return "Write `if(condition, a, b)` for `condition ? a : b`, and `0..n` for a range.";
    case ';': return instead(1, ",");
    case U'—': return instead(found.bytes, "-");
    case U'√': return "`√` is not part of a formula. Write `sqrt(x)`.";
    case U'½': return instead(found.bytes, "(1/2)*");
    case U'∞': return "Numbers must be finite.";
    default: break;
  }
  std::array<char, 16> code{};
  const int length = std::snprintf(code.data(), code.size(), "U+%04X", static_cast<unsigned>(found.value));
  const bool printable = found.value > ' ' && found.value != 0xFFFD && (found.value < 0x7F || found.value > 0x9F);
  return "The character " + (printable ? ticked(formula.substr(at, found.bytes)) : std::string(code.data(), length)) +
         " cannot stand in a formula.";
}

std::string plainNameOf(std::string_view foreign) {
  constexpr std::string_view kDotAbove = "\u0307";
  if (const std::size_t dot = foreign.find(kDotAbove); dot != std::string_view::npos)
    return std::string(foreign.substr(0, dot)) + std::string(foreign.substr(dot + kDotAbove.size())) + "'";
  constexpr std::array<Pair, 22> kNames{
      {{"ẋ", "x'"},        {"ẏ", "y'"},         {"ż", "z'"},        {"ṙ", "r'"},          {"ln", "log"},
       {"arcsin", "asin"}, {"arccos", "acos"},  {"arctan", "atan"}, {"arctan2", "atan2"}, {"fabs", "abs"},
       {"sgn", "sign"},    {"signum", "sign"},  {"minimum", "min"}, {"maximum", "max"},   {"where", "if"},
       {"rand", "random"}, {"randn", "normal"}, {"PI", "pi"},       {"Pi", "pi"},         {"M_PI", "pi"},
       {"time", "t"},      {"tg", "tan"}}};
  return std::string(lookUp(kNames, foreign, ""));
}

bool isLibraryName(std::string_view word) {
  constexpr std::array<std::string_view, 9> kLibraries{"np", "numpy", "math",  "Math", "sp",
                                                       "sm", "sympy", "scipy", "jnp"};
  return std::find(kLibraries.begin(), kLibraries.end(), word) != kLibraries.end();
}

std::string withoutLibraries(std::string_view formula) {
  const std::vector<Token> tokens = tokenize(formula);
  std::string text;
  int copied = 0;
  for (int i = 0; i + 2 < count(tokens); ++i) {
    const Token& member = tokens[i + 2];
    if (tokens[i].offset < copied || !isLibraryName(tokens[i].text) || !tokens[i + 1].is(".")) continue;
    const std::string plain = member.is("e") || member.is("E") ? "exp(1)" : plainNameOf(member.text);
    text += std::string(formula.substr(copied, tokens[i].offset - copied)) + (plain.empty() ? member.text : plain);
    copied = member.offset + member.length;
  }
  return text + std::string(formula.substr(copied));
}

}  // namespace pendula
