#include "studies/driven_rest.hpp"

#include <map>

#include "formula/calculus.hpp"

namespace pendula {
namespace {

/// A body that an input moves has its pose among the variables. Their columns go to the input's.
void foldDrivenBodies(Linearisation& system) {
  const Model& model = *system.model;
  const double time = 0;
  std::map<int, Terms> sources;
  for (const Drive& drive : model.drives) {
    for (int part = 0; part < 3; ++part) {
      const int place = model.variableIndex(model.bodies[drive.body].first + part);
      for (const Partial& partial : gradient(drive.pose[part], InputKind::Variable)) {
        Tape tape({&partial.value, 1});
        tape.run(inputsOf(model, time, system.y));
        sources[place].push_back({model.variableIndex(partial.index), tape[0]});
        sources[place + 3].push_back({model.variableIndex(partial.index + 1), tape[0]});
      }
    }
  }
  for (const Triplet& entry : std::vector(system.forces)) {
    if (sources.count(entry.column) == 0) continue;
    for (const Row::Entry& source : sources[entry.column])
      system.forces.push_back({entry.row, source.coordinate, entry.value * source.value});
  }
  for (Restraint& row : system.restraints) {
    for (const Row::Entry& term : Terms(row.change)) {
      if (sources.count(term.coordinate) == 0) continue;
      for (const Row::Entry& source : sources[term.coordinate])
        row.change.push_back({source.coordinate, term.value * source.value});
    }
  }
  const auto isOfBody = [&](const Triplet& entry) { return sources.count(entry.row) > 0; };
  system.rates.erase(std::remove_if(system.rates.begin(), system.rates.end(), isOfBody), system.rates.end());
}

/// The residual, then the outputs, with an input's param changed. The formulas have the params folded in, so that
/// changes only the model's numbers: masses, weights, batches, outlines and laws of contact.
Numbers valuesWith(StudyContext& context, const DrivenRest& driven, const Rest& rest, const std::string& name,
                   double value, const std::vector<std::string>& outputs) {
  const SharedRun run = context.load({{name, value}});
  const Model& model = *driven.system.model;
  const auto hasSameCentre = [](const Body& a, const Body& b) { return norm(a.centre - b.centre) == 0; };
  if (run->compiled() != driven.run->compiled() ||
      !std::equal(model.bodies.begin(), model.bodies.end(), run->model().bodies.begin(), hasSameCentre)) {
    throw RunError(
        ticked(name) +
        " cannot be an input here: it decides the structure of the model, as a count, an exponent, "
        "a centre of mass, or a term that is left out at 0. Drive a force or a support with a param of its own.");
  }
  Numbers values = RestEquations(run, context.journal.work).residual(rest, driven.system);
  State state;
  state.y = rest.y;
  run->restartFrom(state, 0);
  for (const std::string& output : outputs) values.push_back(run->read(output));
  return values;
}

}  // namespace

const DrivenRest& driveRest(StudyContext& context, const std::vector<std::string>& outputs) {
  Journal& journal = context.journal;
  return journal.once([&] {
    EquilibriumProblem problem(context);
    const Iterate solution = problem.find();
    DrivenRest driven{problem.smoothLinearisation(solution), {}, problem.equationsAt(0)};
    if (!problem.stabilityOf(solution).stable)
      context.warn("The equilibrium is unstable, so a run would leave it before any steady response showed.");
    const Rest rest = problem.restOf(solution);
    driven.run = &problem.runAt(solution);
    Linearisation& system = driven.system;
    for (int input = 0; input < count(context.options.inputs); ++input) {
      const std::string& name = context.options.inputs[input];
      const double value = paramViewOf(context.base, name).value;
      const Numbers& slopes = journal.once([&] {
        // Numbers are mostly linear in a param. At 0 there may be no valid value below.
        const double step = value == 0 ? 1e-7 : 1e-5 * std::abs(value);
        const auto at = [&](double offset) {
          return journal.once([&] { return valuesWith(context, driven, rest, name, value + offset, outputs); });
        };
        const Numbers above = at(step);
        return scaledBy((value == 0 ? 1 : 0.5) / step, sumOf(above, -1, at(value == 0 ? 0 : -step)));
      });
      const int place = system.model->variableIndex(driven.run->compiled()->scope.inputs[input].variable);
      driven.inputs.push_back(place);
      auto slope = slopes.begin();
      for (int i = 0; i < system.coordinateCount(); ++i) system.forces.push_back({i, place, *slope++});
      for (const int variable : system.variables) system.rates.push_back({variable, place, *slope++});
      for (Restraint& row : system.restraints) row.change.push_back({place, -*slope++});
      driven.direct.emplace_back(slope, slopes.end());
    }
    foldDrivenBodies(system);
    return driven;
  });
}

}  // namespace pendula
