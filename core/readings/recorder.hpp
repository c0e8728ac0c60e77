#pragma once

#include <string>
#include <vector>

#include "scenario/instance.hpp"
#include "simulation/occurrence.hpp"

namespace pendula {

/// When a recorder takes a row. Any mix is valid.
struct Schedule {
  double every = 0;  ///< at the multiples of this, from 0 on
  int perStep = 0;   ///< this often in each step, and on both sides of each jump, so that no peak is lost
  std::string on;    ///< just after each firing or hit of this event or contact: a name, or a member such as `hit[2]`
};

/// Keeps a schedule, and the rows that were taken by it.
class Recorder {
 public:
  /// Throws InputError.
  Recorder(const Instance& instance, int probeHandle, const Schedule& schedule);

  /// Makes the next row the first at or after this time.
  void restartAt(double time);
  /// The next time of `every` or `perStep` in the step from `start` to `end`; infinite if there is none.
  [[nodiscard]] double nextTime(double start, double end) const;
  [[nodiscard]] bool followsSteps() const { return perStep_ > 0; }
  [[nodiscard]] bool waitsFor(const Occurrence& occurrence) const;
  void add(double time, const std::vector<double>& values);
  /// Says that the row for nextTime() has been taken.
  void pass(double time);

  int probe;
  std::vector<double> rows;

 private:
  [[nodiscard]] double gridTime(double index) const;

  double every_;
  double scale_ = 1;  ///< a power of ten that makes `every` whole, if there is one
  int perStep_;
  bool onContact_ = false;
  int onFirst_ = 0;
  int onCount_ = 0;
  double index_ = 0;
  double latest_ = -kInfinity;
};

}  // namespace pendula
