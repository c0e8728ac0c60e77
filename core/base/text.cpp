#include "base/text.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdio>
#include <vector>

#include "base/numbers.hpp"

namespace pendula {
namespace {

/// Edit distance in half edits, where a swap of neighbours is one edit and a change of case is half of one.
int halfEdits(std::string_view a, std::string_view b) {
  const auto lower = [](char c) { return std::tolower(static_cast<unsigned char>(c)); };
  std::vector<std::vector<int>> cost(a.size() + 1, std::vector<int>(b.size() + 1));
  for (int i = 0; i <= count(a); ++i) {
    for (int j = 0; j <= count(b); ++j) {
      if (i == 0 || j == 0) {
        cost[i][j] = 2 * (i + j);
        continue;
      }
      const int change = (lower(a[i - 1]) != lower(b[j - 1]) ? 1 : 0) + (a[i - 1] != b[j - 1] ? 1 : 0);
      cost[i][j] = std::min({cost[i - 1][j] + 2, cost[i][j - 1] + 2, cost[i - 1][j - 1] + change});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 2);
      }
    }
  }
  const bool sameLetters =
      std::equal(a.begin(), a.end(), b.begin(), b.end(), [&](char x, char y) { return lower(x) == lower(y); });
  return sameLetters ? 1 : cost[a.size()][b.size()];
}

}  // namespace

std::string shortNumber(double value, int digits) {
  if (std::isnan(value)) return "NaN";
  std::array<char, 40> buffer{};
  const int length = std::snprintf(buffer.data(), buffer.size(), "%.*g", digits, value + 0.0);
  return {buffer.data(), static_cast<std::size_t>(length)};
}

std::string withCommas(long long value) {
  std::string text = std::to_string(value);
  for (int at = count(text) - 3; at > (value < 0 ? 1 : 0); at -= 3) text.insert(at, ",");
  return text;
}

std::string listOf(std::span<const std::string> items, std::string_view last, int most) {
  const int shown = std::min(count(items), most);
  std::string text;
  for (int i = 0; i < shown; ++i) {
    if (i > 0) text += i + 1 == count(items) ? " " + std::string(last) + " " : ", ";
    text += items[i];
  }
  if (shown < count(items)) text += " " + std::string(last) + " " + withCommas(count(items) - shown) + " more";
  return text;
}

std::string nearestWord(std::string_view word, std::span<const std::string> candidates) {
  constexpr int kLongest = 40;
  if (count(word) > kLongest) return "";
  std::string best;
  int least = 2 * std::max(1, (count(word) + 1) / 3) + 1;
  for (const std::string& candidate : candidates) {
    if (2 * std::abs(count(candidate) - count(word)) >= least) continue;
    const int distance = halfEdits(word, candidate);
    if (distance < least) {
      least = distance;
      best = candidate;
    }
  }
  return best;
}

std::string didYouMean(std::string_view word, std::span<const std::string> candidates) {
  const std::string nearest = nearestWord(word, candidates);
  return nearest.empty() ? "" : " Did you mean " + ticked(nearest) + "?";
}

CodePoint decodeUtf8(std::string_view text, std::size_t at) {
  constexpr CodePoint kInvalid{0xFFFD, 1};
  const auto lead = static_cast<unsigned char>(text[at]);
  if (lead < 0x80) return {lead, 1};
  if (lead < 0xC2 || lead > 0xF4) return kInvalid;
  const int bytes = 2 + (lead >= 0xE0 ? 1 : 0) + (lead >= 0xF0 ? 1 : 0);
  if (at + bytes > text.size()) return kInvalid;
  char32_t value = lead & (0xFFU >> (bytes + 1));
  for (int i = 1; i < bytes; ++i) {
    const auto next = static_cast<unsigned char>(text[at + i]);
    if ((next & 0xC0U) != 0x80U) return kInvalid;
    value = (value << 6U) | (next & 0x3FU);
  }
  const bool overlong = (bytes == 3 && value < 0x800) || (bytes == 4 && value < 0x10000);
  if (overlong || value > 0x10FFFF || (value >= 0xD800 && value < 0xE000)) return kInvalid;
  return {value, bytes};
}

void appendUtf8(std::string& text, char32_t value) {
  if (value < 0x80) {
    text += static_cast<char>(value);
    return;
  }
  const int trailing = 1 + (value >= 0x800 ? 1 : 0) + (value >= 0x10000 ? 1 : 0);
  text += static_cast<char>((0xFF80U >> trailing) | (value >> (6 * trailing)));
  for (int i = trailing - 1; i >= 0; --i) text += static_cast<char>(0x80U | ((value >> (6 * i)) & 0x3FU));
}

bool isBlank(char32_t value) {
  return value == ' ' || value == '\t' || value == '\n' || value == '\r' || value == 0xA0 ||
         (value >= 0x2000 && value <= 0x200F) || value == 0x2028 || value == 0x2029 || value == 0x202F ||
         value == 0x205F || value == 0x2060 || value == 0x3000 || value == 0xFEFF;
}

}  // namespace pendula
