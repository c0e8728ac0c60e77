#include "typeset/derivation.hpp"

#include "formula/calculus.hpp"
#include "typeset/round_gaps.hpp"

namespace pendula::tex {
namespace {

void addAlong(std::vector<Expr>& forces, Expr size, Expr along, Source source) {
  for (const Partial& partial : gradient(along, source)) forces[partial.index] += size * partial.value;
}

/// The name with one more index.
std::string withIndex(const std::string& name, const std::string& index) {
  return name.back() == ']' ? name.substr(0, name.size() - 1) + "," + index + "]" : name + "[" + index + "]";
}

std::string timesNumber(double value) { return value == 1 ? "" : number(value) + " "; }

}  // namespace

Derivation::Derivation(Scenario& scenario)
    : writer(scenario), scenario_(scenario), model_(scenario.model), graph_(*model_.graph) {
  std::vector<Expr> masses(model_.mass.begin(), model_.mass.end());
  for (int index = 0; index < count(model_.bodies); ++index) {
    const Body& body = model_.bodies[index];
    if (body.isFree()) masses[body.first] = masses[body.first + 1] = scenario.writtenBodies[index].mass;
    if (body.mobility == Mobility::Rigid) masses[body.first + 2] = scenario.writtenBodies[index].inertia;
  }
  lagrangian_ = model_.lagrangian - model_.potential - model_.elastic;
  for (int i = 0; i < count(masses); ++i) lagrangian_ += masses[i] / 2 * pow(graph_.input(Source::Rate, i), 2);
  findStops();
}

void Derivation::addStop(const Gap& gap, std::string owner) {
  const ContactRule& rule = model_.contactRules[gap.rule];
  stops_.push_back({gap, std::move(owner), rule.friction > 0 || rule.viscous > 0});
}

void Derivation::findStops() {
  std::vector<Gap> gaps = model_.gaps;
  std::vector<int> pairsOfRule(model_.contactRules.size());
  std::vector<char> searched(model_.contactRules.size());
  const std::vector<int>& bodies = model_.contactPairs.bodies();
  const auto eachPair = [&](auto visit) {
    for (const int a : bodies) {
      for (const int b : bodies) {
        if (b <= a || (!model_.bodies[a].isFree() && !model_.bodies[b].isFree())) continue;
        if (const int rule = model_.contactPairs.coverOf(a, b).rule; rule >= 0) visit(a, b, rule);
      }
    }
  };
  constexpr int kMostPairs = 6;
  eachPair([&](int a, int b, int rule) {
    if (++pairsOfRule[rule] > kMostPairs || !roundGap(scenario_, a, b)) searched[rule] = 1;
  });
  searchedRules_.assign(model_.coordinateCount(), -1);
  eachPair([&](int a, int b, int rule) {
    if (searched[rule] == 0) {
      gaps.push_back(roundGap(scenario_, a, b).value_or(Gap()));
      gaps.back().rule = rule;
      return;
    }
    for (const Body& body : {model_.bodies[a], model_.bodies[b]}) {
      for (int part = 0; body.isFree() && part < (body.mobility == Mobility::Rigid ? 3 : 2); ++part) {
        int& noted = searchedRules_[body.first + part];
        if (noted < 0 || model_.contactRules[noted].soft) noted = rule;
      }
    }
  });
  for (int rule = 0; rule < count(searched); ++rule) {
    const std::string name = model_.contactName(rule);
    if (searched[rule] != 0) addStop({0, 0, rule}, name);
    const auto isOwn = [&](const Gap& gap) { return gap.rule == rule; };
    const bool several = std::count_if(gaps.begin(), gaps.end(), isOwn) > 1;
    int rank = 0;
    for (const Gap& gap : gaps) {
      if (isOwn(gap)) addStop(gap, several ? withIndex(name, std::to_string(++rank)) : name);
    }
  }
}

Name Derivation::rowName(const char* letter, int row) const {
  const std::vector<Constraint>& rows = model_.constraints;
  const int owner = rows[row].owner;
  int first = row;
  while (first > 0 && rows[first - 1].owner == owner) --first;
  const bool alone = first == row && (row + 1 == count(rows) || rows[row + 1].owner != owner);
  const std::string name = nameIn(model_.constraintGroups, owner);
  return labelled(letter, alone ? name : withIndex(name, std::to_string(row - first + 1)));
}

std::vector<Expr> Derivation::reactions(bool impulses) {
  std::vector<Expr> forces(model_.coordinateCount());
  const auto unknown = [&](const Name& name) { return writer.symbol(name, Rank::Force); };
  for (int row = 0; row < count(model_.constraints); ++row) {
    const Constraint& constraint = model_.constraints[row];
    addAlong(forces, unknown(rowName(impulses ? "\\Lambda" : "\\lambda", row)), constraint.value,
             constraint.onRates() ? Source::Rate : Source::Position);
  }
  for (const Stop& stop : stops_) {
    if (impulses && model_.contactRules[stop.gap.rule].soft) continue;
    addAlong(forces, unknown(stop.name(impulses ? "P" : "N")), stop.gap.gap, Source::Position);
    if (stop.rubs) addAlong(forces, unknown(stop.name(impulses ? "S" : "R")), stop.gap.slip, Source::Rate);
  }
  for (int i = 0; i < count(forces); ++i) {
    if (searchedRules_[i] >= 0 && !(impulses && model_.contactRules[searchedRules_[i]].soft))
      forces[i] += unknown({impulses ? "\\hat{C}" : "C", writer.coordinate(i).text()});
  }
  return forces;
}

Lines Derivation::lagrangian() {
  return lagrangian_.is(0) ? Lines() : Lines{"\\mathcal{L} = " + writer.write(lagrangian_)};
}

Lines Derivation::constraints() {
  Lines lines;
  for (int row = 0; row < count(model_.constraints); ++row)
    lines.push_back(rowName("f", row).text() + " = " + writer.write(model_.constraints[row].value) + " = 0");
  return lines;
}

/// d/dt ∂L/∂q' − ∂L/∂q = Q + Σ λ ∂f/∂q + Σ N ∂g/∂q.
Lines Derivation::motion() {
  std::vector<Expr> left(model_.coordinateCount());
  for (const Partial& momentum : gradient(lagrangian_, Source::Rate))
    left[momentum.index] = scenario_.scope.rateOf(momentum.value);
  addAlong(left, -1, lagrangian_, Source::Position);
  std::vector<Expr> right = reactions(false);
  for (const Load& load : model_.loads) addAlong(right, load.size, load.along, Source::Position);
  Lines lines;
  for (int i = 0; i < count(left); ++i) lines.push_back(writer.write(left[i]) + " = " + writer.write(right[i]));
  for (const Group& group : model_.variableGroups) {
    for (int i = group.first; i < group.first + group.members.size(); ++i)
      lines.push_back(writer.variable(i).text(1) + " = " + writer.write(model_.variableRates[i]));
  }
  return lines;
}

Lines Derivation::gaps() {
  Lines lines;
  for (const Stop& stop : stops_) {
    const ContactRule& rule = model_.contactRules[stop.gap.rule];
    const bool searched = stop.gap.gap.isConstant();
    const std::string gap = stop.name("g").text();
    const std::string normal = stop.name("N").text();
    const std::string slip = stop.name("u").text();
    lines.push_back(
        gap + " = " +
        (searched ? R"(\mathbf{n} \cdot \left(\mathbf{p}_{2} - \mathbf{p}_{1}\right))" : writer.write(stop.gap.gap)));
    if (stop.rubs) {
      lines.push_back(slip + " = " +
                      (searched ? R"(\mathbf{t} \cdot \left(\mathbf{v}_{2} - \mathbf{v}_{1}\right))"
                                : writer.write(stop.gap.slip)));
    }
    const std::string friction = stop.name("R").text();
    if (!rule.soft) {
      lines.push_back(gap + " \\ge 0, \\quad " + normal + " \\ge 0, \\quad " + gap + " " + normal + " = 0");
      if (stop.rubs) lines.push_back("\\left|" + friction + "\\right| \\le " + timesNumber(rule.friction) + normal);
      continue;
    }
    const Name depth = stop.name("\\delta");
    std::string law = timesNumber(rule.stiffness) + depth.text();
    if (rule.exponent != 1) law += "^{" + number(rule.exponent) + "}";
    if (rule.dissipation > 0) law += " " + inBrackets("1 + " + timesNumber(rule.dissipation) + depth.text(1));
    lines.push_back(normal + " = " + law + " \\ge 0, \\quad " + depth.text() + " = " +
                    (rule.margin > 0 ? number(rule.margin) + " - " : "-") + gap + " > 0");
    std::string drag = rule.viscous > 0 ? " - " + timesNumber(rule.viscous) + normal + " " + slip : "";
    if (rule.friction > 0) drag += " - " + timesNumber(rule.friction) + normal + " \\operatorname{sgn} " + slip;
    if (stop.rubs) lines.push_back(friction + (rule.friction > 0 ? " \\approx" : " =") + drag);
  }
  return lines;
}

/// M Δq' = Σ Λ ∂f/∂q + Σ P ∂g/∂q, with Newton's law for each gap.
Lines Derivation::impacts() {
  Lines laws;
  for (const Stop& stop : stops_) {
    const ContactRule& rule = model_.contactRules[stop.gap.rule];
    if (rule.soft) continue;
    const std::string speed = stop.name("g").text(1);
    const std::string impulse = stop.name("P").text();
    laws.push_back(
        speed + "^{+} = " + (rule.restitution > 0 ? "-" + timesNumber(rule.restitution) + speed + "^{-}" : "0") +
        ", \\quad " + impulse + " \\ge 0" +
        (stop.rubs
             ? ", \\quad \\left|" + stop.name("S").text() + "\\right| \\le " + timesNumber(rule.friction) + impulse
             : ""));
  }
  if (laws.empty()) return laws;
  std::vector<Expr> jumps;
  for (int i = 0; i < model_.coordinateCount(); ++i)
    jumps.push_back(writer.symbol({"\\Delta " + writer.coordinate(i).text(1), ""}, Rank::Acceleration));
  const std::vector<Expr> impulses = reactions(true);
  Lines lines;
  for (const Partial& momentum : gradient(lagrangian_, Source::Rate)) {
    const Expr jump = derivativeAlong(momentum.value, bit(Source::Rate), [&](Source, int i) { return jumps[i]; });
    lines.push_back(writer.write(jump) + " = " + writer.write(impulses[momentum.index]));
  }
  lines.insert(lines.end(), laws.begin(), laws.end());
  for (int row = 0; row < count(model_.constraints); ++row)
    lines.push_back(rowName("f", row).text(model_.constraints[row].onRates() ? 0 : 1) + "^{+} = 0");
  return lines;
}

Lines Derivation::events() {
  Lines lines;
  const int size = model_.coordinateCount();
  for (const Event& event : model_.events) {
    std::string action;
    for (const auto& [index, value] : event.assignments) {
      if ((value.sources() & (bit(Source::Reading) | bit(Source::Multiplier))) != 0) throw TooLarge();
      const std::string target = index < 2 * size ? writer.coordinate(index % size).text(index / size)
                                                  : writer.variable(index - 2 * size).text();
      const std::string result = writer.write(value);
      if (result != target) action += (action.empty() ? "" : ", \\quad ") + target + " \\gets " + result;
    }
    const char* crossing = event.direction == 0 ? " = 0" : (event.direction > 0 ? " \\uparrow 0" : " \\downarrow 0");
    if (!action.empty()) lines.push_back(writer.write(event.when) + crossing + ": \\quad " + action);
  }
  return lines;
}

}  // namespace pendula::tex
