#include "run/horizon.hpp"

#include "run/reference_run.hpp"

namespace pendula {
namespace {

constexpr double kShareOfScene = 1e-3;
/// The interval in which the runs part is looked at again in this many pieces.
constexpr int kRefinement = 32;

}  // namespace

HorizonSearch::HorizonSearch(Simulation& run, Simulation& reference, double until, double distance)
    : run_(run),
      reference_(reference),
      metric_(run.instance()),
      until_(until),
      givenDistance_(distance),
      samplesImpacts_(traitsOf(run.model().settings.method).stepsOverImpacts &&
                      !traitsOf(reference.model().settings.method).stepsOverImpacts) {}

double HorizonSearch::distance() const { return givenDistance_ > 0 ? givenDistance_ : kShareOfScene * metric_.size(); }

std::int64_t HorizonSearch::spent() const { return run_.meter().work + reference_.meter().work; }

bool HorizonSearch::resume(std::int64_t work) {
  const std::int64_t before = spent();
  while (pass_ != Pass::Done) {
    Simulation& behind = run_.time() != target_ ? run_ : reference_;
    if (samplesImpacts_ && pass_ == Pass::Survey && reference_.time() != target_) {
      stepReference();
    } else if (behind.time() != target_) {
      if (behind.advance(target_, work - (spent() - before)) == Progress::Failed) shortenToFailure(behind);
    } else {
      const Sample& sample = reference_.sample();
      const double error = errorOverDifference(sample.state().method) * metric_.distance(run_.sample().y, sample.y);
      run_.meter().work += 100 + 10 * std::int64_t{count(sample.y)};
      pass_ == Pass::Survey ? survey(error) : refine(error);
    }
    if (spent() - before >= work) break;
  }
  const double untrustedFrom = std::min(run_.untrustedFrom(), reference_.untrustedFrom());
  if (pass_ == Pass::Done && untrustedFrom <= result_.time && untrustedFrom < until_)
    result_ = {untrustedFrom, result_.distance, Horizon::Reason::Faulty};
  return pass_ == Pass::Done;
}

/// Moreau's method rounds off an impact, so its error has a brief peak at the true instant.
void HorizonSearch::stepReference() {
  if (reference_.advance(target_, 0) == Progress::Failed) return shortenToFailure(reference_);
  if (!reference_.takeOccurrences().empty() && reference_.time() > compared_) target_ = reference_.time();
}

/// A few samples to a step of the run, since an error that swings can pass the distance and come back.
double HorizonSearch::nextInterval() const {
  const double fine = compared_ / std::min(2000.0, 4 * static_cast<double>(run_.meter().steps + 1));
  return std::min(compared_ > 0 ? fine : 1e-4, until_ / 200);
}

void HorizonSearch::survey(double error) {
  // Just before a failure the scene may grow without bound.
  if (result_.reason != Horizon::Reason::Stopped) metric_.include(run_.sample().y);
  const double allowed = distance();
  while (!peaks_.empty() && peaks_.front().error <= allowed) peaks_.pop_front();
  if (error > (peaks_.empty() ? allowed : 1.001 * peaks_.back().error)) peaks_.push_back({compared_, target_, error});
  compared_ = target_;

  // Once the runs are a twentieth of the scene apart, the rest says nothing of its size. The first few samples do not
  // count for that: a scene that grows from a point is all error at first.
  constexpr double kDiverged = 50;
  constexpr int kFirstSamples = 200;
  const bool diverged =
      givenDistance_ > 0 ? error > allowed : ++samples_ > kFirstSamples && error > kDiverged * allowed;
  if (diverged || compared_ >= std::min(until_, run_.untrustedFrom())) return endSurvey();
  const bool bothEnded = run_.endedAt() && reference_.endedAt();
  target_ = bothEnded ? until_ : std::min(until_, std::nextafter(compared_ + nextInterval(), kInfinity));
}

void HorizonSearch::endSurvey() {
  result_.distance = distance();
  result_.time = peaks_.empty() ? compared_ : peaks_.front().before;
  pass_ = peaks_.empty() ? Pass::Done : Pass::Refine;
  if (peaks_.empty()) return;
  result_.reason = Horizon::Reason::Parted;
  target_ = result_.time;
}

void HorizonSearch::refine(double error) {
  const Peak& peak = peaks_.front();
  const double next = target_ + (peak.time - peak.before) / kRefinement;
  if (error <= result_.distance) result_.time = target_;
  if (error > result_.distance || next >= peak.time || next == target_) pass_ = Pass::Done;
  target_ = next;
}

void HorizonSearch::shortenToFailure(const Simulation& failed) {
  if (pass_ == Pass::Refine) {
    pass_ = Pass::Done;
    return;
  }
  result_.reason = Horizon::Reason::Stopped;
  until_ = failed.time() * (1 - 1e-9);
  if (until_ <= compared_ || until_ >= target_) return endSurvey();
  target_ = until_;
}

}  // namespace pendula
