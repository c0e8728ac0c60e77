#include "integrate/verlet.hpp"

namespace pendula {

namespace {

void advance(double* __restrict to, const double* from, double time, const double* rates, int size) {
  for (int i = 0; i < size; ++i) to[i] = from[i] + time * rates[i];
}

}  // namespace

Verlet::Verlet(Problem& problem, int size) : problem_(problem), first_(size), last_(size), halfway_(size) {
  end_.resize(size);
}

double Verlet::finishKick() {
  const int positions = problem_.positionCount();
  const double half = path_.length / 2;
  if (problem_.forcesReadRates()) guess_ = end_;
  advance(&end_[positions], &halfway_[positions], half, &last_[positions], count(end_) - positions);
  problem_.constrainRates(endTime_, end_);
  double moved = 0;
  for (int i = positions; i < count(guess_); ++i)
    moved = std::max(moved, std::abs(end_[i] - guess_[i]) / scaleOf(end_[i]));
  return moved;
}

/// Each round gains a factor of about step·damping/(2·mass).
void Verlet::iterateKick() {
  constexpr int kMostRounds = 30;
  double moved = finishKick();
  for (int round = 0; round < kMostRounds && moved > 8 * kEpsilon; ++round) {
    problem_.derivative(endTime_, end_, last_);
    const double before = moved;
    moved = finishKick();
    if (!(moved < before)) {
      end_ = guess_;
      return;
    }
  }
}

StepResult Verlet::step(const StepRequest& request) {
  const int size = count(end_);
  const int positions = problem_.positionCount();

  const bool goesOn = request.sameProblem && request.time == endTime_ && !problem_.readsRates();
  start_ = request.y;
  if (goesOn) {
    std::swap(first_, last_);
  } else {
    problem_.derivative(request.time, start_, first_);
  }
  hasPath_ = false;
  endTime_ = request.endTime;
  path_.start = request.time;
  const double length = path_.length = endTime_ - request.time;

  advance(&halfway_[positions], &start_[positions], length / 2, &first_[positions], size - positions);
  advance(end_.data(), start_.data(), length, &halfway_[positions], positions);
  if (problem_.readsRates())
    advance(&end_[positions], &start_[positions], length, &first_[positions], size - positions);
  StepResult result{false, endTime_};
  if (problem_.isConstrained()) {
    std::copy_n(end_.begin(), positions, halfway_.begin());
    if (!problem_.constrainPositions(request.time, start_, endTime_, end_)) return result;
    for (int i = 0; i < positions; ++i) halfway_[positions + i] += (end_[i] - halfway_[i]) / length;
  }
  problem_.derivative(endTime_, end_, last_);
  if (problem_.forcesReadRates()) {
    iterateKick();
  } else {
    guess_.clear();
    finishKick();
  }
  result.hardest = firstNotFinite(end_);
  result.taken = result.hardest < 0;
  return result;
}

const Path& Verlet::path() {
  if (hasPath_) return path_;
  hasPath_ = true;
  const int positions = problem_.positionCount();
  const double length = path_.length;
  path_.reshape(count(end_), 3);
  for (int i = 0; i < count(end_); ++i) {
    if (i < positions) {
      const double rate = start_[positions + i];
      hermite(start_[i], rate, halfway_[positions + i] - rate, end_[positions + i] - rate, length, path_[i]);
    } else {
      hermite(start_[i], first_[i], (end_[i] - start_[i]) / length - first_[i], last_[i] - first_[i], length, path_[i]);
    }
  }
  return path_;
}

}  // namespace pendula
