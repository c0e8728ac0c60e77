#include <array>
#include <map>
#include <optional>

#include "base/text.hpp"
#include "scenario/sections.hpp"

namespace pendula {
namespace {

constexpr std::array<std::string_view, 6> kSettable{"x", "y", "angle", "vx", "vy", "spin"};
using BodyChanges = std::array<std::optional<Expr>, kSettable.size()>;

Expr formulaOfEvent(Member& member, const Json* json, Expr otherwise) {
  const Expr formula = member.formula(json, kOfAnything, otherwise);
  if (readsMeasure(member.scope, formula))
    member.error(json, "A measure only looks at the run, so an event cannot read it. Keep the value in a variable.");
  return formula;
}

/// An action writes a body's frame, and the state holds its centre of mass. What is not written keeps its value.
void assignToBody(Member& member, int index, const BodyChanges& changes, Event& event) {
  const Model& model = member.model;
  const Body& body = model.bodies[index];
  const Vector origin = positionOf(member.scope, {index, 0, 0});
  const std::array<Expr, 3> pose{origin.x, origin.y, angleOf(member.scope, index)};
  std::array<Expr, kSettable.size()> frame;
  for (int part = 0; part < 3; ++part) {
    frame[part] = changes[part].value_or(pose[part]);
    frame[part + 3] = changes[part + 3].value_or(member.scope.rateOf(pose[part]));
  }
  const Vector arm = rotated(formulasOf(member.scope, index).centre, frame[2]);
  const std::array<Expr, 3> offset{arm.x, arm.y, 0};
  const std::array<Expr, 3> offsetRate{-frame[5] * arm.y, frame[5] * arm.x, 0};
  for (int part = 0; part < (body.mobility == Mobility::Rigid ? 3 : 2); ++part) {
    event.assignments.push_back({body.first + part, frame[part] + offset[part]});
    event.assignments.push_back({model.rateIndex(body.first + part), frame[part + 3] + offsetRate[part]});
  }
}

void readAssignment(Member& member, const Json& item, Event& event, std::map<int, BodyChanges>& bodies) {
  const Syntax target = parseFormula(item.key);
  const bool isRate = target.kind == Syntax::Kind::Rate;
  const Syntax& name = isRate ? target.operands[0] : target;
  const std::string rule = "`set` writes coordinates, rates, variables, and a body's x, y, angle, vx, vy or spin.";
  if (name.kind != Syntax::Kind::Reference || name.name == "t") throw InputError(rule);
  const Selection selection = member.scope.selectIn(item, name);
  const Entry& entry = *selection.entry;
  if (entry.failed) throw KnownError();
  if (selection.whole) throw InputError(ticked(entry.name) + " is a group. Name one member.");
  const int index = entry.first + selection.first;
  const Expr value = formulaOfEvent(member, &item, 0);
  const std::string twice = "This is written twice by the one event.";
  if (entry.section == Section::Bodies) {
    const int part = static_cast<int>(std::find(kSettable.begin(), kSettable.end(), name.field) - kSettable.begin());
    if (part >= (isRate ? 3 : 6)) throw InputError(rule);
    const Body& body = member.model.bodies[index];
    if (!body.isFree())
      throw InputError(ticked(entry.memberName(selection.first)) + " is fixed, so an event cannot move it.");
    if (body.mobility == Mobility::Particle && part % 3 == 2)
      throw InputError("A particle does not turn. Give it a `shape`.");
    std::optional<Expr>& change = bodies[index][isRate ? part + 3 : part];
    if (change) throw InputError(twice);
    change = value;
    return;
  }
  const bool isVariable = entry.section == Section::Variables && !isRate;
  if (!name.field.empty() || (!isVariable && entry.section != Section::Coordinates)) throw InputError(rule);
  const int place = isVariable ? member.model.variableIndex(index) : (isRate ? member.model.rateIndex(index) : index);
  for (const Assignment& earlier : event.assignments) {
    if (earlier.index == place) throw InputError(twice);
  }
  event.assignments.push_back({place, value});
}

}  // namespace

void readEvent(Member& member) {
  if (member.index == 0) member.checkKeys({"when", "direction", "if", "set", "stop", "for"});
  Event event;
  event.when = member.formula(member.require("when"), kOfState);
  if (const Node* node = event.when.isConstant() ? nullptr : &(*event.when.graph())[event.when.node()];
      node != nullptr && node->op == Op::Positive) {
    member.error(member["when"],
                 "`when` is a formula that crosses 0, and a comparison never does. For `a > b` write "
                 "`a - b`, with `\"direction\": \"up\"`.");
  }
  event.guard = formulaOfEvent(member, member["if"], 1);
  event.stops = member.number(member["stop"], 0) != 0;
  if (const Json* direction = member["direction"]) {
    constexpr std::array<std::string_view, 3> kDirections{"down", "both", "up"};
    member.attempt(*direction, [&] { event.direction = chooseFrom(*direction, kDirections, "direction") - 1; });
  }
  if (const Json* action = member["set"]) {
    if (!action->is(Json::Kind::Object)) throw PlacedError(*action, R"(`set` is an object, such as {"y'": "-y'"}.)");
    std::map<int, BodyChanges> bodies;
    for (const Json& item : action->items) member.attempt(item, [&] { readAssignment(member, item, event, bodies); });
    for (const auto& [body, changes] : bodies) assignToBody(member, body, changes, event);
  }
  member.model.events[member.entry.first + member.index] = std::move(event);
}

}  // namespace pendula
