#include "scenario/fields.hpp"

#include <algorithm>
#include <array>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace pendula {
namespace {

using Names = std::span<const std::string_view>;

constexpr std::array<std::string_view, 8> kBodyFields{"x", "y", "vx", "vy", "ax", "ay", "angle", "spin"};
constexpr std::array<std::string_view, 9> kBeamPointFields{"x", "y", "vx", "vy", "ax", "ay", "angle", "spin", "moment"};

constexpr std::array<std::string_view, 2> kSpringFields{"length", "tension"};
constexpr std::array<std::string_view, 2> kConstraintFields{"multiplier", "residual"};
// These four follow the order of Reading::Kind.
constexpr std::array<std::string_view, 13> kContactFields{
    "gap", "x1", "y1", "x2", "y2", "nx", "ny", "depth", "normal", "friction", "count", "time", "impulse"};
constexpr std::array<std::string_view, 2> kEventFields{"count", "time"};
constexpr std::array<std::string_view, 3> kMomentumFields{"x", "y", "angular"};
constexpr std::array<std::string_view, 7> kEnergyFields{"kinetic", "potential", "elastic",   "error",
                                                        "total",   "work",      "dissipated"};

constexpr int kFirstTension = 5;

/// The fields of a joint with this many tensions.
Names jointFields(int tensions) {
  static const std::vector<std::string> kNames = [] {
    std::vector<std::string> names{"fx", "fy", "torque", "force", "residual", "tension"};
    for (int i = 2; i <= limits::kCableStops; ++i) names.push_back("tension" + std::to_string(i));
    return names;
  }();
  static const std::vector<std::string_view> kViews(kNames.begin(), kNames.end());
  return Names(kViews).first(kFirstTension + tensions);
}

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

Expr pointField(Scope& scope, const Point& point, int field) {
  constexpr int kAngle = 6;
  constexpr int kMoment = 8;
  if (field == kMoment) {
    const BeamPlace place = placeOnBeam(scope, point);
    return place.element.moment(place.xi);
  }
  const Vector position = positionOf(scope, point);
  Expr value = field % 2 == 0 ? position.x : position.y;
  int derivatives = field / 2;
  if (field >= kAngle) {
    value = angleOf(scope, point);
    derivatives = field - kAngle;
  }
  for (int i = 0; i < derivatives; ++i) value = scope.rateOf(value);
  return value;
}

/// Of an entry of `points`, once a member of it has been worked out.
bool liesOnBeam(const Entry& entry) {
  if (entry.json->find("along") != nullptr) return true;
  return !entry.points.empty() && entry.points.front().beam >= 0;
}

SpringView springAt(Scope& scope, int spring) {
  const int place = scope.scenario().springs[spring];
  if (place < 0) return scope.scenario().looseSprings[~place];
  const SpringBatch& batch = scope.model().batches.springs;
  return springBetween(scope, positionInBatch(scope, batch.first[place]), positionInBatch(scope, batch.second[place]),
                       batch.stiffness[place], batch.length[place], batch.damping.empty() ? 0 : batch.damping[place]);
}

}  // namespace

Names fieldNamesOf(const Entry& entry) {
  switch (entry.section) {
    case Section::Bodies: return kBodyFields;
    case Section::Points: return Names(kBeamPointFields).first(liesOnBeam(entry) ? 9 : 6);
    case Section::Joints: return jointFields(entry.type == "link" || entry.type == "rope" ? 1 : entry.tensionCount);
    case Section::Forces: return Names(kSpringFields).first(entry.type == "spring" ? 2 : 0);
    case Section::Constraints: return kConstraintFields;
    case Section::Contacts: return kContactFields;
    case Section::Events: return kEventFields;
    default: return {};
  }
}

Expr fieldOf(Scope& scope, const Selection& selection, const Syntax& reference) {
  Entry& entry = *selection.entry;
  const bool addsUp = entry.section == Section::Contacts || entry.section == Section::Events;
  if (selection.whole && !addsUp) {
    const std::string example = entry.members.size() > 0 ? ", such as " + ticked(entry.memberName(0)) : "";
    throw InputError(ticked(entry.name) + " is a group. Name one member" + example + ".", reference.offset,
                     reference.length);
  }
  Graph& graph = scope.graph();
  const int item = entry.first + selection.first;
  if (reference.field.empty()) {
    if (entry.section == Section::Params) return scope.paramOf(entry, selection.first);
    if (entry.section == Section::Let) return scope.letOf(entry, selection.first);
    if (entry.section == Section::Coordinates) return graph.input(InputKind::Position, item);
    if (entry.section == Section::Variables) return graph.input(InputKind::Variable, item);
    if (entry.section == Section::Measures) return scope.readingOf(Reading::Kind::Measure, item, 1);
  }
  if (entry.section == Section::Beams) {
    throw InputError(ticked(entry.name) +
                         R"( is a beam. To read it, name a point of it in `points`, such as "tip": {"body": ")" +
                         entry.name + R"(", "along": 1}.)",
                     reference.offset, reference.length);
  }
  const bool isBeamField = reference.field == "angle" || reference.field == "spin" || reference.field == "moment";
  if (entry.section == Section::Points && isBeamField) scope.pointOf(entry, 0);
  const int field = fieldAmong(fieldNamesOf(entry), reference);
  switch (entry.section) {
    case Section::Joints: {
      const JointView& joint = scope.scenario().joints[item];
      if (reference.field == "force") return norm(scope.adopt(joint.force));
      if (field < kFirstTension)
        return scope.adopt(std::array{joint.force.x, joint.force.y, joint.torque, Expr(), joint.residual}[field]);
      return field - kFirstTension < count(joint.tensions) ? scope.adopt(joint.tensions[field - kFirstTension]) : kNaN;
    }
    case Section::Forces: return scope.adopt(field == 0 ? springAt(scope, item).length : springAt(scope, item).tension);
    case Section::Constraints:
      return field == 0 ? graph.input(InputKind::Multiplier, item)
                        : scope.adopt(scope.scenario().model.constraints[item].value);
    case Section::Contacts: return scope.readingOf(kindAfter(Reading::Kind::Gap, field), item, selection.count);
    case Section::Events: return scope.readingOf(kindAfter(Reading::Kind::EventCount, field), item, selection.count);
    default: return pointField(scope, scope.pointOf(entry, selection.first), field);
  }
}

bool isBuiltIn(std::string_view name) { return name == "energy" || name == "momentum" || name == "world"; }

Expr builtInField(Scope& scope, const Syntax& reference) {
  if (reference.name == "world") return pointField(scope, {}, fieldAmong(kBodyFields, reference));
  if (reference.name == "momentum") {
    const int part = fieldAmong(kMomentumFields, reference);
    return scope.readingOf(kindAfter(Reading::Kind::MomentumX, part)) + momentumOfBeams(scope, part);
  }
  return scope.readingOf(kindAfter(Reading::Kind::Kinetic, fieldAmong(kEnergyFields, reference)));
}

SpringView springBetween(Scope& scope, Vector first, Vector second, Expr stiffness, Expr length, Expr damping) {
  const Expr distance = norm(second - first);
  const Expr drag = damping.is(0) ? 0 : damping * select(distance, scope.rateOf(distance), 0);
  return {first, second, distance, stiffness * (distance - length) + drag};
}

}  // namespace pendula
