#pragma once

#include <cstdint>
#include <vector>

#include "model/state.hpp"

namespace pendula {

/// Snapshots to seek back from, evenly spaced in work. When they fill their room every other one goes, so an endless
/// run takes bounded memory.
class History {
 public:
  explicit History(const State& start);

  /// Keeps a copy if enough work has been done since the last. `work` is that of the step which led to it.
  void offer(const State& state, std::int64_t work);
  /// The latest snapshot before `time`; the start if there is none.
  [[nodiscard]] const State& before(double time) const;
  /// Forgets the snapshots from this time on.
  void dropFrom(double time);

 private:
  std::vector<State> snapshots_;
  std::size_t room_;
  std::int64_t spacing_;
  std::int64_t work_ = 0;
};

}  // namespace pendula
