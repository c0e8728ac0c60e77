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
  /// Loads the more exact reference run that the trust horizon compares with.
  bool reference = false;
  /// Whether large groups of forces go through the array kernels. Tests turn it off to compare.
  bool batches = true;
  /// Reads every param as the number that it is, so that the model serves no other values.
  bool foldsParams = false;
  /// Holds t at 0, so that drives stand still: the model of which statics speaks.
  bool holdsTime = false;
  /// With `holdsTime`, params that may move; see ParamInput.
  std::vector<std::string> inputs;
  /// The host's way to put a name into Unicode's normal form C. Without it, names match byte by byte.
  std::string (*normalise)(const std::string& name) = nullptr;
};

}  // namespace pendula
