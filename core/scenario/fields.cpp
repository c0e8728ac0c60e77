#include "scenario/fields.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace pendula {
namespace {

using Names = std::span<const std::string_view>;

constexpr std::array<std::string_view, 8> kBodyFields{"x", "y", "vx", "vy", "ax", "ay", "angle", "spin"};
constexpr std::array<std::string_view, 6> kJointFields{"fx", "fy", "torque", "force", "residual", "tension"};
constexpr std::array<std::string_view, 2> kSpringFields{"length", "tension"};
constexpr std::array<std::string_view, 2> kConstraintFields{"multiplier", "residual"};
// These four follow the order of Reading::Kind.
constexpr std::array<std::string_view, 13> kContactFields{
    "gap", "x1", "y1", "x2", "y2", "nx", "ny", "depth", "normal", "friction", "count", "time", "impulse"};
constexpr std::array<std::string_view, 2> kEventFields{"count", "time"};
constexpr std::array<std::string_view, 3> kMomentumFields{"x", "y", "angular"};
constexpr std::array<std::string_view, 7> kEnergyFields{"kinetic", "potential", "elastic",   "error",
                                                        "total",   "work",      "dissipated"};

int fieldAmong(Names names, const Syntax& reference) {
  const auto found = std::find(names.begin(), names.end(), reference.field);
  if (found != names.end()) return static_cast<int>(found - names.begin());
  std::vector<std::string> choices;
  for (const std::string_view name : names) choices.push_back(ticked("." + std::string(name)));
  std::string text =
      ticked(reference.name) +
      (reference.field.empty() ? " is not a number itself." : " has no " + ticked("." + reference.field) + ".");
  const std::vector<std::string> plain(names.begin(), names.end());
  if (!reference.field.empty()) text += didYouMean(reference.field, plain);
  text += names.empty() ? " Nothing can follow its name." : " It has " + listOf(choices, "and", 20) + ".";
  throw InputError(text, reference.offset, reference.length);
}

Reading::Kind kindAfter(Reading::Kind first, int steps) {
  return static_cast<Reading::Kind>(static_cast<int>(first) + steps);
}

Expr pointField(Scenario& scenario, const Point& point, int field) {
  constexpr int kAngle = 6;
  const Vector position = positionOf(scenario.model, point);
  Expr value = field % 2 == 0 ? position.x : position.y;
  int derivatives = field / 2;
  if (field >= kAngle) {
    value = angleOf(scenario.model, point.body);
    derivatives = field - kAngle;
  }
  for (int i = 0; i < derivatives; ++i) value = scenario.scope.rateOf(value);
  return value;
}

SpringView springAt(Scenario& scenario, int spring) {
  const int place = scenario.springs[spring];
  if (place < 0) return scenario.looseSprings[~place];
  const SpringBatch& batch = scenario.model.batches.springs;
  return springBetween(scenario.scope, positionInBatch(scenario.model, batch.first[place]),
                       positionInBatch(scenario.model, batch.second[place]), batch.stiffness[place],
                       batch.length[place], batch.damping.empty() ? 0 : batch.damping[place]);
}

}  // namespace

Names fieldNamesOf(const Entry& entry) {
  switch (entry.section) {
    case Section::Bodies: return kBodyFields;
    case Section::Points: return Names(kBodyFields).first(6);
    case Section::Joints: return Names(kJointFields).first(entry.type == "link" || entry.type == "rope" ? 6 : 5);
    case Section::Forces: return Names(kSpringFields).first(entry.type == "spring" ? 2 : 0);
    case Section::Constraints: return kConstraintFields;
    case Section::Contacts: return kContactFields;
    case Section::Events: return kEventFields;
    default: return {};
  }
}

Expr fieldOf(Scenario& scenario, const Selection& selection, const Syntax& reference) {
  Entry& entry = *selection.entry;
  const bool addsUp = entry.section == Section::Contacts || entry.section == Section::Events;
  if (selection.whole && !addsUp) {
    const std::string example = entry.members.size() > 0 ? ", such as " + ticked(entry.memberName(0)) : "";
    throw InputError(ticked(entry.name) + " is a group. Name one member" + example + ".", reference.offset,
                     reference.length);
  }
  Graph& graph = *scenario.model.graph;
  const int item = entry.first + selection.first;
  if (reference.field.empty()) {
    if (entry.section == Section::Params && scenario.keepsNames && scenario.scope.counts.count(entry.name) == 0) {
      const double value = scenario.scope.definitionOf(entry, selection.first).value();
      return namedConstant(scenario, {entry.memberName(selection.first), "", value});
    }
    if (entry.section <= Section::Let) return scenario.scope.definitionOf(entry, selection.first);
    if (entry.section == Section::Coordinates) return graph.input(Source::Position, item);
    if (entry.section == Section::Variables) return graph.input(Source::Variable, item);
  }
  const int field = fieldAmong(fieldNamesOf(entry), reference);
  switch (entry.section) {
    case Section::Joints: {
      const JointView& joint = scenario.joints[item];
      return std::array{
          joint.force.x, joint.force.y, joint.torque, norm(joint.force), joint.residual, joint.tension}[field];
    }
    case Section::Forces: return field == 0 ? springAt(scenario, item).length : springAt(scenario, item).tension;
    case Section::Constraints:
      return field == 0 ? graph.input(Source::Multiplier, item) : scenario.model.constraints[item].value;
    case Section::Contacts: return readingOf(scenario, kindAfter(Reading::Kind::Gap, field), item, selection.count);
    case Section::Events:
      return readingOf(scenario, kindAfter(Reading::Kind::EventCount, field), item, selection.count);
    default: return pointField(scenario, scenario.scope.pointOf(entry, selection.first), field);
  }
}

bool isBuiltIn(std::string_view name) { return name == "energy" || name == "momentum" || name == "world"; }

Expr builtInField(Scenario& scenario, const Syntax& reference) {
  if (reference.name == "world") return pointField(scenario, {}, fieldAmong(kBodyFields, reference));
  if (reference.name == "momentum") {
    return readingOf(scenario, kindAfter(Reading::Kind::MomentumX, fieldAmong(kMomentumFields, reference)));
  }
  return readingOf(scenario, kindAfter(Reading::Kind::Kinetic, fieldAmong(kEnergyFields, reference)));
}

Expr readingOf(Scenario& scenario, Reading::Kind kind, int first, int count) {
  const auto [place, isNew] =
      scenario.readingPlaces.try_emplace({static_cast<int>(kind), first, count}, pendula::count(scenario.readings));
  if (isNew) scenario.readings.push_back({kind, first, count});
  return scenario.model.graph->input(Source::Reading, place->second);
}

SpringView springBetween(Scope& scope, Vector first, Vector second, Expr stiffness, Expr length, Expr damping) {
  const Expr distance = norm(second - first);
  const Expr drag = damping.is(0) ? 0 : damping * select(distance, scope.rateOf(distance), 0);
  return {first, second, distance, stiffness * (distance - length) + drag};
}

}  // namespace pendula
