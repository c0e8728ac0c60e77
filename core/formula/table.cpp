#include "formula/table.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "base/numbers.hpp"
#include "formula/graph.hpp"

namespace pendula {
namespace {

Table::Cubic differentiated(Table::Cubic c, int order) {
  for (; order > 0; --order) c = {c[1], 2 * c[2], 3 * c[3], 0};
  return c;
}

/// Horner's rule from the leading term, so that a constant stays one at infinity.
double cubicValue(const Table::Cubic& c, double d) {
  int k = 3;
  while (k > 0 && c[k] == 0) --k;
  double sum = c[k];
  while (k-- > 0) sum = sum * d + c[k];
  return sum;
}

Interval hullOfRanges(Interval a, Interval b) { return {std::min(a.low, b.low), std::max(a.high, b.high)}; }

Interval cubicRange(const Table::Cubic& c, double low, double high) {
  Interval range = Interval::between(cubicValue(c, low), cubicValue(c, high));
  // The zeros of the slope, in the form that does not cancel; those that do not exist are NaN or infinite.
  const double q = -(c[2] + std::copysign(std::sqrt(square(c[2]) - 3 * c[3] * c[1]), c[2]));
  for (const double d : {q / (3 * c[3]), c[1] / q}) {
    if (d > low && d < high) range = hullOfRanges(range, {cubicValue(c, d), cubicValue(c, d)});
  }
  return range;
}

}  // namespace

Table::Table(std::string name, std::vector<double> knots, std::vector<Cubic> pieces, bool repeats)
    : name_(std::move(name)), knots_(std::move(knots)), pieces_(std::move(pieces)), repeats_(repeats) {
  for (const Cubic& piece : pieces_) {
    for (int k = degree_ + 1; k < 4; ++k) degree_ = piece[k] != 0 ? k : degree_;
  }
}

// A node has room for one number beside its operands. An address has fewer than 53 bits, so it fits there exactly.
double Table::handleOf(int order) const {
  return static_cast<double>(reinterpret_cast<std::uintptr_t>(&derivatives_[order]));
}

const Table::Derivative& Table::behind(double handle) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return *reinterpret_cast<const Derivative*>(static_cast<std::uintptr_t>(handle));
}

Expr Table::pieceOf(Expr x) const { return apply(Op::Floor, x, 0, 0, handleOf(0)); }

/// The highest derivative is constant on a piece. Without x as an operand the graph knows that too.
Expr Table::onPiece(Expr x, Expr piece, int order) const {
  return order > degree_ ? 0 : apply(Op::Spline, order == degree_ ? 0 : x, piece, 0, handleOf(order));
}

double Table::pieceAt(double x) const {
  if (std::isnan(x)) return x;
  const auto search = [&](double at) {
    return static_cast<double>(std::upper_bound(knots_.begin(), knots_.end(), at) - knots_.begin() - 1);
  };
  if (!repeats_) return search(x);
  if (std::isinf(x)) return x;
  const double period = knots_.back() - knots_.front();
  const double laps = std::floor((x - knots_.front()) / period);
  const double piece = laps * (count(knots_) - 1) + search(x - laps * period);
  // Taking off the periods rounds, and startOf() has the last word.
  if (x < startOf(piece)) return piece - 1;
  return x < startOf(piece + 1) ? piece : piece + 1;
}

Table::Located Table::locate(double piece) const {
  const double last = count(knots_) - 1;
  if (!repeats_) {
    const int knot = static_cast<int>(std::clamp(piece, -1.0, last));
    return {knot + 1, knots_[std::max(knot, 0)]};
  }
  const double laps = std::floor(piece / last);
  const int knot = static_cast<int>(std::clamp(piece - laps * last, 0.0, last - 1));
  return {knot + 1, knots_[knot] + laps * (knots_.back() - knots_.front())};
}

double Table::startOf(double piece) const {
  if (!std::isfinite(piece)) return piece;
  if (!repeats_ && (piece < 0 || piece >= count(knots_))) return piece < 0 ? -kInfinity : kInfinity;
  return locate(piece).start;
}

double Table::valueAt(double x, double piece, int order) const {
  if (!std::isfinite(piece)) return kNaN;
  const Located at = locate(piece);
  return cubicValue(differentiated(pieces_[at.index], order), x - at.start);
}

/// `first` and `end` count the pieces between the knots.
Interval Table::rangeOfWholePieces(int first, int end, int order) const {
  std::vector<Interval>& tree = ranges_[order];
  const int size = count(knots_) - 1;
  if (tree.empty()) {
    tree.resize(2 * static_cast<std::size_t>(size));
    for (int i = 0; i < size; ++i)
      tree[size + i] = cubicRange(differentiated(pieces_[i + 1], order), 0, knots_[i + 1] - knots_[i]);
    for (int i = 2 * size - 2; i > 0; i -= 2) tree[i / 2] = hullOfRanges(tree[i], tree[i + 1]);
  }
  Interval range{kInfinity, -kInfinity};
  for (first += size, end += size; first < end; first /= 2, end /= 2) {
    if (first % 2 == 1) range = hullOfRanges(range, tree[first++]);
    if (end % 2 == 1) range = hullOfRanges(range, tree[--end]);
  }
  return range;
}

Interval Table::rangeOn(Interval x, Interval pieces, int order) const {
  const int size = count(knots_) - 1;
  if (repeats_ && !(pieces.high - pieces.low <= size)) return rangeOfWholePieces(0, size, order);
  const auto rangeOfPart = [&](double piece, double low, double high) {
    const Located at = locate(piece);
    return cubicRange(differentiated(pieces_[at.index], order), low - at.start, high - at.start);
  };
  if (pieces.low == pieces.high) return rangeOfPart(pieces.low, x.low, x.high);
  const Interval ends = hullOfRanges(rangeOfPart(pieces.low, x.low, startOf(pieces.low + 1)),
                                     rangeOfPart(pieces.high, startOf(pieces.high), x.high));
  const int first = locate(pieces.low).index;
  const int end = locate(pieces.high).index - 1;
  if (first <= end) return hullOfRanges(ends, rangeOfWholePieces(first, end, order));
  return hullOfRanges(ends, hullOfRanges(rangeOfWholePieces(first, size, order), rangeOfWholePieces(0, end, order)));
}

}  // namespace pendula
