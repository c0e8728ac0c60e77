#include "base/text.hpp"
#include "formula/calculus.hpp"
#include "scenario/sections.hpp"

namespace pendula {

void readCoordinateStart(Member& member) {
  if (member.index == 0) member.checkKeys({"value", "rate", "force", "acceleration", "for"});
  if (const int members = member.worthReserving()) member.context.expectCoordinates(members);
  member.scope.allowDraws();
  const Expr value = member.constant(member.entry.value, 0);
  member.context.addCoordinate(value, member.constant(member["rate"], 0), member["acceleration"] != nullptr ? 1 : 0);
}

void readCoordinateForce(Member& member) {
  const Expr force = member.formula(member["force"], kOfState) + member.formula(member["acceleration"], kOfState);
  const Expr coordinate = member.model.graph->input(InputKind::Position, member.entry.first + member.index);
  if (!force.is(0)) member.model.loads.push_back({force, coordinate, Account::Work});
}

void readVariableStart(Member& member) {
  if (member.index == 0) member.checkKeys({"value", "derivative", "for"});
  member.scope.allowDraws();
  member.context.addVariable(member.constant(member.entry.value, 0), 0);
}

void readVariableRate(Member& member) {
  const Expr rate = member.scope.definitionOf(member.entry, member.index);
  member.model.variableRates[member.entry.first + member.index] = rate;
  if (!rate.isConstant()) member.scenario.formulas.emplace_back(rate, member["derivative"]);
}

void readConstraint(Member& member) {
  if (member.index == 0) member.checkKeys({"value", "for"});
  const Json* written = member.json.is(Json::Kind::Object) ? member.require("value") : &member.json;
  const Expr value = member.formula(written, kOfState);
  if (member.failed()) return;
  if (!value.reads(InputKind::Position) && !value.reads(InputKind::Rate)) {
    throw PlacedError(*written, "This constraint does not depend on anything that can move.");
  }
  for (const Partial& partial : gradient(value, InputKind::Rate)) {
    if (partial.value.reads(InputKind::Rate)) throw PlacedError(*written, "A constraint must be linear in the rates.");
  }
  member.model.constraints.push_back({value, member.model.constraintGroups.back().first + member.index});
}

}  // namespace pendula
