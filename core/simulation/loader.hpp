#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "base/message.hpp"
#include "scenario/options.hpp"
#include "simulation/simulation.hpp"

namespace pendula {

/// Turns scenario text (UTF-8) into a Simulation, in as many slices as the host likes. It never throws.
/// It passes over `notes`, `view`, `draw`, `plots` and a body's `color`, `colour` and `trail`, which are the page's.
class Loader {
 public:
  explicit Loader(std::string text, LoadOptions options = {});
  ~Loader();
  Loader(const Loader&) = delete;
  Loader& operator=(const Loader&) = delete;

  /// Spends about `work` (see Meter::work). True when it has finished, well or badly.
  bool resume(std::int64_t work = INT64_MAX);
  /// Errors and warnings, in the order of the text.
  [[nodiscard]] const std::vector<Message>& messages() const;
  /// The simulation at time 0, or null if there were errors.
  std::unique_ptr<Simulation> take();

 private:
  struct Stages;
  std::unique_ptr<Stages> stages_;
};

}  // namespace pendula
