#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/failure.hpp"
#include "formula/syntax.hpp"

namespace pendula {

/// A JSON value that knows where it was written. General JSON libraries keep neither that nor duplicate keys.
struct Json {
  enum class Kind { Null, Boolean, Number, String, Array, Object };
  Kind kind = Kind::Null;
  double number = 0;  ///< 1 or 0 for a Boolean
  std::string text;
  std::vector<Json> items;  ///< of an array, or the values of an object
  std::string key;          ///< of a value in an object

  int offset = -1;  ///< in bytes; -1 for a value that a host supplied, whose `key` then names its origin
  int length = 0;
  int keyOffset = -1;
  int keyLength = 0;
  const Json* parent = nullptr;
  mutable std::shared_ptr<const Syntax> formula;  ///< `text`, parsed on first use

  [[nodiscard]] bool is(Kind other) const { return kind == other; }
  /// The value of a key, or null; also null if this is no object.
  [[nodiscard]] const Json* find(std::string_view name) const;
  /// Such as `forces.coil.between[1]`; from `ancestor` on, if one is given.
  [[nodiscard]] std::string path(const Json* ancestor = nullptr) const;
  /// Such as "a list".
  [[nodiscard]] std::string kindName() const;
};

/// Reads JSON with comments, trailing commas and a byte order mark. Throws InputError with an offset in `text`.
std::unique_ptr<Json> parseJson(std::string_view text);

/// Whether the value of this key is words for a reader, and no formula.
bool holdsProse(std::string_view key);

/// Bad input at a value; `offset` is within its text, if it is a formula.
struct PlacedError : InputError {
  PlacedError(const Json& value, const std::string& text, int offsetInText = -1, int lengthInText = 0)
      : InputError(text, offsetInText, lengthInText) {
    where = &value;
  }
};

/// Something needed is itself wrong, and that has been said.
struct KnownError : InputError {
  KnownError() : InputError("This depends on an entry that has an error.") { isKnown = true; }
};

}  // namespace pendula
