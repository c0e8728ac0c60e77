#pragma once

#include <string>
#include <string_view>

namespace pendula {

// People paste formulas from Python, JavaScript and TeX. These functions suggest the corrected text.

/// The formula with `length` bytes at `offset` replaced, in backticks, and cut down to that place if it is long.
std::string corrected(std::string_view formula, int offset, int length, std::string_view replacement);

/// The formula with a `*` in each implied product and brackets in `sin x`, if it is made of tokens at all.
std::string withProducts(std::string_view formula);

/// JSON turns the `\f` of `\frac` and the `\t` of `\theta` into control characters. This gives such commands back.
std::string withBackslashes(std::string_view text);

/// The corrected text of a formula that is TeX, or has look-alike characters; else "".
std::string explainNotation(std::string_view formula);

/// Whether this is the name of a function of one argument.
bool isFunctionName(std::string_view word);

/// What else a comma may have meant before these digits, as a clause; or "".
std::string thousandsAdvice(std::string_view digits);

/// Why the character at `at` cannot stand in a formula, and what to write instead.
std::string explainCharacter(std::string_view formula, std::size_t at);

/// Pendula's name for a function or constant of another language, such as `log` for `ln`; else "".
std::string plainNameOf(std::string_view foreign);

/// Whether this is a prefix such as `np` or `Math`.
bool isLibraryName(std::string_view word);

/// The formula without such prefixes, and with Pendula's names after them.
std::string withoutLibraries(std::string_view formula);

}  // namespace pendula
