#include "contact/rigid/contact_set.hpp"

#include <tuple>

#include "contact/rigid/site_rows.hpp"

namespace pendula {

std::pair<double, Margins> marginsOfGap(const Stage& stage, const Row& normal, ConstValues y) {
  double unit = 0;
  double terms = 0;
  for (const Row::Entry& entry : normal.entries) {
    unit = std::max(unit, std::abs(entry.value));
    terms += std::abs(entry.value * y[entry.coordinate]);
  }
  if (!(unit > 0 && unit + terms < kInfinity)) return {1, stage.marginsFor(1, 0)};
  return {unit, stage.marginsFor(unit, terms)};
}

double mostDrift(const Stage& stage, const Measured& measured, int row) {
  const double step = hasFixedStep(stage.model.settings.method) ? stage.model.settings.step : 0;
  return std::min(1e5 * measured.still[row] + 100 * step * step * measured.unit,
                  0.1 * (measured.pace[row] + measured.unit));
}

void ContactSet::takeLasting(const State& state) {
  contacts.clear();
  for (const Contact& contact : state.rigid.contacts) {
    if (contact.lasts()) contacts.push_back(contact);
  }
}

bool ContactSet::measure(double time, ConstValues y) {
  if (measured_.size() < contacts.size()) measured_.resize(contacts.size());
  bool found = true;
  for (int i = 0; i < size(); ++i) {
    Measured& measured = measured_[i];
    measured.room = {kInfinity, kInfinity};
    measured.friction = stage_.model.contactRules[contacts[i].rule].friction;
    if (contacts[i].gap >= 0) {
      measureGap(contacts[i], time, y, measured);
    } else if (!measureSite(contacts[i], y, measured)) {
      found = false;
    }
    if (measured.rows[1].entries.empty()) measured.friction = 0;
    found = found && std::isfinite(gapOf(i));
  }
  measureSpeeds(y);
  stage_.meter.work += 100 * size() + stage_.finder.takeWork();
  return found;
}

bool ContactSet::measureSite(Contact& contact, ConstValues y, Measured& measured) {
  const PlacedPair pair = stage_.place(contact.first, contact.second, y);
  Site& site = contact.site;
  const std::optional<Touch> touch = stage_.finder.follow(pair.first, pair.second, site);
  if (touch) site.touch = *touch;
  writeSiteRows(stage_.model, contact, pair, stage_.dynamics.variableRates, measured.rows);
  measured.unit = 1;
  measured.margins = stage_.marginsFor(pair);
  if (site.id.kind != SiteKind::Curved) {
    measured.room = roomOf({stage_.finder.facetsOf(pair.first), pair.first.pose},
                           {stage_.finder.facetsOf(pair.second), pair.second.pose}, site.id, site.touch);
  }
  return touch.has_value();
}

void ContactSet::measureGap(Contact& contact, double time, ConstValues y, Measured& measured) {
  const GapRows::Evaluated& evaluated = stage_.gapRows.evaluate(contact.gap, time, y);
  contact.site.touch.distance = evaluated.gap;
  measured.rows[0] = evaluated.normal;
  measured.rows[1] = measured.friction > 0 ? evaluated.slip : Row{};
  std::tie(measured.unit, measured.margins) = marginsOfGap(stage_, evaluated.normal, y);
}

void ContactSet::measureSpeeds(ConstValues y) {
  const ConstValues rates = y.subspan(stage_.model.coordinateCount());
  const double relative = stage_.marginsFor(1, 1).slack;
  for (int i = 0; i < size(); ++i) {
    Measured& measured = measured_[i];
    for (int k = 0; k < 2; ++k) {
      const Row& row = measured.rows[k];
      measured.speed[k] = row.times(rates) + row.drift;
      measured.pace[k] = std::abs(row.drift);
      // A body's whole speed counts, since the normal's own error turns some of it into the gap's rate.
      for (const Row::Entry& entry : row.entries) {
        measured.pace[k] += std::max(measured.unit, std::abs(entry.value)) * std::abs(rates[entry.coordinate]);
      }
      measured.still[k] = relative * (measured.unit + measured.pace[k]);
    }
  }
}

}  // namespace pendula
