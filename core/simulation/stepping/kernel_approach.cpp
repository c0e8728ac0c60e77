#include "simulation/stepping/kernel_approach.hpp"

#include <algorithm>

#include "formula/calculus.hpp"
#include "formula/resolution.hpp"

namespace pendula {

/// `force` is a formula of the distance.
KernelApproach::Cells KernelApproach::cellsOf(Expr force, double cutoff) {
  constexpr double kNarrowest = 1e-5;
  constexpr std::size_t kMostCells = 20'000;
  Tape atLow({&force, 1});
  Tape atHigh = atLow;
  Resolution resolution(atLow, 1, false);
  const auto rangeOf = [&](int slot, Resolution::Part part) {
    return Interval::between((part == Resolution::Part::End ? atHigh : atLow).slot(slot),
                             (part == Resolution::Part::Start ? atLow : atHigh).slot(slot));
  };
  Cells cells;
  const double last = std::min(cutoff, 1e30);
  double low = 1e-30;
  for (double width = 1; !resolution.isIdle() && low < last && cells.edges.size() < kMostCells; width *= 2) {
    atLow.run(low);
    for (;; width /= 2) {
      atHigh.run(std::min(last, low * (1 + width)));
      if (width < kNarrowest || resolution.isResolved(atLow, rangeOf)) break;
    }
    low *= 1 + width;
    if (low >= last) break;
    cells.edges.push_back(low);
    cells.narrowest = std::min(cells.narrowest, width / (1 + width));
  }
  return cells;
}

/// The bulge is that of the Hermite cubic, which the positions and velocities at both ends give.
void KernelApproach::sweep(const std::vector<int>& bodies, const State& state, ConstValues end, double length) {
  const std::size_t size = model_.mass.size();
  const Batches& batches = model_.batches;
  const ConstValues start = state.y;
  sweeps_.clear();
  for (const int body : bodies) {
    const Vec2 from = batches.vectorAt(body, start.first(size));
    const Vec2 shift = batches.vectorAt(body, end.first(size)) - from;
    const auto excessAt = [&](ConstValues y) {
      return norm(length * batches.vectorAt(body, y.subspan(size, size), true) - shift);
    };
    sweeps_.push_back({from, shift, (excessAt(start) + excessAt(end)) / 6});
  }
  meter_.work += 20 * std::int64_t{count(bodies)};
}

void KernelApproach::limit(const Sweep& first, const Sweep& second, const Cells& cells) {
  const Vec2 start = second.start - first.start;
  const Vec2 shift = second.shift - first.shift;
  const double bulge = first.bulge + second.bulge;
  if (4 * (dot(shift, shift) + bulge * bulge) <= square(cells.narrowest) * dot(start, start)) return;
  const auto cellOf = [&](double r) { return std::upper_bound(cells.edges.begin(), cells.edges.end(), r); };
  const double nearestAt = shift == Vec2() ? 0 : -dot(start, shift) / dot(shift, shift);
  for (; share_ > kEpsilon; share_ /= 2) {
    const double beside = bulge * std::min(1.0, 7 * share_);
    const double least = norm(start + std::clamp(nearestAt, 0.0, share_) * shift) - beside;
    const double most = std::max(norm(start), norm(start + share_ * shift)) + beside;
    if (cellOf(most) - cellOf(least) <= 1) return;
  }
}

void KernelApproach::limitAllPairs(const Cells& cells) {
  for (int i = 0; i < count(sweeps_); ++i) {
    for (int j = 0; j < i; ++j) limit(sweeps_[j], sweeps_[i], cells);
    meter_.work += i;
  }
}

double KernelApproach::allowedShare(const State& state, ConstValues end, double length) {
  const Batches& batches = model_.batches;
  share_ = 1;
  if (inverseSquareCells_.edges.empty() && (!batches.central.empty() || !batches.gravitation.empty())) {
    Graph graph;
    inverseSquareCells_ = cellsOf(1 / graph.input(InputKind::Argument), kInfinity);
  }
  for (const CentralBatch& batch : batches.central) {
    sweep(batch.bodies, state, end, length);
    for (const Sweep& body : sweeps_) limit({batch.centre}, body, inverseSquareCells_);
  }
  for (const GravitationBatch& batch : batches.gravitation) {
    sweep(batch.bodies, state, end, length);
    limitAllPairs(inverseSquareCells_);
  }
  for (int index = 0; index < count(batches.pairs); ++index) {
    const PairBatch& batch = batches.pairs[index];
    if (index == count(pairCells_))
      pairCells_.push_back(cellsOf(derivative(batch.energy, InputKind::Argument), batch.cutoff));
    const Cells& cells = pairCells_[index];
    if (cells.edges.empty()) continue;
    sweep(batch.bodies, state, end, length);
    if (batch.cutoff == kInfinity) {
      limitAllPairs(cells);
    } else {
      for (const IndexPair pair : (*state.pairsWithin)[index]) limit(sweeps_[pair.first], sweeps_[pair.second], cells);
    }
  }
  return share_;
}

}  // namespace pendula
