#include "simulation/right_hand_side.hpp"

#include "base/failure.hpp"
#include "base/scoped_value.hpp"
#include "contact/pile/moreau.hpp"
#include "contact/rigid/rigid_law.hpp"
#include "contact/soft/soft_law.hpp"
#include "integrate/taylor.hpp"
#include "simulation/friction/friction_law.hpp"

namespace pendula {

RightHandSide::RightHandSide(const Model& model, Dynamics& shared, Meter& meter)
    : dynamics(shared),
      sliding(model, dynamics, [this](double time, ConstValues y) { accelerateAsHeld(time, y); }),
      model_(model),
      meter_(meter) {
  for (const Expr output : dynamics.equations().motionOutputs(model)) {
    readsRates_ = readsRates_ || output.reads(InputKind::Rate) || output.reads(InputKind::Variable);
  }
  const auto uses = [&](bool soft) {
    return std::any_of(model.contactRules.begin(), model.contactRules.end(),
                       [&](const ContactRule& rule) { return rule.soft == soft; });
  };
  if (uses(true)) soft_ = makeSoftLaw(context());
  if (uses(false)) rigid_ = model.frictions.empty() ? makeRigidLaw(context()) : makeJointFrictionLaw(context());
}

RightHandSide::~RightHandSide() = default;

ContactContext RightHandSide::context() {
  return {model_, dynamics, meter_, contactEvents,
          [this](const State& state, double time, ConstValues y) { accelerateFreely(state, time, y); }};
}

void RightHandSide::start(State& state) {
  adopt(state);
  if (soft_) soft_->start(state);
  if (rigid_) rigid_->start(state);
  if (traitsOf(state.method).stepsOverImpacts) changeToMoreau(state);
}

void RightHandSide::changeToMoreau(State& state) {
  if (!model_.frictions.empty())
    throw RunError("The method `moreau` has no friction in joints. Choose another method.");
  if (!moreau_) moreau_ = std::make_unique<Moreau>(context());
  state.method = Method::Moreau;
  state.switches.clear();
  state.sliding.clear();
  state.scales.clear();
  state.pairsWithin.reset();
  state.rigid = {};
  adopt(state);
  moreau_->start(state);
}

Stepper& RightHandSide::moreau() {
  moreau_->startFrom(*state_);
  return *moreau_;
}

void RightHandSide::adopt(const State& state) {
  state_ = &state;
  dynamics.adopt(state);
  unilateral_ = traitsOf(state.method).stepsOverImpacts ? moreau_.get() : rigid_.get();
  laws_.clear();
  for (ContactLaw* law : {soft_.get(), unilateral_}) {
    if (law != nullptr) laws_.push_back(law);
  }
}

const std::vector<double>& RightHandSide::compliantForces(double time, ConstValues y) {
  std::fill(dynamics.force.begin(), dynamics.force.end(), 0.0);
  if (soft_) soft_->apply(*state_, time, y);
  return dynamics.force;
}

bool RightHandSide::hasUnilateralForces() const {
  return (unilateral_ != nullptr && unilateral_->acts(*state_)) || SlidingMode::isIn(*state_);
}

void RightHandSide::refreshCompliance(State& state) {
  if (soft_) soft_->settle(state, false);
}

const Pull* RightHandSide::pullIn(const State& state) const {
  return state.pullsApplied > 0 && pulls[state.pullsApplied - 1].body >= 0 ? &pulls[state.pullsApplied - 1] : nullptr;
}

bool RightHandSide::isTouched() const {
  for (const ContactLaw* law : laws()) {
    if (law->acts(*state_)) return true;
  }
  return pullIn(*state_) != nullptr;
}

bool RightHandSide::hasSeries() const { return model_.batches.empty() && !isTouched() && !SlidingMode::isIn(*state_); }

bool RightHandSide::forcesReadRates() const { return dynamics.equations().forcesReadRates || isTouched(); }

/// A critically damped spring that would swing the body alone at about twice a second: quick, yet easy to follow.
void RightHandSide::addPull(const Pull& pull, ConstValues y) {
  constexpr double kFrequency = 12;
  const Body& body = model_.bodies[pull.body];
  const BodyMotion motion = model_.motionOf(pull.body, y);
  const Vec2 point = motion.frame.toWorld(pull.at);
  const Vec2 velocity = motion.velocityAt(point);
  const Vec2 force = body.mass * kFrequency * (kFrequency * (pull.target - point) - 2 * velocity);
  dynamics.force[body.first] += force.x;
  dynamics.force[body.first + 1] += force.y;
  if (body.mobility == Mobility::Rigid) dynamics.force[body.first + 2] += cross(point - motion.centre, force);
  dynamics.power.work += dot(force, velocity);
}

void RightHandSide::accelerateFreely(const State& state, double time, ConstValues y) {
  dynamics.evaluate(time, y);
  if (const Pull* pull = pullIn(state)) addPull(*pull, y);
  if (soft_) soft_->apply(state, time, y);
  dynamics.solve();
}

void RightHandSide::accelerate(double time, ConstValues y) {
  if (SlidingMode::isIn(*state_)) return sliding.accelerate(*state_, time, y);
  accelerateAsHeld(time, y);
}

void RightHandSide::accelerateAsHeld(double time, ConstValues y) {
  accelerateFreely(*state_, time, y);
  if (unilateral_ != nullptr) unilateral_->apply(*state_, time, y);
}

void RightHandSide::report(std::vector<ContactForce>& forces) const {
  for (const ContactLaw* law : laws()) law->report(forces);
}

void RightHandSide::derivative(double time, ConstValues y, Values rates) {
  accelerate(time, y);
  dynamics.rates(y, rates);
}

void RightHandSide::derivativeOfRates(double time, ConstValues y, Values rates) {
  accelerate(time, y);
  dynamics.rates({}, rates);
}

void RightHandSide::roundedDerivative(double time, ConstValues y, Values rates, int round) {
  const ScopedValue rounding(dynamics.randomRounding, round);
  derivative(time, y, rates);
}

bool RightHandSide::series(double time, ConstValues y, int order, DenseOutput& dense) {
  if (!series_) series_ = std::make_unique<MotionSeries>(model_, dynamics, meter_, Taylor::kHighestOrder);
  return series_->expand(time, y, order, dense);
}

/// Only a soft contact's force jumps unlocated, where a corner that has sunk in finds another way out.
bool RightHandSide::jumpsBetween(double time, ConstValues before, ConstValues after) {
  if (!soft_) return false;
  std::vector<double>& force = dynamics.force;
  std::fill(force.begin(), force.end(), 0.0);
  soft_->apply(*state_, time, before);
  const double size = maxAbs(force);
  for (double& part : force) part = -part;
  soft_->apply(*state_, time, after);
  return maxAbs(force) > 1e-6 * size;
}

/// Newton's method with the start's factors: each round gains a factor of about the angle turned in the step.
bool RightHandSide::constrainPositions(double startTime, ConstValues start, double endTime, Values end) {
  constexpr int kMostRounds = 200;
  unconstrained_.assign(end.begin(), end.end());
  dynamics.factorAt(startTime, start);
  double before = kInfinity;
  for (int round = 0; round < kMostRounds; ++round) {
    dynamics.evaluateConstraints(endTime, end);
    const double moved = dynamics.correctPositions(end);
    if (moved <= kEpsilon || (moved >= before && moved < 1e-9)) return true;
    if (!(moved < before)) break;
    before = moved;
  }
  // Next to a singular position the start's normals say nothing of the end's.
  std::copy(unconstrained_.begin(), unconstrained_.end(), end.begin());
  return dynamics.projectPositions(endTime, end);
}

void RightHandSide::constrainRates(double time, Values y) {
  dynamics.projectRates(time, y);
  dynamics.placeDrivenBodies(time, y);
}

}  // namespace pendula
