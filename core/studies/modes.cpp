#include "studies/equilibrium.hpp"
#include "studies/small_changes.hpp"
#include "studies/spectrum.hpp"
#include "studies/study_kinds.hpp"

namespace pendula {
namespace {

/// The shape without its rates, over its largest part; real and imaginary parts in turn.
Numbers displacementOf(const Model& model, std::vector<Complex> shape) {
  shape.resize(model.stateSize());
  std::fill_n(shape.begin() + model.coordinateCount(), model.coordinateCount(), 0);
  Complex largest;
  for (const Complex part : shape) largest = std::abs(part) > std::abs(largest) ? part : largest;
  Numbers parts;
  for (const Complex part : shape) {
    const Complex ratio = std::abs(largest) > 0 ? part / largest : 0;
    parts.insert(parts.end(), {ratio.real(), ratio.imag()});
  }
  return parts;
}

}  // namespace

void studyModes(StudyContext& context) {
  Journal& journal = context.journal;
  EquilibriumProblem problem(context);
  const Iterate rest = problem.find();
  context.report(0.2);
  const Linearisation& system = problem.smoothLinearisation(rest);
  Simulation& run = problem.runAt(rest);
  context.keepState(run);
  const auto wanted = static_cast<int>(valueIn(context.base, context.spec.count));
  const std::vector<Eigenmode>& modes =
      modesOf(journal, system, wanted, !context.formulas.empty() || context.scalesShapesByLargest);
  if (modes.empty()) throw RunError("The joints and contacts leave nothing free to move, so there are no modes.");
  SmallChanges& shapes = journal.once([&] { return SmallChanges(run, context.formulas, journal.work); });
  for (int i = 0; i < std::min(wanted, count(modes)); ++i) {
    journal.perform([&] {
      const double omega = std::abs(modes[i].value);
      Numbers cells{omega, omega / (2 * kPi), omega == 0 ? 0 : 0 - modes[i].value.real() / omega};
      const std::vector<SmallChanges::Change> changes =
          context.formulas.empty() ? std::vector<SmallChanges::Change>() : shapes.under(modes[i].shape);
      const auto isSmaller = [](const auto& a, const auto& b) { return std::abs(a.value) < std::abs(b.value); };
      const auto unit =
          context.scalesShapesByLargest ? std::max_element(changes.begin(), changes.end(), isSmaller) : changes.begin();
      for (const SmallChanges::Change& change : changes) {
        const double ratio = (change.value * std::conj(unit->value)).real() / std::norm(unit->value) + 0.0;
        cells.push_back(std::abs(unit->value) > unit->noise ? ratio : kNaN);
      }
      if (context.scalesShapesByLargest) context.table.shapes.push_back(displacementOf(run.model(), modes[i].shape));
      context.addRow(cells);
    });
  }
}

}  // namespace pendula
