#include "integrate/runge_kutta.hpp"

#include <array>

namespace pendula {

RungeKutta::RungeKutta(const Tableau& tableau, Problem& problem, int size, double tolerance)
    : tableau_(tableau),
      problem_(problem),
      // Below this the estimate is round-off, and steps would shrink for nothing.
      tolerance_(std::max(tolerance, kEpsilon / 4)),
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
  const double length = path_.length;
  std::vector<double>& y = stage == tableau_.last ? end_ : trial_;
  weigh(tableau_.stages[stage]);
  for (int i = 0; i < count(y); ++i) y[i] = start_[i] + length * (node * stages_[0][i] + sum_[i]);
  problem_.derivative(node == 1 ? endTime_ : path_.start + node * length, y, stages_[stage]);
}

/// A step over which a method of this order would err by about the tolerance if all derivatives were like the first
/// two (after Hairer, Nørsett and Wanner, II.4).
double RungeKutta::firstSize() {
  double slope = 0;
  for (int i = 0; i < count(sum_); ++i) slope = std::max(slope, std::abs(stages_[0][i]) / scaleOf(start_[i]));
  const double probe = std::min(1e-4, 0.01 / slope);
  for (int i = 0; i < count(sum_); ++i) trial_[i] = start_[i] + probe * stages_[0][i];
  problem_.derivative(path_.start + probe, trial_, sum_);
  double bend = slope;
  for (int i = 0; i < count(sum_); ++i)
    bend = std::max(bend, std::abs(sum_[i] - stages_[0][i]) / scaleOf(start_[i]) / probe);
  return std::min(100 * probe, std::pow(0.01 * tolerance_ / bend, 1.0 / (tableau_.order + 1)));
}

double RungeKutta::largestScaled(const Tableau::Weights& weights, int& where) {
  weigh(weights);
  double most = 0;
  for (int i = 0; i < count(sum_); ++i) {
    const double scaled = std::abs(sum_[i]) / std::max(scaleOf(start_[i]), std::abs(end_[i]));
    if (scaled > most) {
      most = scaled;
      where = i;
    }
  }
  return most * path_.length / tolerance_;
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

StepResult RungeKutta::step(const StepRequest& request) {
  const bool goesOn =
      request.sameProblem && request.time == endTime_ && std::equal(end_.begin(), end_.end(), request.y.begin());
  start_ = request.y;
  path_.start = request.time;
  hasPath_ = false;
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
    path_.length = endTime_ - request.time;
    for (int stage = 1; stage <= tableau_.last; ++stage) takeStage(stage);
    const double estimate = error(result.hardest);
    const double factor = std::clamp(0.85 * std::pow(estimate, -1.0 / tableau_.order), 0.2, 10.0);
    // No step can place a jump of f better than time is resolved.
    const bool isShortest = path_.length < 5 * leastStep(request.time) && estimate * tolerance_ < 1e-8;
    const bool isGood = estimate <= 1 || (isShortest && problem_.jumpsBetween(request.time, start_, end_));
    if (isGood || (isShortest && path_.length * factor < leastStep(request.time))) {
      if (!isGood) problem_.missTolerance(request.time, estimate * tolerance_);
      result.taken = true;
      result.endTime = endTime_;
      result.nextSize = path_.length * (result.rejections > 0 ? std::min(factor, 1.0) : factor);
      if (estimate > 1) result.nextSize = 100 * path_.length;
      if (endTime_ == request.endTime) result.nextSize = std::max(result.nextSize, size);
      return result;
    }
    if (!adaptive) break;
    size = path_.length * (std::isnan(factor) ? 0.2 : factor);
  }
  endTime_ = kNaN;
  return result;
}

const Path& RungeKutta::path() {
  if (hasPath_) return path_;
  hasPath_ = true;
  const int size = count(sum_);
  const int extra = count(tableau_.dense);
  const double length = path_.length;
  for (int stage = tableau_.last + 1; stage < count(stages_); ++stage) takeStage(stage);
  path_.reshape(size, 3 + extra);
  weigh(tableau_.stages[tableau_.last]);
  for (int i = 0; i < size; ++i) {
    const double first = stages_[0][i];
    hermite(start_[i], first, sum_[i], stages_[tableau_.last][i] - first, length, path_[i]);
    std::fill(path_[i].begin() + 4, path_[i].end(), 0.0);
  }
  if (tableau_.order == 1) path_.truncate(1);

  // What each row of Tableau::dense is multiplied by, in powers of θ from θ² on.
  constexpr std::array<std::array<double, 6>, 4> kShapes{
      {{1, -2, 1}, {0, 1, -2, 1}, {0, 1, -3, 3, -1}, {0, 0, 1, -3, 3, -1}}};
  for (int row = 0; row < extra; ++row) {
    weigh(tableau_.dense[row]);
    double scale = 1;
    for (int power = 2; power <= 3 + extra; ++power) {
      scale /= length;
      const double weight = kShapes[row][power - 2] * scale;
      for (int i = 0; i < size && weight != 0; ++i) path_[i][power] += sum_[i] == 0 ? 0 : weight * sum_[i];
    }
  }
  return path_;
}

}  // namespace pendula
