#include "formula/suggestions.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdio>
#include <vector>

#include "base/failure.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "formula/lexer.hpp"

namespace pendula {
namespace {

bool isContinuation(char c) { return (static_cast<unsigned char>(c) & 0xC0U) == 0x80U; }

bool isAlpha(char c) { return std::isalpha(static_cast<unsigned char>(c)) != 0; }

bool skip(std::string_view& text, std::string_view start) {
  if (text.substr(0, start.size()) != start) return false;
  text.remove_prefix(start.size());
  return true;
}

/// Takes one character, command or group off the start of `tex`, and gives it as a formula; "?" where it cannot.
std::string takeTex(std::string_view& tex, int depth) {
  constexpr int kDeepest = 50;
  if (tex.empty() || depth > kDeepest) {
    tex = {};
    return "?";
  }
  // A term of a fraction keeps its brackets even around `mv`, which may turn out to be a product.
  const auto argument = [&](bool isTerm = false) {
    while (skip(tex, " ")) {
    }
    std::string text = takeTex(tex, depth + 1);
    const std::size_t first = text.find_first_not_of("( ");
    if (first == std::string::npos) return text;
    const std::string inner = text.substr(first, text.find_last_not_of(") ") + 1 - first);
    const bool isAtom = inner.size() == 1 || inner.find_first_not_of("0123456789.") == std::string::npos;
    return isAtom || (!isTerm && isName("_" + inner)) ? inner : text;
  };
  if (skip(tex, "_")) return "_" + argument();
  if (skip(tex, "^\\circ") || skip(tex, "^{\\circ}")) return "°";
  if (skip(tex, "{,}")) return ".";
  if (skip(tex, "$")) return "";
  if (skip(tex, "{")) {
    std::string text = "(";
    while (!tex.empty() && !skip(tex, "}")) text += takeTex(tex, depth + 1);
    return text + ")";
  }
  const bool isCommand = skip(tex, "\\");
  std::size_t length = 0;
  while (isCommand && length < tex.size() && isAlpha(tex[length])) ++length;
  if (length == 0 && !tex.empty()) length = decodeUtf8(tex, 0).bytes;
  std::string word(tex.substr(0, length));
  tex.remove_prefix(length);
  if (!isCommand) return word;
  if (word.empty() || !isAlpha(word[0])) return " ";
  if (word == "frac" || word == "dfrac" || word == "tfrac") {
    const std::string above = argument(true);
    return " (" + above + "/" + argument(true) + ")";
  }
  if (word == "dot" || word == "ddot") {
    std::string name = " " + argument();
    if (skip(tex, "_")) name += "_" + argument();
    return name + (word == "dot" ? "'" : "''");
  }
  if (word == "sqrt") return skip(tex, "[") ? "?" : " sqrt(" + argument() + ")";
  if (word == "mathrm" || word == "text") return " " + argument();
  const std::string plain = plainNameOf(word);
  std::string text = " " + (plain.empty() ? word : plain);
  // `\theta_1` is one name, and `\sin2x` is not.
  if (!tex.empty() && tex[0] != '_' && tex[0] != '(' && tex[0] != '{') text += ' ';
  return std::string(lookUp("|left=|right=|cdot=*|times=*|div=/|le=<=|leq=<=|ge=>=|geq=>=|", word, text));
}

/// Without blanks at the ends, and with no two in a row.
std::string tidied(std::string_view formula) {
  std::string text;
  for (const char c : formula) {
    if ((c == ')' || c == '^') && !text.empty() && text.back() == ' ') text.pop_back();
    if (c != ' ' || (!text.empty() && text.back() != ' ' && text.back() != '(')) text += c;
  }
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

bool isValue(const Token& token) {
  const bool isWord = token.is("and") || token.is("or") || token.is("not") || token.is("in");
  return token.kind == Token::Kind::Number || (token.kind == Token::Kind::Name && !isWord);
}

/// Whether the text is what a definition begins with: `L`, `x''` or `V(x)`.
bool isLeftSide(std::string_view text) {
  const std::string side = tidied(text);
  const std::size_t end = side.find_first_of("('");
  return isName(side.substr(0, end)) && (end == std::string::npos || side.back() == ')' || side.back() == '\'');
}

}  // namespace

std::string corrected(std::string_view formula, int offset, int length, std::string_view replacement) {
  constexpr int kLongestWhole = 600;
  const int context = count(formula) <= kLongestWhole ? kLongestWhole : 120;
  int from = std::max(0, offset - context);
  int to = std::min(count(formula), offset + length + context);
  while (from > 0 && isContinuation(formula[from])) --from;
  while (to < count(formula) && isContinuation(formula[to])) ++to;
  return ticked((from > 0 ? "…" : "") + std::string(formula.substr(from, offset - from)) + std::string(replacement) +
                std::string(formula.substr(offset + length, to - offset - length)) + (to < count(formula) ? "…" : ""));
}

bool isFunctionName(std::string_view word) {
  return isAmong(" sin cos tan asin acos atan sinh cosh tanh exp log ln sqrt abs sign floor ", word);
}

std::string withBackslashes(std::string_view text) {
  constexpr std::string_view kControls = "\f\b\t\r\n";
  std::string written;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::size_t control = kControls.find(text[at]);
    if (control == std::string_view::npos) {
      written += text[at];
      continue;
    }
    std::string command(1, "fbtrn"[control]);
    for (std::size_t end = at + 1; end < text.size() && isAlpha(text[end]); ++end) command += text[end];
    const bool isTex = control < 2 || isAmong(" theta tau tan tanh times text tfrac rho right nu nabla ", command);
    written += isTex ? std::string{'\\', command[0]} : std::string(1, text[at]);
  }
  return written;
}

std::string withProducts(std::string_view formula) {
  std::vector<Token> tokens;
  try {
    tokens = tokenize(formula, false);
  } catch (const InputError&) {
    return std::string(formula);
  }
  struct Open {
    int depth;
    std::string closer;
  };
  std::vector<Open> open;
  std::string text;
  for (int i = 0, depth = 0; i + 1 < count(tokens); ++i) {
    const Token& last = tokens[i];
    const bool isFunction = isFunctionName(last.text);
    text += last.is("ln") ? "log" : formula.substr(last.offset, last.length);
    depth += (last.is("(") || last.is("[") ? 1 : 0) - (last.is(")") || last.is("]") ? 1 : 0);
    std::string power;
    if (isFunction && tokens[i + 1].is("^") && tokens[i + 2].number > 0) power = "^" + tokens[i += 2].text;
    const Token& next = tokens[i + 1];
    if (isFunction && (isValue(next) || next.is("("))) {
      if (isValue(next)) text += "(";
      open.push_back({depth, (isValue(next) ? ")" : "") + power});
      continue;
    }
    text += power;
    const int end = tokens[i].offset + tokens[i].length;
    const bool ends = isValue(last) || last.is(")") || last.is("]") || last.is("'") || last.is("°");
    const bool isCall = last.kind == Token::Kind::Name && next.is("(") && next.offset == end;
    const bool isProduct = ends && (isValue(next) || next.is("(")) && !isCall && !next.is("deg");
    const bool isSuffix = isCall || (next.kind != Token::Kind::End && isAmong(" ' ° deg ^ [ . ", next.text));
    // `sin 2x` and `sin ω t` have a product as their argument, and `cos θ v` has not.
    const bool inArgument =
        isProduct && !isFunctionName(next.text) && (last.kind == Token::Kind::Number || next.is("t"));
    for (; ends && !open.empty() && open.back().depth == depth; open.pop_back()) {
      if (open.back().closer[0] == ')' && (isSuffix || inArgument)) break;
      text += open.back().closer;
    }
    text += isProduct ? "*" : formula.substr(end, next.offset - end);
  }
  return text;
}

std::string explainNotation(std::string_view formula) {
  const std::string written = withBackslashes(formula);
  std::string plain = plainText(written);
  if (written.find_first_of("\\{}$") == std::string::npos) {
    if (plain == formula) return "";
    return "Some characters here only look like those of a formula. Write " + corrected(withProducts(plain), 0, 0, "") +
           ".";
  }
  std::string text;
  for (std::string_view tex = plain; !tex.empty();) text += takeTex(tex, 0);
  if (text.find('?') != std::string::npos) return "Formulas are plain text, not TeX, as in `(a/b)^(1/3)`.";
  return "Formulas are plain text, not TeX. Write " + corrected(withProducts(tidied(text)), 0, 0, "") +
         ", and check its brackets.";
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
           corrected(formula, static_cast<int>(at), length, replacement) + ".";
  };
  const int doubled = at + 1 < formula.size() && formula[at + 1] == formula[at] ? 2 : 1;
  const bool spaced = at > 0 && formula[at - 1] == ' ';
  if (std::string advice = explainNotation(formula); !advice.empty()) return advice;
  const std::string_view fraction =
      lookUp("|½=(1/2)|⅓=(1/3)|⅔=(2/3)|¼=(1/4)|¾=(3/4)|", formula.substr(at, found.bytes), "");
  if (!fraction.empty()) {
    if (at > 0 && std::isdigit(static_cast<unsigned char>(formula[at - 1])) != 0)
      return "A mixed number is a sum, as in `(1 + 1/2)`.";
    const std::string plain = withProducts(std::string(formula).replace(at, found.bytes, fraction));
    return "A fraction needs its `/`. Write " + corrected(plain, std::min(static_cast<int>(at), count(plain)), 0, "") +
           ".";
  }
  switch (found.value) {
    case '&':
      if (doubled == 1 && formula.find(';', at) != std::string_view::npos)
        return "This is HTML. Write the character that it stands for.";
      return instead(doubled, spaced ? "and" : " and ");
    case '|': return doubled == 2 ? instead(2, spaced ? "or" : " or ") : "Write `abs(x)` for `|x|`, and `or` for `|`.";
    case '!': return "`!` is not part of a formula. Write `not a` for `!a`, and `a != b` for unequal.";
    case '=':
      if (at == 0) return instead(1, "");
      if (const std::size_t end = formula.find_first_not_of(' ', at + 1);
          isLeftSide(formula.substr(0, at)) && end != std::string_view::npos) {
        return "A formula is only the right side. Drop " + ticked(tidied(formula.substr(0, at + 1))) + ", and write " +
               corrected(formula, 0, static_cast<int>(end), "") +
               ". For an equation a = b, write `a - (b)`; to compare, write `==`.";
      }
      return "A formula has no `=`. Write `==` to compare; for an equation a = b, write `a - (b)`.";
    case '%': return "`%` is not part of a formula. Write `mod(a, b)` for a remainder, and `0.05` for 5%.";
    case '?':
    case ':': return "Write `if(condition, a, b)` for `condition ? a : b`, and `0..n` for a range.";
    case ';': return instead(1, at + 1 == formula.size() ? "" : ",");
    case U'√': return "`√` is not part of a formula. Write `sqrt(x)`.";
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
  for (const std::string_view dots : {"\u0307'", "\u0308''"}) {
    constexpr int kBytes = 2;
    const std::size_t at = foreign.find(dots.substr(0, kBytes));
    if (at != std::string_view::npos) return std::string(foreign).erase(at, kBytes).append(dots.substr(kBytes));
  }
  if (std::string plain = plainText(foreign); plain != foreign) return plain;
  return std::string(lookUp(
      "|ẋ=x'|ẏ=y'|ż=z'|ṙ=r'|ẍ=x''|ÿ=y''|ln=log|Ln=log|LN=log|lg=log10|arcsin=asin|arccos=acos|arctan=atan"
      "|arctan2=atan2|fabs=abs|sgn=sign|signum=sign|minimum=min|maximum=max|where=if|rand=random|randn=normal|PI=pi"
      "|Pi=pi|M_PI=pi|time=t|tg=tan|True=true|False=false|",
      foreign, ""));
}

bool isLibraryName(std::string_view word) {
  return isAmong(" np numpy math Math Mathf sp sm sympy scipy jnp torch ", word);
}

std::string withoutLibraries(std::string_view formula) {
  const std::vector<Token> tokens = tokenize(formula);
  std::string text;
  int copied = 0;
  for (int i = 0; i + 2 < count(tokens); ++i) {
    if (tokens[i].offset < copied || !isLibraryName(tokens[i].text) || !tokens[i + 1].is(".")) continue;
    const bool inModule = i + 4 < count(tokens) && tokens[i + 3].is(".");
    const Token& member = tokens[i + (inModule ? 4 : 2)];
    const std::string plain = member.is("e") || member.is("E") ? "exp(1)" : plainNameOf(member.text);
    text += std::string(formula.substr(copied, tokens[i].offset - copied)) + (plain.empty() ? member.text : plain);
    copied = member.offset + member.length;
  }
  return text + std::string(formula.substr(copied));
}

}  // namespace pendula
