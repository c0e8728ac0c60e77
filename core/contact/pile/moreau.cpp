#include "contact/pile/moreau.hpp"

#include <utility>

namespace pendula {
namespace {

/// Small problems are swept until they settle. In a large one the warm start carries the sweeps on from step to step.
int sweepsFor(int contacts) { return std::clamp(10'000 / std::max(contacts, 1), 12, 500); }

}  // namespace

Moreau::Moreau(ContactContext context)
    : context_(std::move(context)),
      model_(context_.model),
      dynamics_(context_.dynamics),
      near_(model_, context_.meter),
      gapRows_(model_),
      solver_(model_, dynamics_, context_.meter),
      slopes_(model_.stateSize()),
      before_(model_.coordinateCount() + ImpulseSolver::kSpare),
      rates_(before_.size()),
      shift_(before_.size()) {}

void Moreau::freeRates(double length) {
  const int size = model_.coordinateCount();
  for (int i = 0; i < size; ++i) rates_[i] = before_[i] + length * slopes_[size + i];
}

void Moreau::findContacts(double time, double length) {
  const Timed timed(context_.meter, Phase::ContactSearch);
  const std::vector<PileContact>& earlier = state_->pile.contacts;
  contacts_.clear();
  solver_.clear();
  auto old = earlier.begin();
  for (int gap = 0; gap < count(model_.gaps); ++gap) {
    if (model_.contactRules[model_.gaps[gap].rule].soft) continue;
    const GapRows::Evaluated& rows = gapRows_.evaluate(gap, time, middle_);
    PileContact contact{-1, gap, {}, model_.gaps[gap].rule, false, false, {kNaN, kNaN}, {kNaN, kNaN}, rows.gap};
    if (old != earlier.end() && old->first < 0 && old->second == gap) {
      contact.normalForce = old->bounced ? 0 : old->normalForce;
      contact.frictionForce = old->bounced ? 0 : old->frictionForce;
      ++old;
    }
    contacts_.push_back(contact);
    solver_.add(rows.normal, rows.slip);
  }
  const int typed = count(contacts_);
  near_.place(middle_);
  // Two bodies may meet head on at the top speed, and an impact can pass that speed on to any other.
  near_.find(length * (2 * near_.topSpeed() + freeSpeedGain_), length, earlier, contacts_);
  for (int i = typed; i < count(contacts_); ++i) {
    const PileContact& contact = contacts_[i];
    const auto endAt = [&](int body, Vec2 point) {
      const BodyMotion& motion = near_.motionOf(body);
      return ImpulseSolver::End{body, point - motion.centre,
                                model_.bodies[body].isFree() ? Vec2() : motion.velocityAt(point)};
    };
    solver_.add(endAt(contact.first, contact.point), endAt(contact.second, near_.pointOnSecond(contact)),
                contact.normal);
  }
  approach_.resize(contacts_.size());
  strikes_.resize(contacts_.size());
  freeRates(length);
  for (int i = 0; i < count(contacts_); ++i) {
    approach_[i] = solver_.speedsAt(i, before_.data());
    // What two steps of falling can give is a landing, not an impact.
    const double closing = -approach_[i].normal;
    strikes_[i] = static_cast<char>(closing > 2 * model_.settings.step * norm(model_.gravity) &&
                                    closing * length > contacts_[i].gap &&
                                    closing > 2 * (approach_[i].normal - solver_.speedsAt(i, rates_.data()).normal));
  }
  context_.meter.work += 30 * std::int64_t{count(contacts_)};
}

/// A contact point may close its gap by the middle of the next step, and no more; so nothing tunnels or sinks in. One
/// that would be overrun leaves by Newton's law instead.
bool Moreau::setTargets(double length, double restitutionShare) {
  bool anyBounces = false;
  for (int i = 0; i < count(contacts_); ++i) {
    PileContact& contact = contacts_[i];
    const ContactRule& rule = model_.contactRules[contact.rule];
    const double closing = -approach_[i].normal;
    const double rebound = restitutionShare * rule.restitution * closing;
    contact.bounced = rebound > 0 && strikes_[i] != 0;
    anyBounces = anyBounces || contact.bounced;
    solver_.impulses[i] = {contact.normalForce * length, contact.frictionForce * length,
                           contact.bounced ? rebound : -std::max(contact.gap, 0.0) / length, rule.friction};
  }
  return anyBounces;
}

/// An impulse does work at the mean of the speeds before and after.
void Moreau::bookImpulses() {
  dissipated_ = work_ = 0;
  for (int i = 0; i < count(contacts_); ++i) {
    const ImpulseSolver::Impulse& impulse = solver_.impulses[i];
    if (impulse.normal == 0) continue;
    const ImpulseSolver::Speeds after = solver_.speedsAt(i, rates_.data());
    const ImpulseSolver::Speeds drift = solver_.driftOf(i);
    dissipated_ -= (impulse.normal * (approach_[i].normal + after.normal) +
                    impulse.tangent * (approach_[i].tangent + after.tangent)) /
                   2;
    work_ -= impulse.normal * drift.normal + impulse.tangent * drift.tangent;
  }
  if (model_.constraints.empty()) return;
  // The joints' own answer to the impulses, through which drives do work.
  std::vector<double>& force = dynamics_.acceleration;
  std::fill(force.begin(), force.end(), 0.0);
  solver_.addCoupledForces(force);
  dynamics_.response(force, force, dynamics_.multipliers);
  work_ += dynamics_.drivePower(dynamics_.multipliers);
}

void Moreau::solveImpulses(double length) {
  // While a heap moves, the step's own error is far above what further sweeps would gain.
  constexpr int kFewContacts = 24;
  const double tolerance = 1e-9 * freeSpeedGain_ + (count(contacts_) > kFewContacts ? 1e-5 : 1e-9) * near_.topSpeed();
  // As under the exact law, restitution is lowered where it would give energy that nothing supplied.
  for (const double share : {1.0, 0.5, 0.0}) {
    const bool bounces = setTargets(length, share);
    freeRates(length);
    solver_.solve(rates_, tolerance, sweepsFor(count(contacts_)));
    bookImpulses();
    double moved = 0;
    for (int i = 0; i < count(contacts_) && bounces; ++i)
      moved += solver_.impulses[i].normal * std::abs(approach_[i].normal);
    if (!bounces || dissipated_ >= -1e-6 * moved) break;
  }
  for (int i = 0; i < count(contacts_); ++i) {
    contacts_[i].normalForce = solver_.impulses[i].normal / length;
    contacts_[i].frictionForce = solver_.impulses[i].tangent / length;
  }
}

/// Overlaps are left by sweeps that did not settle, and by turning. A part of each is taken out of the positions alone,
/// which adds no speed.
void Moreau::partOverlaps() {
  constexpr double kShare = 0.5;
  constexpr int kSweeps = 4;
  const double slop = 0.01 * freeSpeedGain_ * dense_.length + 1e-12;
  std::fill(shift_.begin(), shift_.end(), 0.0);
  bool overlaps = false;
  for (int i = 0; i < count(contacts_); ++i) {
    const double gap = contacts_[i].gap + dense_.length / 2 * solver_.speedsAt(i, rates_.data()).normal;
    solver_.impulses[i] = {0, 0, gap < 0 ? -kShare * gap : -gap, 0};
    overlaps = overlaps || gap < -slop;
  }
  if (!overlaps) return;
  solver_.solve(shift_, slop / 2, kSweeps, false);
  for (int i = 0; i < model_.coordinateCount(); ++i) dissipated_ += dynamics_.force[i] * shift_[i];
}

StepResult Moreau::step(const StepRequest& request) {
  const int size = model_.coordinateCount();
  near_.place(request.y);
  const double whole = request.endTime - request.time;
  const double safe = std::max(near_.safeStep(whole, state_->pile.lookedAhead), 1e-6 * model_.settings.step);
  const double endTime = safe < whole ? request.time + safe : request.endTime;
  const double length = dense_.length = endTime - request.time;
  const double middleTime = request.time + length / 2;
  dense_.start = request.time;
  start_ = request.y;
  hasPath_ = false;
  middle_.assign(start_.begin(), start_.end());
  for (int i = 0; i < size; ++i) {
    before_[i] = start_[size + i];
    middle_[i] += length / 2 * before_[i];
  }
  dynamics_.placeDrivenBodies(middleTime, middle_);
  context_.accelerateFreely(*state_, middleTime, middle_);
  dynamics_.rates(middle_, slopes_);
  StepResult result{false, endTime};
  result.hardest = firstNotFinite(slopes_);
  if (result.hardest >= 0) return result;
  freeSpeedGain_ = 2 * model_.settings.step * maxAbs(dynamics_.acceleration);

  findContacts(middleTime, length);
  solveImpulses(length);
  partOverlaps();
  end_.resize(start_.size());
  for (int i = 0; i < size; ++i) {
    end_[i] = middle_[i] + length / 2 * rates_[i] + shift_[i];
    end_[size + i] = rates_[i];
  }
  // Forces do work, and variables change, at the step's mean rates.
  if (maxAbs(ConstValues(slopes_).subspan(model_.variableIndex(0))) > 0 ||
      !dynamics_.equations().workRate.isConstant()) {
    for (int i = 0; i < size; ++i) middle_[size + i] = (before_[i] + rates_[i]) / 2;
    context_.accelerateFreely(*state_, middleTime, middle_);
    dynamics_.rates(middle_, slopes_);
  }
  for (int i = 2 * size; i < count(end_); ++i) end_[i] = start_[i] + length * slopes_[i];
  end_[model_.ledgerIndex(Account::Dissipated)] += dissipated_;
  end_[model_.ledgerIndex(Account::Work)] += work_;
  dynamics_.placeDrivenBodies(endTime, end_);
  result.hardest = firstNotFinite(end_);
  result.taken = unsettled_ = result.hardest < 0;
  return result;
}

const DenseOutput& Moreau::denseOutput() {
  if (std::exchange(hasPath_, true)) return dense_;
  const int size = model_.coordinateCount();
  const double length = dense_.length;
  dense_.reshape(count(end_), 2);
  for (int i = 0; i < count(end_); ++i) {
    const Values terms = dense_[i];
    terms[0] = start_[i];
    terms[1] = i < size ? before_[i] + shift_[i] / length : (end_[i] - start_[i]) / length;
    terms[2] = i < size ? (rates_[i] - before_[i]) / (2 * length) : 0;
  }
  return dense_;
}

/// A trial step finds the forces at the start.
void Moreau::start(State& state) {
  startFrom(state);
  state.pile.contacts.clear();
  if (!step({state.time, state.y, state.time + model_.settings.step}).taken) return;
  for (int i = 0; i < count(contacts_); ++i) {
    if (contacts_[i].normalForce > 0 && strikes_[i] == 0) state.pile.contacts.push_back(contacts_[i]);
  }
  unsettled_ = false;
}

void Moreau::settle(State& state, bool /*found*/) {
  state.pile.lookedAhead = unsettled_ && dense_.length > 0.99 * model_.settings.step;
  if (!std::exchange(unsettled_, false)) return;
  state.pile.contacts.clear();
  const PileContact* counted = nullptr;
  for (int i = 0; i < count(contacts_); ++i) {
    const PileContact& contact = contacts_[i];
    if (contact.normalForce == 0) continue;
    state.pile.contacts.push_back(contact);
    // A landing takes two steps, and only the first starts from a gap.
    const double closing = -approach_[i].normal;
    if (strikes_[i] == 0 || !(contact.bounced || contact.gap > 0.01 * closing * dense_.length)) continue;
    const double impulse = contact.normalForce * dense_.length;
    Tally& tally = state.contactTallies[contact.rule];
    if (counted != nullptr && counted->first == contact.first && counted->second == contact.second) {
      tally.impulse += impulse;
      continue;
    }
    tally = {tally.count + 1, state.time, impulse};
    context_.news.hits.push_back({contact.rule, contact.point, impulse});
    counted = &contact;
  }
}

void Moreau::apply(const State& state, double time, ConstValues y) {
  reported_ = &state;
  std::vector<double>& force = dynamics_.force;
  for (const PileContact& contact : state.pile.contacts) {
    if (contact.first < 0) {
      const GapRows::Evaluated& rows = gapRows_.evaluate(contact.second, time, y);
      rows.normal.addTo(force, contact.normalForce);
      rows.slip.addTo(force, contact.frictionForce);
      continue;
    }
    const Vec2 push = contact.normalForce * contact.normal + contact.frictionForce * perp(contact.normal);
    for (const auto& [index, side] : {std::pair(contact.first, -1.0), std::pair(contact.second, 1.0)}) {
      const Body& body = model_.bodies[index];
      if (!body.isFree()) continue;
      force[body.first] += side * push.x;
      force[body.first + 1] += side * push.y;
      if (body.mobility == Mobility::Rigid)
        force[body.first + 2] += side * cross(contact.point - Vec2{y[body.first], y[body.first + 1]}, push);
    }
  }
  dynamics_.solve();
}

void Moreau::report(std::vector<ContactForce>& forces) const {
  for (const PileContact& contact : reported_->pile.contacts) {
    ContactForce force{contact.rule,        contact.first < 0 ? contact.second : -1,
                       contact.point,       contact.point + contact.gap * contact.normal,
                       contact.normal,      std::max(0.0, -contact.gap),
                       contact.normalForce, contact.frictionForce};
    if (contact.swapped) {
      std::swap(force.first, force.second);
      force.normal = -force.normal;
    }
    forces.push_back(force);
  }
}

}  // namespace pendula
