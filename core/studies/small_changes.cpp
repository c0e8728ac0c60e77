#include "studies/small_changes.hpp"

#include <algorithm>

#include "formula/calculus.hpp"
#include "studies/state_layout.hpp"

namespace pendula {

SmallChanges::SmallChanges(Simulation& run, const std::vector<std::string>& formulas, Work& work)
    : run_(run), work_(work), formulaCount_(count(formulas)), scales_(scalesOf(run.model())) {
  Query query(run.instance());
  const std::vector<Expr> lowered = query.scope.lowerForHost(formulas, "");
  readings_ = query.scope.readings;
  std::vector<Expr> partials;
  std::vector<Expr> supplied;
  for (int formula = 0; formula < count(lowered); ++formula) {
    for (const InputKind kind : {InputKind::Position, InputKind::Rate, InputKind::Variable, InputKind::Acceleration,
                                 InputKind::Multiplier, InputKind::Reading}) {
      for (const Partial& partial : gradient(lowered[formula], kind)) {
        const bool isOfState = kind <= InputKind::Variable;
        slopes_.push_back({formula, isOfState ? run.model().stateIndex(kind, partial.index) : ~count(supplied)});
        partials.push_back(partial.value);
        if (!isOfState) supplied.push_back(query.graph.input(kind, partial.index));
      }
    }
  }
  supplied_ = Tape(supplied);
  Tape tape = run.instance().tapeOf(partials);
  run.sample().run(tape, readings_);
  for (int i = 0; i < count(slopes_); ++i) slopes_[i].value = tape[i];
}

Numbers SmallChanges::suppliedAt(const Numbers& change, double step) {
  const std::int64_t before = run_.meter().work;
  Sample sample(run_.model(), run_.rhs(), run_.meter());
  sample.reset(run_.sample().state());
  addScaled(sample.y, step, change);
  run_.rhs().dynamics.placeDrivenBodies(sample.time, sample.y);
  sample.run(supplied_, readings_);
  work_ += run_.meter().work - before;
  Numbers values(supplied_.outputSlots().size());
  for (int i = 0; i < count(values); ++i) values[i] = supplied_[i];
  return values;
}

/// Central differences of fourth order over ever shorter steps. Each value takes the one that agrees best with the
/// next.
Numbers SmallChanges::suppliedRates(const Numbers& change, Numbers& errors) {
  constexpr int kSteps = 7;
  Numbers best(errors.size());
  const double size = sizeAgainst(change, scales_);
  if (best.empty() || size == 0) return best;
  Numbers least(errors.size(), kInfinity);
  Numbers before;
  for (int k = 0; k < kSteps; ++k) {
    const double step = 1e-2 / size / std::pow(16, k);
    const auto central = [&](double h) {
      return scaledBy(0.5 / h, sumOf(suppliedAt(change, h), -1, suppliedAt(change, -h)));
    };
    const Numbers rates = sumOf(scaledBy(4.0 / 3, central(step / 2)), -1.0 / 3, central(step));
    const Numbers values = suppliedAt(change, 0);
    for (int i = 0; i < count(before); ++i) {
      const double error = std::abs(rates[i] - before[i]) + kEpsilon * std::abs(values[i]) / step;
      if (k > 1 && error >= least[i]) continue;
      least[i] = std::isnan(error) ? kInfinity : error;
      best[i] = before[i];
    }
    before = rates;
  }
  addScaled(errors, 1, least);
  return best;
}

std::vector<SmallChanges::Change> SmallChanges::under(const std::vector<Complex>& change) {
  Numbers real;
  Numbers imaginary;
  double size = 0;
  for (int i = 0; i < count(change); ++i) {
    real.push_back(change[i].real());
    imaginary.push_back(change[i].imag());
    const bool isRate = i >= run_.model().coordinateCount() && i < run_.model().variableIndex(0);
    if (!isRate) size = std::max(size, std::abs(change[i]) / scales_[i]);
  }
  Numbers errors(supplied_.outputSlots().size());
  const Numbers realRates = suppliedRates(real, errors);
  const Numbers imaginaryRates = suppliedRates(imaginary, errors);
  std::vector<Change> changes(formulaCount_);
  for (const Slope& slope : slopes_) {
    const int place = slope.place;
    const Complex moved = place >= 0 ? change[place] : Complex(realRates[~place], imaginaryRates[~place]);
    if (moved == 0.0 || slope.value == 0) continue;
    changes[slope.formula].value += slope.value * moved;
    changes[slope.formula].noise +=
        std::abs(slope.value) *
        (1e-12 * std::abs(moved) + (place >= 0 ? 1e-9 * size * scales_[place] : 10 * errors[~place]));
  }
  return changes;
}

}  // namespace pendula
