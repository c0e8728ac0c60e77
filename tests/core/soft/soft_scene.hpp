#pragma once

#include <gtest/gtest.h>

#include <memory>
#include <stdexcept>
#include <string>

#include "simulation/loader.hpp"

namespace pendula::testing {

/// A scenario in motion, from the members of its three main sections.
class SoftScene {
 public:
  SoftScene(const std::string& bodies, const std::string& contact, const std::string& rest = "") {
    Loader loader(R"({"bodies": {)" + bodies + R"(}, "contacts": {"hit": {)" + contact + "}}, " + rest + "}");
    loader.resume();
    simulation = loader.take();
    if (!simulation)
      throw std::runtime_error(loader.messages().front().place.path + ": " + loader.messages().front().text);
  }

  double at(double time, const std::string& formula) {
    constexpr std::int64_t kAmpleWork = 2'000'000'000;
    if (simulation->advance(time, kAmpleWork) != Progress::Reached) {
      throw std::runtime_error("stuck at " + std::to_string(simulation->time()) + ": " + simulation->failure());
    }
    return simulation->read(formula);
  }

  std::unique_ptr<Simulation> simulation;
};

inline const std::string kSoftFloor = R"j("floor": {"shape": {"type": "line"}}, )j";
inline const std::string kSoftGravity = R"j("gravity": [0, -10], )j";

}  // namespace pendula::testing
