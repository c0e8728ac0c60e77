#pragma once

#include <string>

namespace pendula {

/// A place in the scenario text. Lines and columns start at 1, and are 0 where the text has no such place.
struct Place {
  std::string path;  ///< such as `forces.coil.between[1]`
  int line = 0;
  int column = 0;
  int offset = 0;  ///< in UTF-16 code units, as editors count
  int length = 0;
};

enum class Severity { Error, Warning };

struct Message {
  Severity severity = Severity::Error;
  std::string text;
  Place place;
};

}  // namespace pendula
