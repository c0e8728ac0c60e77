#include "studies/rest_equations.hpp"

#include <algorithm>

#include "base/quadrature.hpp"
#include "simulation/stepping/contact_jacobian.hpp"
#include "studies/state_layout.hpp"

namespace pendula {
namespace {

std::vector<int> inputVariablesOf(const Simulation& run) {
  std::vector<int> variables;
  for (const ParamInput& input : run.compiled()->scope.inputs) variables.push_back(input.variable);
  return variables;
}

/// ∫ change·dy along the straight line between two states. That is exact for a wheel, whatever the path.
template <class ChangeAt>
double integralAlong(const Numbers& from, const Numbers& to, ChangeAt changeAt) {
  const Numbers step = sumOf(to, -1, from);
  double sum = 0;
  for (const QuadratureNode& node : kGaussRule)
    sum += node.weight * valueOfTerms(changeAt(sumOf(from, node.at, step)), step);
  return sum;
}

}  // namespace

RestEquations::RestEquations(SharedRun run, Work& work)
    : run_(std::move(run)),
      model_(run_->model()),
      work_(work),
      atStart_(run_->sample().state()),
      inputs_(inputVariablesOf(*run_)),
      stateScales_(scalesOf(model_)),
      contacts_(model_, inputs_, work) {
  const int size = model_.coordinateCount();
  atStart_.switches.clear();
  std::fill_n(atStart_.y.begin() + size, size, 0.0);
  start_.assign(atStart_.y.begin(), atStart_.y.begin() + size);
  scales_.assign(stateScales_.begin(), stateScales_.begin() + size);
  for (const int place : typedVariablesOf(model_)) {
    // One without a derivative is a latch, which only an event changes.
    if (run_->compiled()->model.variableRates[place - 2 * size].is(0)) continue;
    variables_.push_back(place);
    start_.push_back(atStart_.y[place]);
    scales_.push_back(stateScales_[place]);
  }
  for (const Constraint& constraint : model_.constraints)
    constraints_.emplace_back(model_, constraint.value, inputs_, false);
}

std::string RestEquations::nameOfUnknown(int unknown) const {
  const int size = model_.coordinateCount();
  return model_.describeComponent(unknown < size ? unknown : variables_[unknown - size]);
}

Numbers RestEquations::stateOf(const Numbers& unknowns) {
  if (unknowns.size() != start_.size()) throw RunError("The number of coordinates changes with the param.");
  const int size = model_.coordinateCount();
  Numbers y = atStart_.y;
  for (int i = 0; i < count(unknowns); ++i) y[i < size ? i : variables_[i - size]] = unknowns[i];
  return y;
}

Numbers RestEquations::evaluate(const Numbers& y) {
  RightHandSide& rhs = run_->rhs();
  const std::int64_t before = run_->meter().work;
  state_ = atStart_;
  state_.y = y;
  rhs.adopt(state_);
  rhs.dynamics.placeDrivenBodies(0, state_.y);
  rhs.dynamics.chooseRows(state_);
  rhs.refreshCompliance(state_);
  rhs.accelerateFreely(state_, 0, state_.y);
  work_ += run_->meter().work - before;
  for (int i = 0; i < model_.coordinateCount(); ++i) {
    if (!std::isfinite(rhs.dynamics.force[i]))
      throw RunError("The force on " + nameOfUnknown(i) + " has no value at rest.");
  }
  return rhs.dynamics.force;
}

Rest RestEquations::restAt(const Numbers& unknowns, const Rest* before) {
  Rest rest{stateOf(unknowns), Numbers(constraints_.size()), Numbers(constraints_.size())};
  rest.contacts = contacts_.find(0, rest.y);
  for (StaticContact& joint : contacts_.inJoints(0, rest.y)) rest.contacts.push_back(std::move(joint));
  if (before == nullptr) return rest;
  if (before->multipliers.size() != constraints_.size())
    throw RunError("The number of constraints changes with the param.");
  rest.multipliers = before->multipliers;
  rest.forcesAreKnown = before->forcesAreKnown;
  for (int row = 0; row < count(constraints_); ++row) {
    if (!model_.constraints[row].onRates()) continue;
    const auto changeAt = [&](const Numbers& y) { return constraints_[row].at(0, y).change; };
    rest.slipped[row] = before->slipped[row] + integralAlong(before->y, rest.y, changeAt);
  }
  carryContacts(*before, rest);
  return rest;
}

void RestEquations::carryContacts(const Rest& before, Rest& rest) {
  for (StaticContact old : before.contacts) {
    if (!old.isClosed()) continue;
    const auto slipAt = [&](const Numbers& y) {
      contacts_.update(old, 0, y);
      return old.slip.change;
    };
    old.slipped =
        old.status == StaticContact::Status::Sticks ? old.slipped + integralAlong(before.y, rest.y, slipAt) : 0;
    if (!contacts_.update(old, 0, rest.y)) continue;
    StaticContact* heir = nullptr;
    const auto apart = [&](const StaticContact& other) {
      return old.first < 0 ? 0 : norm(other.points.first - old.points.first);
    };
    for (StaticContact& other : rest.contacts) {
      const bool isSamePair =
          other.gap == old.gap && other.joint == old.joint && other.first == old.first && other.second == old.second;
      if (!isSamePair || (other.isClosed() && !other.isInJoint())) continue;
      if (heir == nullptr || apart(other) < apart(*heir)) heir = &other;
    }
    if (heir == nullptr) continue;
    old.points = heir->points;
    old.normal = heir->normal;
    old.slip = heir->slip;
    *heir = old;
  }
}

/// A derivative such as that of hypot(vx, vy) has no value at rest, but has a limit there.
void RestEquations::differentiate(const Rest& rest, const Numbers& y, Linearisation& system) {
  RightHandSide& rhs = run_->rhs();
  const std::int64_t before = run_->meter().work;
  if (!jacobians_) jacobians_.emplace(model_, run_->equations(), run_->meter());
  std::fill(rhs.dynamics.acceleration.begin(), rhs.dynamics.acceleration.end(), 0.0);
  rhs.dynamics.multipliers = rest.multipliers;
  Numbers beside = y;
  for (int attempt = 0; !jacobians_->evaluate(0, beside, rhs.dynamics) && attempt < 2; ++attempt) {
    const Numbers pattern = irregular(count(y), 2);
    for (int i = 0; i < count(y); ++i) {
      const bool isRate = i >= model_.coordinateCount() && i < 2 * model_.coordinateCount();
      beside[i] += (attempt == 0 || isRate ? 1e-70 : 1e-13) * pattern[i] * stateScales_[i];
    }
  }
  system.mass = jacobians_->mass;
  system.forces = jacobians_->forces;
  if (rhs.hasCompliance()) ContactJacobian(model_, rhs).append(0, state_.y, system.forces);
  const int ledgerSize = 2;
  for (const Triplet& entry : jacobians_->variables) {
    if (entry.row >= ledgerSize) system.rates.push_back({model_.variableIndex(entry.row), entry.column, entry.value});
  }
  work_ += run_->meter().work - before;
}

Linearisation RestEquations::linearise(const Rest& rest, const Numbers& nudge) {
  const Numbers y = nudge.empty() ? rest.y : sumOf(rest.y, 1, nudge);
  Linearisation system{run_->instance().model, rest.y, stateScales_, variables_, evaluate(y)};
  system.variableRates.resize(2 * system.force.size());
  for (const double rate : run_->rhs().dynamics.variableRates) system.variableRates.push_back(rate);
  differentiate(rest, y, system);
  for (int row = 0; row < count(constraints_); ++row) {
    if (!state_.keptRows.empty() && state_.keptRows[row] == 0) continue;
    const LinearForm& form = constraints_[row].at(0, y);
    const bool isSpeed = model_.constraints[row].onRates() && !form.isIntegral;
    system.restraints.push_back({form.change, form.direction, form.isIntegral ? rest.slipped[row] : form.value,
                                 rest.multipliers[row], isSpeed, row});
  }
  for (const StaticContact& contact : rest.contacts) {
    if (!contact.isClosed()) continue;
    for (const Triplet& entry : contact.normal.curvature)
      system.forces.push_back({entry.row, entry.column, contact.normalForce * entry.value});
    for (const Triplet& entry : contact.slip.curvature)
      system.forces.push_back({entry.row, entry.column, contact.frictionForce * entry.value});
  }
  restrainContacts(rest, system);
  system.measure();
  return system;
}

Restraint RestEquations::restraintOf(const StaticContact& contact, bool isSlip) const {
  if (isSlip)
    return {contact.slip.change, contact.slip.direction, contact.slip.isIntegral ? contact.slipped : contact.slip.value,
            contact.frictionForce, true};
  Restraint row{contact.normal.change, contact.normal.direction, contact.normal.value, contact.normalForce, true};
  if (contact.status != StaticContact::Status::Slides) return row;
  const double share = -contact.slideSign * model_.contactRules[contact.rule].friction;
  for (const Row::Entry& term : contact.slip.direction) row.direction.push_back({term.coordinate, share * term.value});
  return row;
}

/// The friction of a joint that slides is in proportion to its multipliers, so it turns the forces of those rows.
Terms RestEquations::directionOf(int constraint, const Rest& rest, const Numbers& y) {
  Terms direction = constraints_[constraint].at(0, y).direction;
  for (int i = count(rest.contacts) - count(model_.frictions); i < count(rest.contacts); ++i) {
    if (rest.contacts[i].status != StaticContact::Status::Slides) continue;
    StaticContact joint = rest.contacts[i];
    for (const Row::Entry& load : contacts_.loadOf(joint, y, rest.multipliers)) {
      if (load.coordinate != constraint) continue;
      contacts_.update(joint, 0, y);
      const double share = -joint.slideSign * model_.contactRules[joint.rule].friction * load.value;
      for (const Row::Entry& term : joint.slip.direction) direction.push_back({term.coordinate, share * term.value});
    }
  }
  return direction;
}

void RestEquations::loadJoints(Rest& rest) {
  for (StaticContact& contact : rest.contacts) {
    if (!contact.isInJoint()) continue;
    contact.normalForce = valueOfTerms(contacts_.loadOf(contact, rest.y, rest.multipliers), rest.multipliers);
    if (contact.status == StaticContact::Status::Slides)
      contact.frictionForce = -contact.slideSign * model_.contactRules[contact.rule].friction * contact.normalForce;
  }
}

void RestEquations::restrainContacts(const Rest& rest, Linearisation& system) {
  std::vector<Restraint>& rows = system.restraints;
  while (!rows.empty() && rows.back().contact >= 0) rows.pop_back();
  for (int i = 0; i < count(rows) && !model_.frictions.empty(); ++i)
    rows[i].direction = directionOf(rows[i].constraint, rest, rest.y);
  for (int i = 0; i < count(rest.contacts); ++i) {
    const StaticContact& contact = rest.contacts[i];
    for (const bool isSlip : {false, true}) {
      if (isSlip ? contact.status != StaticContact::Status::Sticks : !contact.isClosed() || contact.isInJoint())
        continue;
      rows.push_back(restraintOf(contact, isSlip));
      rows.back().contact = i;
      rows.back().isSlip = isSlip;
    }
  }
}

Numbers RestEquations::residual(const Rest& rest, const Linearisation& system) {
  if (rest.y.size() != atStart_.y.size() || rest.multipliers.size() != constraints_.size())
    throw RunError("The number of coordinates or constraints changes with the param.");
  Numbers y = atStart_.y;
  std::copy_n(rest.y.begin(), model_.coordinateCount(), y.begin());
  for (const int place : variables_) y[place] = rest.y[place];
  Numbers left = evaluate(y);
  for (const int place : variables_)
    left.push_back(run_->rhs().dynamics.variableRates[place - 2 * model_.coordinateCount()]);
  for (Restraint row : system.restraints) {
    const double force = row.force;
    if (row.contact >= 0) {
      StaticContact contact = rest.contacts[row.contact];
      contacts_.update(contact, 0, y);
      row = restraintOf(contact, row.isSlip);
    } else {
      row = {{}, directionOf(row.constraint, rest, y), constraints_[row.constraint].at(0, y).value};
    }
    for (const Row::Entry& term : row.direction) left[term.coordinate] += force * term.value;
    left.push_back(-row.value);
  }
  return left;
}

double RestEquations::reach(const Rest& rest, const Numbers& step) {
  Numbers change(rest.y.size());
  std::copy_n(step.begin(), model_.coordinateCount(), change.begin());
  double share = contacts_.safeShare(rest.y, change);
  Numbers moved = sumOf(rest.y, share, change);
  for (LinearisedFormula& constraint : constraints_) {
    const Terms before = constraint.at(0, rest.y).direction;
    for (int halving = 0; halving < 40; ++halving) {
      const Terms& after = constraint.at(0, moved).direction;
      double size = 0;
      double turn = 0;
      for (int i = 0; i < count(before); ++i) {
        size += square(before[i].value * stateScales_[before[i].coordinate]);
        turn += square((after[i].value - before[i].value) * stateScales_[before[i].coordinate]);
      }
      if (turn <= 0.3 * size || size == 0) break;
      moved = sumOf(rest.y, share /= 2, change);
    }
  }
  return share;
}

}  // namespace pendula
