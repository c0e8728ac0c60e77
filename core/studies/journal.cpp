#include "studies/journal.hpp"

#include <algorithm>

#include "base/failure.hpp"

namespace pendula {

bool Journal::resume(std::int64_t budget, const std::function<void()>& body) {
  until_ = work + std::min<std::int64_t>(budget, INT64_MAX - work);
  next_ = 0;
  hasProgressed_ = false;
  try {
    body();
  } catch (const Pause&) {
    return false;
  }
  return true;
}

void Journal::pauseIfDue() const {
  if (hasProgressed_ && work >= until_) throw Pause();  // NOLINT(hicpp-exception-baseclass): nothing else may catch it
}

void Journal::closeFrom(std::size_t first) {
  while (records_.size() > first) records_.pop_back();
  next_ = first;
  hasProgressed_ = true;
  work += 200;
}

void* Journal::record(const std::function<std::shared_ptr<void>()>& compute) {
  if (next_ == records_.size()) {
    pauseIfDue();
    records_.emplace_back();
  }
  const std::size_t at = next_++;
  if (!records_[at].result && !records_[at].failure) {
    Record made;
    try {
      made.result = compute();
    } catch (const RunError& error) {
      made.failure = error.what();
    }
    closeFrom(at + 1);
    records_[at] = std::move(made);
  }
  if (const std::optional<std::string>& failure = records_[at].failure) throw RunError(*failure);
  return records_[at].result.get();
}

void Journal::perform(const std::function<void()>& action) {
  once([&] {
    action();
    return true;
  });
}

void Journal::repeat(const std::function<bool()>& round) {
  perform([&] {
    const std::size_t first = next_;
    while (round()) {
      closeFrom(first);
      pauseIfDue();
    }
  });
}

}  // namespace pendula
