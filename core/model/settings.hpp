#pragma once

#include <optional>

#include "model/method.hpp"

namespace pendula {

struct Settings {
  Method method = Method::Auto;
  std::optional<double> duration;
  double tolerance = 1e-12;
  double step = 0.001;

  bool operator==(const Settings&) const = default;
};

}  // namespace pendula
