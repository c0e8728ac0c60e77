#include "scenario/joints/joint_builder.hpp"

#include <utility>

#include "base/text.hpp"
#include "scenario/sections.hpp"

namespace pendula {

Expr JointBuilder::hold(Expr value, Constraint::Kind kind) {
  Model& model = member.model;
  view.residual += value * value;
  if (!value.reads(InputKind::Position) && !value.reads(InputKind::Rate)) {
    constexpr double kRoundOff = 1e-12;
    if (member.failed()) return 0;
    if (value.readsOnlyParams() && std::abs(scope.uses.valueOf(value)) <= kRoundOff) {
      scope.uses.require(value, -kRoundOff, kRoundOff);
      return 0;
    }
    throw InputError("The joint " + ticked(member.name()) +
                     " cannot be kept, because nothing that it holds is free to move that way.");
  }
  model.constraints.push_back({value, model.constraintGroups.back().first + member.index, kind});
  return model.graph->input(InputKind::Multiplier, count(model.constraints) - 1);
}

/// Gives the next rule this joint's name.
void JointBuilder::nameRules() {
  std::vector<Group>& groups = member.model.contactGroups;
  const int rule = count(member.model.contactRules);
  // A large group of ropes has one rule for each member, and so one name for all.
  if (member["friction"] != nullptr) {
    groups.push_back({member.name(), {}, rule});
  } else if (member.index == 0) {
    groups.push_back({member.entry.name, member.entry.members, rule});
  }
}

int JointBuilder::addGapRule() {
  nameRules();
  ContactRule rule;
  rule.ofJoint = true;
  readLawNumber<&ContactRule::restitution>(member, rule, "restitution", Bound::Fraction);
  member.model.contactRules.push_back(rule);
  return count(member.model.contactRules) - 1;
}

Expr JointBuilder::keepAbove(Expr gap, int rule) {
  if (!gap.reads(InputKind::Position)) return 0;
  member.model.gaps.push_back({gap, 0, rule});
  return scope.readingOf(Reading::Kind::GapForce, count(member.model.gaps) - 1, 1);
}

Expr JointBuilder::addFriction(Expr slip, Vector reaction) {
  Model& model = member.model;
  const bool isSmooth = member.isZero(member.constant(member["friction"], 0, Bound::NotNegative));
  if (isSmooth || !slip.reads(InputKind::Rate)) return 0;
  nameRules();
  ContactRule rule;
  rule.ofJoint = true;
  readLawNumber<&ContactRule::friction>(member, rule, "friction", Bound::NotNegative);
  model.frictions.push_back({slip, {reaction.x, reaction.y}, count(model.contactRules)});
  model.contactRules.push_back(rule);
  return scope.readingOf(Reading::Kind::GapForce, JointFriction::asGap(count(model.frictions) - 1), 1);
}

void JointBuilder::addEvent(Event event) const {
  event.direction = -1;
  event.ofJoint = true;
  member.model.eventGroups.push_back({member.name(), {}, count(member.model.events)});
  member.model.events.push_back(std::move(event));
}

void JointBuilder::guard(Expr room, std::string failure, std::string atStart) {
  if (member.failed()) return;
  if (room.readsOnlyParams()) {
    if (!(signAtStart(room) > 0)) throw PlacedError(member.json, atStart);
    return;
  }
  Event event{room};
  event.stops = true;
  event.failure = std::move(failure);
  event.refusal = std::move(atStart);
  addEvent(std::move(event));
}

/// atan2 against a reference, which an event moves up whenever the direction is a quarter turn away.
Expr JointBuilder::unwrappedAngle(Vector direction, const std::string& name) {
  const Expr angle = atan2(direction.y, direction.x);
  if (angle.readsOnlyParams()) return angle;
  Model& model = member.model;
  const int variable = member.context.addLatch(startValue(scope, angle));
  model.variableGroups.push_back({name, {}, variable});
  const Expr reference = scope.graph().input(InputKind::Variable, variable);
  const Expr ahead = dot(unitVector(reference), direction);
  const Expr unwrapped = reference + atan2(cross(unitVector(reference), direction), ahead);
  Event event{ahead};
  event.assignments.push_back({model.variableIndex(variable), unwrapped});
  addEvent(std::move(event));
  return unwrapped;
}

Expr JointBuilder::asAssembled(Expr f) const {
  const int param = count(member.model.params);
  const auto field = [](Model& model, int i) -> double& { return model.params[i]; };
  member.model.startConstants.push_back({param, f});
  return member.context.addDerivedParam(scope.uses.store(startValue(scope, f), field, param));
}

void JointBuilder::requireTurning(const Point& point, const Json& where, std::string_view role) const {
  if (point.body < 0 || member.model.bodies[point.body].mobility != Mobility::Particle) return;
  throw PlacedError(where, nameOf(point, where) + " has no `shape`, so it is a particle and does not turn. As " +
                               std::string(role) + " it needs one, such as a circle.");
}

std::string JointBuilder::nameOf(const Point& point, const Json& written) const {
  if (point.body >= 0) return ticked(member.model.bodyName(point.body));
  return written.is(Json::Kind::String) ? ticked(written.text) : "the point " + ticked(written.path(&member.json));
}

void JointBuilder::markJoined(const Point& first, const Point& second) const {
  if (first.body >= 0 && second.body >= 0) member.model.contactPairs.markJoined(first.body, second.body);
}

}  // namespace pendula
