#include "simulation/history.hpp"

namespace pendula {
namespace {

constexpr std::size_t kHistoryBytes = 12 << 20;
constexpr std::size_t kMostSnapshots = 256;

}  // namespace

History::History(const State& start)
    : snapshots_{start},
      room_(std::clamp<std::size_t>(kHistoryBytes / (sizeof(double) * (start.y.size() + start.scales.size()) + 1), 4,
                                    kMostSnapshots)),
      spacing_(500'000 + 1000 * static_cast<std::int64_t>(start.y.size())) {}

void History::offer(const State& state, std::int64_t work) {
  if (state.time <= snapshots_.back().time) return;
  work_ += work;
  if (work_ < spacing_) return;
  work_ = 0;
  if (snapshots_.size() >= room_) {
    const std::size_t kept = (snapshots_.size() + 1) / 2;
    for (std::size_t i = 1; i < kept; ++i) snapshots_[i] = std::move(snapshots_[2 * i]);
    snapshots_.resize(kept);
    spacing_ *= 2;
  }
  snapshots_.push_back(state);
}

const State& History::before(double time) const {
  return *(std::partition_point(snapshots_.begin() + 1, snapshots_.end(),
                                [&](const State& state) { return state.time < time; }) -
           1);
}

void History::dropFrom(double time) {
  while (snapshots_.size() > 1 && snapshots_.back().time >= time) snapshots_.pop_back();
}

}  // namespace pendula
