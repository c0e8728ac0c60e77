#include "integrate/runge_kutta.hpp"

#include <array>

namespace pendula {

RungeKutta::RungeKutta(const Tableau& tableau, OdeProblem& problem, int size, double tolerance)
    : tableau_(tableau),
      problem_(problem),
      // Below this the estimate is round-off, and steps would shrink for nothing.
      norm_(problem, size, std::max(tolerance, kEpsilon / 4)),
      stages_(tableau.stages.size(), std::vector<double>(size)),
      sum_(size),
      trial_(size) {
  end_.resize(size);
}

void RungeKutta::weigh(const Tableau::Weights& weights) {
  const int size = count(sum_);
  double* sum = sum_.data();
  const double* first = stages_[0].data();
  std::fill(sum_.begin(), sum_.end(), 0.0);
  for (int j = 1; j < count(weights); ++j) {
    const double weight = weights[j];
    const double* stage = stages_[j].data();
    if (weight == 0) continue;
    for (int i = 0; i < size; ++i) sum[i] += weight * (stage[i] - first[i]);
  }
}

void RungeKutta::takeStage(int stage) {
  const double node = tableau_.nodes[stage];
  const double length = dense_.length;
  std::vector<double>& y = stage == tableau_.last ? end_ : trial_;
  weigh(tableau_.stages[stage]);
  for (int i = 0; i < count(y); ++i) y[i] = start_[i] + length * (node * stages_[0][i] + sum_[i]);
  problem_.derivative(node == 1 ? endTime_ : dense_.start + node * length, y, stages_[stage]);
}

/// A step over which a method of this order would err by about the tolerance if all derivatives were like the first
/// two (after Hairer, Nørsett and Wanner, II.4).
double RungeKutta::firstSize() {
  double slope = 0;
  for (int i = 0; i < count(sum_); ++i) slope = std::max(slope, std::abs(stages_[0][i]) / scaleOf(start_[i]));
  const double probe = std::min(1e-4, 0.01 / slope);
  for (int i = 0; i < count(sum_); ++i) trial_[i] = start_[i] + probe * stages_[0][i];
  problem_.derivative(dense_.start + probe, trial_, sum_);
  double bend = slope;
  for (int i = 0; i < count(sum_); ++i)
    bend = std::max(bend, std::abs(sum_[i] - stages_[0][i]) / scaleOf(start_[i]) / probe);
  return std::min(100 * probe, std::pow(0.01 * norm_.tolerance() / bend, 1.0 / (tableau_.order + 1)));
}

double RungeKutta::largestScaled(const Tableau::Weights& weights, int& where) {
  weigh(weights);
  double most = 0;
  for (int i = 0; i < count(sum_); ++i) {
    const double scaled = std::abs(sum_[i]) / norm_.allowed(i, end_[i]);
    if (scaled > most) {
      most = scaled;
      where = i;
    }
  }
  return most * dense_.length;
}

double RungeKutta::error(int& hardest) {
  const int broken = std::max(firstNotFinite(end_), firstNotFinite(stages_[tableau_.last]));
  if (broken >= 0) {
    hardest = broken;
    return kInfinity;
  }
  if (tableau_.error.empty()) return 0;
  const double fine = largestScaled(tableau_.error, hardest);
  if (tableau_.coarseError.empty() || fine == 0) return fine;
  int unused = 0;
  return fine / std::sqrt(1 + square(0.1 * largestScaled(tableau_.coarseError, unused) / fine));
}

/// The stages of a step that is far beyond the limit of stability multiply a stiff component, each by about h·λ. One
/// that had died away may still be within the tolerance at the step's end, and then grow on through the further stages
/// of the dense output. The last two stages are at one instant, so they differ much only in that case.
double RungeKutta::errorOfUnstableInterpolant(int& hardest) {
  if (count(stages_) == tableau_.last + 1) return 0;
  for (int i = 0; i < count(end_); ++i) {
    const double before = stages_[tableau_.last - 1][i];
    const double change = std::abs(stages_[tableau_.last][i] - before);
    const double earlier = std::abs(before - stages_[0][i]) + kEpsilon * std::abs(before);
    if (!(change > 8 * earlier && change * dense_.length > 1e-9 * norm_.allowed(i, end_[i]))) continue;
    // A sound interpolant is of a lower order than the step, and may err by some tolerances.
    constexpr double kUsualDefect = 1000;
    int worst = i;
    const double defect = norm_.defectAt(denseOutput(), dense_.length / 2, dense_.length, worst) / kUsualDefect;
    if (defect <= 1) return 0;
    hasDense_ = false;
    hardest = worst;
    return defect;
  }
  return 0;
}

/// The relative error of a shortest step. A component that was at rest has no size yet, and is measured against 1.
double RungeKutta::errorAtJump(double estimate, int hardest) const {
  if (hardest < 0) return kInfinity;
  const bool wasAtRest = std::abs(stages_[0][hardest]) <= 1e-8 * std::abs(stages_[tableau_.last][hardest]) &&
                         norm_.scale(hardest) <= std::abs(end_[hardest] - start_[hardest]);
  return estimate * (wasAtRest ? norm_.allowed(hardest, end_[hardest]) : norm_.tolerance());
}

StepResult RungeKutta::step(const StepRequest& request) {
  const bool goesOn =
      request.sameProblem && request.time == endTime_ && std::equal(end_.begin(), end_.end(), request.y.begin());
  start_ = request.y;
  if (!tableau_.error.empty()) norm_.start(request.scales);
  dense_.start = request.time;
  hasDense_ = false;
  endTime_ = kNaN;
  if (goesOn) {
    std::swap(stages_[0], stages_[tableau_.last]);
  } else {
    problem_.derivative(request.time, start_, stages_[0]);
  }
  StepResult result;
  result.hardest = firstNotFinite(stages_[0]);
  if (result.hardest >= 0) return result;

  const bool adaptive = !tableau_.error.empty();
  double size = kInfinity;
  if (adaptive) size = std::max(request.size > 0 ? request.size : firstSize(), 2 * leastStep(request.time));
  for (; size >= leastStep(request.time); ++result.rejections) {
    endTime_ = std::min(request.time + size, request.endTime);
    dense_.length = endTime_ - request.time;
    for (int stage = 1; stage <= tableau_.last; ++stage) takeStage(stage);
    double estimate = error(result.hardest);
    // One rejection is usual. A second may be due to round-off, which no shorter step cures.
    const bool suspectsRoundOff =
        request.measuresRoundOff || (result.rejections > 0 && (estimate > 1 || !roundOff().empty()));
    if (adaptive && suspectsRoundOff && estimate < kInfinity && dense_.length > 64 * leastStep(request.time)) {
      norm_.measureRoundOff(endTime_, end_, stages_[tableau_.last], dense_.length);
      estimate = error(result.hardest);
    } else if (!roundOff().empty()) {
      norm_.start(request.scales);
      estimate = error(result.hardest);
    }
    if (estimate <= 1) estimate = std::max(estimate, errorOfUnstableInterpolant(result.hardest));
    const double factor = std::clamp(0.85 * std::pow(estimate, -1.0 / tableau_.order), 0.2, 10.0);
    // No step can place a jump of f better than time is resolved.
    const double atJump =
        estimate > 1 && dense_.length < 5 * leastStep(request.time) ? errorAtJump(estimate, result.hardest) : kInfinity;
    const bool isShortest = atJump < 1e-8;
    const bool isGood =
        estimate <= 1 ||
        (isShortest && (atJump <= norm_.tolerance() || problem_.jumpsBetween(request.time, start_, end_)));
    if (isGood || (isShortest && dense_.length * factor < leastStep(request.time))) {
      if (!isGood) problem_.missTolerance(request.time, atJump);
      result.taken = true;
      result.endTime = endTime_;
      result.nextSize = dense_.length * (result.rejections > 0 ? std::min(factor, 1.0) : factor);
      if (estimate > 1) result.nextSize = 100 * dense_.length;
      if (endTime_ == request.endTime) result.nextSize = std::max(result.nextSize, size);
      return result;
    }
    if (!adaptive) break;
    size = dense_.length * (std::isnan(factor) ? 0.2 : factor);
  }
  endTime_ = kNaN;
  return result;
}

double RungeKutta::errorAt(double elapsed, double length) {
  int unused = 0;
  return norm_.defectAt(denseOutput(), elapsed, length, unused);
}

const DenseOutput& RungeKutta::denseOutput() {
  if (hasDense_) return dense_;
  hasDense_ = true;
  const int size = count(sum_);
  const int extra = count(tableau_.dense);
  const double length = dense_.length;
  for (int stage = tableau_.last + 1; stage < count(stages_); ++stage) takeStage(stage);
  dense_.reshape(size, 3 + extra);
  weigh(tableau_.stages[tableau_.last]);
  for (int i = 0; i < size; ++i) {
    const double first = stages_[0][i];
    hermite(start_[i], first, sum_[i], stages_[tableau_.last][i] - first, length, dense_[i]);
    std::fill(dense_[i].begin() + 4, dense_[i].end(), 0.0);
  }
  if (tableau_.order == 1) dense_.truncate(1);

  // What each row of Tableau::dense is multiplied by, in powers of θ from θ² on.
  constexpr std::array<std::array<double, 6>, 4> kShapes{
      {{1, -2, 1}, {0, 1, -2, 1}, {0, 1, -3, 3, -1}, {0, 0, 1, -3, 3, -1}}};
  for (int row = 0; row < extra; ++row) {
    weigh(tableau_.dense[row]);
    double scale = 1;
    for (int power = 2; power <= 3 + extra; ++power) {
      scale /= length;
      const double weight = kShapes[row][power - 2] * scale;
      for (int i = 0; i < size && weight != 0; ++i) dense_[i][power] += sum_[i] == 0 ? 0 : weight * sum_[i];
    }
  }
  return dense_;
}

}  // namespace pendula
