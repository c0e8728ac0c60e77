#include <algorithm>

#include "base/text.hpp"
#include "scenario/sections.hpp"

namespace pendula {

bool readsMeasure(const Scope& scope, Expr f) {
  if (!f.reads(InputKind::Reading)) return false;
  Graph& graph = *f.graph();
  const std::vector<int> nodes = graph.reach({&f, 1}, bit(InputKind::Reading));
  return std::any_of(nodes.begin(), nodes.end(), [&](int node) {
    return graph[node].op == Op::Input && scope.readings[graph[node].b].kind == Reading::Kind::Measure;
  });
}

void readMeasure(Member& member) {
  if (member.index == 0) member.checkKeys({"max", "min", "mean", "rms", "integral", "period", "from", "to", "for"});
  Measure measure;
  const Json* formula = nullptr;
  for (int kind = 0; kind < count(kMeasureKindNames); ++kind) {
    const Json* given = member[kMeasureKindNames[kind]];
    if (given == nullptr) continue;
    if (formula != nullptr) {
      throw PlacedError(*given, "A measure is of one kind, and this has " + ticked(formula->key) + " and " +
                                    ticked(given->key) + ". Give each a name of its own.");
    }
    formula = given;
    measure.kind = static_cast<MeasureKind>(kind);
  }
  if (formula == nullptr) {
    if (member.failed()) return;
    throw InputError(R"(A measure needs `max`, `min`, `mean`, `rms`, `integral` or `period`, as in {"max": "x"}.)");
  }
  measure.formula = member.formula(formula, kOfAnything);
  if (readsMeasure(member.scope, measure.formula))
    member.error(formula, "A measure cannot sum up a measure. For a running integral, use a variable.");
  measure.from = member.constant(member["from"], 0, Bound::NotNegative);
  measure.to = member.constant(member["to"], kInfinity, Bound::NotNegative);
  if (member["to"] != nullptr && !member.failed() && member.scope.uses.decideSign(measure.to - measure.from) <= 0)
    member.error(member["to"], "`to` must be later than `from`.");
  member.scenario.measures[member.entry.first + member.index] = measure;
}

}  // namespace pendula
