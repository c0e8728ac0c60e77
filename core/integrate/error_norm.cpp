#include "integrate/error_norm.hpp"

namespace pendula {
namespace {

/// Far below any physical quantity. It ends the shrinking of steps for a motion that sets out from exactly 0 as a high
/// or a fractional power of the time, whose relative error is the same for any step.
constexpr double kNegligibleError = 1e-70;

}  // namespace

ErrorNorm::ErrorNorm(OdeProblem& problem, int size, double tolerance)
    : problem_(problem), tolerance_(tolerance), roundOff_(size, kNegligibleError) {}

void ErrorNorm::start(ConstValues scales) {
  if (scales.empty()) ones_.resize(roundOff_.size(), 1);
  scales_ = scales.empty() ? ConstValues(ones_) : scales;
  if (isMeasured_) std::fill(roundOff_.begin(), roundOff_.end(), kNegligibleError);
  isMeasured_ = false;
}

/// In an explicit step each round also varies y by what the last one found, since round-off in a rate passes on to
/// whatever integrates it.
void ErrorNorm::sampleRoundOff(double time, ConstValues y, ConstValues rates, double length, const Response& response) {
  // Round-off then makes up a twentieth of the allowed error or less, so that steps can still grow.
  const double margin = response ? 16 : 8;
  const auto vary = [&](int round) {
    for (int i = 0; i < count(y); ++i) {
      const double carried = response ? 0 : roundOff_[i] / (8 * margin);
      varied_[i] = y[i] + 4 * scatter(i, round) * (kEpsilon * std::abs(y[i]) + carried);
    }
    problem_.roundedDerivative(time * (1 + 2 * scatter(-1, round) * kEpsilon), varied_, change_, round + 1);
    for (int i = 0; i < count(y); ++i) change_[i] = margin * (change_[i] - rates[i]) * (response ? 1 : length);
    if (response && allFinite(change_)) response(change_);
    return allFinite(change_);
  };
  std::fill(roundOff_.begin(), roundOff_.end(), kNegligibleError);
  std::vector<double> second;
  for (int round = 0; round < (response ? 2 : 3); ++round) {
    if (!vary(round)) return;
    if (round == 2) second = roundOff_;
    for (int i = 0; i < count(y); ++i) roundOff_[i] = std::max(roundOff_[i], std::abs(change_[i]));
  }
  if (response || !vary(3)) return;
  // What still grows in a fourth round is the instability of too long a step, which must not excuse its error.
  const bool isUnstable = maxAbs(change_) > 16 * maxAbs(second);
  for (int i = 0; i < count(y); ++i) {
    const double growth = std::abs(change_[i]) / roundOff_[i];
    if (growth > 4) roundOff_[i] = std::max(kNegligibleError, second[i] / square(growth));
    if (isUnstable) roundOff_[i] = kNegligibleError;
  }
}

void ErrorNorm::measureRoundOff(double time, ConstValues y, ConstValues rates, double length,
                                const Response& response) {
  isMeasured_ = true;
  varied_.resize(y.size());
  change_.resize(y.size());
  sampleRoundOff(time, y, rates, length, response);
  // The last digits of a trial step that has blown up are no measure either.
  const double most = std::max(1e-6 * maxAbs(scales_), 1e-9);
  for (double& part : roundOff_) part = std::min(part, most);

  // Where f jumps or has a pole, the last digits decide much, but only there. Round-off is also found nearby.
  constexpr double kLeeway = 8;
  bool loosens = false;
  for (int i = 0; i < count(y); ++i)
    loosens = loosens || roundOff_[i] > kLeeway * tolerance_ * std::max(scales_[i], std::abs(y[i])) + kNegligibleError;
  if (!loosens) return;
  const double shift = -length / 64;
  const std::vector<double> first = roundOff_;
  std::vector<double> nearby(y.size());
  std::vector<double> nearbyRates(y.size());
  for (int i = 0; i < count(y); ++i) nearby[i] = y[i] + shift * rates[i] + 4e-9 * scatter(i, 0) * scales_[i];
  problem_.derivative(time + shift, nearby, nearbyRates);
  if (!allFinite(nearbyRates)) return;
  sampleRoundOff(time + shift, nearby, nearbyRates, length, response);
  for (int i = 0; i < count(y); ++i) roundOff_[i] = std::min(first[i], kLeeway * roundOff_[i]);
}

double ErrorNorm::defectAt(const DenseOutput& dense, double elapsed, double length, int& hardest,
                           const Response& response) {
  time_ = dense.start + elapsed;
  for (std::vector<double>* values : {&point_, &rates_, &change_}) values->resize(roundOff_.size());
  // Horner's rule for u and u' together.
  for (int i = 0; i < count(point_); ++i) {
    const ConstValues terms = dense[i];
    double value = 0;
    double slope = 0;
    for (int k = count(terms) - 1; k >= 0; --k) {
      slope = slope * elapsed + value;
      value = value * elapsed + terms[k];
    }
    point_[i] = value;
    change_[i] = slope;
  }
  problem_.derivative(time_, point_, rates_);
  for (int i = 0; i < count(point_); ++i) change_[i] = (rates_[i] - change_[i]) * (response ? 1 : length);
  if (response) response(change_);
  double most = 0;
  for (int i = 0; i < count(point_); ++i) {
    const double error = std::abs(change_[i]) / allowed(i, point_[i]);
    if (error <= most) continue;
    hardest = i;
    if (std::isnan(error)) return kInfinity;
    most = error;
  }
  return most;
}

}  // namespace pendula
