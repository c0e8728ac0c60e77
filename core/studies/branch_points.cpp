#include "studies/branch_points.hpp"

#include <array>
#include <utility>

namespace pendula {
namespace {

/// What can change between two points of a branch.
enum class Change { Determinant, Flip, Pair, Turn };

bool hasTurned(const BranchPoint& a, const BranchPoint& b) { return (a.tangent.back() > 0) != (b.tangent.back() > 0); }

bool shows(Change change, const BranchPoint& a, const BranchPoint& b) {
  switch (change) {
    case Change::Determinant: return a.last.sign != b.last.sign;
    case Change::Flip: return (a.stability.flipping - b.stability.flipping) % 2 != 0;
    case Change::Pair: return std::abs(a.stability.growing - b.stability.growing) >= 2;
    case Change::Turn: return hasTurned(a, b);
  }
  return false;
}

/// The size of the test function, which is 0 where the change happens.
double marginOf(Change change, const BranchPoint& point) {
  return std::array{point.last.regularity, point.stability.flipMargin, point.stability.pairMargin,
                    std::abs(point.tangent.back())}[static_cast<int>(change)];
}

Iterate iterateAt(const BranchPoint& near, const Numbers& place) {
  return {Numbers(place.begin(), place.end() - 1), place.back(), near.at.memory};
}

/// The state of the Illinois method.
struct Bracket {
  std::array<BranchPoint, 2> ends;
  std::array<double, 2> margins;
  int moved = -1;
  std::array<double, 3> widths{kInfinity, kInfinity, kInfinity};  ///< before the latest rounds
  int rounds = 0;
  double leastMargin = kInfinity;
  /// From near the point, but not so near that this direction passes for a free motion.
  Numbers weakest;
};

}  // namespace

Numbers BranchPoint::place() const {
  Numbers all = at.x;
  all.push_back(at.param);
  return all;
}

double BranchSolver::dot(const Numbers& a, const Numbers& b) const {
  double sum = 0;
  for (int i = 0; i < count(units_); ++i) sum += (a[i] / units_[i]) * (b[i] / units_[i]);
  return sum;
}

BranchPoint BranchSolver::pointFrom(NewtonSolution solution, const Numbers& heading) const {
  Numbers tangent = solution.last.sensitivity;
  tangent.push_back(1);
  return {std::move(solution), {}, scaledBy(dot(tangent, heading) < 0 ? -1 : 1, unit(tangent))};
}

BranchPoint BranchSolver::correct(const BranchPoint& near, const Numbers& place, const Numbers& heading,
                                  bool holdsParam) {
  Numbers normal(units_.size());
  for (int i = 0; i < count(units_) && !holdsParam; ++i) normal[i] = heading[i] / units_[i] / units_[i];
  if (holdsParam) normal.back() = 1;
  return pointFrom(solveByNewton(journal_, problem_, iterateAt(near, place), normal), heading);
}

bool BranchSolver::turnsAtPitchfork(const BranchPoint& a, const BranchPoint& b) {
  return hasTurned(a, b) && !shows(Change::Determinant, a, b);
}

int BranchSolver::crossingsBetween(const BranchPoint& a, const BranchPoint& b) {
  const int singles =
      (shows(Change::Determinant, a, b) || hasTurned(a, b) ? 1 : 0) + (shows(Change::Flip, a, b) ? 1 : 0);
  const int change = std::abs(a.stability.growing - b.stability.growing);
  if (change < 2) return singles;
  // Two real eigenvalues are two crossings, unless a symmetry makes them one.
  return a.stability.oscillating == b.stability.oscillating ? change : singles + change / 2;
}

std::optional<BranchSolver::Crossing> BranchSolver::locate(const BranchPoint& a, const BranchPoint& b) {
  auto change = Change::Determinant;
  while (change != Change::Turn && !shows(change, a, b)) change = static_cast<Change>(static_cast<int>(change) + 1);
  const bool needsStability = change == Change::Flip || change == Change::Pair;
  const Numbers heading = unit(sumOf(b.place(), -1, a.place()));
  const double resolution = std::max(1e-13, problem_.accuracy / 10);
  Bracket first{{a, b}, {marginOf(change, a), marginOf(change, b)}};
  first.leastMargin = std::min(first.margins[0], first.margins[1]);
  first.weakest = (first.margins[0] < first.margins[1] ? a : b).last.weakest;
  const double largestMargin = std::max(first.margins[0], first.margins[1]);
  const Bracket& last = journal_.iterate(first, [&](Bracket& bracket) {
    const Numbers start = bracket.ends[0].place();
    const Numbers chord = sumOf(bracket.ends[1].place(), -1, start);
    const double width = std::abs(dot(chord, heading));
    if (width <= resolution || ++bracket.rounds > 100) return false;
    double share = bracket.margins[0] / (bracket.margins[0] + bracket.margins[1]);
    if (!(share > 0 && share < 1) || width > bracket.widths[2] / 2) share = 0.5;
    share = std::clamp(share, resolution / width / 2, 1 - resolution / width / 2);
    bracket.widths = {width, bracket.widths[0], bracket.widths[1]};

    // Next to a branch point the corrector is singular. The chord errs only by the square of its length.
    const Numbers place = sumOf(start, share, chord);
    std::optional<BranchPoint> middle;
    try {
      if (length(chord) > 1e-6) middle = correct(bracket.ends[0], place, heading);
    } catch (const RunError&) {
      if (length(chord) > 1e-4) throw;
    }
    if (!middle) {
      NewtonSolution onChord{iterateAt(bracket.ends[0], place)};
      onChord.last = problem_.linearise(onChord.at, true);
      onChord.at.memory = onChord.last.memory;
      middle = pointFrom(std::move(onChord), heading);
    }
    if (needsStability) middle->stability = problem_.stabilityOf(middle->at);
    const int side = shows(change, a, *middle) ? 1 : 0;
    bracket.margins[side] = marginOf(change, *middle);
    if (bracket.margins[side] < bracket.leastMargin) {
      bracket.leastMargin = bracket.margins[side];
      if (bracket.leastMargin > 1e-6 * largestMargin) bracket.weakest = middle->last.weakest;
    }
    if (std::exchange(bracket.moved, side) == side) bracket.margins[1 - side] /= 2;
    bracket.ends[side] = std::move(*middle);
    return true;
  });

  const auto& [before, after] = last.ends;
  const bool isFold = change == Change::Determinant && hasTurned(a, b);
  const bool vanishes = last.leastMargin <= 1e-2 * largestMargin;
  if ((!vanishes && !isFold) || distance(before.place(), after.place()) > 1e-5) return std::nullopt;
  Crossing crossing{before, isFold ? SpecialPoint::Fold : SpecialPoint::Branch};
  if (change == Change::Flip) crossing.kind = SpecialPoint::Doubling;
  if (change == Change::Pair && before.stability.oscillating != after.stability.oscillating)
    crossing.kind = problem_.pairCrossing;
  crossing.point.stability = problem_.stabilityOf(before.at);
  crossing.point.tangent = heading;
  crossing.point.last.weakest = last.weakest;
  return crossing;
}

}  // namespace pendula
