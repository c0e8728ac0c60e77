#include "dynamics/pair_forces.hpp"

#include "base/lanes.hpp"
#include "formula/calculus.hpp"

namespace pendula {
namespace {

/// The list reaches this share of the cutoff further, and holds until a body has moved half of that.
constexpr double kSkin = 0.2;

Expr pullOf(Expr energy) {
  if (energy.isConstant()) return 0;
  return derivative(energy, InputKind::Argument) * (1 / energy.graph()->input(InputKind::Argument));
}

}  // namespace

PairForces::PairForces(const PairBatch& batch, int firstAnchor, Meter& meter)
    : batch_(batch), firstAnchor_(firstAnchor), meter_(meter), energy_(batch.energy), pull_(pullOf(batch.energy)) {}

void PairForces::refreshNeighbours(const double* positions) {
  const std::vector<int>& bodies = batch_.bodies;
  const auto positionOf = [&](int i) { return Vec2{positions[bodies[i]], positions[bodies[i] + 1]}; };
  bool holds = !listedAt_.empty();
  for (int i = 0; i < count(listedAt_) && holds; ++i) {
    const Vec2 moved = positionOf(i) - listedAt_[i];
    holds = dot(moved, moved) < square(kSkin * batch_.cutoff / 2);
  }
  if (holds) return;

  const double reach = (1 + kSkin) * batch_.cutoff;
  listedAt_.resize(bodies.size());
  boxes_.resize(bodies.size());
  neighbours_.clear();
  for (int i = 0; i < count(bodies); ++i) {
    listedAt_[i] = positionOf(i);
    boxes_[i] = Box::around(listedAt_[i], reach / 2);
    if (!std::isfinite(listedAt_[i].x + listedAt_[i].y)) return;
  }
  for (const IndexPair pair : broadPhase_.overlapping(boxes_)) {
    const Vec2 offset = listedAt_[pair.first] - listedAt_[pair.second];
    if (dot(offset, offset) < reach * reach) neighbours_.push_back({bodies[pair.first], bodies[pair.second]});
  }
  meter_.work += 20 * std::int64_t{count(bodies) + count(neighbours_)};
}

template <class Use>
void PairForces::forBlocks(const double* positions, const std::vector<IndexPair>* within, Use use) {
  const bool isHeld = within != nullptr && batch_.cutoff < kInfinity;
  const double cutoffSquared = isHeld ? kInfinity : square(batch_.cutoff);
  int filled = 0;
  const auto flush = [&] {
    for (int i = 0; i < filled; i += 2) storeLanes(&distances_[i], sqrtLanes(loadLanes(&distances_[i])));
    use(filled);
    meter_.work += filled * (2 + pull_.size() / 4);
    filled = 0;
  };
  const auto take = [&](IndexPair pair) {
    const Lanes offset = loadLanes(positions + pair.second) - loadLanes(positions + pair.first);
    const Lanes squares = offset * offset;
    pairs_[filled] = pair;
    distances_[filled] = squares[0] + squares[1];
    filled += static_cast<int>(distances_[filled] < cutoffSquared) &
              static_cast<int>(std::min(pair.first, pair.second) < firstAnchor_);
    if (filled == ArrayTape::kBlock) flush();
  };
  if (isHeld) {
    for (const IndexPair pair : *within) take({batch_.bodies[pair.first], batch_.bodies[pair.second]});
  } else if (batch_.cutoff < kInfinity) {
    refreshNeighbours(positions);
    for (const IndexPair pair : neighbours_) take(pair);
  } else {
    for (int i = 0; i < count(batch_.bodies); ++i) {
      for (int j = 0; j < i; ++j) take({batch_.bodies[j], batch_.bodies[i]});
    }
  }
  flush();
}

void PairForces::addForces(const double* positions, const std::vector<IndexPair>* within, double* forces) {
  forBlocks(positions, within, [&](int size) {
    const double* pulls = pull_.run(ConstValues(distances_).first(size));
    for (int i = 0; i < size; ++i) {
      // A pair that is held past the cutoff may have no value there, as with (1 − r)^1.5.
      if (within != nullptr && std::isnan(pulls[i]) && distances_[i] >= batch_.cutoff) continue;
      const Lanes force = pulls[i] * (loadLanes(positions + pairs_[i].second) - loadLanes(positions + pairs_[i].first));
      addLanes(forces + pairs_[i].first, force);
      addLanes(forces + pairs_[i].second, -force);
    }
  });
}

double PairForces::energy(const double* positions, const std::vector<IndexPair>* within) {
  double sum = 0;
  forBlocks(positions, within, [&](int size) {
    const double* energies = energy_.run(ConstValues(distances_).first(size));
    for (int i = 0; i < size; ++i) sum += distances_[i] >= batch_.cutoff ? 0 : energies[i];
  });
  return sum;
}

}  // namespace pendula
