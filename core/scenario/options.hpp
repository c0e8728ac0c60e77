#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace pendula {

/// What a host may change without touching the text. All values are formulas, but for the method's name.
struct LoadOptions {
  std::vector<std::pair<std::string, std::string>> set;  ///< params
  std::optional<std::string> method;
  std::optional<std::string> tolerance;
  std::optional<std::string> step;
  /// Loads the more exact twin that the trust horizon compares with.
  bool shadow = false;
  /// Whether large groups of forces go through the array kernels. Tests turn it off to compare.
  bool batches = true;
};

}  // namespace pendula
