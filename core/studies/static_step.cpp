#include "studies/static_step.hpp"

#include <algorithm>

namespace pendula {
namespace {

using ContactStatus = StaticContact::Status;

/// A change of a form that is large.
double scaleOfForm(const LinearForm& form, const Numbers& scales) {
  double sum = 0;
  for (const Row::Entry& term : form.direction) sum += std::abs(term.value) * scales[term.coordinate];
  return sum;
}

}  // namespace

StaticStep::StaticStep(RestEquations& equations, Rest guess, double shift, FreeMotions freeMotions, Work& work)
    : rest(std::move(guess)),
      equations_(equations),
      work_(work),
      shift_(shift),
      filters_(freeMotions == FreeMotions::Possible) {
  system = equations.linearise(rest);
  // Far from rest, the reactions of the first instant of motion are the best guess.
  if (!rest.forcesAreKnown && (!system.restraints.empty() || !rest.contacts.empty())) {
    solveWithContacts(true);
    system = equations.linearise(rest);
  }
  if (solveWithContacts(false) && !isUnbalanced && sizeAgainst(step, equations.scales()) < 0.1) {
    system = equations.linearise(rest);
    solveWithContacts(false);
  }
  rest.forcesAreKnown = sizeAgainst(step, equations.scales()) < 0.1;
}

bool StaticStep::solveWithContacts(bool forAccelerations) {
  const int mostRounds = 30 + 4 * count(rest.contacts);
  for (int round = 0; round < mostRounds; ++round) {
    equations_.restrainContacts(rest, system);
    solve(forAccelerations);
    if (!releaseContacts(round > 8) && !closeContacts(forAccelerations)) return round > 0;
  }
  if (forAccelerations) return true;
  throw RunError("The contacts keep opening and closing.");
}

void StaticStep::solve(bool forAccelerations) {
  pencil = std::make_unique<Pencil>(system, work_);
  bool isRegular =
      forAccelerations ? pencil->factorInertia() : pencil->factor(0, std::max(shift_, filters_ ? system.noise : 0));
  if (!isRegular && !forAccelerations && !filters_) {
    filters_ = true;
    isRegular = pencil->factor(0, system.noise);
  }
  if (!isRegular) throw RunError("The equations of rest are singular.");
  Numbers right = system.force;
  Numbers forces;
  for (const int place : system.variables) right.push_back(system.variableRates[place]);
  for (const Restraint& row : system.restraints) {
    right.push_back(forAccelerations ? 0 : -row.value);
    forces.push_back(rest.forcesAreKnown ? row.force : 0);
  }
  step = pencil->solve(right, forces);
  if (!allFinite(step)) throw RunError("The equations of rest have no finite solution.");
  storeForces(step);

  isUnbalanced = false;
  if (filters_ && !forAccelerations && shift_ <= system.noise) {
    // Round-off in the forces, over the noise, moves a free direction by less than its coordinate's size.
    const Numbers free = pencil->freePart(step);
    isUnbalanced = sizeAgainst(free, equations_.scales()) > 100 * (1 + sizeAgainst(system.y, system.scales));
    if (!isUnbalanced) addScaled(step, -1, free);
  }
  step.resize(pencil->motionSize());
  change_.assign(system.y.size(), 0);
  std::copy_n(step.begin(), system.coordinateCount(), change_.begin());
  for (const int place : system.variables) change_[place] = forAccelerations ? 0 : step[pencil->unknownOf(place)];
}

void StaticStep::storeForces(const Numbers& solution) {
  std::fill(rest.multipliers.begin(), rest.multipliers.end(), 0.0);
  int unknown = pencil->motionSize();
  for (Restraint& row : system.restraints) {
    row.force = solution[unknown++];
    if (row.contact < 0) {
      rest.multipliers[row.constraint] = row.force;
      continue;
    }
    StaticContact& contact = rest.contacts[row.contact];
    (row.isSlip ? contact.frictionForce : contact.normalForce) = row.force;
    if (contact.status == ContactStatus::Slides)
      contact.frictionForce = -contact.slideSign * system.model->contactRules[contact.rule].friction * row.force;
  }
  equations_.loadJoints(rest);
}

/// A contact that pulls opens; one that needs too much friction slides; one that slides along its friction sticks.
bool StaticStep::releaseContacts(bool oneAtATime) {
  double load = 0;
  for (int i = 0; i < system.coordinateCount(); ++i)
    load = std::max(
        {load, std::abs(system.force[i]) * system.scales[i], 1e-4 * system.stiffnesses[i] * square(system.scales[i])});
  bool changed = false;
  for (const bool opens : {true, false}) {
    for (StaticContact& contact : rest.contacts) {
      if (!contact.isClosed() || (changed && oneAtATime)) continue;
      const double least =
          1e-11 * load / scaleOfForm(contact.isInJoint() ? contact.slip : contact.normal, system.scales);
      const double limit = system.model->contactRules[contact.rule].friction * contact.normalForce;
      const double slip = contact.slip.value + valueOfTerms(contact.slip.change, change_);
      if (opens) {
        if (contact.normalForce >= -least) continue;
        contact.status = ContactStatus::Open;
        contact.normalForce = contact.frictionForce = 0;
      } else if (contact.status == ContactStatus::Sticks && std::abs(contact.frictionForce) > limit + least) {
        contact.status = ContactStatus::Slides;
        contact.slideSign = -signOf(contact.frictionForce);
      } else if (contact.status == ContactStatus::Slides &&
                 slip * contact.slideSign < -1e-12 * scaleOfForm(contact.slip, system.scales)) {
        contact.status = ContactStatus::Sticks;
      } else {
        continue;
      }
      contact.slipped = 0;
      changed = true;
    }
    if (changed) return true;
  }
  return false;
}

/// Of the gaps that the step would overrun, those close that it meets first.
bool StaticStep::closeContacts(bool forAccelerations) {
  Numbers shares(rest.contacts.size(), kInfinity);
  for (int i = 0; i < count(shares); ++i) {
    const StaticContact& contact = rest.contacts[i];
    if (contact.isClosed()) continue;
    const double scale = scaleOfForm(contact.normal, system.scales);
    if (forAccelerations && contact.normal.value > 1e-9 * scale) continue;
    const double gap = forAccelerations ? 0 : contact.normal.value;
    const double closing = -valueOfTerms(contact.normal.change, change_);
    if (gap - closing < -1e-13 * scale * (1 + sizeAgainst(step, equations_.scales())))
      shares[i] = gap <= 1e-9 * scale ? 0 : gap / closing;
  }
  const auto first = std::min_element(shares.begin(), shares.end());
  if (first == shares.end() || *first == kInfinity) return false;
  for (int i = 0; i < count(shares); ++i) {
    if (shares[i] > *first * (1 + 1e-6)) continue;
    StaticContact& contact = rest.contacts[i];
    contact.slideSign = signOf(contact.slip.value);
    contact.status =
        contact.slip.direction.empty() || contact.slideSign != 0 ? ContactStatus::Slides : ContactStatus::Sticks;
  }
  return true;
}

Numbers StaticStep::changeFor(const Numbers& residual) const {
  Numbers change = pencil->solve(residual);
  if (filters_) addScaled(change, -1, pencil->freePart(change));
  change.resize(pencil->motionSize());
  return change;
}

bool StaticStep::followsForces() const {
  Numbers pull(system.y.size());
  addProduct(pull, system.forces, change_);
  addProduct(pull, system.rates, change_);
  const Numbers resistance = pencil->shiftForce(step);
  double ofCoordinates = 0;
  double ofVariables = 0;
  for (int i = 0; i < system.coordinateCount(); ++i) ofCoordinates += step[i] * (resistance[i] - pull[i]);
  for (const int place : system.variables)
    ofVariables += change_[place] * (resistance[pencil->unknownOf(place)] - pull[place]);
  return ofCoordinates >= 0 && ofVariables >= 0;
}

}  // namespace pendula
