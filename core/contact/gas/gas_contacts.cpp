// The part of GasStepper that applies the laws of contact, and keeps their tallies.

#include <algorithm>
#include <array>

#include "contact/gas/gas_stepper.hpp"
#include "contact/soft/pressure.hpp"

namespace pendula {
namespace {

/// Gaps and speeds below this share of their scale are far above the general law's margins, which then decide.
constexpr double kPlainShare = 1e-6;

}  // namespace

/// Whether a disc of the pair all but touches something else.
bool GasStepper::hasTie(int pair) const {
  for (const int item : {pairs_[pair].first, pairs_[pair].second}) {
    if (item >= gas_.discs) continue;
    const double near = kPlainShare * gas_.items[item].radius + 1e4 * kEpsilon * norm(listedAt_[item]);
    for (const int other : pairsOf(item)) {
      if (other != pair && contactOf(pairs_[other]).gap < near) return true;
    }
  }
  return false;
}

// The normal passes through both centres, so the normal impulse makes no slip and friction changes no gap. Newton's and
// Coulomb's laws then have a closed form, which never gains energy.
bool GasStepper::collide(int index) {
  const GasPair pair = pairs_[index];
  const ContactRule& rule = model_.contactRules[pair.rule];
  const DiscContact contact = contactOf(pair);
  const DiscMotion second = paths_.motionOf(pair.second, now_);
  const double radius = gas_.items[pair.second].radius;
  const double rebound = -rule.restitution * contact.gapRate;
  const double leastHeight = kPlainShare * radius + 100 * model_.settings.tolerance;
  const double pressing = norm(model_.gravity) + dot(second.velocity, second.velocity) / radius;
  if (!(rebound > kPlainShare * model_.lengthUnit && square(rebound) > 2 * pressing * leastHeight) || hasTie(index))
    return false;

  Vec2 mobility;  // along the normal and the tangent
  for (const int item : {pair.first, pair.second}) {
    if (item >= gas_.discs) continue;
    const Body& body = model_.bodies[gas_.items[item].body];
    mobility += {1 / body.mass, 1 / body.mass + square(gas_.items[item].radius) / body.inertia};
  }
  const double normal = (rebound - contact.gapRate) / mobility.x;
  const double friction = std::clamp(-contact.slip / mobility.y, -rule.friction * normal, rule.friction * normal);
  for (const int item : {pair.first, pair.second}) {
    if (item >= gas_.discs) continue;
    DiscMotion motion = paths_.motionOf(item, now_);
    addPush(model_.bodies[gas_.items[item].body], gas_.items[item].radius, item == pair.second ? 1 : -1, contact.normal,
            {normal, friction}, motion);
    paths_.addFlight(item, now_, motion);
  }
  const double loss = -normal * (contact.gapRate + rebound) / 2 - friction * (contact.slip + friction * mobility.y / 2);
  changes_.push_back({now_, index, loss, count(hits_)});
  hits_.push_back({{pair.rule, second.centre - radius * contact.normal, normal}, now_});
  return true;
}

bool GasStepper::toggleTouch(int index) {
  const GasPair pair = pairs_[index];
  const ContactRule& rule = model_.contactRules[pair.rule];
  const SoftPair bodies = bodiesOf(index);
  const std::span<const int> near = pairsOf(pair.second);
  const bool wereApart = std::none_of(
      near.begin(), near.end(), [&](int other) { return touches_[other] != 0 && bodiesOf(other).isSameAs(bodies); });
  const DiscContact contact = contactOf(pair);
  changes_.push_back({now_, index, 0, wereApart ? count(hits_) : -1});
  if (wereApart) {
    const double arm = gas_.items[pair.second].radius + contact.gap / 2;
    hits_.push_back({{pair.rule, paths_.motionOf(pair.second, now_).centre - arm * contact.normal}, now_});
  }
  touches_[index] = static_cast<char>(touches_[index] == 0);
  // From an onset the rates grow as (ω·t)^(exponent + 1), which no step follows well unless that power is whole.
  double turn = 0.2;
  if (touches_[index] != 0 && rule.exponent != std::floor(rule.exponent))
    turn = std::min(turn, std::pow(1e4 * model_.settings.tolerance, 1 / (rule.exponent + 1)));
  return continueClusters(std::array{pair.first, pair.second},
                          turn / contactFrequency(model_, bodies, contact.gapRate));
}

/// Gives new pieces to these items and to all that shared a piece with them. A cluster's step is at most `size`.
bool GasStepper::continueClusters(std::span<const int> items, double size) {
  const int from = count(paths_.pieces());
  seeds_.clear();
  for (const int item : items) {
    if (item >= gas_.discs) continue;
    const GasPiece& piece = paths_.pieces()[paths_.latestOf(item)];
    seeds_.insert(seeds_.end(), piece.discs.begin(), piece.discs.end());
    size = std::min(size, piece.nextSize);
  }
  for (const int seed : seeds_) {
    if (paths_.latestOf(seed) >= from) continue;
    cluster_.assign(1, seed);
    inCluster_[seed] = 1;
    clusterPairs_.clear();
    for (int k = 0; k < count(cluster_); ++k) {
      for (const int index : pairsOf(cluster_[k])) {
        if (touches_[index] == 0) continue;
        const GasPair pair = pairs_[index];
        if (pair.second == cluster_[k]) clusterPairs_.push_back(index);
        const int other = pair.first + pair.second - cluster_[k];
        if (other < gas_.discs && std::exchange(inCluster_[other], 1) == 0) cluster_.push_back(other);
      }
    }
    for (const int disc : cluster_) inCluster_[disc] = 0;
    if (clusterPairs_.empty()) {
      paths_.addFlight(seed, now_, paths_.motionOf(seed, now_));
      continue;
    }
    const int first = clusterPairs_[0];
    const double tried =
        size < kInfinity ? size : 0.05 / contactFrequency(model_, bodiesOf(first), contactOf(pairs_[first]).gapRate);
    if (!clusters_.step(*start_, paths_, cluster_, pairs_, clusterPairs_, now_, std::min(tried, horizon_)))
      return false;
  }
  return true;
}

void GasStepper::advance(State& state, double elapsed) const {
  paths_.write(elapsed, state.y);
  for (const Change& change : changes_) {
    if (change.time > elapsed) break;
    state.y[model_.ledgerIndex(Account::Dissipated)] += change.loss;
    if (change.hit < 0) continue;
    Tally& tally = state.contactTallies[hits_[change.hit].rule];
    tally = {tally.count + 1, state.time + change.time, hits_[change.hit].impulse};
  }
  state.rigid.contacts.clear();
  if (gas_.soft) advanceTouches(state, elapsed);
  state.time += elapsed;
  meter_.work += 20 * count(paths_.pieces());
}

void GasStepper::advanceTouches(State& state, double elapsed) const {
  SoftState& soft = state.soft;
  std::vector<char> touches = touchedAtStart_;
  std::vector<double> since(model_.contactRules.size());  // by rule: the start of its latest touch
  for (const Change& change : changes_) {
    if (change.time > elapsed) break;
    touches[change.pair] = static_cast<char>(touches[change.pair] == 0);
    if (change.hit < 0) continue;
    const SoftPair bodies = bodiesOf(change.pair);
    std::erase_if(soft.latest, [&](const SoftPair& other) { return other.rule == bodies.rule; });
    soft.latest.push_back(bodies);
    since[bodies.rule] = change.time;
  }
  for (const GasPiece& piece : paths_.pieces()) {
    for (int k = 0; k < count(piece.pairs) && piece.start < elapsed; ++k) {
      const SoftPair bodies = bodiesOf(piece.pairs[k]);
      const auto isThis = [&](const SoftPair& other) { return other.isSameAs(bodies); };
      if (piece.start >= since[bodies.rule] && std::any_of(soft.latest.begin(), soft.latest.end(), isThis))
        state.contactTallies[bodies.rule].impulse += piece.valueAt(piece.dissipatedIndex() + 1 + k, elapsed);
    }
  }
  soft.pairs.clear();
  for (int pair = 0; pair < count(touches); ++pair) {
    if (touches[pair] == 0) continue;
    const SoftPair bodies = bodiesOf(pair);
    auto at = std::lower_bound(soft.pairs.begin(), soft.pairs.end(), bodies);
    if (at == soft.pairs.end() || !at->isSameAs(bodies)) at = soft.pairs.insert(at, bodies);
    ++at->overlaps;
  }
  std::erase_if(soft.latest, [&](const SoftPair& latest) { return soft.find(latest) == nullptr; });
  soft.time = state.time + elapsed;
}

}  // namespace pendula
