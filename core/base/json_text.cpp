#include "base/json_text.hpp"

#include <array>
#include <cmath>
#include <cstdio>

namespace pendula {

JsonText JsonText::listOf(std::initializer_list<double> numbers) {
  JsonText all = list();
  for (const double value : numbers) all.number("", value);
  return all;
}

JsonText& JsonText::put(std::string_view key, std::string_view written) {
  if (text_.size() > 1) text_ += ',';
  if (!key.empty()) text_.append("\"").append(key).append("\":");
  text_ += written;
  return *this;
}

JsonText& JsonText::number(std::string_view key, double value) {
  if (!std::isfinite(value)) return put(key, "null");
  std::array<char, 32> digits{};
  const int length = std::snprintf(digits.data(), digits.size(), "%.17g", value);  // enough to give the same bits back
  return put(key, {digits.data(), static_cast<std::size_t>(length)});
}

JsonText& JsonText::flag(std::string_view key, bool value) { return put(key, value ? "true" : "false"); }

JsonText& JsonText::text(std::string_view key, std::string_view value) {
  constexpr std::string_view kHex = "0123456789abcdef";
  put(key, "\"");
  std::size_t written = 0;
  for (std::size_t at = 0; at < value.size(); ++at) {
    const auto code = static_cast<unsigned char>(value[at]);
    if (code >= 0x20 && code != '"' && code != '\\') continue;
    text_.append(value.substr(written, at - written)).append("\\u00").append({kHex[code / 16], kHex[code % 16]});
    written = at + 1;
  }
  text_.append(value.substr(written)) += '"';
  return *this;
}

JsonText& JsonText::part(std::string_view key, const JsonText& value) {
  put(key, value.text_).text_ += value.closer_;
  return *this;
}

}  // namespace pendula
