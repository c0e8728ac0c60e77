#pragma once

#include <nanobind/nanobind.h>

#include <chrono>

#include "base/numbers.hpp"
#include "base/watchdog.hpp"

namespace pendula::python {

/// While one lives, other Python threads run, and a signal such as Ctrl+C ends the core's work, even within one step.
/// What it was working on is then half-changed, and must be thrown away.
class Unlocked {
 private:
  /// The watchdog's clock. It stands still, and throws with Python's error set if a signal's handler raises.
  static double checkSignals() {
    using Clock = std::chrono::steady_clock;
    static thread_local Clock::time_point due;
    if (Clock::now() < due) return 0;
    const nanobind::gil_scoped_acquire lock;
    if (PyErr_CheckSignals() != 0) throw Overrun();
    due = Clock::now() + std::chrono::milliseconds(100);
    return 0;
  }

  nanobind::gil_scoped_release release_;
  Watchdog watchdog_{checkSignals, kInfinity};
};

}  // namespace pendula::python
