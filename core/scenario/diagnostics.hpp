#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/message.hpp"
#include "scenario/json.hpp"

namespace pendula {

/// Gathers the errors and warnings of one text, and works out their places.
class Diagnostics {
 public:
  explicit Diagnostics(std::string_view text, std::vector<Message> warnings = {})
      : text_(text), messages_(std::move(warnings)) {}

  /// At its own place if it is a PlacedError, else at `fallback`; with neither, its offset is one in the text.
  void report(const InputError& error, const Json* fallback);
  void error(const Json& value, const std::string& text) { report(PlacedError(value, text), nullptr); }
  void errorAtKey(const Json& value, const std::string& text) { add(Severity::Error, text, placeOfKey(value)); }
  void warn(const Json* value, const std::string& text);

  /// How many errors have come up, those that repeat an earlier one too.
  [[nodiscard]] int errorCount() const { return errorCount_; }
  /// In the order of the text.
  [[nodiscard]] const std::vector<Message>& messages() const { return messages_; }

 private:
  void add(Severity severity, const std::string& text, const Place& place);
  [[nodiscard]] Place placeOf(const Json& value, int offset, int length) const;
  [[nodiscard]] Place placeOfKey(const Json& value) const;
  [[nodiscard]] Place placeAt(std::string path, int offset, int length) const;
  [[nodiscard]] bool isFull(Severity severity) const;

  std::string_view text_;
  std::vector<Message> messages_;
  int errorCount_ = 0;
  std::vector<std::pair<const Json*, std::string>> warned_;
};

}  // namespace pendula
