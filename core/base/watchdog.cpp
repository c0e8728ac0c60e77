#include "base/watchdog.hpp"

#include <algorithm>

namespace pendula {

Watchdog::Watchdog(double (*clock)(), double patience) : clock_(clock), patience_(patience) { onDuty = this; }

Watchdog::~Watchdog() { onDuty = nullptr; }

void Watchdog::look() {
  workUntilLook = kWorkBetweenLooks;
  if (onDuty == nullptr) return;
  Watchdog& dog = *onDuty;
  const double now = dog.clock_();
  // One long gap is a machine that slept, or a debugger.
  if (dog.lookedAt_ >= 0) dog.spent_ += std::min(now - dog.lookedAt_, dog.patience_ / 2);
  dog.lookedAt_ = now;
  if (dog.spent_ > dog.patience_) throw Overrun();
}

}  // namespace pendula
