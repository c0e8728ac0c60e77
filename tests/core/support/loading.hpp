#pragma once

#include <fstream>
#include <memory>
#include <sstream>
#include <stdexcept>
#include <string>

#include "base/failure.hpp"
#include "run/loader.hpp"

namespace pendula::testing {

/// A line for each error: its path, then its text.
inline std::string errorsOf(const Loader& loader) {
  std::string all;
  for (const Message& message : loader.messages()) {
    if (message.severity == Severity::Error) all += message.place.path + ": " + message.text + "\n";
  }
  return all;
}

inline std::string refusalOf(const std::string& text) {
  Loader loader(text);
  loader.resume();
  return errorsOf(loader);
}

inline std::unique_ptr<Simulation> loaded(const std::string& text, const LoadOptions& options = {}) {
  Loader loader(text, options);
  loader.resume();
  std::unique_ptr<Simulation> simulation = loader.take();
  if (!simulation) throw std::runtime_error(errorsOf(loader));
  return simulation;
}

/// The text of a scenario in tests/cases.
inline std::string caseText(const std::string& name) {
  std::stringstream text;
  text << std::ifstream(PENDULA_ROOT "/tests/cases/scenarios/" + name + ".json").rdbuf();
  return text.str();
}

}  // namespace pendula::testing
