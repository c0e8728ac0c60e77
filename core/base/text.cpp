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
  return cost[a.size()][b.size()];
}

/// What is left of a word without case, blanks, `_` and the variants of a character.
std::string essenceOf(std::string_view word) {
  const std::string plain = plainText(word);
  std::string essence;
  for (std::size_t at = 0; at < plain.size();) {
    const auto [c, bytes] = decodeUtf8(plain, at);
    if (c >= U'₀' && c <= U'₉') {
      essence += static_cast<char>(c - U'₀' + '0');
    } else if (c >= 'A' && c <= 'Z') {
      essence += static_cast<char>(c - 'A' + 'a');
    } else if (c != '_' && !isBlank(c)) {
      const std::string_view written = std::string_view(plain).substr(at, bytes);
      essence += lookUp("|µ=μ|ϑ=θ|ϕ=φ|ϵ=ε|", written, written);
    }
    at += bytes;
  }
  return essence;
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
  // One edit turns any letter into any other, so a word of one letter is near only to its own variants.
  const bool isLetter = word.empty() || decodeUtf8(word, 0).bytes == count(word);
  int least = isLetter ? 1 : 2 * std::max(1, (count(word) + 1) / 3) + 1;
  const std::string essence = essenceOf(word);
  for (const std::string& candidate : candidates) {
    const bool alike = count(candidate) <= 2 * kLongest && essenceOf(candidate) == essence;
    if (!alike && 2 * std::abs(count(candidate) - count(word)) >= least) continue;
    const int distance = alike ? 0 : halfEdits(word, candidate);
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
  return value == ' ' || value == '\t' || value == '\n' || value == '\r' || value == 0xA0 || value == 0xAD ||
         (value >= 0x2000 && value <= 0x200F) || (value >= 0x2028 && value <= 0x202F) ||
         (value >= 0x205F && value <= 0x206F) || value == 0x3000 || value == 0xFE0F || value == 0xFEFF;
}

bool isAmong(std::string_view words, std::string_view word) {
  return words.find(" " + std::string(word) + " ") != std::string_view::npos;
}

std::string_view lookUp(std::string_view table, std::string_view key, std::string_view otherwise) {
  const std::size_t found = table.find("|" + std::string(key) + "=");
  if (found == std::string_view::npos) return otherwise;
  table.remove_prefix(found + key.size() + 2);
  return table.substr(0, table.find('|'));
}

std::string plainText(std::string_view text) {
  constexpr std::string_view kAlikes =
      "|‒=-|—=-|―=-|﹣=-|•=*|✕=*|⨯=*|⁄=/|ˆ=^|ʹ='|ʼ='|˙='|˚=°|∘=°|⩽=<=|≦=<=|⩾=>=|≧=>=|…=..|∈= in |ℎ=h|“=|”=|";
  constexpr char32_t kLatin = 0x1D400;  // alphabets of 52 letters
  constexpr char32_t kGreek = 0x1D6A8;  // and of 58, the small letters from the 26th on
  std::string plain;
  for (std::size_t at = 0; at < text.size();) {
    const auto [c, bytes] = decodeUtf8(text, at);
    const std::string_view written = text.substr(at, bytes);
    at += bytes;
    if (c >= U'！' && c <= U'～') {
      appendUtf8(plain, c - U'！' + '!');
    } else if (const char32_t latin = (c - kLatin) % 52; c >= kLatin && c < kLatin + 13 * 52) {
      appendUtf8(plain, latin < 26 ? 'A' + latin : 'a' + latin - 26);
    } else if (const char32_t greek = (c - kGreek) % 58; c >= kGreek && c < kGreek + 5 * 58 && greek <= 50) {
      appendUtf8(plain, greek < 26 ? U'Α' + greek : U'α' + greek - 26);
    } else {
      plain += c < 0x80 ? written : lookUp(kAlikes, written, written);
    }
  }
  return plain;
}

}  // namespace pendula
