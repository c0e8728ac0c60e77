#include "readings/recorder.hpp"

#include "base/text.hpp"

namespace pendula {

Recorder::Recorder(const Instance& instance, int probeHandle, const Schedule& schedule)
    : probe(probeHandle), every_(schedule.every), perStep_(std::clamp(schedule.perStep, 0, 1000)) {
  if (!(every_ >= 0 && every_ < kInfinity)) throw InputError("The time between rows must be positive.");
  constexpr double kFinest = 1e15;
  while (scale_ < kFinest && std::round(every_ * scale_) / scale_ != every_) scale_ *= 10;
  if (schedule.on.empty()) return;
  const Json name{Json::Kind::String, 0, schedule.on};
  const Selection selection = Query(instance).scope.select(name);
  const Entry& entry = *selection.entry;
  if (entry.section != Section::Events && entry.section != Section::Contacts) {
    throw InputError(ticked(entry.name) + " is neither an event nor a contact.");
  }
  onContact_ = entry.section == Section::Contacts;
  onFirst_ = entry.first + selection.first;
  onCount_ = selection.count;
}

/// 3 × 0.1 is 0.30000000000000004, and 3/10 is 0.3.
double Recorder::gridTime(double index) const {
  const double whole = std::round(every_ * scale_);
  return whole / scale_ == every_ && index * whole < 0x1p53 ? index * whole / scale_ : index * every_;
}

void Recorder::restartAt(double time) {
  latest_ = std::nextafter(time, -kInfinity);
  if (every_ == 0) return;
  index_ = std::floor(time / every_);
  if (gridTime(index_) < time) index_ += 1;
}

double Recorder::nextTime(double start, double end) const {
  double next = every_ > 0 ? gridTime(index_) : kInfinity;
  if (perStep_ == 0 || end == kInfinity || end <= start) return next;
  const double part = (end - start) / perStep_;
  for (int i = static_cast<int>(std::clamp((latest_ - start) / part, 0.0, static_cast<double>(perStep_))); i < perStep_;
       ++i) {
    if (start + i * part > latest_) return std::min(next, start + i * part);
  }
  return next;
}

bool Recorder::waitsFor(const Occurrence& occurrence) const {
  return occurrence.isContact == onContact_ && occurrence.item >= onFirst_ && occurrence.item < onFirst_ + onCount_;
}

void Recorder::add(double time, const std::vector<double>& values) {
  rows.push_back(time);
  rows.insert(rows.end(), values.begin(), values.end());
  latest_ = time;
}

void Recorder::pass(double time) {
  if (every_ > 0 && gridTime(index_) <= time) index_ += 1;
}

}  // namespace pendula
