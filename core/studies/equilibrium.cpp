#include "studies/equilibrium.hpp"

#include <algorithm>

#include "studies/kinks.hpp"
#include "studies/spectrum.hpp"
#include "studies/study_kinds.hpp"

namespace pendula {
namespace {

const Rest* restIn(const Iterate& iterate) { return static_cast<const Rest*>(iterate.memory.get()); }

/// They grow with the distance from the start, so that a far rest is reached in few steps; but an angle's does not.
Numbers scalesAway(const RestEquations& equations, const Numbers& x) {
  Numbers scales = equations.scales();
  for (int i = 0; i < count(x); ++i) scales[i] = std::max(scales[i], std::abs(x[i] - equations.start()[i]) / 20);
  return scales;
}

/// Inverse iteration gives the mode of least stiffness, and that stiffness.
void findWeakest(const StaticStep& solved, NewtonStep& result) {
  constexpr int kRounds = 4;
  Numbers& x = result.weakest = irregular(count(result.scales), 3);
  for (int i = 0; i < count(x); ++i) x[i] *= result.scales[i];
  for (int round = 0; round < kRounds; ++round) {
    Numbers force(solved.pencil->size());
    addProduct(force, solved.system.mass, x);
    for (int i = solved.system.coordinateCount(); i < count(x); ++i) force[i] = x[i];
    x = solved.changeFor(force);
    const double size = sizeAgainst(x, result.scales);
    result.regularity = 1 / size;
    if (size == 0) return;
    x = scaledBy(1 / size, x);
  }
}

struct Settling {
  Iterate at;
  double shift = 0;
  int rounds = 0;
};

}  // namespace

EquilibriumProblem::EquilibriumProblem(StudyContext& context, std::optional<ParamRange> range)
    : context_(context), journal_(context.journal), range_(std::move(range)), lasting_(journal_.once([&] {
        context.options.holdsTime = !context.options.inputs.empty() || dependsOnTime(context.base.scenario->model);
        context.options.method = "auto";
        return Lasting();
      })) {
  accuracy = range_ ? 1e-13 : 1e-30;
}

std::shared_ptr<RestEquations> EquilibriumProblem::equationsAt(double param) {
  return journal_.once([&] {
    auto& recent = lasting_.recent;
    for (const auto& [known, equations] : recent) {
      if (known == param) return equations;
    }
    const SharedRun run = context_.load(range_ ? ParamValues{{range_->name, param}} : ParamValues());
    if (recent.size() == 4) recent.pop_front();
    return recent.emplace_back(param, std::make_shared<RestEquations>(run, journal_.work)).second;
  });
}

NewtonStep EquilibriumProblem::linearise(const Iterate& at, bool byParam) {
  return journal_.once([&] {
    const std::shared_ptr<RestEquations> equations = equationsAt(at.param);
    const double other = byParam ? at.param + range_->differenceStep(at.param, 1e-7) : at.param;
    const std::shared_ptr<RestEquations> beside = equationsAt(other);
    const StaticStep solved(*equations, equations->restAt(at.x, restIn(at)), 0, lasting_.freeMotions, journal_.work);
    if (solved.isUnbalanced) throw RunError("A force acts where nothing resists it.");
    NewtonStep result{solved.step};
    result.scales = scalesAway(*equations, at.x);
    result.memory = std::make_shared<Rest>(solved.rest);
    if (!byParam) {
      result.reach = equations->reach(solved.rest, solved.step);
      return result;
    }
    const Numbers change =
        sumOf(beside->residual(solved.rest, solved.system), -1, equations->residual(solved.rest, solved.system));
    result.sensitivity = solved.changeFor(scaledBy(1 / (other - at.param), change));
    result.sign = solved.pencil->determinantSign();
    findWeakest(solved, result);
    return result;
  });
}

/// Each step is one of the implicit Euler method for a motion in thick oil, as long as it can be without going against
/// the forces. As it comes to rest the steps grow into Newton's.
Iterate EquilibriumProblem::settle(const Iterate& start) {
  constexpr int kMostRounds = 1500;
  RestEquations& equations = *equationsAt(start.param);
  return journal_
      .iterate(Settling{start},
               [&](Settling& now) {
                 const Rest rest = equations.restAt(now.at.x, restIn(now.at));
                 const Numbers scales = scalesAway(equations, now.at.x);
                 if (now.rounds == 0) now.shift = 1e15 * equations.linearise(rest).noise;
                 const Numbers travel = sumOf(now.at.x, -1, equations.start());
                 if (++now.rounds > kMostRounds || sizeAgainst(travel, equations.scales()) > 1e7) {
                   int furthest = 0;
                   for (int i = 0; i < count(travel); ++i)
                     furthest = std::abs(travel[i]) / equations.scales()[i] >
                                        std::abs(travel[furthest]) / equations.scales()[furthest]
                                    ? i
                                    : furthest;
                   throw RunError(
                       "No equilibrium was found: even if it is damped, " + equations.nameOfUnknown(furthest) +
                       " does not come to rest. Hold it by a joint, a spring or a contact, or start nearer to a rest.");
                 }
                 std::optional<StaticStep> solved;
                 try {
                   solved.emplace(equations, rest, now.shift, StaticStep::FreeMotions::Possible, journal_.work);
                 } catch (const RunError&) {
                   if (now.shift > 1e30 * equations.linearise(rest).noise) throw;
                 }
                 const double size = solved ? sizeAgainst(solved->step, scales) : kInfinity;
                 // A step of round-off has no direction.
                 const bool strays = size > 1 || (size > 1e-10 && !solved->followsForces());
                 // What the joints need to close again does not shrink with the shift.
                 if (!solved || (strays && now.shift < 1e18 * solved->system.noise)) {
                   now.shift *= 5;
                   return true;
                 }
                 const double share = std::min(0.3 / size, equations.reach(solved->rest, solved->step));
                 addScaled(now.at.x, share, solved->step);
                 solved->rest.forcesAreKnown = solved->rest.forcesAreKnown && share == 1;
                 now.at.memory = std::make_shared<Rest>(solved->rest);
                 now.shift *= share < 1 ? 1.5 : size < 0.03 ? 0.2 : 0.6;
                 // The last steps are left to Newton's method, which keeps round-off from moving what is free.
                 return size > 1e-6 || now.shift > 1e7 * solved->system.noise;
               })
      .at;
}

Iterate EquilibriumProblem::find() {
  return journal_.once([&] {
    const double param = range_ ? range_->from : 0;
    const Iterate start{equationsAt(param)->start(), param};
    Iterate found;
    try {
      found = solveByNewton(journal_, *this, start).at;
    } catch (const RunError&) {
      found = {};
    }
    if (!found.memory) {
      const Iterate settled = settle(start);
      try {
        found = solveByNewton(journal_, *this, settled).at;
      } catch (const RunError& error) {
        throw RunError("No equilibrium was found. " + std::string(error.what()) +
                       " A force may jump where the system would rest, as with `sign`; `tanh` is smooth.");
      }
    }
    if (range_) {
      // The shift that holds free motions would move the special points of a stiff model, so it is used only if needed.
      RestEquations& equations = *equationsAt(param);
      const Rest rest = restOf(found);
      if (freeMotionsOf(equations.linearise(rest), 1, journal_.work).empty())
        lasting_.freeMotions = StaticStep::FreeMotions::Absent;
    }
    return found;
  });
}

Rest EquilibriumProblem::restOf(const Iterate& solution) {
  return journal_.once([&] {
    RestEquations& equations = *equationsAt(solution.param);
    Rest rest = equations.restAt(solution.x, restIn(solution));
    releaseIdleContacts(equations.linearise(rest), rest);
    return rest;
  });
}

const Linearisation& EquilibriumProblem::smoothLinearisation(const Iterate& solution) {
  return journal_.once([&] {
    RestEquations& equations = *equationsAt(solution.param);
    const Rest rest = restOf(solution);
    Linearisation system = equations.linearise(rest);
    std::string kink = describeIdleContact(equations, rest, system, journal_.work);
    if (kink.empty()) kink = findKink(equations, rest).text;
    if (!kink.empty()) throw RunError(kink);
    return system;
  });
}

Stability EquilibriumProblem::stabilityOf(const Iterate& solution) {
  return journal_.once([&] {
    RestEquations& equations = *equationsAt(solution.param);
    const Rest rest = restOf(solution);
    const Kink& kink = journal_.once([&] { return range_ ? Kink() : findKink(equations, rest); });
    const auto onSide = [&](double side) {
      return stabilityOfRest(journal_,
                             journal_.once([&] { return equations.linearise(rest, scaledBy(side, kink.nudge)); }));
    };
    const Stability stability = onSide(1);
    if (kink.text.empty()) return stability;
    if (kink.jumpsWithPosition || onSide(-1).stable != stability.stable) throw RunError(kink.text);
    context_.warn("The forces have a kink at the equilibrium. `stable` is what both of its sides give, and no proof.");
    return stability;
  });
}

Simulation& EquilibriumProblem::runAt(const Iterate& solution) {
  return *journal_.once([&] {
    RestEquations& equations = *equationsAt(solution.param);
    Simulation& run = equations.run();
    const Model& model = run.model();
    State state;
    state.y = equations.stateOf(solution.x);
    const bool rolls = std::any_of(model.constraints.begin(), model.constraints.end(),
                                   [](const Constraint& row) { return row.onRates(); });
    if (!rolls && model.contactRules.empty()) {
      run.restartFrom(state, 0);
      return &run;
    }
    // The laws of contact have the last word on whether it stays.
    const Linearisation system = equations.linearise(equations.restAt(solution.x, restIn(solution)));
    run.restartFrom(state, 0);
    const double allowed = 1e8 * system.noise * (1 + sizeAgainst(state.y, system.scales));
    for (int i = 0; i < model.coordinateCount(); ++i) {
      const double speed = run.sample().y[model.rateIndex(i)] / system.scales[i];
      if (std::abs(run.sample().accelerations()[i]) / system.scales[i] <= allowed && square(speed) <= 1e-6 * allowed)
        continue;
      throw RunError("No equilibrium was found: the constraints and contacts do not let " + equations.nameOfUnknown(i) +
                     " rest where the forces balance. Start nearer to a rest.");
    }
    return &run;
  });
}

void EquilibriumProblem::addRow(const Iterate& solution, const Stability& stability, const Numbers& more) {
  Numbers cells{stability.stable ? 1.0 : 0.0};
  cells.insert(cells.end(), more.begin(), more.end());
  journal_.perform([&] {
    Simulation& run = runAt(solution);
    context_.keepState(run);
    context_.addRow(cells, run);
  });
}

void studyEquilibrium(StudyContext& context) {
  const std::optional<ParamRange> range = rangeOf(context);
  EquilibriumProblem problem(context, range);
  addSolutionRows(context, problem, problem.find(), range);
}

}  // namespace pendula
