#include "base/watchdog.hpp"

#include <algorithm>

namespace pendula {

Watchdog::Watchdog(double (*clock)(), double patience) : clock_(clock), patience_(patience) { active = this; }

Watchdog::~Watchdog() { active = nullptr; }

void Watchdog::checkClock() {
  workUntilCheck = kWorkBetweenChecks;
  if (active == nullptr) return;
  Watchdog& dog = *active;
  const double now = dog.clock_();
  // One long gap is a machine that slept, or a debugger.
  if (dog.checkedAt_ >= 0) dog.spent_ += std::min(now - dog.checkedAt_, dog.patience_ / 2);
  dog.checkedAt_ = now;
  if (dog.spent_ > dog.patience_) throw Overrun();
}

}  // namespace pendula
