#pragma once

#include <cstdint>
#include <exception>

namespace pendula {

/// Work that cannot pause has outlasted the host's patience. Whatever it was done on is half-changed, and must be
/// thrown away.
struct Overrun : std::exception {};

/// While one lives, counted work throws Overrun once it has taken more than `patience` seconds. It is the last resort
/// for what a budget cannot split, such as one step, and changes no result.
class Watchdog {
 public:
  Watchdog(double (*clock)(), double patience);
  ~Watchdog();
  Watchdog(const Watchdog&) = delete;
  Watchdog& operator=(const Watchdog&) = delete;

  static void count(std::int64_t work) {
    if ((workUntilCheck -= work) < 0) checkClock();
  }

 private:
  static constexpr std::int64_t kWorkBetweenChecks = 50'000;
  static inline thread_local std::int64_t workUntilCheck = kWorkBetweenChecks;
  static inline thread_local Watchdog* active = nullptr;

  static void checkClock();

  double (*clock_)();
  double patience_;
  double spent_ = 0;
  double checkedAt_ = -1;
};

/// An amount of work that the watchdog sees grow. A unit is one inner-loop operation, a few nanoseconds.
class Work {
 public:
  void operator+=(std::int64_t more) {
    total_ += more;
    Watchdog::count(more);
  }
  operator std::int64_t() const { return total_; }  // NOLINT(google-explicit-constructor): it is read as a number

 private:
  std::int64_t total_ = 0;
};

}  // namespace pendula
