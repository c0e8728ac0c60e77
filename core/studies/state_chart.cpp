#include "studies/state_chart.hpp"

#include <algorithm>

#include "base/failure.hpp"

namespace pendula {

StateConstraints::StateConstraints(Simulation& run, Work& work)
    : run_(run), contacts_(run.model(), {}, work), gapRows_(run.model()) {}

std::array<double, 2> StateConstraints::speedsOf(const StaticContact& contact, double time, const Numbers& y) {
  const Model& model = run_.model();
  if (contact.gap >= 0) {
    const GapRows::Evaluated& rows = gapRows_.evaluate(contact.gap, time, y);
    const ConstValues rates = ConstValues(y).subspan(model.coordinateCount());
    return {rows.normal.times(rates) + rows.normal.drift, rows.slip.times(rates) + rows.slip.drift};
  }
  const Vec2 relative = model.motionOf(contact.second, y).velocityAt(contact.points.second) -
                        model.motionOf(contact.first, y).velocityAt(contact.points.first);
  return {dot(contact.points.normal, relative), dot(perp(contact.points.normal), relative)};
}

std::vector<StaticContact> StateConstraints::lastingAt(double time, const Numbers& y, const Numbers& scales) {
  const auto isNil = [&](double value, const LinearForm& form, int offset) {
    double scale = 0;
    for (const Row::Entry& term : form.direction) scale += std::abs(term.value) * scales[offset + term.coordinate];
    return std::abs(value) < 1e-7 * scale;
  };
  const int rates = run_.model().coordinateCount();
  std::vector<StaticContact> lasting;
  for (StaticContact& contact : contacts_.find(time, y)) {
    const auto [opening, slip] = speedsOf(contact, time, y);
    if (!isNil(contact.normal.value, contact.normal, 0) || !isNil(opening, contact.normal, rates)) continue;
    contact.status = isNil(slip, contact.slip, rates) ? StaticContact::Status::Sticks : StaticContact::Status::Slides;
    lasting.push_back(std::move(contact));
  }
  return lasting;
}

Numbers StateConstraints::valuesAt(double time, Numbers y, const std::vector<StaticContact>& lasting) {
  Dynamics& dynamics = run_.rhs().dynamics;
  dynamics.adopt(State());
  dynamics.placeDrivenBodies(time, y);
  dynamics.factorAt(time, y);
  Numbers values(dynamics.drift().size());
  const int size = run_.model().coordinateCount();
  dynamics.kkt().multiply(ConstValues(y).subspan(size, size), values);
  addScaled(values, 1, dynamics.drift());
  values.insert(values.end(), dynamics.violations().begin(), dynamics.violations().end());
  for (StaticContact contact : lasting) {
    if (!contacts_.update(contact, time, y)) throw RunError("The contact " + contacts_.nameOf(contact) + " is lost.");
    const auto [opening, slip] = speedsOf(contact, time, y);
    values.insert(values.end(),
                  {contact.normal.value, opening, contact.status == StaticContact::Status::Sticks ? slip : 0});
  }
  return values;
}

StateChart::StateChart(StateConstraints& constraints, double time, const Numbers& y, std::vector<StaticContact> lasting,
                       std::vector<int> places, const std::vector<int>& favoured, const Numbers& scales)
    : lasting_(std::move(lasting)),
      places_(std::move(places)),
      stateSize_(count(y)),
      rowScales_(constraints.valuesAt(time, y, lasting_).size()) {
  Matrix slopes;
  slopes.reshape(count(rowScales_), count(places_));
  for (int j = 0; j < count(places_); ++j) {
    const int place = places_[j];
    const bool isFavoured = std::find(favoured.begin(), favoured.end(), place) != favoured.end();
    columnScales_.push_back(scales[place] * (isFavoured ? 0.01 : 1));
    if (rowScales_.empty()) continue;
    Numbers step(y.size());
    step[place] = 1e-5 * scales[place];
    const Numbers change = sumOf(constraints.valuesAt(time, sumOf(y, 1, step), lasting_), -1,
                                 constraints.valuesAt(time, sumOf(y, -1, step), lasting_));
    for (int i = 0; i < count(change); ++i) {
      slopes[i][j] = change[i] / (2 * step[place]) * columnScales_[j];
      rowScales_[i] = std::max(rowScales_[i], std::abs(slopes[i][j]));
    }
  }
  for (int i = 0; i < count(rowScales_); ++i) {
    rowScales_[i] = rowScales_[i] > 0 ? 1 / rowScales_[i] : 0;
    for (int j = 0; j < count(places_); ++j) slopes[i][j] *= rowScales_[i];
  }
  for (const int column : lu_.emplace(slopes, 1e-6).freeColumns()) independent_.push_back(places_[column]);
}

Numbers StateChart::tangent(int which) const {
  const int column = lu_->freeColumns()[which];
  const Numbers null = lu_->nullVector(column);
  Numbers change(stateSize_);
  for (int j = 0; j < count(places_); ++j) change[places_[j]] = null[j] * columnScales_[j] / columnScales_[column];
  return change;
}

/// Newton's method with the chart's own factors.
Numbers StateChart::retract(StateConstraints& constraints, double time, Numbers y) const {
  constexpr int kMostRounds = 60;
  double before = kInfinity;
  for (int round = 0; round < kMostRounds && !rowScales_.empty(); ++round) {
    Numbers values = constraints.valuesAt(time, y, lasting_);
    if (values.size() != rowScales_.size()) throw RunError("The number of constraints changes with the param.");
    for (int i = 0; i < count(values); ++i) values[i] *= rowScales_[i];
    const Numbers step = lu_->solve(values);
    const double size = allFinite(step) ? maxAbs(step) : kInfinity;
    if (!(size < before) || size == 0) break;
    for (int j = 0; j < count(places_); ++j) y[places_[j]] -= step[j] * columnScales_[j];
    before = size;
    if (size < kEpsilon) break;
  }
  if (before > 1e-8 && before < kInfinity && maxAbs(constraints.valuesAt(time, y, lasting_)) > 0)
    throw RunError("The joints and contacts cannot be kept near the guess.");
  return y;
}

}  // namespace pendula
