#include "contact/pile/impulse_solver.hpp"

#include "base/lanes.hpp"

namespace pendula {
namespace {

// Without a branch, which the processor could not foresee here.
inline double greater(double a, double b) { return maxLanes(Lanes{a, a}, Lanes{b, b})[0]; }
inline double lesser(double a, double b) { return minLanes(Lanes{a, a}, Lanes{b, b})[0]; }

}  // namespace

ImpulseSolver::ImpulseSolver(const Model& model, Dynamics& dynamics, Meter& meter)
    : model_(model),
      dynamics_(dynamics),
      meter_(meter),
      inverseMass_(model.coordinateCount() + kSpare),
      coupled_(inverseMass_.size()) {
  for (const MatrixEntry& entry : dynamics.equations().mass) coupled_[entry.row] = coupled_[entry.column] = 1;
  for (const MatrixEntry& entry : dynamics.equations().jacobian) coupled_[entry.column] = 1;
  for (int i = 0; i < model.coordinateCount(); ++i) inverseMass_[i] = coupled_[i] != 0 ? 0 : 1 / model.mass[i];
}

void ImpulseSolver::clear() {
  impulses.clear();
  lines_.clear();
  generalCount_ = 0;
  generalWork_ = 0;
}

void ImpulseSolver::fillRow(const Line& line, Vec2 direction, Vec2 arms, int size, Row& row) {
  row.entries.clear();
  for (const Row::Entry entry : {Row::Entry{line.first, -direction.x}, Row::Entry{line.first + 1, -direction.y},
                                 Row::Entry{line.firstTurn, -arms.x}, Row::Entry{line.second, direction.x},
                                 Row::Entry{line.second + 1, direction.y}, Row::Entry{line.secondTurn, arms.y}}) {
    if (entry.coordinate < size) row.entries.push_back(entry);
  }
}

void ImpulseSolver::add(const End& first, const End& second, Vec2 normal) {
  const int spare = model_.coordinateCount();
  const Body& a = model_.bodies[first.body];
  const Body& b = model_.bodies[second.body];
  const Vec2 tangent = perp(normal);
  Line line{a.isFree() ? a.first : spare,
            b.isFree() ? b.first : spare,
            a.mobility == Mobility::Rigid ? a.first + 2 : spare,
            b.mobility == Mobility::Rigid ? b.first + 2 : spare,
            normal,
            {cross(first.arm, normal), cross(second.arm, normal)},
            {cross(first.arm, tangent), cross(second.arm, tangent)},
            dot(second.drift - first.drift, normal),
            dot(second.drift - first.drift, tangent)};
  if ((coupled_[line.first] | coupled_[line.first + 1] | coupled_[line.firstTurn] | coupled_[line.second] |
       coupled_[line.second + 1] | coupled_[line.secondTurn]) != 0) {
    fillRow(line, normal, line.normalArms, spare, normalRow_);
    fillRow(line, tangent, line.tangentArms, spare, tangentRow_);
    normalRow_.drift = line.normalDrift;
    tangentRow_.drift = line.tangentDrift;
    return add(normalRow_, tangentRow_);
  }
  const auto massAlong = [&](Vec2 arms) {
    return 1 / (inverseMass_[line.first] + inverseMass_[line.second] + inverseMass_[line.firstTurn] * square(arms.x) +
                inverseMass_[line.secondTurn] * square(arms.y));
  };
  line.normalMass = massAlong(line.normalArms);
  line.tangentMass = massAlong(line.tangentArms);
  line.mobility = 1 / line.normalMass;
  line.coupling = inverseMass_[line.firstTurn] * line.normalArms.x * line.tangentArms.x +
                  inverseMass_[line.secondTurn] * line.normalArms.y * line.tangentArms.y;
  lines_.push_back(line);
  impulses.emplace_back();
}

/// Returns the mass that is felt along the row; 0 where the joints leave no freedom that way.
double ImpulseSolver::respond(const Row& row, Row& response) {
  scratch_.assign(model_.coordinateCount(), 0.0);
  row.addTo(scratch_, 1);
  double length = 0;
  for (const Row::Entry& entry : row.entries) length += square(entry.value);
  dynamics_.response(scratch_, scratch_);
  response.entries.clear();
  for (int i = 0; i < count(scratch_); ++i) {
    if (scratch_[i] != 0) response.entries.push_back({i, scratch_[i]});
  }
  meter_.work += count(scratch_);
  const double mobility = row.times(scratch_);
  return mobility * largestMass_ > 1e-12 * length ? 1 / mobility : 0;
}

void ImpulseSolver::add(const Row& normal, const Row& tangent) {
  if (generalCount_ == 0) largestMass_ = dynamics_.kkt().largestMass();
  if (generalCount_ == count(general_)) general_.emplace_back();
  General& general = general_[generalCount_];
  general.normal = normal;
  general.tangent = tangent;
  Line line;
  line.normalDrift = normal.drift;
  line.tangentDrift = tangent.drift;
  line.normalMass = respond(normal, general.normalResponse);
  line.mobility = line.normalMass > 0 ? 1 / line.normalMass : 0;
  line.coupling = tangent.times(scratch_);
  line.tangentMass = respond(tangent, general.tangentResponse);
  generalWork_ += count(general.normalResponse.entries) + count(general.tangentResponse.entries);
  line.general = generalCount_++;
  lines_.push_back(line);
  impulses.emplace_back();
}

ImpulseSolver::Speeds ImpulseSolver::speedsAt(int contact, const double* rates) const {
  const Line& line = lines_[contact];
  if (line.general >= 0) {
    const ConstValues all(rates, inverseMass_.size());
    return {general_[line.general].normal.times(all) + line.normalDrift,
            general_[line.general].tangent.times(all) + line.tangentDrift};
  }
  const Vec2 relative{rates[line.second] - rates[line.first], rates[line.second + 1] - rates[line.first + 1]};
  const Vec2 spins{-rates[line.firstTurn], rates[line.secondTurn]};
  return {dot(line.normal, relative) + dot(line.normalArms, spins) + line.normalDrift,
          cross(line.normal, relative) + dot(line.tangentArms, spins) + line.tangentDrift};
}

inline void ImpulseSolver::push(const Line& line, double normal, double tangent, double* rates) const {
  if (line.general >= 0) {
    general_[line.general].normalResponse.addTo({rates, inverseMass_.size()}, normal);
    general_[line.general].tangentResponse.addTo({rates, inverseMass_.size()}, tangent);
    return;
  }
  const double* inverse = inverseMass_.data();
  const Lanes impulse = normal * Lanes{line.normal.x, line.normal.y} + tangent * Lanes{-line.normal.y, line.normal.x};
  addLanes(rates + line.first, -inverse[line.first] * impulse);
  addLanes(rates + line.second, inverse[line.second] * impulse);
  rates[line.firstTurn] -= inverse[line.firstTurn] * (normal * line.normalArms.x + tangent * line.tangentArms.x);
  rates[line.secondTurn] += inverse[line.secondTurn] * (normal * line.normalArms.y + tangent * line.tangentArms.y);
}

void ImpulseSolver::addCoupledForces(Values force) const {
  for (int contact = 0; contact < count(lines_); ++contact) {
    if (lines_[contact].general < 0) continue;
    general_[lines_[contact].general].normal.addTo(force, impulses[contact].normal);
    general_[lines_[contact].general].tangent.addTo(force, impulses[contact].tangent);
  }
}

/// Solves one contact with all others held, and returns the size of the change in its impulse over its mass.
inline double ImpulseSolver::relax(int contact, double* rates, double drifting) {
  const Line& line = lines_[contact];
  Impulse& impulse = impulses[contact];
  const Speeds speeds = speedsAt(contact, rates);
  const double shortfall = impulse.target - speeds.normal + (1 - drifting) * line.normalDrift;
  const double normal = greater(0.0, impulse.normal + line.normalMass * shortfall);
  const double pushed = normal - impulse.normal;
  const double limit = impulse.friction * normal;
  const double tangent =
      greater(-limit, lesser(limit, impulse.tangent - line.tangentMass * (speeds.tangent + line.coupling * pushed)));
  const double rubbed = tangent - impulse.tangent;
  push(line, pushed, rubbed, rates);
  impulse.normal = normal;
  impulse.tangent = tangent;
  return (std::abs(pushed) + std::abs(rubbed)) * line.mobility;
}

void ImpulseSolver::solve(std::vector<double>& rates, double tolerance, int sweeps, bool drifting) {
  const Timed timed(meter_, Phase::Solving);
  const double share = drifting ? 1 : 0;
  working_.clear();
  waiting_.clear();
  for (int contact = 0; contact < count(lines_); ++contact) {
    const Impulse& impulse = impulses[contact];
    (impulse.normal > 0 ? working_ : waiting_).push_back(contact);
    if (impulse.normal > 0) push(lines_[contact], impulse.normal, impulse.tangent, rates.data());
  }
  // Most contact points are only near. They join the sweeps when they would close.
  const auto activateClosing = [&] {
    const std::size_t before = working_.size();
    std::size_t kept = 0;
    for (const int contact : waiting_) {
      const double speed = speedsAt(contact, rates.data()).normal - (1 - share) * lines_[contact].normalDrift;
      if (speed < impulses[contact].target - tolerance) {
        working_.push_back(contact);
      } else {
        waiting_[kept++] = contact;
      }
    }
    meter_.work += 2 * std::int64_t{count(waiting_)};
    waiting_.resize(kept);
    return working_.size() > before;
  };
  activateClosing();
  constexpr int kSweepsBetweenChecks = 4;
  for (int sweep = 1; sweep <= sweeps; ++sweep) {
    double change = 0;
    for (const int contact : working_) change = greater(change, relax(contact, rates.data(), share));
    meter_.work += 5 * std::int64_t{count(working_)} + generalWork_;
    const bool settled = change <= tolerance;
    if (!settled && (sweep % kSweepsBetweenChecks != 0 || sweep == sweeps)) continue;
    if (!activateClosing() && settled) break;
  }
}

}  // namespace pendula
