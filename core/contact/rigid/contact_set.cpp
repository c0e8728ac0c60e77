#include "contact/rigid/contact_set.hpp"

#include <tuple>

#include "contact/rigid/contact_rows.hpp"

namespace pendula {

std::pair<double, Margins> marginsOfGap(const RigidContext& context, const Row& normal, ConstValues y) {
  double unit = 0;
  double terms = 0;
  for (const Row::Entry& entry : normal.entries) {
    unit = std::max(unit, std::abs(entry.value));
    terms += std::abs(entry.value * y[entry.coordinate]);
  }
  if (!(unit > 0 && unit + terms < kInfinity)) return {1, context.marginsFor(1, 0)};
  return {unit, context.marginsFor(unit, terms)};
}

double mostDrift(const RigidContext& context, const ContactKinematics& kinematics, int row) {
  const double step = hasFixedStep(context.model.settings.method) ? context.model.settings.step : 0;
  return std::min(1e5 * kinematics.speedTolerance[row] + 100 * step * step * kinematics.unit,
                  0.1 * (kinematics.speedScale[row] + kinematics.unit));
}

void ContactSet::takePersistent(const State& state) {
  contacts.clear();
  for (const Contact& contact : state.rigid.contacts) {
    if (contact.isPersistent()) contacts.push_back(contact);
  }
}

bool ContactSet::measure(double time, ConstValues y) {
  if (kinematics_.size() < contacts.size()) kinematics_.resize(contacts.size());
  bool found = true;
  for (int i = 0; i < size(); ++i) {
    ContactKinematics& kinematics = kinematics_[i];

    kinematics.friction = context_.model.contactRules[contacts[i].rule].friction;
    if (contacts[i].gap >= 0) {
      measureGap(contacts[i], time, y, kinematics);
    } else if (!measurePoint(contacts[i], y, kinematics)) {
      found = false;
    }
    if (kinematics.rows[1].entries.empty()) kinematics.friction = 0;
    found = found && std::isfinite(gapOf(i));
  }
  measureSpeeds(y);
  context_.meter.work += 100 * size() + context_.manifolds.takeWork();
  return found;
}

bool ContactSet::measurePoint(Contact& contact, ConstValues y, ContactKinematics& kinematics) {
  const PlacedPair pair = context_.place(contact.first, contact.second, y);
  const bool exists = context_.manifolds.follow(pair.first, pair.second, contact.point);
  writeContactRows(context_.model, contact, pair, context_.dynamics.variableRates, kinematics.rows);
  kinematics.unit = 1;
  kinematics.margins = context_.marginsFor(pair);
  return exists;
}

void ContactSet::measureGap(Contact& contact, double time, ConstValues y, ContactKinematics& kinematics) {
  const GapRows::Evaluated& evaluated = context_.gapRows.evaluate(contact.gap, time, y);
  contact.point.closest.distance = evaluated.gap;
  kinematics.rows[0] = evaluated.normal;
  kinematics.rows[1] = kinematics.friction > 0 ? evaluated.slip : Row{};
  std::tie(kinematics.unit, kinematics.margins) = marginsOfGap(context_, evaluated.normal, y);
}

void ContactSet::measureSpeeds(ConstValues y) {
  const ConstValues rates = y.subspan(context_.model.coordinateCount());
  const double relative = context_.marginsFor(1, 1).slack;
  for (int i = 0; i < size(); ++i) {
    ContactKinematics& kinematics = kinematics_[i];
    for (int k = 0; k < 2; ++k) {
      const Row& row = kinematics.rows[k];
      kinematics.speed[k] = row.times(rates) + row.drift;
      kinematics.speedScale[k] = std::abs(row.drift);
      // A body's whole speed counts, since the normal's own error turns some of it into the gap's rate.
      for (const Row::Entry& entry : row.entries) {
        kinematics.speedScale[k] +=
            std::max(kinematics.unit, std::abs(entry.value)) * std::abs(rates[entry.coordinate]);
      }
      kinematics.speedTolerance[k] = relative * (kinematics.unit + kinematics.speedScale[k]);
    }
  }
}

}  // namespace pendula
