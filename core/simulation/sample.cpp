#include "simulation/sample.hpp"

#include "simulation/right_hand_side.hpp"

namespace pendula {
namespace {

struct Total : Tally {
  int latest = -1;
};

/// The counts added up, with the time and the impulse of the latest.
Total totalOf(const std::vector<Tally>& tallies, const Reading& reading) {
  Total total;
  for (int i = reading.first; i < reading.first + reading.count; ++i) {
    const double count = total.count + tallies[i].count;
    if (tallies[i].count > 0 && !(tallies[i].time < total.time)) total = {tallies[i], i};
    total.count = count;
  }
  return total;
}

}  // namespace

Sample::Sample(const Model& model, RightHandSide& rhs, Meter& meter) : model_(model), rhs_(rhs), meter_(meter) {}

void Sample::reset(const State& state) {
  state_ = &state;
  time = state.time;
  y = state.y;
  eventTallies = state.eventTallies;
  dense = nullptr;
  accelerated_ = leastNorm_ = false;
  energy_.reset();
  nearestOf_ = {-1, 0};
}

void Sample::accelerate() {
  if (accelerated_) return;
  const std::int64_t evaluations = meter_.evaluations;
  rhs_.adopt(*state_);
  rhs_.accelerate(ownTime(), y);
  meter_.evaluations = evaluations;
  accelerations_ = rhs_.dynamics.acceleration;
  multipliers_ = rhs_.dynamics.multipliers;
  contactForces_.clear();
  rhs_.report(contactForces_);
  accelerated_ = true;
}

const std::vector<double>& Sample::accelerations() {
  accelerate();
  return accelerations_;
}

const std::vector<ContactForce>& Sample::contactForces() {
  if (!model_.contactRules.empty()) accelerate();
  return contactForces_;
}

const Dynamics::Energy& Sample::energy() {
  if (energy_) return *energy_;
  rhs_.adopt(*state_);
  energy_ = rhs_.dynamics.energy(ownTime(), y);
  if (rhs_.hasCompliance()) {
    for (const ContactForce& force : contactForces()) energy_->elastic += force.energy;
  }
  return *energy_;
}

const ClosestPoints& Sample::nearest(int firstRule, int ruleCount) {
  if (nearestOf_ == std::pair(firstRule, ruleCount)) return nearest_;
  nearest_ = {};
  bool typed = false;
  for (int gap = 0; gap < count(model_.gaps); ++gap) {
    if (model_.gaps[gap].rule < firstRule || model_.gaps[gap].rule >= firstRule + ruleCount) continue;
    if (!gapRows_) gapRows_.emplace(model_);
    nearest_.distance = std::min(nearest_.distance, gapRows_->evaluate(gap, ownTime(), y).gap);
    typed = true;
  }
  for (int rule = firstRule; rule < firstRule + ruleCount && !typed; ++rule) {
    const std::optional<BodyDistance> touch = nearestOfRule(model_, *state_, rule, y);
    if (touch && touch->distance < nearest_.distance) nearest_ = static_cast<const ClosestPoints&>(*touch);
    meter_.work += 200 * std::int64_t{count(model_.contactPairs.bodies())};
  }
  nearestOf_ = {firstRule, ruleCount};
  return nearest_;
}

double Sample::momentum(int part) {
  std::array<double, 3> sums{};
  for (const Body& body : model_.bodies) {
    if (!body.isFree()) continue;
    const double* rates = &y[model_.rateIndex(body.first)];
    const Vec2 linear = body.mass * Vec2{rates[0], rates[1]};
    sums[0] += linear.x;
    sums[1] += linear.y;
    sums[2] += cross({y[body.first], y[body.first + 1]}, linear) +
               (body.mobility == Mobility::Rigid ? body.inertia * rates[2] : 0);
  }
  return sums[part];
}

double Sample::contactValue(const Reading& reading) {
  using Kind = Reading::Kind;
  if (reading.kind <= Kind::Ny) {
    const ClosestPoints& touch = nearest(reading.first, reading.count);
    return std::array{touch.distance, touch.first.x,  touch.first.y, touch.second.x,
                      touch.second.y, touch.normal.x, touch.normal.y}[static_cast<int>(reading.kind) -
                                                                      static_cast<int>(Kind::Gap)];
  }
  double result = 0;
  for (const ContactForce& force : contactForces()) {
    const int item = reading.kind == Kind::GapForce ? force.gap : force.rule;
    if (item < reading.first || item >= reading.first + reading.count) continue;
    if (reading.kind == Kind::Depth) {
      result = std::max(result, force.depth);
    } else {
      result += reading.kind == Kind::Friction ? std::copysign(force.frictionForce, force.normalForce + 0.0)
                                               : force.normalForce;
    }
  }
  return result;
}

double Sample::impulse(const Reading& reading) {
  const Total total = totalOf(state_->contactTallies, reading);
  rhs_.adopt(*state_);
  double impulse = total.impulse;
  for (ContactLaw* law : rhs_.laws()) {
    if (dense != nullptr) impulse += law->impulseAlong(*state_, total.latest, *dense, time - state_->time);
  }
  return impulse;
}

double Sample::valueOf(const Reading& reading) {
  using Kind = Reading::Kind;
  const double work = y[model_.ledgerIndex(Account::Work)];
  const double dissipated = y[model_.ledgerIndex(Account::Dissipated)];
  switch (reading.kind) {
    case Kind::Kinetic: return energy().kinetic;
    case Kind::Potential: return energy().potential;
    case Kind::Elastic: return energy().elastic;
    case Kind::Total: return energy().total();
    case Kind::Error: return state_->energyError(energy().total(), work, dissipated);
    case Kind::Work: return work;
    case Kind::Dissipated: return dissipated;
    case Kind::MomentumX: return momentum(0);
    case Kind::MomentumY: return momentum(1);
    case Kind::MomentumAngular: return momentum(2);
    case Kind::EventCount: return totalOf(eventTallies, reading).count;
    case Kind::EventTime: return totalOf(eventTallies, reading).time;
    case Kind::HitCount: return totalOf(state_->contactTallies, reading).count;
    case Kind::HitTime: return totalOf(state_->contactTallies, reading).time;
    case Kind::Measure: return measureOf ? measureOf(reading.first) : kNaN;
    case Kind::HitImpulse: return impulse(reading);
    default: return contactValue(reading);
  }
}

double Sample::totalEnergyOf(const State& state) {
  reset(state);
  return energy().total();
}

void Sample::run(Tape& tape, std::span<const Reading> readings) {
  readings_.resize(readings.size());
  for (int slot = tape.firstInput(); slot < tape.firstOperation(); ++slot) {
    const Instruction& input = tape.instructions()[slot];
    const auto kind = static_cast<InputKind>(input.a);
    if (kind == InputKind::Reading) readings_[input.b] = valueOf(readings[input.b]);
    if (kind == InputKind::Acceleration || kind == InputKind::Multiplier) accelerate();
    if (kind == InputKind::Multiplier && !leastNorm_ && !state_->keptRows.empty()) {
      rhs_.adopt(*state_);
      rhs_.dynamics.factorAt(ownTime(), y);
      rhs_.dynamics.kkt().makeLeastNorm(multipliers_);
      leastNorm_ = true;
    }
  }
  meter_.work += 20 + tape.size();
  tape.run(inputsOf(model_, time, y)
               .with(InputKind::Acceleration, accelerations_.data())
               .with(InputKind::Multiplier, multipliers_.data())
               .with(InputKind::Reading, readings_.data()));
}

}  // namespace pendula
