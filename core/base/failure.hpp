#pragma once

#include <stdexcept>
#include <string>

namespace pendula {

struct Json;

/// Bad input. The reader that catches it adds the place, and hands it on as a Message.
struct InputError : std::runtime_error {
  explicit InputError(const std::string& text, int offsetInText = -1, int lengthInText = 0)
      : std::runtime_error(text), offset(offsetInText), length(lengthInText) {}
  int offset;  ///< in bytes from the start of the formula, or -1
  int length;
  const Json* where = nullptr;  ///< the value at fault, if the thrower knows it
  bool isKnown = false;         ///< it follows from an error that has been reported
};

/// The run cannot go on. The driver turns it into a stop reason, adds the time, and keeps the last good state.
struct RunError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace pendula
