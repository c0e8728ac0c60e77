#include "formula/interpolation.hpp"

namespace pendula {
namespace {

/// below·s[i − 1] + diagonal·s[i] + above·s[i + 1] = right, in the slopes s at the knots.
struct SlopeEquation {
  double below = 0;
  double diagonal = 1;
  double above = 0;
  double right = 0;
};

struct Chord {
  double width;
  double slope;
};

/// The second derivative is continuous between two chords (de Boor, A Practical Guide to Splines, chapter IV).
SlopeEquation smoothBetween(Chord a, Chord b) {
  return {b.width, 2 * (a.width + b.width), a.width, 3 * (b.width * a.slope + a.width * b.slope)};
}

/// The third derivative is continuous between the first chord and the next.
SlopeEquation notAKnot(Chord first, Chord next) {
  const double both = first.width + next.width;
  return {0, next.width, both,
          ((first.width + 2 * both) * next.width * first.slope + square(first.width) * next.slope) / both};
}

std::vector<double> solveTridiagonal(std::vector<SlopeEquation> rows) {
  for (int i = 1; i < count(rows); ++i) {
    const double factor = rows[i].below / rows[i - 1].diagonal;
    rows[i].diagonal -= factor * rows[i - 1].above;
    rows[i].right -= factor * rows[i - 1].right;
  }
  std::vector<double> slopes(rows.size());
  double next = 0;
  for (int i = count(rows) - 1; i >= 0; --i)
    next = slopes[i] = (rows[i].right - rows[i].above * next) / rows[i].diagonal;
  return slopes;
}

/// The slopes are linear in the one that both ends share, and smoothness at the seam gives that one.
std::vector<double> periodicSlopes(std::vector<SlopeEquation> rows, SlopeEquation seam) {
  std::vector<double> slopes = solveTridiagonal(rows);
  for (SlopeEquation& row : rows) row.right = 0;
  rows.front().right = rows.back().right = 1;
  const std::vector<double> unit = solveTridiagonal(rows);
  const auto beside = [&](const std::vector<double>& s) { return seam.below * s[s.size() - 2] + seam.above * s[1]; };
  const double atEnds = (seam.right - beside(slopes)) / (seam.diagonal + beside(unit));
  for (int i = 0; i < count(slopes); ++i) slopes[i] += atEnds * unit[i];
  return slopes;
}

std::vector<double> splineSlopes(const std::vector<Chord>& chords, bool periodic) {
  const int last = count(chords);
  std::vector<SlopeEquation> rows(last + 1);
  for (int i = 1; i < last; ++i) rows[i] = smoothBetween(chords[i - 1], chords[i]);
  if (periodic) return periodicSlopes(rows, smoothBetween(chords.back(), chords.front()));
  if (last == 1) return {chords[0].slope, chords[0].slope};
  // Three rows give their parabola.
  const auto atEnd = [&](Chord first, Chord next) {
    return last == 2 ? SlopeEquation{0, 1, 1, 2 * first.slope} : notAKnot(first, next);
  };
  rows.front() = atEnd(chords[0], chords[1]);
  rows.back() = atEnd(chords[last - 1], chords[last - 2]);
  std::swap(rows.back().below, rows.back().above);
  return solveTridiagonal(rows);
}

}  // namespace

std::vector<Table::Cubic> interpolate(ConstValues x, ConstValues y, Interpolation interpolation, bool periodic) {
  std::vector<Chord> chords;
  for (int i = 1; i < count(x); ++i) chords.push_back({x[i] - x[i - 1], (y[i] - y[i - 1]) / (x[i] - x[i - 1])});
  const bool isCubic = interpolation == Interpolation::Cubic;
  const std::vector<double> slopes = isCubic ? splineSlopes(chords, periodic) : std::vector<double>();
  std::vector<Table::Cubic> pieces{{y.front()}};
  for (int i = 0; i < count(chords); ++i) {
    const auto [width, slope] = chords[i];
    if (isCubic) {
      const double excess = (slopes[i] + slopes[i + 1] - 2 * slope) / width;
      pieces.push_back({y[i], slopes[i], (slope - slopes[i]) / width - excess, excess / width});
    } else {
      pieces.push_back({y[i], interpolation == Interpolation::Step ? 0 : slope});
    }
  }
  pieces.push_back({y.back()});
  return pieces;
}

}  // namespace pendula
