#include "integrate/verlet.hpp"

namespace pendula {

namespace {

void advance(double* __restrict to, const double* from, double time, const double* rates, int size) {
  for (int i = 0; i < size; ++i) to[i] = from[i] + time * rates[i];
}

/// The first half kick and the drift, in one pass over memory.
void kickAndDrift(double* __restrict halfway, double* __restrict to, const double* from, const double* accelerations,
                  double length, int positions) {
  for (int i = 0; i < positions; ++i) {
    halfway[i] = from[positions + i] + length / 2 * accelerations[i];
    to[i] = from[i] + length * halfway[i];
  }
}

}  // namespace

Verlet::Verlet(OdeProblem& problem, int size) : problem_(problem), first_(size), last_(size), halfway_(size) {
  end_.resize(size);
}

double Verlet::finishKick() {
  const int positions = problem_.positionCount();
  const double half = dense_.length / 2;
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
    problem_.derivativeOfRates(endTime_, end_, last_);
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
    problem_.derivativeOfRates(request.time, start_, first_);
  }
  hasDense_ = false;
  endTime_ = request.endTime;
  dense_.start = request.time;
  const double length = dense_.length = endTime_ - request.time;

  kickAndDrift(halfway_.data() + positions, end_.data(), start_.data(), first_.data() + positions, length, positions);
  for (int i = 2 * positions; i < size; ++i) halfway_[i] = start_[i] + length / 2 * first_[i];
  if (problem_.readsRates())
    advance(&end_[positions], &start_[positions], length, &first_[positions], size - positions);
  StepResult result{false, endTime_};
  if (problem_.isConstrained()) {
    std::copy_n(end_.begin(), positions, halfway_.begin());
    if (!problem_.constrainPositions(request.time, start_, endTime_, end_)) return result;
    for (int i = 0; i < positions; ++i) halfway_[positions + i] += (end_[i] - halfway_[i]) / length;
  }
  problem_.derivativeOfRates(endTime_, end_, last_);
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

const DenseOutput& Verlet::denseOutput() {
  if (hasDense_) return dense_;
  hasDense_ = true;
  const int positions = problem_.positionCount();
  const double length = dense_.length;
  dense_.reshape(count(end_), 3);
  for (int i = 0; i < count(end_); ++i) {
    if (i < positions) {
      const double rate = start_[positions + i];
      hermite(start_[i], rate, halfway_[positions + i] - rate, end_[positions + i] - rate, length, dense_[i]);
    } else {
      hermite(start_[i], first_[i], (end_[i] - start_[i]) / length - first_[i], last_[i] - first_[i], length,
              dense_[i]);
    }
  }
  return dense_;
}

}  // namespace pendula
