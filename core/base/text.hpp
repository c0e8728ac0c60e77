#pragma once

#include <span>
#include <string>
#include <string_view>

namespace pendula {

/// A number for a message, in at most `digits` significant digits.
std::string shortNumber(double value, int digits = 6);

/// Such as "2,000,000".
std::string withCommas(long long value);

inline std::string ticked(std::string_view text) { return "`" + std::string(text) + "`"; }

/// "a, b and c", cut short after `most` items.
std::string listOf(std::span<const std::string> items, std::string_view last = "and", int most = 12);

/// The candidate that `word` most likely misspells, or "".
std::string nearestWord(std::string_view word, std::span<const std::string> candidates);

/// " Did you mean `x`?", or "".
std::string didYouMean(std::string_view word, std::span<const std::string> candidates);

struct CodePoint {
  char32_t value = 0;
  int bytes = 1;
};
/// The character that starts at `at`; U+FFFD where the bytes are not UTF-8.
CodePoint decodeUtf8(std::string_view text, std::size_t at);
void appendUtf8(std::string& text, char32_t value);
/// Spaces of every width, and the invisible marks that come with pasted text.
bool isBlank(char32_t value);

/// Whether a list such as " sin cos " has this word.
bool isAmong(std::string_view words, std::string_view word);

/// The value of a key in a table such as "|ln=log|tg=tan|".
std::string_view lookUp(std::string_view table, std::string_view key, std::string_view otherwise);

/// The text with keyboard characters for their look-alikes: full-width forms, mathematical italics, rare signs.
std::string plainText(std::string_view text);

}  // namespace pendula
