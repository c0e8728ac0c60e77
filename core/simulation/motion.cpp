#include "simulation/motion.hpp"

#include "base/failure.hpp"
#include "contact/pile/moreau.hpp"
#include "contact/rigid/rigid_law.hpp"
#include "contact/soft/soft_law.hpp"
#include "integrate/taylor.hpp"

namespace pendula {

Motion::Motion(const Model& model, const Equations& equations, Meter& meter)
    : dynamics(model, equations, meter),
      sliding(model, dynamics, [this](double time, ConstValues y) { accelerateAsHeld(time, y); }),
      model_(model),
      meter_(meter) {
  for (const Expr output : equations.motionOutputs(model)) {
    readsRates_ = readsRates_ || output.reads(Source::Rate) || output.reads(Source::Variable);
  }
  const auto uses = [&](bool soft) {
    return std::any_of(model.contactRules.begin(), model.contactRules.end(),
                       [&](const ContactRule& rule) { return rule.soft == soft; });
  };
  if (uses(true)) soft_ = makeSoftLaw(context());
  if (uses(false)) rigid_ = makeRigidLaw(context());
}

Motion::~Motion() = default;

ContactContext Motion::context() {
  return {model_, dynamics, meter_, news,
          [this](const State& state, double time, ConstValues y) { accelerateFreely(state, time, y); }};
}

void Motion::start(State& state) {
  adopt(state);
  if (soft_) soft_->start(state);
  if (rigid_) rigid_->start(state);
  if (state.method == Method::Moreau) changeToMoreau(state);
}

void Motion::changeToMoreau(State& state) {
  if (!moreau_) moreau_ = std::make_unique<Moreau>(context());
  state.method = Method::Moreau;
  state.switches.clear();
  state.rigid = {};
  adopt(state);
  moreau_->start(state);
}

Stepper& Motion::moreau() {
  moreau_->startFrom(*state_);
  return *moreau_;
}

void Motion::adopt(const State& state) {
  state_ = &state;
  dynamics.adopt(state);
}

std::array<ContactLaw*, 2> Motion::laws() const {
  return {soft_.get(), state_->method == Method::Moreau ? moreau_.get() : rigid_.get()};
}

const Pull* Motion::pullIn(const State& state) const {
  return state.pullsApplied > 0 && pulls[state.pullsApplied - 1].body >= 0 ? &pulls[state.pullsApplied - 1] : nullptr;
}

bool Motion::isTouched() const {
  for (const ContactLaw* law : laws()) {
    if (law != nullptr && law->acts(*state_)) return true;
  }
  return pullIn(*state_) != nullptr;
}

bool Motion::hasSeries() const { return model_.batches.empty() && !isTouched() && !Sliding::isIn(*state_); }

bool Motion::forcesReadRates() const { return dynamics.equations().forcesReadRates || isTouched(); }

/// A critically damped spring that would swing the body alone at about twice a second: quick, yet easy to follow.
void Motion::addPull(const Pull& pull, ConstValues y) {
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

void Motion::accelerateFreely(const State& state, double time, ConstValues y) {
  dynamics.evaluate(time, y);
  if (const Pull* pull = pullIn(state)) addPull(*pull, y);
  if (soft_) soft_->apply(state, time, y);
  dynamics.solve();
}

void Motion::accelerate(double time, ConstValues y) {
  if (Sliding::isIn(*state_)) return sliding.accelerate(*state_, time, y);
  accelerateAsHeld(time, y);
}

void Motion::accelerateAsHeld(double time, ConstValues y) {
  accelerateFreely(*state_, time, y);
  if (ContactLaw* rigid = laws()[1]) rigid->apply(*state_, time, y);
}

void Motion::report(std::vector<ContactForce>& forces) const {
  for (const ContactLaw* law : laws()) {
    if (law != nullptr) law->report(forces);
  }
}

void Motion::derivative(double time, ConstValues y, Values rates) {
  accelerate(time, y);
  dynamics.rates(y, rates);
}

bool Motion::series(double time, ConstValues y, int order, Path& path) {
  if (!series_) series_ = std::make_unique<MotionSeries>(model_, dynamics, meter_, Taylor::kHighestOrder);
  return series_->expand(time, y, order, path);
}

/// Only a soft contact's force jumps unlocated, where a corner that has sunk in finds another way out.
bool Motion::jumpsBetween(double time, ConstValues before, ConstValues after) {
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
bool Motion::constrainPositions(double startTime, ConstValues start, double endTime, Values end) {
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

void Motion::constrainRates(double time, Values y) {
  dynamics.projectRates(time, y);
  dynamics.placeDrivenBodies(time, y);
}

}  // namespace pendula
