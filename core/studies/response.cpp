#include "studies/driven_rest.hpp"
#include "studies/study_kinds.hpp"

namespace pendula {
namespace {

Numbers frequenciesOf(const StudyContext& context) {
  Numbers omegas;
  for (const Expr omega : context.spec.omegas) omegas.push_back(valueIn(context.base, omega));
  if (!context.spec.omegasAreRange) return omegas;
  const double total = valueIn(context.base, context.spec.count);
  Numbers spaced{omegas[0]};
  for (int i = 1; i < total; ++i)
    spaced.push_back(i + 1 == total ? omegas[1] : omegas[0] * std::pow(omegas[1] / omegas[0], i / (total - 1)));
  return spaced;
}

/// δy for u = exp(i·ω·t).
std::vector<Complex> steadyMotion(const DrivenRest& driven, Pencil& pencil, double omega) {
  const Linearisation& system = driven.system;
  const Complex s(0, omega);
  const int input = driven.inputs[0];
  std::vector<Complex> drive(system.y.size());
  drive[input] = 1;
  drive[input + 1] = s;
  drive[input + 2] = s * s;
  std::vector<Complex> pull(system.y.size());
  addProduct(pull, system.forces, drive);
  addProduct(pull, system.rates, drive);
  std::vector<Complex> right(pull.begin(), pull.begin() + system.coordinateCount());
  for (const int place : system.variables) right.push_back(pull[place]);
  for (const Restraint& row : system.restraints) {
    right.emplace_back();
    for (const Row::Entry& term : row.change) right.back() -= term.value * drive[term.coordinate];
  }

  // The answer is lost where round-off in the stiffness would change it by a good part.
  const auto sizeOf = [&](const std::vector<Complex>& x) {
    double sum = 0;
    for (int i = 0; i < pencil.motionSize(); ++i) sum += std::norm(x[i]);
    return sum;
  };
  std::vector<Complex> x;
  std::vector<Complex> error(right.size());
  const bool isRegular = pencil.factor(s);
  if (isRegular) addProduct(error, system.mass, x = pencil.solve(right));
  if (!isRegular || !(square(system.noise) * sizeOf(pencil.solve(error)) <= 0.01 * sizeOf(x))) {
    throw RunError("At omega = " + shortNumber(omega, 9) + " there is no steady response: it is the frequency of " +
                   (omega == 0 ? "a free motion" : "a mode without damping") +
                   ". Add damping, or leave that frequency out.");
  }
  std::vector<Complex> motion = pencil.stateOf(x, s);
  std::copy_n(drive.begin() + input, 3, motion.begin() + input);
  return motion;
}

}  // namespace

void studyResponse(StudyContext& context) {
  Journal& journal = context.journal;
  context.options.inputs = {context.spec.input};
  const std::vector<std::string> output{context.spec.output};
  const DrivenRest& driven = driveRest(context, output);
  const Numbers& omegas = journal.once([&] { return frequenciesOf(context); });
  context.keepState(*driven.run);
  const Numbers atRest = context.read(*driven.run, context.formulas);
  SmallChanges& changes = journal.once([&] { return SmallChanges(*driven.run, output, journal.work); });
  Pencil& pencil = *journal.once([&] { return std::make_unique<Pencil>(driven.system, journal.work); });
  journal.iterate(std::pair(0, 0.0), [&](std::pair<int, double>& last) {
    auto& [row, before] = last;
    const double omega = omegas[row];
    const Complex gain =
        journal.once([&] { return changes.under(steadyMotion(driven, pencil, omega))[0].value + driven.direct[0][0]; });
    if (!std::isfinite(std::abs(gain)))
      throw RunError("The output " + ticked(output[0]) +
                     " has no derivative at the equilibrium. Take a part of it, such as one component.");
    // Past a resonance without damping the phase changes by π either way. Damping would make it a lag.
    const double angle = std::atan2(
        std::abs(gain.imag()) <= 4 * kEpsilon * std::abs(gain.real()) ? 0 : gain.imag() + 0.0, gain.real() + 0.0);
    before = row == 0 ? angle : angle + 2 * kPi * std::ceil((before - angle) / (2 * kPi) - 0.5 - 1e-15);
    Numbers cells{omega, std::abs(gain), before + 0.0};
    cells.insert(cells.end(), atRest.begin(), atRest.end());
    context.addRow(cells);
    context.report(1.0 * row / count(omegas));
    return ++row < count(omegas);
  });
}

}  // namespace pendula
