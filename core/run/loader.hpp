#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/message.hpp"
#include "run/launcher.hpp"
#include "run/simulation.hpp"
#include "scenario/options.hpp"

namespace pendula {

/// Turns scenario text (UTF-8) into a Simulation, in as many slices as the host likes. It never throws.
/// It passes over `notes`, `view`, `draw`, `plots` and a body's `color`, `colour` and `trail`, which are the page's.
class Loader {
 public:
  explicit Loader(std::string text, LoadOptions options = {});
  /// Starts the scenario of another simulation again, under these options in place of its own. The compiled model is
  /// shared, unless the options change its structure.
  Loader(const Simulation& original, LoadOptions options) : Loader(original.compiled(), std::move(options)) {}
  Loader(std::shared_ptr<const CompiledScenario> compiled, LoadOptions options);
  ~Loader();
  Loader(const Loader&) = delete;
  Loader& operator=(const Loader&) = delete;

  /// Spends about `work` (see Meter::work). True when it has finished, well or badly.
  bool resume(std::int64_t work = INT64_MAX);
  /// Errors and warnings, in the order of the text.
  [[nodiscard]] const std::vector<Message>& messages() const { return messages_; }
  /// The simulation at time 0, or null if there were errors.
  std::unique_ptr<Simulation> take() { return std::move(simulation_); }

 private:
  /// Where one fails, the next is tried.
  enum class Attempt {
    Reuse,    ///< the compiled scenario that was given
    Compile,  ///< with the params as inputs
    /// With each param as a number. A text can be valid only because a param is 0, as the position `a*sin(t)` of a
    /// body that is not fixed.
    CompileFolded
  };

  void compile(Attempt attempt, std::string text);
  void finishTask();
  void launch(std::shared_ptr<const Setup> setup);
  void fail();

  LoadOptions options_;
  Attempt attempt_ = Attempt::Reuse;
  std::shared_ptr<const CompiledScenario> compiled_;
  std::optional<Diagnostics> diagnostics_;
  std::unique_ptr<LoadTask> task_;  ///< null when it has finished
  std::function<void()> afterTask_;
  std::vector<Message> messages_;
  std::unique_ptr<Simulation> simulation_;
};

}  // namespace pendula
