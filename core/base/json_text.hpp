#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

namespace pendula {

/// A list or an object, written as it is built.
class JsonText {
 public:
  static JsonText list() { return JsonText(']'); }
  static JsonText object() { return JsonText('}'); }
  static JsonText listOf(std::initializer_list<double> numbers);

  /// Each adds a value: under `key` in an object, or with an empty key in a list. A number that is not finite is null.
  JsonText& number(std::string_view key, double value);
  JsonText& flag(std::string_view key, bool value);
  JsonText& text(std::string_view key, std::string_view value);
  JsonText& part(std::string_view key, const JsonText& value);

  [[nodiscard]] std::string finished() const { return text_ + closer_; }

 private:
  explicit JsonText(char closer) : text_(closer == ']' ? "[" : "{"), closer_(closer) {}
  JsonText& put(std::string_view key, std::string_view written);

  std::string text_;
  char closer_;
};

}  // namespace pendula
