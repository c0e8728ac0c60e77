#include "dynamics/formula_series.hpp"

#include <array>

#include "formula/operation.hpp"
#include "integrate/polynomial.hpp"

namespace pendula {
namespace {

constexpr int kLeastOrder = 14;

/// Σ |p_k|·length^k over the orders `from` to `to`.
double sizeOfTerms(const double* p, int from, int to, double length) {
  double sum = 0;
  for (int k = to; k >= 0; --k) sum = sum * length + (k >= from ? std::abs(p[k]) : 0);
  return sum;
}

/// The first time that direction·(p − level) is below −slack.
double firstPassage(ConstValues p, double level, double direction, double slack, double length) {
  std::array<double, kMaxDegree + 1> terms{};
  for (int k = 0; k < count(p); ++k) terms[k] = direction * p[k];
  terms[0] = direction * (p[0] - level) + slack;
  return firstDescent({terms.data(), p.size()}, length).value_or(length);
}

}  // namespace

FormulaSeries::FormulaSeries(const Model& model, std::span<const Expr> formulas, Meter& meter,
                             std::span<const int> switches)
    : model_(model),
      meter_(meter),
      tape_(formulas, switches),
      series_(tape_, kMaxDegree),
      resolution_(model, tape_, count(formulas), meter),
      watched_(tape_.outputSlots()),
      y_(model.stateSize()),
      noise_(tape_.size()),
      scaleNoise_(tape_.size()),
      chords_(2 * formulas.size()) {
  for (int slot = tape_.firstOperation(); slot < tape_.size(); ++slot) {
    const Instruction& step = tape_.instructions()[slot];
    if (!isSwitch(step.op) || series_.isSteady(step.a)) continue;
    kinks_.push_back(slot);
    watched_.push_back(step.a);
  }
}

ConstValues FormulaSeries::operator[](int formula) const {
  if (isChord_) return {&chords_[2 * static_cast<std::size_t>(formula)], 2};
  return {series_[tape_.outputSlots()[formula]], static_cast<std::size_t>(degree_) + 1};
}

void FormulaSeries::evaluateAt(const DenseOutput& dense, double elapsed, const double* held) {
  for (int slot = tape_.firstInput(); slot < tape_.firstOperation(); ++slot) {
    const Instruction& input = tape_.instructions()[slot];
    const int component = model_.stateIndex(static_cast<InputKind>(input.a), input.b);
    if (component >= 0) y_[component] = polynomialAt(dense[component], elapsed);
  }
  const double time = dense.start + elapsed;
  Inputs inputs = inputsOf(model_, time, y_);
  inputs.switches = held;
  tape_.run(inputs);
  meter_.work += tape_.size() + dense.degree() * (tape_.firstOperation() - tape_.firstInput());
}

void FormulaSeries::loadInputs(const DenseOutput& dense, double from) {
  for (int slot = tape_.firstInput(); slot < tape_.firstOperation(); ++slot) {
    const Instruction& input = tape_.instructions()[slot];
    const int component = model_.stateIndex(static_cast<InputKind>(input.a), input.b);
    double* terms = series_[slot];
    std::fill_n(terms, degree_ + 1, 0.0);
    if (component < 0) {
      terms[1] = 1;
      noise_[slot] = kEpsilon * std::abs(dense.start + from);
      scaleNoise_[slot] = noise_[slot];
      continue;
    }
    std::copy(dense[component].begin(), dense[component].end(), terms);
    noise_[slot] = kEpsilon * sizeOfTerms(terms, 0, dense.degree(), from);
    scaleNoise_[slot] = std::max(noise_[slot], kEpsilon * (scales.empty() ? 1 : scales[component]));
    shiftPolynomial({terms, dense[component].size()}, from);
  }
}

/// A running bound on the round-off: each operand's share, by the operation's slope, and one more rounding.
void FormulaSeries::propagateErrors(std::vector<double>& errors) const {
  for (int slot = tape_.firstOperation(); slot < tape_.size(); ++slot) {
    const Instruction& step = tape_.instructions()[slot];
    const double value = tape_.slot(slot);
    const double a = tape_.slot(step.a);
    double carried = 0;
    if (series_.isSteady(slot)) continue;
    if (step.op == Op::Select) {
      carried = errors[a != 0 ? step.b : step.c];
    } else if (operandCount(step.op) == 2 && step.op != Op::Spline) {
      const double b = tape_.slot(step.b);
      const bool adds = step.op == Op::Add || step.op == Op::Sub;
      carried = adds ? errors[step.a] + errors[step.b] : std::abs(b) * errors[step.a] + std::abs(a) * errors[step.b];
      if (step.op == Op::Div) carried /= b * b;
      if (step.op == Op::Atan2) carried /= a * a + b * b;
    } else {
      const double piece = step.op == Op::Spline ? tape_.slot(step.b) : 0;
      carried = std::abs(valueOf(step.op, a + errors[step.a], piece, 0, step.value) - value);
    }
    errors[slot] = (std::isfinite(carried) ? carried : 0) + kEpsilon * std::abs(value);
  }
}

double FormulaSeries::magnitude(int formula) const {
  const ConstValues terms = (*this)[formula];
  return scaleNoise_[tape_.outputSlots()[formula]] / kEpsilon + sizeOfTerms(terms.data(), 0, count(terms) - 1, length_);
}

/// The length over which the last two terms are lost in round-off; 0 if a series does not exist.
double FormulaSeries::trustedLength(double most) const {
  double length = most;
  for (const int slot : watched_) {
    const double* p = series_[slot];
    if (!std::isfinite(p[0])) continue;
    if (!allFinite({p, static_cast<std::size_t>(degree_) + 1})) return 0;
    while (length > 0) {
      const double tail = sizeOfTerms(p, degree_ - 1, degree_, length);
      const double allowed = 16 * (noise_[slot] + kEpsilon * sizeOfTerms(p, 0, degree_ - 2, length));
      if (tail <= allowed && tail < kInfinity) break;
      length *= tail < kInfinity ? std::clamp(0.95 * std::pow(allowed / tail, 1.0 / degree_), 1e-3, 0.9) : 1e-3;
    }
  }
  return length;
}

/// Just past the first switch that is not held, so that the next piece starts on its other side.
double FormulaSeries::firstKink(double length, const double* held) const {
  for (const int slot : kinks_) {
    const Instruction& step = tape_.instructions()[slot];
    const ConstValues p(series_[step.a], static_cast<std::size_t>(degree_) + 1);
    const double slack = 2 * noise_[step.a];
    const double value = series_[slot][0];
    if (!std::isfinite(p[0]) || (held != nullptr && step.b >= 0 && !std::isnan(held[step.b]))) continue;
    if (step.op == Op::Floor) {
      for (const double side : {1.0, -1.0}) {
        const double threshold = floorThreshold(step.value, side > 0 ? value : value + 1);
        if (std::isfinite(threshold)) length = firstPassage(p, threshold, side, slack, length);
      }
    } else {
      if (value >= 0) length = firstPassage(p, 0, 1, slack, length);
      if (value <= 0) length = firstPassage(p, 0, -1, slack, length);
    }
  }
  return length;
}

bool FormulaSeries::agreesAt(double elapsed) const {
  return std::all_of(watched_.begin(), watched_.end(), [&](int slot) {
    const double* p = series_[slot];
    if (!std::isfinite(p[0])) return !std::isfinite(tape_.slot(slot));
    const double miss = polynomialAt({p, static_cast<std::size_t>(degree_) + 1}, elapsed) - tape_.slot(slot);
    return std::abs(miss) <= 1000 * (noise_[slot] + kEpsilon * sizeOfTerms(p, 0, degree_, elapsed));
  });
}

/// Steps over a point without a series, such as hypot(0, 0) or the cut of atan2, on straight lines.
double FormulaSeries::chord(const DenseOutput& dense, double from, double length, const double* held) {
  evaluateAt(dense, from + length, held);
  for (int formula = 0; 2 * formula < count(chords_); ++formula) {
    const double start = series_[tape_.outputSlots()[formula]][0];
    chords_[2 * static_cast<std::size_t>(formula)] = start;
    chords_[2 * formula + 1] = (tape_[formula] - start) / length;
  }
  isChord_ = true;
  return length;
}

double FormulaSeries::expand(const DenseOutput& dense, double from, double most, const double* held) {
  isChord_ = false;
  degree_ = std::clamp(dense.degree() + 3, kLeastOrder, kMaxDegree);
  evaluateAt(dense, from, held);
  loadInputs(dense, from);
  series_.start(tape_);
  series_.expandTo(degree_);
  meter_.work += series_.cost(degree_) + 50 * std::int64_t{count(watched_)};
  propagateErrors(noise_);
  propagateErrors(scaleNoise_);
  length_ = 0;

  const double least = std::min(most, std::max(4 * kEpsilon * from, kEpsilon * most));
  double length = trustedLength(most);
  if (length < least) return chord(dense, from, std::min(most, 1000 * least), held);
  length = std::max(least, resolution_.resolvedLength(dense, from, firstKink(length, held)));
  // The end itself may be past a kink. A series can also run through a root or a branch cut without a sign of it.
  constexpr double kNearlyAll = 1 - 1e-6;
  while (length > least) {
    evaluateAt(dense, from + kNearlyAll * length, held);
    if (agreesAt(kNearlyAll * length)) break;
    length /= 2;
  }
  return length_ = std::max(length, least);
}

}  // namespace pendula
