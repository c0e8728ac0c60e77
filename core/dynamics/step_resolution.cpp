#include "dynamics/step_resolution.hpp"

#include <algorithm>

#include "integrate/polynomial.hpp"
#include "integrate/stepper.hpp"

namespace pendula {
namespace {

/// A beam's own forces are long products of small strains. They hide no pulse, yet their bounds are far too wide to
/// show it, so the nodes count for little in the degree of a product.
double degreeOfInput(const Model& model, const Instruction& input) {
  const auto kind = static_cast<InputKind>(input.a);
  const auto holds = [&](NodalField field) { return input.b >= field.first && input.b < field.first + field.size; };
  const bool ofNode = (kind == InputKind::Position || kind == InputKind::Rate) &&
                      std::any_of(model.nodalFields.begin(), model.nodalFields.end(), holds);
  return ofNode ? 1.0 / 8 : 1;
}

}  // namespace

StepResolution::StepResolution(const Model& model, const Tape& tape, int outputs, Meter& meter)
    : model_(model),
      tape_(tape),
      meter_(meter),
      resolution_(tape, outputs, true, [&](const Instruction& input) { return degreeOfInput(model, input); }),
      placeOf_(isIdle() ? 0 : tape.size()) {
  for (int place = 0; place < count(resolution_.affineSlots()); ++place)
    placeOf_[resolution_.affineSlots()[place]] = place;
}

void StepResolution::expandAbout(const DenseOutput& dense, double from) {
  stride_ = dense.degree() + 1;
  terms_.assign(resolution_.affineSlots().size() * stride_, 0);
  meter_.work += count(terms_);
  for (const int slot : resolution_.affineSlots()) {
    const Instruction& step = tape_.instructions()[slot];
    const Values terms = termsOf(slot);
    const auto add = [&](double weight, int operand) {
      const ConstValues more = termsOf(operand);
      for (int k = 0; k < count(terms); ++k) terms[k] += weight * more[k];
    };
    if (step.op == Op::Input) {
      const int component = model_.stateIndex(static_cast<InputKind>(step.a), step.b);
      if (component < 0) {
        terms[0] = dense.start;
        terms[1] = 1;
      } else {
        std::copy(dense[component].begin(), dense[component].end(), terms.begin());
      }
      shiftPolynomial(terms, from);
      continue;
    }
    if (step.op == Op::Constant || step.op == Op::Shift) terms[0] = step.value;
    if (step.op != Op::Constant) add(step.op == Op::Scale ? step.value : (step.op == Op::Neg ? -1 : 1), step.a);
    if (step.op == Op::Add || step.op == Op::Sub) add(step.op == Op::Add ? 1 : -1, step.b);
  }
}

bool StepResolution::isResolved(double length) {
  meter_.work += 2 * count(terms_);
  const auto rangeOf = [&](int slot, Resolution::Part part) -> Interval {
    const ConstValues terms = termsOf(slot);
    if (part != Resolution::Part::Whole) {
      const double value = polynomialAt(terms, part == Resolution::Part::End ? length : 0);
      return {value, value};
    }
    // Horner's rule on the interval [0, length].
    Interval range;
    for (int k = count(terms) - 1; k >= 0; --k)
      range = {terms[k] + std::min(0.0, range.low * length), terms[k] + std::max(0.0, range.high * length)};
    return range;
  };
  return resolution_.isResolved(tape_, std::ref(rangeOf));
}

double StepResolution::resolvedLength(const DenseOutput& dense, double from, double most, double guess) {
  if (isIdle()) return most;
  expandAbout(dense, from);
  double length = std::min(most, guess);
  const double least = std::max(leastStep(dense.start + from), kEpsilon * most);
  while (length > least && !isResolved(length)) length /= 2;
  if (length > most / 1024) return length;
  // A feature needs short pieces only near itself. If they are needed further on too, the bounds are just too wide: a
  // divisor is 0 throughout, for instance, but for the round-off of terms that cancel.
  for (const double share : {0.382, 0.854}) {
    expandAbout(dense, from + share * most);
    if (isResolved(std::min(8 * length, most / 1024))) return length;
  }
  return most;
}

}  // namespace pendula
