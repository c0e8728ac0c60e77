#include "typeset/derivation.hpp"

#include "formula/calculus.hpp"
#include "typeset/round_gaps.hpp"

namespace pendula::tex {
namespace {

void addAlong(std::vector<Expr>& forces, Expr size, Expr along, InputKind kind) {
  for (const Partial& partial : gradient(along, kind)) forces[partial.index] += size * partial.value;
}

/// The name with one more index.
std::string withIndex(const std::string& name, const std::string& index) {
  return name.back() == ']' ? name.substr(0, name.size() - 1) + "," + index + "]" : name + "[" + index + "]";
}

std::string timesNumber(double value) { return value == 1 ? "" : number(value) + " "; }

}  // namespace

Derivation::Derivation(const Instance& instance)
    : query_(instance), writer(instance, query_.graph), model_(instance.scenario->model) {
  model_.forEachFormula([&](Expr& formula) { formula = scope_.adopt(formula); });
  model_.contactRules = instance.model->contactRules;
  lagrangian_ = model_.lagrangian - model_.potential - model_.elastic;
  const Vector gravity = scope_.adopt(instance.scenario->gravity);
  std::vector<Expr> masses(model_.mass.begin(), model_.mass.end());
  for (int index = 0; index < count(model_.bodies); ++index) {
    const Body& body = instance.model->bodies[index];
    if (!body.isFree()) continue;
    // A mass or an inertia that is worked out from others gets a symbol of its own.
    const BodyFormulas formulas = formulasOf(scope_, index);
    const std::string name = model_.bodyName(index);
    const Json& written = *scope_.find(name.substr(0, name.find('[')))->json;
    const bool isCompound = written.find("masses") != nullptr;
    const Expr mass = isCompound ? writer.constant(labelled("m", name), body.mass) : formulas.mass;
    masses[body.first] = masses[body.first + 1] = mass;
    if (body.mobility == Mobility::Rigid) {
      const bool isGiven = !isCompound && written.find("inertia") != nullptr;
      masses[body.first + 2] = isGiven ? formulas.inertia : writer.constant(labelled("I", name), body.inertia);
    }
    // Gravity that changes is already in the potential.
    if (gravity.x.readsOnlyParams() && gravity.y.readsOnlyParams())
      lagrangian_ += mass * dot(gravity, centreOf(scope_, index));
  }
  for (int i = 0; i < count(masses); ++i) lagrangian_ += masses[i] / 2 * pow(graph_.input(InputKind::Rate, i), 2);
  multipliers_.resize(model_.constraints.size());
  findUnilaterals();
}

void Derivation::addUnilateral(const Gap& gap, std::string owner) {
  const ContactRule& rule = model_.contactRules[gap.rule];
  unilaterals_.push_back({gap, std::move(owner), rule.friction > 0 || rule.viscous > 0});
}

void Derivation::findUnilaterals() {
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
    if (++pairsOfRule[rule] > kMostPairs || !roundGap(scope_, a, b)) searched[rule] = 1;
  });
  searchedRules_.assign(model_.coordinateCount(), -1);
  eachPair([&](int a, int b, int rule) {
    if (searched[rule] == 0) {
      gaps.push_back(roundGap(scope_, a, b).value_or(Gap()));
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
    if (searched[rule] != 0) addUnilateral({0, 0, rule}, name);
    const auto isOwn = [&](const Gap& gap) { return gap.rule == rule; };
    const bool several = std::count_if(gaps.begin(), gaps.end(), isOwn) > 1;
    int rank = 0;
    for (const Gap& gap : gaps) {
      if (isOwn(gap)) addUnilateral(gap, several ? withIndex(name, std::to_string(++rank)) : name);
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
    const Expr multiplier = unknown(rowName(impulses ? "\\Lambda" : "\\lambda", row));
    if (!impulses) multipliers_[row] = multiplier;
    addAlong(forces, multiplier, constraint.value, constraint.onRates() ? InputKind::Rate : InputKind::Position);
  }
  for (const Unilateral& contact : unilaterals_) {
    if (impulses && model_.contactRules[contact.gap.rule].soft) continue;
    addAlong(forces, unknown(contact.name(impulses ? "P" : "N")), contact.gap.gap, InputKind::Position);
    if (contact.hasFriction)
      addAlong(forces, unknown(contact.name(impulses ? "S" : "R")), contact.gap.slip, InputKind::Rate);
  }
  for (int i = 0; i < count(model_.frictions) && !impulses; ++i) {
    const JointFriction& friction = model_.frictions[i];
    addAlong(forces, unknown(labelled("R", model_.contactName(friction.rule))), friction.slip, InputKind::Rate);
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
  for (const Partial& momentum : gradient(lagrangian_, InputKind::Rate))
    left[momentum.index] = scope_.rateOf(momentum.value);
  addAlong(left, -1, lagrangian_, InputKind::Position);
  std::vector<Expr> right = reactions(false);
  for (const Load& load : model_.loads) addAlong(right, load.size, load.along, InputKind::Position);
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
  for (const Unilateral& contact : unilaterals_) {
    const ContactRule& rule = model_.contactRules[contact.gap.rule];
    const bool searched = contact.gap.gap.isConstant();
    const std::string gap = contact.name("g").text();
    const std::string normal = contact.name("N").text();
    const std::string slip = contact.name("u").text();
    lines.push_back(gap + " = " +
                    (searched ? R"(\mathbf{n} \cdot \left(\mathbf{p}_{2} - \mathbf{p}_{1}\right))"
                              : writer.write(contact.gap.gap)));
    if (contact.hasFriction) {
      lines.push_back(slip + " = " +
                      (searched ? R"(\mathbf{t} \cdot \left(\mathbf{v}_{2} - \mathbf{v}_{1}\right))"
                                : writer.write(contact.gap.slip)));
    }
    const std::string friction = contact.name("R").text();
    if (!rule.soft) {
      lines.push_back(gap + " \\ge 0, \\quad " + normal + " \\ge 0, \\quad " + gap + " " + normal + " = 0");
      if (contact.hasFriction)
        lines.push_back("\\left|" + friction + "\\right| \\le " + timesNumber(rule.friction) + normal);
      continue;
    }
    const Name depth = contact.name("\\delta");
    std::string law = timesNumber(rule.stiffness) + depth.text();
    if (rule.exponent != 1) law += "^{" + number(rule.exponent) + "}";
    if (rule.dissipation > 0) law += " " + inBrackets("1 + " + timesNumber(rule.dissipation) + depth.text(1));
    lines.push_back(normal + " = " + law + " \\ge 0, \\quad " + depth.text() + " = " +
                    (rule.margin > 0 ? number(rule.margin) + " - " : "-") + gap + " > 0");
    std::string drag = rule.viscous > 0 ? " - " + timesNumber(rule.viscous) + normal + " " + slip : "";
    if (rule.friction > 0) drag += " - " + timesNumber(rule.friction) + normal + " \\operatorname{sgn} " + slip;
    if (contact.hasFriction) lines.push_back(friction + (rule.friction > 0 ? " \\approx" : " =") + drag);
  }
  for (const JointFriction& friction : model_.frictions) {
    const std::string joint = model_.contactName(friction.rule);
    std::array<std::string, 2> parts;
    for (int i = 0; i < 2; ++i) {
      parts[i] = writer.write(substitute(friction.reaction[i], bit(InputKind::Multiplier),
                                         [&](InputKind, int row) { return multipliers_[row]; }));
    }
    lines.push_back(labelled("u", joint).text() + " = " + writer.write(friction.slip));
    lines.push_back("\\left|" + labelled("R", joint).text() + "\\right| \\le " +
                    timesNumber(model_.contactRules[friction.rule].friction) + "\\left|" +
                    (friction.reaction[1].is(0) ? parts[0] : inBrackets(parts[0] + ", " + parts[1])) + "\\right|");
  }
  return lines;
}

/// M Δq' = Σ Λ ∂f/∂q + Σ P ∂g/∂q, with Newton's law for each gap.
Lines Derivation::impacts() {
  Lines laws;
  for (const Unilateral& contact : unilaterals_) {
    const ContactRule& rule = model_.contactRules[contact.gap.rule];
    if (rule.soft) continue;
    const std::string speed = contact.name("g").text(1);
    const std::string impulse = contact.name("P").text();
    laws.push_back(
        speed + "^{+} = " + (rule.restitution > 0 ? "-" + timesNumber(rule.restitution) + speed + "^{-}" : "0") +
        ", \\quad " + impulse + " \\ge 0" +
        (contact.hasFriction
             ? ", \\quad \\left|" + contact.name("S").text() + "\\right| \\le " + timesNumber(rule.friction) + impulse
             : ""));
  }
  if (laws.empty()) return laws;
  std::vector<Expr> jumps;
  for (int i = 0; i < model_.coordinateCount(); ++i)
    jumps.push_back(writer.symbol({"\\Delta " + writer.coordinate(i).text(1), ""}, Rank::Acceleration));
  const std::vector<Expr> impulses = reactions(true);
  Lines lines;
  for (const Partial& momentum : gradient(lagrangian_, InputKind::Rate)) {
    const Expr jump = derivativeAlong(momentum.value, bit(InputKind::Rate), [&](InputKind, int i) { return jumps[i]; });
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
      if ((value.inputKinds() & (bit(InputKind::Reading) | bit(InputKind::Multiplier))) != 0) throw TooLarge();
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
