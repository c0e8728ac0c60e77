#include "simulation/horizon.hpp"

#include "simulation/shadow.hpp"

namespace pendula {
namespace {

constexpr double kShareOfScene = 1e-3;
/// The interval in which the runs part is looked at again in this many pieces.
constexpr int kRefinement = 32;

}  // namespace

Comparison::Comparison(Simulation& run, Simulation& shadow, double until, double distance)
    : run_(run),
      shadow_(shadow),
      gauge_(run.scenario()),
      until_(until),
      givenDistance_(distance),
      looksAtImpacts_(run.scenario().model.settings.method == Method::Moreau &&
                      shadow.scenario().model.settings.method != Method::Moreau) {}

double Comparison::distance() const { return givenDistance_ > 0 ? givenDistance_ : kShareOfScene * gauge_.size(); }

std::int64_t Comparison::spent() const { return run_.meter().work + shadow_.meter().work; }

bool Comparison::resume(std::int64_t work) {
  const std::int64_t before = spent();
  while (stage_ != Stage::Done) {
    Simulation& behind = run_.time() != target_ ? run_ : shadow_;
    if (looksAtImpacts_ && stage_ == Stage::Survey && shadow_.time() != target_) {
      stepShadow();
    } else if (behind.time() != target_) {
      if (behind.advance(target_, work - (spent() - before)) == Progress::Failed) shortenToFailure(behind);
    } else {
      const Sample& sample = shadow_.sample();
      const double error = errorOverDifference(sample.state().method) * gauge_.distance(run_.sample().y, sample.y);
      run_.meter().work += 100 + 10 * std::int64_t{count(sample.y)};
      stage_ == Stage::Survey ? survey(error) : refine(error);
    }
    if (spent() - before >= work) break;
  }
  return stage_ == Stage::Done;
}

/// Moreau's method rounds off an impact, so its error has a brief peak at the true instant.
void Comparison::stepShadow() {
  if (shadow_.advance(target_, 0) == Progress::Failed) return shortenToFailure(shadow_);
  if (!shadow_.takeOccurrences().empty() && shadow_.time() > looked_) target_ = shadow_.time();
}

/// A few samples to a step of the run, since an error that swings can pass the distance and come back.
double Comparison::nextInterval() const {
  const double fine = looked_ / std::min(2000.0, 4 * static_cast<double>(run_.meter().steps + 1));
  return std::min(looked_ > 0 ? fine : 1e-4, until_ / 200);
}

void Comparison::survey(double error) {
  // Just before a failure the scene may grow without bound.
  if (result_.reason != Horizon::Reason::Stopped) gauge_.include(run_.sample().y);
  const double allowed = distance();
  while (!peaks_.empty() && peaks_.front().error <= allowed) peaks_.pop_front();
  if (error > (peaks_.empty() ? allowed : 1.001 * peaks_.back().error)) peaks_.push_back({looked_, target_, error});
  looked_ = target_;

  // Once the runs are a twentieth of the scene apart, the rest says nothing of its size. The first few samples do not
  // count for that: a scene that grows from a point is all error at first.
  constexpr double kAstray = 50;
  constexpr int kFirstSamples = 200;
  const bool astray = givenDistance_ > 0 ? error > allowed : ++samples_ > kFirstSamples && error > kAstray * allowed;
  if (astray || looked_ >= until_) return endSurvey();
  const bool bothEnded = run_.endedAt() && shadow_.endedAt();
  target_ = bothEnded ? until_ : std::min(until_, std::nextafter(looked_ + nextInterval(), kInfinity));
}

void Comparison::endSurvey() {
  result_.distance = distance();
  result_.time = peaks_.empty() ? looked_ : peaks_.front().before;
  stage_ = peaks_.empty() ? Stage::Done : Stage::Refine;
  if (peaks_.empty()) return;
  result_.reason = Horizon::Reason::Parted;
  target_ = result_.time;
}

void Comparison::refine(double error) {
  const Peak& peak = peaks_.front();
  const double next = target_ + (peak.time - peak.before) / kRefinement;
  if (error <= result_.distance) result_.time = target_;
  if (error > result_.distance || next >= peak.time || next == target_) stage_ = Stage::Done;
  target_ = next;
}

void Comparison::shortenToFailure(const Simulation& failed) {
  if (stage_ == Stage::Refine) {
    stage_ = Stage::Done;
    return;
  }
  result_.reason = Horizon::Reason::Stopped;
  until_ = failed.time() * (1 - 1e-9);
  if (until_ <= looked_ || until_ >= target_) return endSurvey();
  target_ = until_;
}

}  // namespace pendula
