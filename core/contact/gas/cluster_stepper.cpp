#include "contact/gas/cluster_stepper.hpp"

#include <algorithm>

#include "contact/soft/pressure.hpp"

namespace pendula {

void ClusterStepper::derivative(double /*time*/, ConstValues y, Values rates) {
  constexpr int kPerDisc = GasPiece::kPerDisc;
  for (int slot = 0; slot < count(discs_); ++slot) {
    const int first = model_.bodies[gas_.items[discs_[slot]].body].first;
    for (int c = 0; c < 3; ++c) {
      rates[kPerDisc * slot + c] = y[kPerDisc * slot + 3 + c];
      rates[kPerDisc * slot + 3 + c] = model_.weight[first + c] / model_.mass[first + c];
    }
  }
  const auto motionOf = [&](int item) -> DiscMotion {
    if (item >= gas_.discs) return {gas_.items[item].point};
    const ConstValues own = y.subspan(kPerDisc * slotOf_[item]);
    return {{own[0], own[1]}, own[2], {own[3], own[4]}, own[5]};
  };
  const int dissipated = kPerDisc * count(discs_);
  rates[dissipated] = 0;
  for (int k = 0; k < count(pairs_); ++k) {
    const GasPair pair = pairs_[k];
    const ContactRule& rule = model_.contactRules[pair.rule];
    const DiscContact contact = DiscContact::of(gas_, pair, motionOf(pair.first), motionOf(pair.second));
    const Pressure pressure = Pressure::of(rule, rule.margin - contact.gap, -contact.gapRate, contact.slip, 1);
    for (const int item : {pair.first, pair.second}) {
      if (item >= gas_.discs) continue;
      DiscMotion change;
      addPush(model_.bodies[gas_.items[item].body], gas_.items[item].radius, item == pair.second ? 1 : -1,
              contact.normal, {pressure.normal, pressure.friction}, change);
      const Values own = rates.subspan(kPerDisc * slotOf_[item]);
      own[3] += change.velocity.x;
      own[4] += change.velocity.y;
      own[5] += change.spin;
    }
    rates[dissipated] += pressure.dissipated;
    rates[dissipated + 1 + k] = pressure.normal;
  }
  meter_.work += 20 * count(pairs_) + 4 * count(y);
}

bool ClusterStepper::step(const State& state, GasPaths& paths, std::span<const int> discs,
                          std::span<const GasPair> pairs, std::span<const int> touching, double time, double size) {
  discs_ = discs;
  y_.clear();
  scales_.clear();
  for (int slot = 0; slot < count(discs); ++slot) {
    slotOf_[discs[slot]] = slot;
    const DiscMotion it = paths.motionOf(discs[slot], time);
    y_.insert(y_.end(), {it.centre.x, it.centre.y, it.angle, it.velocity.x, it.velocity.y, it.spin});
    const int first = model_.bodies[gas_.items[discs[slot]].body].first;
    for (const int from : {first, model_.rateIndex(first)})
      scales_.insert(scales_.end(), state.scales.begin() + from, state.scales.begin() + from + 3);
  }
  scales_.push_back(state.scales[model_.ledgerIndex(Account::Dissipated)]);
  pairs_.clear();
  for (const int pair : touching) pairs_.push_back(pairs[pair]);
  y_.resize(scales_.size() + touching.size());
  // A step that resolves the rates resolves the impulses too.
  scales_.resize(y_.size(), kInfinity);

  // Each size of cluster has its own buffers, and only the common ones are kept.
  constexpr std::size_t kMostKept = 128;
  steppers_.resize(kMostKept);
  std::unique_ptr<RungeKutta>& stepper = steppers_[y_.size() < kMostKept ? y_.size() : 0];
  if (!stepper || stepper->end().size() != y_.size())
    stepper = std::make_unique<RungeKutta>(dop853Tableau(), static_cast<OdeProblem&>(*this), count(y_),
                                           model_.settings.tolerance);
  hasMissed_ = false;
  const StepResult result = stepper->step({0, y_, kInfinity, size, false, scales_});
  if (!result.taken || hasMissed_ || result.endTime < 16 * leastStep(state.time + time)) return false;
  GasPiece& piece = paths.add(discs, time);
  piece.path = stepper->denseOutput();
  piece.pairs.assign(touching.begin(), touching.end());
  piece.end = time + result.endTime;
  piece.nextSize = result.nextSize;
  return true;
}

}  // namespace pendula
