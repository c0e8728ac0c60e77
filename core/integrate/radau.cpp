#include "integrate/radau.hpp"

#include <algorithm>
#include <utility>

#include "integrate/polynomial.hpp"

namespace pendula {
namespace {

using radau::kModes;
using radau::kNodes;
using radau::kStages;

/// A⁻¹: row i gives the slope at node i of the polynomial through 0 and values at the nodes.
constexpr auto kDifferentiation = [] {
  std::array<double, kStages> products{};
  for (int i = 0; i < kStages; ++i) {
    products[i] = kNodes[i];
    for (int j = 0; j < kStages; ++j) products[i] *= j == i ? 1 : kNodes[i] - kNodes[j];
  }
  std::array<std::array<double, kStages>, kStages> matrix{};
  for (int i = 0; i < kStages; ++i) {
    matrix[i][i] = 1 / kNodes[i];
    for (int j = 0; j < kStages; ++j) {
      if (j == i) continue;
      matrix[i][j] = products[i] / (products[j] * (kNodes[i] - kNodes[j]));
      matrix[i][i] += 1 / (kNodes[i] - kNodes[j]);
    }
  }
  return matrix;
}();

}  // namespace

Radau::Radau(OdeProblem& problem, ShiftedSolver& solver, int size, double tolerance)
    : problem_(problem),
      solver_(solver),
      norm_(problem, size, std::max(tolerance, 4 * kEpsilon)),
      startRates_(size),
      y_(size),
      transformed_(size) {
  end_.resize(size);
  for (Stages* stages : {&increments_, &residuals_, &corrections_}) stages->fill(y_);
  // (γ/h − ∂f/∂y)⁻¹, with the real eigenvalue γ: about h/9 for a slow component, and −(∂f/∂y)⁻¹ for a stiff one.
  response_ = [this](Values change) {
    std::copy(change.begin(), change.end(), transformed_.begin());
    solver_.solve(0, transformed_);
    for (int i = 0; i < count(change); ++i) change[i] = transformed_[i].real();
  };
}

ConstValues Radau::stageState(int stage) {
  for (int i = 0; i < count(y_); ++i) y_[i] = start_[i] + increments_[stage][i];
  return y_;
}

/// The step's polynomials about its end, without their constant terms.
void Radau::remember(std::vector<double>& memory) const {
  memory.clear();
  for (int i = 0; i < count(y_); ++i) {
    std::array<double, kStages + 1> terms{};
    std::copy(dense_[i].begin(), dense_[i].end(), terms.begin());
    shiftPolynomial(terms, dense_.length);
    memory.insert(memory.end(), terms.begin() + 1, terms.end());
  }
}

/// Starts the stages on the last step's polynomial. False if there is none, and they start at y.
bool Radau::predict(ConstValues memory) {
  for (int stage = 0; stage < kStages; ++stage) {
    const double elapsed = kNodes[stage] * dense_.length;
    for (std::size_t i = 0; i < y_.size(); ++i)
      increments_[stage][i] =
          memory.empty() ? 0 : elapsed * polynomialAt(memory.subspan(kStages * i, kStages), elapsed);
  }
  return !memory.empty();
}

/// The Jacobian is taken at the predicted middle, where it is nearest to that of all the stages.
bool Radau::prepare(const StepRequest& request, bool mayPredict) {
  const int middle = kStages / 2;
  const bool predicted = predict(mayPredict ? request.memory : ConstValues());
  solver_.linearise(request.time + (predicted ? kNodes[middle] * dense_.length : 0), stageState(middle));
  for (int slot = 0; slot < count(kModes); ++slot) {
    if (!solver_.factor(slot, kModes[slot].value / dense_.length)) return false;
  }
  norm_.measureRoundOff(request.time, start_, startRates_, dense_.length, response_);
  return true;
}

/// The stage equations are f(y + Z) − A⁻¹·Z/h = 0. In the eigenvectors of A⁻¹, Newton's system for them falls apart
/// into one of the state's size for each eigenvalue.
double Radau::correct(int& hardest) {
  const int size = count(y_);
  for (int stage = 0; stage < kStages; ++stage) {
    std::vector<double>& residual = residuals_[stage];
    problem_.derivative(stage + 1 == kStages ? endTime_ : dense_.start + kNodes[stage] * dense_.length,
                        stageState(stage), residual);
    if (const int broken = firstNotFinite(residual); broken >= 0) {
      hardest = broken;
      return kInfinity;
    }
    for (int other = 0; other < kStages; ++other) {
      const double weight = kDifferentiation[stage][other] / dense_.length;
      for (int i = 0; i < size; ++i) residual[i] -= weight * increments_[other][i];
    }
    std::fill(corrections_[stage].begin(), corrections_[stage].end(), 0.0);
  }
  for (int slot = 0; slot < count(kModes); ++slot) {
    std::fill(transformed_.begin(), transformed_.end(), 0.0);
    for (int stage = 0; stage < kStages; ++stage) {
      for (int i = 0; i < size; ++i) transformed_[i] += kModes[slot].left[stage] * residuals_[stage][i];
    }
    solver_.solve(slot, transformed_);
    for (int stage = 0; stage < kStages; ++stage) {
      const std::complex<double> weight = kModes[slot].right[stage];
      for (int i = 0; i < size; ++i)
        corrections_[stage][i] += weight.real() * transformed_[i].real() - weight.imag() * transformed_[i].imag();
    }
  }
  // Errors of the iteration have one sign from step to step, so it goes well below the tolerance.
  constexpr double kShare = 0.01;
  double most = 0;
  for (int i = 0; i < size; ++i) {
    double largest = 0;
    for (int stage = 0; stage < kStages; ++stage) {
      increments_[stage][i] += corrections_[stage][i];
      largest += std::abs(corrections_[stage][i]) / kStages;
    }
    const double error = largest / norm_.allowed(i, start_[i] + increments_.back()[i], kShare);
    if (error <= most) continue;
    hardest = i;
    if (std::isnan(error)) return kInfinity;
    most = error;
  }
  return most;
}

/// Convergence is judged over two steps, since an error passes between positions and rates with very unequal gains.
int Radau::solveStages(int& hardest) {
  constexpr int kMostSteps = 14;
  constexpr double kStalledAtRoundOff = 30;
  double last = kInfinity;
  double lastButOne = kInfinity;
  for (int steps = 1; steps <= kMostSteps; ++steps) {
    const double size = correct(hardest);
    const double rate = std::max(size / last, last / lastButOne);
    if (size <= 1 || (steps > 2 && rate < 1 && size * rate <= 1 - rate)) return steps;
    if (size == kInfinity) return 0;
    if (size > 0.5 * lastButOne) return size <= kStalledAtRoundOff ? steps : 0;
    lastButOne = std::exchange(last, size);
  }
  return 0;
}

/// Newton's divided differences of the mean slopes Z/τ, multiplied out into powers of the elapsed time τ.
void Radau::interpolate() {
  dense_.reshape(count(y_), kStages);
  for (int i = 0; i < count(y_); ++i) {
    const Values terms = dense_[i].subspan(1);
    for (int k = 0; k < kStages; ++k) terms[k] = increments_[k][i] / kNodes[k];
    for (int level = 1; level < kStages; ++level) {
      for (int k = kStages - 1; k >= level; --k) terms[k] = (terms[k] - terms[k - 1]) / (kNodes[k] - kNodes[k - level]);
    }
    for (int level = kStages - 2; level >= 0; --level) {
      for (int k = level; k + 1 < kStages; ++k) terms[k] -= kNodes[level] * terms[k + 1];
    }
    double power = 1;
    for (double& term : terms) term /= power *= dense_.length;
    dense_[i][0] = start_[i];
    end_[i] = start_[i] + increments_.back()[i];
  }
}

double Radau::errorAt(double elapsed, double /*length*/) {
  int unused = 0;
  return norm_.defectAt(dense_, elapsed, 0, unused, response_);
}

StepResult Radau::step(const StepRequest& request) {
  start_ = request.y;
  dense_.start = request.time;
  norm_.start(request.scales);
  problem_.derivative(request.time, start_, startRates_);
  StepResult result;
  result.hardest = firstNotFinite(startRates_);
  if (result.hardest >= 0) return result;

  constexpr double kFirstSize = 1e-6;
  double size = std::max(request.size > 0 ? request.size : kFirstSize, 2 * leastStep(request.time));
  for (; size >= std::max(leastStep(request.time), 1e-40); ++result.rejections) {
    endTime_ = std::min(request.time + size, request.endTime);
    const double length = dense_.length = endTime_ - request.time;
    const int newtonSteps = prepare(request, result.rejections < 3) ? solveStages(result.hardest) : 0;
    if (newtonSteps == 0) {
      size = 0.4 * length;
      continue;
    }
    interpolate();
    // Midway between nodes, where the defect is largest. Two places, since it may vanish at one by chance.
    // A jump of f before the first node shows only at the start, where a smooth defect is about four times as large.
    const double error = std::max({norm_.defectAt(dense_, 0, 0, result.hardest, response_) / 4,
                                   norm_.defectAt(dense_, 0.085 * length, 0, result.hardest, response_),
                                   norm_.defectAt(dense_, 0.665 * length, 0, result.hardest, response_)});
    const double mostGrowth =
        newtonSteps > 9 ? 0.8 : (result.rejections > 0 || newtonSteps > 6 ? 1 : (newtonSteps > 4 ? 1.5 : 4));
    const double next = length * std::clamp(0.85 * std::pow(error, -1.0 / (kStages + 1)), 0.2, mostGrowth);
    if (error <= 1) {
      result.taken = true;
      result.endTime = endTime_;
      result.nextSize = endTime_ == request.endTime ? std::max(next, size) : next;
      return result;
    }
    size = next;
  }
  return result;
}

}  // namespace pendula
