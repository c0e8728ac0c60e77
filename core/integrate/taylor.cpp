#include "integrate/taylor.hpp"

#include "integrate/polynomial.hpp"

namespace pendula {
namespace {

double wholePowerOf(double x, int exponent) {
  double power = 1;
  for (; exponent > 0; exponent /= 2, x *= x) power *= exponent % 2 == 1 ? x : 1;
  return power;
}

}  // namespace

Taylor::Taylor(OdeProblem& problem, int size, double tolerance)
    : problem_(problem),
      norm_(problem, size, tolerance),
      order_(std::clamp(static_cast<int>(std::ceil(1 - std::log(tolerance) / 2)), 6, kHighestOrder)) {
  end_.resize(size);
}

/// The step over which a component's term of this order stays within the tolerance. A component that outgrows its size
/// so far, such as one that starts at 0, is measured against its own lower terms.
double Taylor::reachOf(int component, int order) const {
  const ConstValues terms = dense_[component];
  const double share = norm_.tolerance() / std::abs(terms[order]);
  double reach = std::pow(share * norm_.scale(component), 1.0 / order);
  double growth = 0;
  for (int k = order_ - 2; k >= 1; --k) growth = (growth + std::abs(terms[k])) * reach;
  for (int k = 1; k <= order_ - 2 && growth > norm_.scale(component); ++k)
    reach = std::max(reach, std::pow(share * std::abs(terms[k]), 1.0 / (order - k)));
  return reach;
}

void Taylor::limitByTerms(int order, double& size, int& hardest) const {
  constexpr double kSafety = 0.9;
  if (order > dense_.degree()) return;
  double bound = -1;
  const auto limitBy = [&](int i) {
    const double reach = std::isfinite(dense_[i][order]) ? kSafety * reachOf(i, order) : 0;
    if (reach >= size) return;
    size = reach;
    hardest = i;
    bound = -1;
  };
  // Roots are costly. The largest term mostly decides, and then a product shows that the others do not.
  int largest = 0;
  for (int i = 1; i < count(end_); ++i) {
    if (std::abs(dense_[i][order]) * norm_.scale(largest) > std::abs(dense_[largest][order]) * norm_.scale(i))
      largest = i;
  }
  if (!end_.empty() && dense_[largest][order] != 0) limitBy(largest);
  for (int i = 0; i < count(end_); ++i) {
    if (bound < 0) bound = norm_.tolerance() / wholePowerOf(size / kSafety, order);
    if (i != largest && !(std::abs(dense_[i][order]) <= bound * norm_.scale(i))) limitBy(i);
  }
}

double Taylor::largestPositionTerm(int order) const {
  double most = 0;
  for (int i = 0; i < problem_.positionCount(); ++i) {
    const double term = std::abs(dense_[i][order]) / scaleOf(dense_[i][0]);
    if (std::isnan(term)) return kInfinity;
    most = std::max(most, term);
  }
  return most;
}

double Taylor::errorAt(double elapsed, double length) {
  int unused = 0;
  return norm_.defectAt(dense_, elapsed, length, unused);
}

/// This is a guard against series that say nothing, not the error control, so it keeps well above that.
bool Taylor::solvesAtEnd() {
  const double allowed = 10 * (order_ + 1) * std::max(1.0, 1e-14 / norm_.tolerance());
  const double length = dense_.length;
  const double error = errorAt(length, length);
  end_ = norm_.point();
  if (error <= allowed || error == kInfinity) return error <= allowed;
  norm_.measureRoundOff(length);
  return errorAt(length, length) <= allowed;
}

StepResult Taylor::step(const StepRequest& request) {
  StepResult result;
  if (!problem_.series(request.time, request.y, order_, dense_)) return result;
  dense_.start = request.time;
  double size = request.size > 0 ? request.size : 1;
  norm_.start(request.scales);
  for (const int order : {order_ - 1, order_}) limitByTerms(order, size, result.hardest);
  if (size < leastStep(request.time)) return result;
  result.nextSize = 10 * size;
  result.endTime = std::min(request.time + size, request.endTime);
  dense_.length = result.endTime - request.time;
  const bool isExact = dense_.degree() < order_;
  if (isExact) dense_.evaluate(dense_.length, end_);
  // The last terms can vanish by symmetry, and a root can pass through 0 unseen; the defect shows both.
  result.taken = (isExact || solvesAtEnd()) && allFinite(end_);
  result.rejections = result.taken ? 0 : 1;
  return result;
}

double Taylor::stepAcrossSingularity(double time, ConstValues y, double endTime) {
  constexpr int kOrder = 16;
  if (!problem_.series(time, y, kOrder, dense_)) return kInfinity;
  dense_.start = time;
  dense_.length = endTime - time;
  int best = 0;
  double least = kInfinity;
  double before = kInfinity;
  for (int order = 2; order <= dense_.degree(); ++order) {
    const double term = largestPositionTerm(order) * std::pow(dense_.length, order);
    if (std::max(term, before) < least) {
      least = std::max(term, before);
      best = order;
    }
    before = term;
  }
  // The rates' terms are those of the positions one order up.
  dense_.truncate(std::max(best - 1, 1));
  dense_.evaluate(dense_.length, end_);
  return allFinite(end_) ? least : kInfinity;
}

}  // namespace pendula
