#include "scenario/diagnostics.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"

namespace pendula {

void Diagnostics::report(const InputError& error, const Json* fallback) {
  if (error.isKnown) {
    ++errorCount_;
  } else if (error.where != nullptr) {
    add(Severity::Error, error.what(), placeOf(*error.where, error.offset, error.length));
  } else {
    add(Severity::Error, error.what(),
        fallback != nullptr ? placeOfKey(*fallback) : placeAt("", error.offset, error.length));
  }
}

void Diagnostics::warn(const Json* value, const std::string& text) {
  // Finding a place takes a pass over the text, and each member of a group may warn again.
  const std::pair warning(value, text);
  if (isFull(Severity::Warning) || std::find(warned_.begin(), warned_.end(), warning) != warned_.end()) return;
  warned_.push_back(warning);
  add(Severity::Warning, text, value != nullptr ? placeOfKey(*value) : Place());
}

bool Diagnostics::isFull(Severity severity) const {
  return std::count_if(messages_.begin(), messages_.end(),
                       [&](const Message& message) { return message.severity == severity; }) >= limits::kMessages;
}

void Diagnostics::add(Severity severity, const std::string& text, const Place& place) {
  if (severity == Severity::Error) ++errorCount_;
  const bool said = std::any_of(messages_.begin(), messages_.end(), [&](const Message& message) {
    return message.text == text && message.place.path == place.path && message.place.offset == place.offset;
  });
  if (said || isFull(severity)) return;
  const auto later = std::find_if(messages_.begin(), messages_.end(),
                                  [&](const Message& message) { return message.place.offset > place.offset; });
  messages_.insert(later, {severity, text, place});
}

Place Diagnostics::placeOf(const Json& value, int offset, int length) const {
  if (value.is(Json::Kind::Object)) return placeOfKey(value);
  // An escape in the string shifts its characters; the whole string is marked then.
  const bool verbatim = value.offset >= 0 && value.length == count(value.text) + 2;
  if (offset < 0 || !verbatim) return placeAt(value.path(), value.offset, value.length);
  return placeAt(value.path(), value.offset + 1 + offset, std::max(length, 1));
}

Place Diagnostics::placeOfKey(const Json& value) const {
  if (value.keyOffset >= 0) return placeAt(value.path(), value.keyOffset, value.keyLength);
  return placeAt(value.path(), value.offset, value.is(Json::Kind::Object) ? 1 : value.length);
}

Place Diagnostics::placeAt(std::string path, int offset, int length) const {
  Place place{std::move(path)};
  if (offset < 0 || (isFull(Severity::Error) && errorCount_ > 0)) return place;
  place.line = place.column = 1;
  for (int at = 0; at < std::min(offset + length, count(text_));) {
    const CodePoint next = decodeUtf8(text_, at);
    const int units = next.value >= 0x10000 ? 2 : 1;
    if (at >= offset) {
      place.length += units;
    } else {
      const bool breaks = next.value == '\n' || (next.value == '\r' && text_.substr(at + 1, 1) != "\n");
      place.offset += units;
      place.line += breaks ? 1 : 0;
      if (at > 0 || next.value != 0xFEFF) place.column = breaks ? 1 : place.column + units;
    }
    at += next.bytes;
  }
  return place;
}

}  // namespace pendula
