#include "contact/gas/gas_stepper.hpp"

#include <algorithm>
#include <numeric>

#include "contact/soft/pair_advancement.hpp"

namespace pendula {

GasStepper::GasStepper(const Model& model, DiscGas gas, Meter& meter)
    : model_(model),
      gas_(std::move(gas)),
      meter_(meter),
      paths_(model, gas_),
      clusters_(model, gas_, meter),
      inCluster_(gas_.discs) {}

/// A heap is no gas. Where the last step had no hit, the general law's steps are the longer ones.
bool GasStepper::isWorthTrying(const State& state) const {
  const auto lasts = [](const Contact& contact) { return contact.isPersistent(); };
  const auto isRecent = [&](const Tally& tally) {
    return tally.count > 0 && tally.time >= state.time - state.lastStep;
  };
  return std::none_of(state.rigid.contacts.begin(), state.rigid.contacts.end(), lasts) &&
         2 * count(state.soft.pairs) <= gas_.discs &&
         (state.stepCount == 0 || std::any_of(state.contactTallies.begin(), state.contactTallies.end(), isRecent));
}

/// The time in which the fastest disc could cross its skin twice.
double GasStepper::horizon() const {
  double speed = 0;
  for (int disc = 0; disc < gas_.discs; ++disc) speed = std::max(speed, norm(paths_.motionOf(disc, 0).velocity));
  return 2 * gas_.skin / std::max(speed, std::sqrt(norm(model_.gravity) * gas_.skin));
}

std::span<const int> GasStepper::pairsOf(int disc) const {
  return std::span(pairsByDisc_).subspan(firstOfDisc_[disc], firstOfDisc_[disc + 1] - firstOfDisc_[disc]);
}

DiscContact GasStepper::contactOf(GasPair pair) const {
  return DiscContact::of(gas_, pair, paths_.motionOf(pair.first, now_), paths_.motionOf(pair.second, now_));
}

SoftPair GasStepper::bodiesOf(int pair) const {
  const auto [first, second] = std::minmax(gas_.items[pairs_[pair].first].body, gas_.items[pairs_[pair].second].body);
  SoftPair bodies{first, second, pairs_[pair].rule};
  bodies.sides[0].sign = model_.outlineOf(first).hollow ? -1 : 0;
  bodies.sides[1].sign = model_.outlineOf(second).hollow ? -1 : 0;
  return bodies;
}

double GasStepper::releaseGap(GasPair pair) const {
  const double noise = 8 * kEpsilon * (norm(listedAt_[pair.second]) + gas_.items[pair.first].radius + 2 * gas_.skin);
  return model_.contactRules[pair.rule].margin + releaseBand(model_, noise);
}

/// The pairs that can touch while each disc stays within the skin of where it is.
void GasStepper::listPairs(const State& state) {
  using ItemKind = DiscGas::Item::Kind;
  boxes_.clear();
  listedAt_.clear();
  for (int item = 0; item < count(gas_.items); ++item) {
    const DiscGas::Item& it = gas_.items[item];
    const Vec2 centre = paths_.motionOf(item, 0).centre;
    const double reach = it.radius + gas_.margin + (item < gas_.discs ? gas_.skin : 0);
    boxes_.push_back(it.kind == ItemKind::HalfPlane ? Box::everywhere() : Box::around(centre, reach));
    listedAt_.push_back(centre);
  }
  pairs_.clear();
  touches_.clear();
  firstOfDisc_.assign(gas_.discs + 1, 0);
  for (const IndexPair near : broadPhase_.overlapping(boxes_)) {
    if (near.first >= gas_.discs) break;
    const bool areFree = near.second < gas_.discs;
    GasPair pair = areFree ? GasPair{near.first, near.second} : GasPair{near.second, near.first};
    const double gap = DiscContact::of(gas_, pair, {listedAt_[pair.first]}, {listedAt_[pair.second]}).gap;
    if (gap > gas_.margin + (areFree ? 2 : 1) * gas_.skin) continue;
    pair.rule = model_.contactPairs.coverOf(gas_.items[pair.first].body, gas_.items[pair.second].body).rule;
    if (pair.rule < 0) continue;
    pairs_.push_back(pair);
    const bool touches = gas_.soft && gas_.items[pair.first].kind != ItemKind::Notch && gap < releaseGap(pair) &&
                         state.soft.find(bodiesOf(count(pairs_) - 1)) != nullptr;
    touches_.push_back(static_cast<char>(touches));
    ++firstOfDisc_[pair.second];
    if (areFree) ++firstOfDisc_[pair.first];
  }
  touchedAtStart_ = touches_;
  std::partial_sum(firstOfDisc_.begin(), firstOfDisc_.end(), firstOfDisc_.begin());
  pairsByDisc_.resize(firstOfDisc_.back());
  for (int pair = 0; pair < count(pairs_); ++pair) {
    for (const int item : {pairs_[pair].first, pairs_[pair].second}) {
      if (item < gas_.discs) pairsByDisc_[--firstOfDisc_[item]] = pair;
    }
  }
  meter_.work += 100 * gas_.discs + 20 * count(pairs_);
}

void GasStepper::expect(double time, Kind kind, int pair, IndexPair items) {
  queue_.push({time, kind, pair, items, {paths_.latestOf(items.first), paths_.latestOf(items.second)}});
}

void GasStepper::predictPair(int index) {
  using ItemKind = DiscGas::Item::Kind;
  const GasPair pair = pairs_[index];
  const DiscGas::Item& other = gas_.items[pair.first];
  const double radius = gas_.items[pair.second].radius;
  double end = std::min(horizon_, paths_.pieces()[paths_.latestOf(pair.second)].end);
  if (pair.first < gas_.discs) end = std::min(end, paths_.pieces()[paths_.latestOf(pair.first)].end);
  const double length = end - now_;
  const auto offset = [&](int c) {
    return paths_.trackOf(pair.second, c, now_, length).add(-1, paths_.trackOf(pair.first, c, now_, length));
  };
  const Series x = offset(0);
  const Series y = offset(1);
  const double gap = DiscContact::of(gas_, pair, {}, {{x(0), y(0)}}).gap;
  const double travel = norm({x.variation(), y.variation()});
  meter_.work += 40;

  // The first time at which sign·(gap − level) is negative. For round items, the squares of the distances serve.
  const auto watch = [&](double level, double sign, Kind kind) {
    if (sign * (gap - level) > travel) return;
    Series clearance;
    if (other.kind == ItemKind::HalfPlane) {
      clearance.add(other.normal.x, x).add(other.normal.y, y).add(-radius - level).scale(sign);
    } else {
      const double side = other.kind == ItemKind::Ring ? -1 : 1;
      clearance = (x * x).add(1, y * y).add(-square(other.radius + side * (radius + level))).scale(side * sign);
    }
    // Round-off may have left it just beyond the level at which it last changed.
    if (kind == Kind::Contact) clearance.add(std::max(0.0, -clearance(0)));
    meter_.work += 100;
    if (const std::optional<double> at = firstDescent(clearance.coefficients(), 1))
      expect(std::min(end, now_ + *at * length), kind, index, {pair.first, pair.second});
  };
  if (touches_[index] == 0) {
    watch(model_.contactRules[pair.rule].margin, 1, other.kind == ItemKind::Notch ? Kind::Handover : Kind::Contact);
  } else {
    watch(releaseGap(pair), -1, Kind::Contact);
    // Once a centre has crossed the other outline, the way out may be another.
    watch(-0.9 * radius, 1, Kind::Handover);
  }
}

/// For the pieces from this number on, which all start now.
void GasStepper::predictPieces(int from) {
  for (int index = from; index < count(paths_.pieces()); ++index) {
    const GasPiece& piece = paths_.pieces()[index];
    if (paths_.latestOf(piece.discs[0]) != index) continue;
    const double length = std::min(horizon_, piece.end) - now_;
    for (const int disc : piece.discs) {
      ++discPieces_;
      const Series x = paths_.trackOf(disc, 0, now_, length).add(-listedAt_[disc].x);
      const Series y = paths_.trackOf(disc, 1, now_, length).add(-listedAt_[disc].y);
      if (norm({x(0), y(0)}) + norm({x.variation(), y.variation()}) > gas_.skin) {
        const Series room = Series(square(gas_.skin)).add(-1, x * x).add(-1, y * y);
        if (const std::optional<double> at = firstDescent(room.coefficients(), 1))
          expect(now_ + *at * length, Kind::Handover, -1, {disc, disc});
      }
      for (const int pair : pairsOf(disc)) {
        if (disc == pairs_[pair].second || paths_.latestOf(pairs_[pair].second) < from) predictPair(pair);
      }
    }
    if (piece.end < horizon_) expect(piece.end, Kind::PieceEnd, -1, {piece.discs[0], piece.discs[0]});
  }
}

bool GasStepper::handle(const Prediction& prediction) {
  if (prediction.kind == Kind::Handover) return false;
  if (prediction.kind == Kind::Contact) return gas_.soft ? toggleTouch(prediction.pair) : collide(prediction.pair);
  return continueClusters({&prediction.items.first, 1}, kInfinity);
}

std::optional<double> GasStepper::step(const State& state) {
  if (!isWorthTrying(state)) return std::nullopt;
  const Timed timed(meter_, Phase::ContactSearch);
  start_ = &state;
  now_ = 0;
  paths_.start(state.y);
  horizon_ = horizon();
  if (!(horizon_ < kInfinity)) return std::nullopt;
  listPairs(state);
  queue_ = {};
  changes_.clear();
  hits_.clear();
  discPieces_ = 0;
  std::vector<int> touching;
  for (int pair = 0; pair < count(pairs_); ++pair) {
    if (touches_[pair] != 0) touching.push_back(pairs_[pair].second);
  }
  if (!continueClusters(touching, kInfinity)) return std::nullopt;
  predictPieces(0);

  // This bounds the memory and the time that one step takes.
  const int mostPieces = 8 * gas_.discs + 4000;
  for (;;) {
    if (queue_.empty()) {
      now_ = horizon_;
      break;
    }
    const Prediction next = queue_.top();
    queue_.pop();
    if (next.pieces != IndexPair{paths_.latestOf(next.items.first), paths_.latestOf(next.items.second)}) continue;
    now_ = next.time;
    const int from = count(paths_.pieces());
    if (discPieces_ > mostPieces || !handle(next)) break;
    predictPieces(from);
  }
  return now_ > 1e-6 * horizon_ && now_ > 1e3 * leastStep(state.time) ? std::optional(now_) : std::nullopt;
}

}  // namespace pendula
