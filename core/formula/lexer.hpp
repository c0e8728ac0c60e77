#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace pendula {

struct Token {
  enum class Kind { Number, Name, Symbol, End };
  Kind kind = Kind::End;
  std::string text;  ///< a name, or a symbol in its plain spelling: `−` is "-"
  double number = 0;
  int offset = 0;
  int length = 0;

  [[nodiscard]] bool is(std::string_view word) const { return kind != Kind::Number && text == word; }
};

/// The tokens of a formula, the last one End. Typographic signs become their plain forms, and `x²` becomes `x^(2)`.
/// Throws InputError. The advice on a strange character itself reads tokens, and so does not ask for `advice`.
std::vector<Token> tokenize(std::string_view text, bool advice = true);

/// Whether a formula could use this word as a name.
bool isName(std::string_view word);

}  // namespace pendula
