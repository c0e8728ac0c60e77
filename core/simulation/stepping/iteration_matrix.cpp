#include "simulation/stepping/iteration_matrix.hpp"

#include <algorithm>

namespace pendula {

// With the state (q, v, z), the first block of (σ·I − ∂f/∂y)·δy = r gives δq = (r_q + δv)/σ, and the second gives the
// change of the accelerations, δa = σ·δv − r_v. Put into the equations of Jacobians, they leave a system for δv, δz and
// δλ. Its unknowns, and its rows, are in that order. Nothing depends on the ledger, whose two rows are summed
// afterwards.

namespace {

constexpr int kLedgerRows = 2;

}  // namespace

IterationMatrix::IterationMatrix(const Model& model, RightHandSide& rhs, Meter& meter)
    : model_(model),
      rhs_(rhs),
      meter_(meter),
      jacobians_(model, rhs.dynamics.equations(), meter),
      contacts_(model, rhs) {}

/// Rigid contacts and sliding modes answer to every other force, and have no derivative that is sparse or written down.
/// In a larger model they are left out, and Newton's method then limits the step.
void IterationMatrix::linearise(double time, ConstValues y) {
  constexpr int kMostByDifferences = 400;
  byDifferences_ = rhs_.hasUnilateralForces() && count(y) <= kMostByDifferences;
  if (byDifferences_) return takeDifferences(time, y);
  rhs_.accelerate(time, y);
  keptRows_ = rhs_.dynamics.keptRows();
  drift_ = rhs_.dynamics.drift();
  jacobians_.evaluate(time, y, rhs_.dynamics);
  contacts_.append(time, y, jacobians_.forces);
}

void IterationMatrix::takeDifferences(double time, ConstValues y) {
  std::vector<double> varied(y.begin(), y.end());
  std::vector<double> below(y.size());
  std::vector<double> above(y.size());
  differences_.clear();
  for (int column = 0; column < count(y); ++column) {
    const double increment = 0x1p-33 * std::max(std::abs(y[column]), model_.lengthUnit);
    varied[column] = y[column] - increment;
    rhs_.derivative(time, varied, below);
    varied[column] = y[column] + increment;
    rhs_.derivative(time, varied, above);
    varied[column] = y[column];
    for (int row = 0; row < count(y); ++row) {
      const double slope = (above[row] - below[row]) / (2 * increment);
      if (slope != 0 && std::isfinite(slope)) differences_.push_back({row, column, slope});
    }
  }
}

void IterationMatrix::assemble(Complex shift) {
  const int n = model_.coordinateCount();
  const int firstRow = n + count(model_.variableRates);
  const Complex inverse = 1.0 / shift;
  const auto addByState = [&](int row, const Triplet& entry, double sign) {
    const bool ofPosition = entry.column < n;
    entries_.push_back(
        {row, ofPosition ? entry.column : entry.column - n, sign * entry.value * (ofPosition ? inverse : 1)});
  };
  for (const Triplet& entry : jacobians_.mass) entries_.push_back({entry.row, entry.column, shift * entry.value});
  for (const Triplet& entry : jacobians_.forces) addByState(entry.row, entry, -1);
  for (int row = n; row < firstRow; ++row) entries_.push_back({row, row, shift});
  for (const Triplet& entry : jacobians_.variables) {
    if (entry.row >= kLedgerRows) addByState(n + entry.row, entry, -1);
  }
  for (const Triplet& entry : jacobians_.constraints) {
    if (!isKept(entry.row)) continue;
    entries_.push_back({firstRow + entry.row, entry.column, shift * entry.value});
    entries_.push_back({entry.column, firstRow + entry.row, -entry.value});
  }
  for (const Triplet& entry : jacobians_.bias) {
    if (isKept(entry.row)) addByState(firstRow + entry.row, entry, 1);
  }
  for (int row = 0; row < count(model_.constraints); ++row) {
    if (!isKept(row)) entries_.push_back({firstRow + row, firstRow + row, 1});
  }
}

bool IterationMatrix::factor(int slot, Complex shift) {
  const Timed timed(meter_, Phase::Solving);
  entries_.clear();
  inverseShifts_[slot] = 1.0 / shift;
  int size = model_.stateSize();
  if (byDifferences_) {
    for (int i = 0; i < size; ++i) entries_.push_back({i, i, shift});
    for (const Triplet& entry : differences_) entries_.push_back({entry.row, entry.column, -entry.value});
  } else {
    assemble(shift);
    size += count(model_.constraints) - model_.coordinateCount();
  }
  if (!factors_[slot].factor(size, entries_)) return false;
  factorOperations_ = square(static_cast<double>(factors_[slot].fill())) / size;
  meter_.work += 1000 + 20 * std::int64_t{count(entries_)} + static_cast<std::int64_t>(factorOperations_);
  return true;
}

void IterationMatrix::solve(int slot, std::span<Complex> r) {
  const Timed timed(meter_, Phase::Solving);
  meter_.work += 100 + 3 * factors_[slot].fill();
  if (byDifferences_) return factors_[slot].solve(r);
  const int n = model_.coordinateCount();
  const int firstRow = n + count(model_.variableRates);
  const Complex inverse = inverseShifts_[slot];
  for (int i = 0; i < n; ++i) r[i] *= inverse;
  const auto byPosition = [&](const Triplet& entry) { return entry.column < n ? entry.value * r[entry.column] : 0; };
  unknowns_.assign(firstRow + model_.constraints.size(), 0);
  std::copy(r.begin() + model_.variableIndex(kLedgerRows), r.end(), unknowns_.begin() + n + kLedgerRows);
  for (const Triplet& entry : jacobians_.mass) unknowns_[entry.row] += entry.value * r[n + entry.column];
  for (const Triplet& entry : jacobians_.forces) unknowns_[entry.row] += byPosition(entry);
  for (const Triplet& entry : jacobians_.variables) unknowns_[n + entry.row] += byPosition(entry);
  for (const Triplet& entry : jacobians_.constraints)
    unknowns_[firstRow + entry.row] += entry.value * r[n + entry.column];
  for (const Triplet& entry : jacobians_.bias) unknowns_[firstRow + entry.row] -= byPosition(entry);
  factors_[slot].solve(unknowns_);

  std::array ledger{r[model_.ledgerIndex(Account::Work)], r[model_.ledgerIndex(Account::Dissipated)]};
  for (int i = 0; i < n; ++i) r[i] += inverse * unknowns_[i];
  std::copy_n(unknowns_.begin(), firstRow, r.begin() + n);
  for (const Triplet& entry : jacobians_.variables) {
    if (entry.row < kLedgerRows) ledger[entry.row] += entry.value * r[entry.column];
  }
  for (int row = 0; row < count(drift_); ++row) {
    if (isKept(row)) ledger[static_cast<int>(Account::Work)] -= drift_[row] * unknowns_[firstRow + row];
  }
  for (int row = 0; row < kLedgerRows; ++row) r[model_.variableIndex(row)] = inverse * ledger[row];
}

}  // namespace pendula
