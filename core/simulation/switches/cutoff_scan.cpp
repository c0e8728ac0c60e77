#include "simulation/switches/cutoff_scan.hpp"

#include <algorithm>
#include <array>

#include "simulation/events/event_function.hpp"

namespace pendula {

CutoffScan::CutoffScan(const Model& model, Meter& meter) : model_(model), meter_(meter) {
  for (const PairBatch& batch : model.batches.pairs) isIdle_ = isIdle_ && batch.cutoff == kInfinity;
}

const std::vector<IndexPair>& CutoffScan::candidates(const PairBatch& batch, ConstValues positions) {
  boxes_.clear();
  for (int i = 0; i < count(batch.bodies) && batch.cutoff < kInfinity; ++i)
    boxes_.push_back(
        Box::around(model_.batches.vectorAt(batch.bodies[i], positions), 0.501 * batch.cutoff + moves_[i]));
  meter_.work += 50 * std::int64_t{count(boxes_)};
  return broadPhase_.overlapping(boxes_);
}

void CutoffScan::reset(State& state) {
  if (isIdle_) return;
  const ConstValues positions = ConstValues(state.y).first(model_.mass.size());
  auto within = std::make_shared<PairsWithinCutoff>();
  for (const PairBatch& batch : model_.batches.pairs) {
    std::vector<IndexPair>& pairs = within->emplace_back();
    moves_.assign(batch.bodies.size(), 0);
    for (const IndexPair pair : candidates(batch, positions)) {
      const Vec2 offset = model_.batches.vectorAt(batch.bodies[pair.second], positions) -
                          model_.batches.vectorAt(batch.bodies[pair.first], positions);
      if (dot(offset, offset) < square(batch.cutoff)) pairs.push_back(pair);
    }
  }
  state.pairsWithin = std::move(within);
}

double CutoffScan::scan(const State& state, const DenseOutput& dense, double until, std::vector<Crossing>& crossings) {
  const int size = model_.coordinateCount();
  const int degree = dense.degree();
  const ConstValues positions = ConstValues(state.y).first(size);
  const auto termOf = [&](int body, int k) {
    if (k == 0) return model_.batches.vectorAt(body, positions);
    return body < size ? Vec2{dense[body][k], dense[body + 1][k]} : Vec2();
  };
  crossings.clear();
  for (int index = 0; index < count(model_.batches.pairs); ++index) {
    const PairBatch& batch = model_.batches.pairs[index];
    const std::vector<IndexPair>& within = (*state.pairsWithin)[index];
    moves_.assign(batch.bodies.size(), 0);
    for (int i = 0; i < count(moves_); ++i) {
      for (int k = degree; k >= 1; --k) moves_[i] = (moves_[i] + norm(termOf(batch.bodies[i], k))) * until;
    }
    for (const IndexPair pair : candidates(batch, positions)) {
      const int first = batch.bodies[pair.first];
      const int second = batch.bodies[pair.second];
      const double side = std::binary_search(within.begin(), within.end(), pair) ? -1 : 1;
      meter_.work += 20;
      if (side * (norm(termOf(second, 0) - termOf(first, 0)) - batch.cutoff) > moves_[pair.first] + moves_[pair.second])
        continue;

      std::array<Vec2, kMaxDegree / 2 + 1> offset;
      std::array<double, kMaxDegree + 1> squared{};
      for (int k = 0; k <= degree; ++k) offset[k] = termOf(second, k) - termOf(first, k);
      for (int j = 0; j <= degree; ++j) {
        for (int k = 0; k <= degree; ++k) squared[j + k] += dot(offset[j], offset[k]);
      }
      meter_.work += 300;
      const double magnitude = batch.cutoff * (batch.cutoff + 2 * norm(termOf(first, 0)));
      EventFunction distance(ConstValues(squared).first(2 * degree + 1), square(batch.cutoff), 4 * kEpsilon * magnitude,
                             magnitude, state);
      const std::optional<double> found = distance.leaves(side, until);
      if (!found) continue;
      if (!isSameInstant(state.time + *found, state.time + until)) crossings.clear();
      crossings.push_back({index, pair});
      until = *found;
    }
  }
  return until;
}

void CutoffScan::apply(const std::vector<Crossing>& crossings, State& state) {
  if (crossings.empty()) return;
  auto within = std::make_shared<PairsWithinCutoff>(*state.pairsWithin);
  for (const Crossing& crossing : crossings) {
    std::vector<IndexPair>& pairs = (*within)[crossing.batch];
    const auto at = std::lower_bound(pairs.begin(), pairs.end(), crossing.pair);
    if (at != pairs.end() && *at == crossing.pair) {
      pairs.erase(at);
    } else {
      pairs.insert(at, crossing.pair);
    }
  }
  state.pairsWithin = std::move(within);
}

}  // namespace pendula
