#pragma once

#include <cstdlib>
#include <numeric>
#include <string>
#include <vector>

namespace pendula::testing {

/// The first `usually` seeds, unless PENDULA_SCENES gives another number or PENDULA_FIRST_SCENE another start.
inline std::vector<int> seedsToTry(int usually) {
  const auto numberFrom = [](const char* name, int otherwise) {
    const char* text = std::getenv(name);  // NOLINT(concurrency-mt-unsafe)
    return text != nullptr ? std::stoi(text) : otherwise;
  };
  std::vector<int> seeds(numberFrom("PENDULA_SCENES", usually));
  std::iota(seeds.begin(), seeds.end(), numberFrom("PENDULA_FIRST_SCENE", 0));
  return seeds;
}

}  // namespace pendula::testing
