#include "studies/pencil.hpp"

#include <algorithm>

namespace pendula {

Pencil::Pencil(const Linearisation& system, Work& work) : system_(system), work_(work), unknowns_(system.y.size(), -1) {
  const int size = system.coordinateCount();
  for (int i = 0; i < size; ++i) unknowns_[i] = unknowns_[size + i] = i;
  for (int i = 0; i < count(system.variables); ++i) unknowns_[system.variables[i]] = size + i;
}

bool Pencil::factor(Complex s, double shift) { return assemble(s, shift, true); }

bool Pencil::factorInertia() { return assemble(0, 1, false); }

bool Pencil::assemble(Complex s, double shift, bool withForces) {
  const int coordinates = system_.coordinateCount();
  shift_ = shift;
  // A rate of √noise would be far more than round-off in a first-order equation.
  decay_ = std::sqrt(std::abs(shift)) * (shift == system_.noise ? 1e-6 : 1);
  std::vector<SparseEntry<Complex>> entries;
  const auto add = [&](int row, int place, double value) {
    if (row < 0 || unknowns_[place] < 0) return;
    entries.push_back({row, unknowns_[place], place >= coordinates && place < 2 * coordinates ? s * value : value});
  };
  for (const Triplet& entry : system_.mass) entries.push_back({entry.row, entry.column, (s * s + shift) * entry.value});
  for (int i = coordinates; i < motionSize(); ++i) entries.push_back({i, i, s + decay_});
  if (withForces) {
    for (const Triplet& entry : system_.forces) add(entry.row, entry.column, -entry.value);
    for (const Triplet& entry : system_.rates) add(unknowns_[entry.row], entry.column, -entry.value);
  }
  compliances_.clear();
  for (const Restraint& restraint : system_.restraints) {
    const int row = motionSize() + count(compliances_);
    double compliance = 0;
    for (const Row::Entry& term : restraint.direction) {
      const int i = term.coordinate;
      entries.push_back({i, row, -term.value});
      compliance += square(term.value) / ((withForces ? system_.stiffnesses[i] : 0) +
                                          (std::norm(s) + std::abs(shift)) * system_.inertias[i]);
    }
    for (const Row::Entry& term : withForces ? restraint.change : restraint.direction)
      add(row, term.coordinate, term.value);
    compliances_.push_back(!restraint.mayDepend ? 0 : compliance > 0 ? 1e-8 * compliance : 1);
    if (restraint.mayDepend) entries.push_back({row, row, compliances_.back()});
  }
  const bool isRegular = lu_.factor(size(), entries);
  work_ += 100 * std::int64_t{count(entries)} + (isRegular ? 50 * lu_.fill() : 0);
  return isRegular;
}

/// The proximal iteration: each round takes a compliance's error down by the ratio of it to the structure's own.
std::vector<Complex> Pencil::solveFrom(const std::vector<Complex>& right, std::vector<Complex> x) const {
  for (int round = 0; round < (maxAbs(compliances_) > 0 ? 3 : 1); ++round) {
    std::vector<Complex> next = right;
    for (int i = motionSize(); i < size(); ++i) next[i] += compliances_[i - motionSize()] * x[i];
    lu_.solve(next);
    x = std::move(next);
    work_ += 200 + 4 * lu_.fill() + 20 * std::int64_t{size()};
  }
  return x;
}

std::vector<Complex> Pencil::solve(const std::vector<Complex>& right) const {
  return solveFrom(right, std::vector<Complex>(size()));
}

Numbers Pencil::solve(const Numbers& right, const Numbers& forces) const {
  std::vector<Complex> start(size());
  std::copy(forces.begin(), forces.end(), start.begin() + motionSize());
  Numbers x;
  x.reserve(start.size());
  for (const Complex part : solveFrom({right.begin(), right.end()}, std::move(start))) x.push_back(part.real());
  return x;
}

Numbers Pencil::shiftForce(const Numbers& x) const {
  Numbers force(size());
  addProduct(force, system_.mass, x);
  for (int i = 0; i < motionSize(); ++i) force[i] = i < system_.coordinateCount() ? shift_ * force[i] : decay_ * x[i];
  return force;
}

/// (K + shift·M)⁻¹·shift·M keeps a free direction, up to round-off in K, and all but wipes out any other.
Numbers Pencil::freePart(const Numbers& x) const {
  constexpr int kMostRounds = 20;
  Numbers free(size());
  double before = kInfinity;
  for (int round = 0; round < kMostRounds; ++round) {
    const Numbers more = solve(shiftForce(solve(shiftForce(sumOf(x, -1, free)))));
    const double found = maxAbs(ConstValues(more).first(motionSize()));
    if (!(found < 0.6 * before) || found == 0) break;
    addScaled(free, 1, more);
    before = found;
  }
  return free;
}

std::vector<Complex> Pencil::stateOf(const std::vector<Complex>& x, Complex s) const {
  const int coordinates = system_.coordinateCount();
  std::vector<Complex> state(unknowns_.size());
  for (int place = 0; place < count(state); ++place) {
    if (unknowns_[place] >= 0)
      state[place] = x[unknowns_[place]] * (place >= coordinates && place < 2 * coordinates ? s : 1.0);
  }
  return state;
}

}  // namespace pendula
