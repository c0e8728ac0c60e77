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

bool Taylor::solvesAtEnd(double endTime) {
  problem_.derivative(endTime, end_, rates_);
  // This is a guard against series that say nothing, not the error control, so it keeps well above round-off.
  const double allowed = 10 * std::max(tolerance_, 1e-14) * (order_ + 1) / path_.length;
  for (int i = 0; i < count(end_); ++i) {
    const double defect = std::abs(rates_[i] - slopeAt(path_[i], path_.length));
    if (!(defect <= allowed * std::max(scaleOf(end_[i]), std::abs(path_[i][0])))) return false;
  }
  return true;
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
  if (size < leastStep(request.time)) return result;
  result.nextSize = 10 * size;
  result.endTime = std::min(request.time + size, request.endTime);
  path_.length = result.endTime - request.time;
  path_.evaluate(path_.length, end_);
  // The last terms can vanish by symmetry, and a root can pass through 0 unseen; the defect shows both.
  result.taken = allFinite(end_) && (path_.degree() < order_ || solvesAtEnd(result.endTime));
  result.rejections = result.taken ? 0 : 1;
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
