#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/watchdog.hpp"

namespace pendula {

/// Lets nested loops pause on counted work, though they are written as plain functions. To pause is to unwind the
/// stack; to resume is to call the function again, and each step that has finished then returns its recorded result at
/// once. A finished step drops the records of those within it, so that replay stays short.
///
/// The function must therefore take the same path each time. Whatever is costly, changes something that outlives a
/// call, or reads something that changes, belongs in a step.
class Journal {
 public:
  /// Runs `body` for about this much work. True when it has returned.
  bool resume(std::int64_t budget, const std::function<void()>& body);

  /// A step. Its result lives until the enclosing step ends. A RunError is recorded like a result.
  template <class Compute>
  auto& once(Compute compute) {
    using Result = decltype(compute());
    return *static_cast<Result*>(
        record([&]() -> std::shared_ptr<void> { return std::make_shared<Result>(compute()); }));
  }
  /// A step without a result.
  void perform(const std::function<void()>& action);
  /// A step that repeats `round` until it returns false. A round may have steps of its own, and may be replayed from
  /// its beginning, so it changes lasting things only within those or after the last.
  void repeat(const std::function<bool()>& round);
  /// The same, with a state that each round may change as it likes. Returns the last state.
  template <class LoopState, class Round>
  LoopState& iterate(const LoopState& first, Round round) {
    LoopState& state = once([&] { return first; });
    repeat([&] {
      LoopState next = state;
      const bool goesOn = round(next);
      state = std::move(next);
      return goesOn;
    });
    return state;
  }

  Work work;

 private:
  struct Pause {};
  struct Record {
    std::shared_ptr<void> result;
    std::optional<std::string> failure;
  };

  void* record(const std::function<std::shared_ptr<void>()>& compute);
  /// Drops the records from this one on, as finished.
  void closeFrom(std::size_t first);
  void pauseIfDue() const;

  std::vector<Record> records_;
  std::size_t next_ = 0;
  std::int64_t until_ = 0;
  bool hasProgressed_ = false;
};

}  // namespace pendula
