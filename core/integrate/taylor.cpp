#include "integrate/taylor.hpp"

#include "integrate/polynomial.hpp"

namespace pendula {

Taylor::Taylor(Problem& problem, int size, double tolerance)
    : problem_(problem),
      tolerance_(tolerance),
      order_(std::clamp(static_cast<int>(std::ceil(1 - std::log(tolerance) / 2)), 6, kHighestOrder)),
      rates_(size) {
  end_.resize(size);
}

double Taylor::largestTerm(int order, int components, int& where) const {
  double most = 0;
  for (int i = 0; i < components && order <= path_.degree(); ++i) {
    const double term = std::abs(path_[i][order]) / scaleOf(path_[i][0]);
    if (std::isnan(term)) return kInfinity;
    if (term > most) {
      most = term;
      where = i;
    }
  }
  return most;
}

double Taylor::defect(double endTime, int& where) {
  problem_.derivative(endTime, end_, rates_);
  double most = 0;
  for (int i = 0; i < count(end_); ++i) {
    double miss =
        std::abs(rates_[i] - slopeAt(path_[i], path_.length)) / std::max(scaleOf(end_[i]), std::abs(path_[i][0]));
    if (std::isnan(miss)) miss = kInfinity;
    if (miss > most) {
      most = miss;
      where = i;
    }
  }
  // This is a guard against series that say nothing, not the error control, so it keeps well above round-off.
  const double allowed = 10 * std::max(tolerance_, 1e-14);
  return most * path_.length / (order_ + 1) / allowed;
}

StepResult Taylor::step(const StepRequest& request) {
  StepResult result;
  if (!problem_.series(request.time, request.y, order_, path_)) return result;
  path_.start = request.time;
  double size = request.size > 0 ? request.size : 1;
  for (const int order : {order_ - 1, order_}) {
    int where = -1;
    const double reach = 0.9 * std::pow(tolerance_ / largestTerm(order, count(end_), where), 1.0 / order);
    if (reach < size) {
      size = reach;
      result.hardest = where;
    }
  }
  result.nextSize = 10 * size;
  // The last terms can vanish by symmetry, and a root can pass through 0 unseen; the defect shows both.
  constexpr int kMostRejections = 40;
  for (; size >= leastStep(request.time) && result.rejections < kMostRejections; ++result.rejections) {
    result.endTime = std::min(request.time + size, request.endTime);
    path_.length = result.endTime - request.time;
    path_.evaluate(path_.length, end_);
    int where = result.hardest;
    const double miss = path_.degree() < order_ ? 0 : defect(result.endTime, where);
    result.taken = miss <= 1 && allFinite(end_);
    if (result.taken) break;
    result.hardest = where;
    size = path_.length * std::clamp(0.8 * std::pow(miss, -1.0 / (order_ + 1)), 0.1, 0.5);
    result.nextSize = 10 * size;
  }
  return result;
}

double Taylor::leap(double time, ConstValues y, double endTime) {
  constexpr int kOrder = 16;
  if (!problem_.series(time, y, kOrder, path_)) return kInfinity;
  path_.start = time;
  path_.length = endTime - time;
  int best = 0;
  int unused = 0;
  double least = kInfinity;
  double before = kInfinity;
  for (int order = 2; order <= path_.degree(); ++order) {
    const double term = largestTerm(order, problem_.positionCount(), unused) * std::pow(path_.length, order);
    if (std::max(term, before) < least) {
      least = std::max(term, before);
      best = order;
    }
    before = term;
  }
  // The rates' terms are those of the positions one order up.
  path_.truncate(std::max(best - 1, 1));
  path_.evaluate(path_.length, end_);
  return allFinite(end_) ? least : kInfinity;
}

}  // namespace pendula
