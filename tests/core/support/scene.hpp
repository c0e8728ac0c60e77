#pragma once

#include <gtest/gtest.h>

#include <memory>
#include <stdexcept>
#include <string>

#include "support/loading.hpp"

namespace pendula::testing {

inline LoadOptions withMethod(const std::string& method, const std::string& tolerance = "1e-12",
                              const std::string& step = "0.001") {
  return {{}, method, tolerance, step};
}

/// A loaded scenario. What goes wrong is thrown, which fails the test with the message.
class Scene {
 public:
  explicit Scene(const std::string& text, const LoadOptions& options = {}) {
    Loader loader(text, options);
    loader.resume();
    simulation = loader.take();
    for (const Message& message : loader.messages()) messages += message.place.path + ": " + message.text + "\n";
    if (!simulation) throw std::runtime_error(messages);
  }

  double at(double time, const std::string& formula) {
    if (simulation->advance(time, kAmpleWork) != Progress::Reached) {
      throw std::runtime_error("stuck at " + std::to_string(simulation->time()) + ": " + simulation->failure());
    }
    return simulation->read(formula);
  }

  /// Why the run does not get to this time.
  std::string failureBefore(double time) {
    EXPECT_EQ(simulation->advance(time, kAmpleWork), Progress::Failed);
    return simulation->failure();
  }

  std::unique_ptr<Simulation> simulation;
  std::string messages;  ///< from loading

 private:
  static constexpr std::int64_t kAmpleWork = 2'000'000'000;
};

inline ::testing::AssertionResult mentions(const std::string& text, const std::string& part) {
  if (text.find(part) != std::string::npos) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << '"' << part << "\" is not in: " << text;
}

}  // namespace pendula::testing
