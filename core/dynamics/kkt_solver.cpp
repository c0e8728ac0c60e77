#include "dynamics/kkt_solver.hpp"

#include <numeric>

#include "base/failure.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "formula/tracer.hpp"

namespace pendula {
namespace {

/// A relative pivot below this is round-off.
constexpr double kNoPivot = 4 * kEpsilon;

}  // namespace

KktSolver::KktSolver(const Model& model, const Equations& equations, Meter& meter)
    : model_(model), equations_(equations), meter_(meter), mass_(equations.mass.size()) {
  std::vector<int> place(model.coordinateCount(), -1);
  chooseOrder(place);
  IndexPairs pattern;
  for (const MatrixEntry& entry : equations.mass) {
    placeOfMass_.push_back(entry.row == entry.column ? ~place[entry.row] : count(pattern));
    if (entry.row != entry.column) pattern.emplace_back(place[entry.row], place[entry.column]);
  }
  firstJacobian_ = count(pattern);
  for (const MatrixEntry& entry : equations.jacobian) pattern.emplace_back(placeOfRow_[entry.row], place[entry.column]);
  ldl_ = SparseLdl(count(coupled_) + count(placeOfRow_), count(coupled_), pattern);
  packed_.resize(ldl_.diagonal.size());
  for (int i = 0; i < model.coordinateCount(); ++i) {
    inverseMass_.push_back(place[i] < 0 ? 1 / model.mass[i] : 0);
    if (place[i] < 0 && !(model.mass[i] > 0) && massless_ < 0) massless_ = i;
  }
}

/// The coordinates first, so that no pivot is 0; then the rows, ordered for the pattern of J·M⁻¹·Jᵀ.
void KktSolver::chooseOrder(std::vector<int>& placeOfCoordinate) {
  std::vector<int> involved;
  const auto localOf = [&](int coordinate) {
    if (placeOfCoordinate[coordinate] < 0) {
      placeOfCoordinate[coordinate] = count(involved);
      involved.push_back(coordinate);
    }
    return placeOfCoordinate[coordinate];
  };
  IndexPairs pattern;
  for (const MatrixEntry& entry : equations_.mass) {
    const int row = localOf(entry.row);
    pattern.emplace_back(row, localOf(entry.column));
  }
  for (const MatrixEntry& entry : equations_.jacobian) localOf(entry.column);
  const std::vector<int> order = fillReducingOrder(count(involved), pattern);

  pattern.clear();
  std::vector<std::vector<int>> rowsOn(involved.size());
  for (const MatrixEntry& entry : equations_.jacobian) {
    std::vector<int>& rows = rowsOn[placeOfCoordinate[entry.column]];
    if (count(pattern) + count(rows) > 3 * limits::kFactorEntries) {
      throw InputError("The joints on " + ticked(model_.coordinateName(entry.column)) +
                       " are coupled past the limit of " + withCommas(limits::kFactorEntries) + " matrix entries.");
    }
    for (const int other : rows) pattern.emplace_back(entry.row, other);
    rows.push_back(entry.row);
  }
  for (const int local : order) {
    placeOfCoordinate[involved[local]] = count(coupled_);
    coupled_.push_back(involved[local]);
  }
  placeOfRow_.resize(model_.constraints.size());
  int next = count(coupled_);
  for (const int row : fillReducingOrder(count(placeOfRow_), pattern)) placeOfRow_[row] = next++;
}

void KktSolver::load(const Tape& tape) {
  for (int i = 0; i < count(coupled_); ++i) ldl_.diagonal[i] = model_.mass[coupled_[i]];
  for (int i = 0; i < count(mass_); ++i) {
    mass_[i] = tape[i];
    if (placeOfMass_[i] < 0) {
      ldl_.diagonal[~placeOfMass_[i]] += mass_[i];
    } else {
      ldl_.entries[placeOfMass_[i]] = mass_[i];
    }
  }
  for (int i = 0; i < count(equations_.jacobian); ++i) ldl_.entries[firstJacobian_ + i] = tape[count(mass_) + i];
}

void KktSolver::runFactor(double threshold, double damping) {
  const Timed timed(meter_, Phase::Solving);
  meter_.work += ldl_.factorWork();
  const int singular = ldl_.factor(threshold, damping);
  singular_ = singular >= 0 ? coupled_[singular] : massless_;
}

void KktSolver::factor(const std::vector<char>& kept, double damping) {
  for (int row = 0; row < count(placeOfRow_); ++row)
    ldl_.dropped[placeOfRow_[row]] = static_cast<char>(!kept.empty() && kept[row] == 0);
  const auto leftOut = std::count(ldl_.dropped.begin(), ldl_.dropped.end(), 1);
  runFactor(kNoPivot, damping);
  lostRank_ = std::count(ldl_.dropped.begin(), ldl_.dropped.end(), 1) > leftOut;
}

/// A force along rows that depend on the kept ones moves nothing. One arbitrary mix of them tests all.
bool KktSolver::droppedRowsAreDependent() {
  probe_.assign(model_.coordinateCount(), 0.0);
  for (int i = 0; i < count(equations_.jacobian); ++i) {
    const MatrixEntry& entry = equations_.jacobian[i];
    if (ldl_.dropped[placeOfRow_[entry.row]] == 0 || rowWeight(entry.row) == 0) continue;
    const double share = 1 + std::fmod(0.6180339887498949 * entry.row, 1.0);
    probe_[entry.column] += share * ldl_.entries[firstJacobian_ + i] / std::sqrt(rowWeight(entry.row));
  }
  solve(probe_, {}, probe_, {});
  return massProduct(probe_, probe_) < 1e-14;
}

/// Dropping a weak row lets a stronger one later in the order take its place, so the largest threshold that loses no
/// rank gives the best-conditioned choice.
std::vector<char> KktSolver::factorChoosingRows() {
  factor({});
  const auto dropsAny = [&] { return std::find(ldl_.dropped.begin(), ldl_.dropped.end(), 1) != ldl_.dropped.end(); };
  if (rankMargin() > kSafeRankMargin) return {};
  lostRank_ = false;
  for (const double threshold : {3e-2, 1e-3, 1e-6, 1e-10, 1e-14}) {
    std::fill(ldl_.dropped.begin(), ldl_.dropped.end(), 0);
    runFactor(threshold, 0);
    if (!dropsAny()) return {};
    if (droppedRowsAreDependent()) break;
  }
  std::vector<char> kept;
  for (const int place : placeOfRow_) kept.push_back(static_cast<char>(ldl_.dropped[place] == 0));
  return kept;
}

template <class Machine>
void KktSolver::solve(Machine& machine, ConstValues force, ConstValues target, Values x, Values multipliers) {
  using Number = typename Machine::Number;
  const int coupled = count(coupled_);
  const int size = count(inverseMass_);
  const auto packed = machine.at(packed_.data());
  const auto out = machine.at(x.data());
  const auto item = [&](ConstValues values, int i) {
    return values.empty() ? Number(0) : Number(machine.at(values.data())[i]);
  };
  for (int i = 0; i < coupled; ++i) packed[i] = item(force, coupled_[i]);
  for (int row = 0; row < count(placeOfRow_); ++row) packed[placeOfRow_[row]] = item(target, row);
  if (force.empty()) {
    for (int i = 0; i < count(x); ++i) out[i] = Number(0);
  } else if (coupled < size) {
    for (int i = 0; i < size; ++i) out[i] = machine.at(force.data())[i] * machine.at(inverseMass_.data())[i];
  }
  ldl_.solve(machine, packed_.data());
  for (int i = 0; i < coupled; ++i) out[coupled_[i]] = packed[i];
  for (int row = 0; row < count(multipliers); ++row) machine.at(multipliers.data())[row] = -packed[placeOfRow_[row]];
}

template void KktSolver::solve(Interpreter&, ConstValues, ConstValues, Values, Values);
template void KktSolver::solve(Tracer&, ConstValues, ConstValues, Values, Values);

void KktSolver::solve(ConstValues force, ConstValues target, Values x, Values multipliers) {
  meter_.work += solveWork();
  Interpreter interpreter;
  solve(interpreter, force, target, x, multipliers);
}

/// Each dropped row, with the reactions that cancel it, is a set of multipliers that gives no force. Those are
/// projected out, by Gram and Schmidt.
void KktSolver::makeLeastNorm(Values multipliers) {
  std::vector<std::vector<double>> basis;
  const auto removeFrom = [](Values vector, const std::vector<double>& unit) {
    const double along = std::inner_product(unit.begin(), unit.end(), vector.begin(), 0.0);
    for (int i = 0; i < count(unit); ++i) vector[i] -= along * unit[i];
  };
  for (int row = 0; row < count(placeOfRow_); ++row) {
    if (ldl_.dropped[placeOfRow_[row]] == 0) continue;
    probe_.assign(model_.coordinateCount(), 0.0);
    for (int i = 0; i < count(equations_.jacobian); ++i) {
      if (equations_.jacobian[i].row == row) probe_[equations_.jacobian[i].column] = ldl_.entries[firstJacobian_ + i];
    }
    std::vector<double> idle(placeOfRow_.size());
    solve(probe_, {}, probe_, idle);
    idle[row] = 1;
    for (const std::vector<double>& unit : basis) removeFrom(idle, unit);
    const double length = std::sqrt(std::inner_product(idle.begin(), idle.end(), idle.begin(), 0.0));
    for (double& part : idle) part /= length;
    removeFrom(multipliers, idle);
    basis.push_back(std::move(idle));
  }
}

double KktSolver::massProduct(ConstValues a, ConstValues b) const {
  double sum = 0;
  for (int i = 0; i < model_.coordinateCount(); ++i) sum += model_.mass[i] * a[i] * b[i];
  for (int i = 0; i < count(mass_); ++i) {
    const MatrixEntry& entry = equations_.mass[i];
    sum +=
        mass_[i] * (a[entry.row] * b[entry.column] + (entry.row == entry.column ? 0 : a[entry.column] * b[entry.row]));
  }
  return sum;
}

void KktSolver::multiplyByMass(ConstValues x, Values product) const {
  for (int i = 0; i < model_.coordinateCount(); ++i) product[i] = model_.mass[i] * x[i];
  for (int i = 0; i < count(mass_); ++i) {
    const MatrixEntry& entry = equations_.mass[i];
    product[entry.row] += mass_[i] * x[entry.column];
    if (entry.row != entry.column) product[entry.column] += mass_[i] * x[entry.row];
  }
}

void KktSolver::multiply(ConstValues x, Values product) const {
  std::fill(product.begin(), product.end(), 0.0);
  for (int i = 0; i < count(equations_.jacobian); ++i) {
    product[equations_.jacobian[i].row] += ldl_.entries[firstJacobian_ + i] * x[equations_.jacobian[i].column];
  }
}

int KktSolver::weakestRow() const {
  int weakest = -1;
  for (int row = 0; row < count(placeOfRow_); ++row) {
    if (ldl_.dropped[placeOfRow_[row]] != 0) continue;
    if (weakest < 0 || ldl_.relativePivot(placeOfRow_[row]) < ldl_.relativePivot(placeOfRow_[weakest])) weakest = row;
  }
  return weakest;
}

double KktSolver::rankMargin() const {
  if (lostRank_) return 0;
  const int weakest = weakestRow();
  return weakest < 0 ? 1 : std::sqrt(ldl_.relativePivot(placeOfRow_[weakest]));
}

void KktSolver::rowLengths(Values lengths) const {
  std::fill(lengths.begin(), lengths.end(), 0.0);
  for (int i = 0; i < count(equations_.jacobian); ++i)
    lengths[equations_.jacobian[i].row] += std::abs(ldl_.entries[firstJacobian_ + i]);
}

}  // namespace pendula
