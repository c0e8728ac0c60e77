#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "model/settings.hpp"
#include "scenario/json.hpp"
#include "scenario/options.hpp"

namespace pendula {

/// A lone param, as a slider shows it.
struct ParamView {
  std::string name;
  double value = 0;
  std::optional<double> min;
  std::optional<double> max;
  std::optional<double> step;
  std::string unit;
  std::string label;
  int offset = 0;  ///< in the text
};

struct SweepAxis {
  std::string name;
  std::vector<double> values;
  std::vector<std::string> methods;  ///< instead of values, for `method`
};

/// What the sections `params`, `run` and `sweep` come to under a host's overrides. Each run has its own.
struct Setup {
  LoadOptions options;
  std::deque<Json> supplied;             ///< the overrides, as values that a message can name
  std::vector<const Json*> definitions;  ///< the formula in force for each entry of `params`
  std::vector<double> values;            ///< of all members of those entries, in order
  std::vector<ParamView> params;         ///< in the order of the text
  std::vector<SweepAxis> sweep;
  Settings settings;
};

}  // namespace pendula
