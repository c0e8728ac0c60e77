#include "studies/kinks.hpp"

#include <algorithm>

#include "studies/pencil.hpp"

namespace pendula {
namespace {

/// By place in y: how much the rows differ between two sides, and how large they are.
struct SideDifference {
  Numbers values;
  Numbers slopes;
  Numbers sizes;
};

SideDifference differenceAcross(RestEquations& equations, const Rest& rest, const Numbers& nudge,
                                const Numbers& probe) {
  SideDifference found{Numbers(nudge.size()), Numbers(nudge.size()), Numbers(nudge.size())};
  for (const double side : {1.0, -1.0}) {
    Linearisation system = equations.linearise(rest, scaledBy(side, nudge));
    addScaled(Values(found.values).first(system.force.size()), side, system.force);
    addScaled(found.values, side, system.variableRates);
    for (const Restraint& row : system.restraints) {
      for (const Row::Entry& term : row.direction) {
        found.values[term.coordinate] += side * row.force * term.value;
        found.sizes[term.coordinate] += std::abs(row.force * term.value);
      }
    }
    system.forces.insert(system.forces.end(), system.rates.begin(), system.rates.end());
    for (const Triplet& entry : system.forces) {
      found.slopes[entry.row] += side * entry.value * probe[entry.column];
      found.sizes[entry.row] += std::abs(entry.value * probe[entry.column]);
    }
    for (int i = 0; i < count(system.force); ++i) {
      // Terms that cancel leave round-off, which is small only against the model as a whole.
      const double usual = system.stiffnesses[i] + std::sqrt(system.stiffnesses[i] * system.inertias[i]);
      found.sizes[i] += std::abs(system.force[i]) + 1e-8 * usual * system.scales[i];
    }
  }
  return found;
}

}  // namespace

void releaseIdleContacts(const Linearisation& system, Rest& rest) {
  for (StaticContact& contact : rest.contacts) {
    const auto carries = [&](const Row::Entry& term) {
      return std::abs(contact.normalForce * term.value) >
             1e-13 * system.stiffnesses[term.coordinate] * system.scales[term.coordinate];
    };
    const Terms& direction = (contact.isInJoint() ? contact.slip : contact.normal).direction;
    const bool isSmoothJoint = contact.isInJoint() && system.model->contactRules[contact.rule].friction == 0;
    if (isSmoothJoint || std::none_of(direction.begin(), direction.end(), carries)) {
      contact.status = StaticContact::Status::Open;
    } else if (contact.isClosed() && !contact.slip.direction.empty() && contact.slip.value == 0) {
      contact.status = StaticContact::Status::Sticks;
    }
  }
}

std::string describeIdleContact(const RestEquations& equations, const Rest& rest, const Linearisation& system,
                                Work& work) {
  Pencil pencil(system, work);
  if (rest.contacts.empty() || !pencil.factorInertia()) return "";
  for (const StaticContact& contact : rest.contacts) {
    Numbers push(pencil.size());
    double scale = 0;
    double ifAlone = 0;
    for (const Row::Entry& term : contact.normal.direction) {
      push[term.coordinate] += term.value;
      scale += std::abs(term.value) * system.scales[term.coordinate];
      ifAlone += square(term.value) / system.inertias[term.coordinate];
    }
    if (contact.isClosed() || contact.isInJoint() || contact.normal.value > 1e-10 * scale) continue;
    if (!(innerProduct(push, pencil.solve(push)) > 1e-9 * ifAlone)) continue;
    return "At the equilibrium " + equations.contacts().nameOf(contact) +
           " is closed but carries no force. That is a kink: the smallest vibration would rattle, and is not linear. "
           "Load it, or leave a gap.";
  }
  return "";
}

Kink findKink(RestEquations& equations, const Rest& rest) {
  const Model& model = equations.run().model();
  const Linearisation system = equations.linearise(rest);
  const int size = system.coordinateCount();
  // Rates come last, so that a jump with the position is known for one.
  for (const bool ofRates : {false, true}) {
    Numbers probe = irregular(count(rest.y), 4);
    for (int i = 0; i < count(probe); ++i) {
      const bool moves = ofRates ? i >= size && i < 2 * size : i < size || i >= model.variableIndex(2);
      probe[i] = moves ? std::copysign(0.5 + std::abs(probe[i]) / 2, probe[i]) * system.scales[i] : 0;
    }
    const double step = 1e-12 * (1 + sizeAgainst(rest.y, system.scales));
    const SideDifference near = differenceAcross(equations, rest, scaledBy(step, probe), probe);
    const SideDifference far = differenceAcross(equations, rest, scaledBy(100 * step, probe), probe);
    for (int i = 0; i < count(probe); ++i) {
      if (i >= size && i < model.variableIndex(2)) continue;
      // A soft contact's derivatives are differences, and so have more noise.
      const double least = (equations.run().rhs().hasCompliance() ? 1e-3 : 1e-7) * near.sizes[i];
      const auto stays = [&](const Numbers& close, const Numbers& wide) {
        return std::abs(close[i]) > std::max(least, 0.5 * std::abs(wide[i]));
      };
      const bool jumps = stays(near.values, far.values);
      if (!jumps && !stays(near.slopes, far.slopes)) continue;
      return {(i < size ? "The force on " : "The derivative of ") + model.describeComponent(i) +
                  (jumps ? " jumps" : " has a kink") +
                  " at the equilibrium, so that no small motion about it is linear. Round the kink off, as with "
                  "`tanh(x/0.001)` for `sign(x)`, or run the motion and measure its `period`.",
              scaledBy(step, probe), jumps && !ofRates};
    }
  }
  return {};
}

}  // namespace pendula
