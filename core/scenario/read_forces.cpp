#include <array>

#include "base/text.hpp"
#include "scenario/fields.hpp"
#include "scenario/sections.hpp"

namespace pendula {
namespace {

/// The value for a number of a batch, which a reading then takes from there.
double batchNumber(Scope& scope, Expr f, ParamUses::Field field, int index) {
  if (f.isConstant()) return f.value();
  scope.hideFromDiff(f);
  return scope.uses.store(f, field, index);
}

template <std::vector<double> SpringBatch::*kList>
void appendTo(Member& member, Expr f) {
  std::vector<double>& list = member.model.batches.springs.*kList;
  const auto field = [](Model& model, int i) -> double& { return (model.batches.springs.*kList)[i]; };
  list.push_back(batchNumber(member.scope, f, field, count(list)));
}

void addToBatch(Member& member, std::array<int, 2> ends, Expr stiffness, Expr length, Expr damping) {
  SpringBatch& batch = member.model.batches.springs;
  if (!member.isZero(damping) || !batch.damping.empty()) {
    batch.damping.resize(batch.first.size());
    appendTo<&SpringBatch::damping>(member, damping);
  }
  batch.first.push_back(ends[0]);
  batch.second.push_back(ends[1]);
  appendTo<&SpringBatch::stiffness>(member, stiffness);
  appendTo<&SpringBatch::length>(member, length);
}

/// V = k·(θ₂ − θ₁ − angle)²/2.
void readTorsion(Member& member) {
  if (member.index == 0) member.checkKeys({"between", "stiffness", "angle", "damping"}, {"type", "for"});
  const std::array<Point, 2> ends = member.between();
  const Expr turn = angleOf(member.scope, ends[1]) - angleOf(member.scope, ends[0]);
  const Expr twist = turn - member.formula(member.require("angle"), kOfSettings);
  member.context.elastic.push_back(member.formula(member.require("stiffness"), kOfSettings) * twist * twist / 2);
  const Expr damping = member.formula(member["damping"], kOfState, 0, Bound::NotNegative);
  if (!damping.is(0)) member.model.loads.push_back({-damping * member.scope.rateOf(turn), turn, Account::Dissipated});
  std::vector<Expr>& drawn = member.scenario.drawn.torsions;
  const auto hinge = member.context.hinges.find(std::minmax(ends[0].body, ends[1].body));
  const bool isHinged = hinge != member.context.hinges.end() && ends[0].beam < 0 && ends[1].beam < 0;
  for (const Point& end : ends) {
    const Vector place = isHinged ? hinge->second : positionOf(member.scope, end);
    drawn.insert(drawn.end(), {place.x, place.y, angleOf(member.scope, end)});
  }
  const auto isParticle = [&](const Point& end) {
    return end.body >= 0 && member.model.bodies[end.body].mobility == Mobility::Particle;
  };
  if (turn.readsOnlyParams() && !member.failed() && (isParticle(ends[0]) || isParticle(ends[1]))) {
    member.error(member["between"], "Neither body can turn: one without a `shape` is a particle.");
  }
}

/// The point of `on`, or the origin of each body if that names a group or a list of bodies.
std::vector<Point> pointsActedOn(Member& member) {
  const Json* on = member.require("on");
  if (on == nullptr) return {};
  const auto namesBodies = [&](const Json& value) {
    if (!value.is(Json::Kind::String)) return false;
    const Syntax& name = syntaxOf(value);
    const Entry* entry = member.scope.find(name.name);
    return name.field.empty() && entry != nullptr && entry->section == Section::Bodies;
  };
  if (!namesBodies(on->is(Json::Kind::Array) && !on->items.empty() ? on->items[0] : *on)) return {member.point(on)};
  std::vector<Point> points;
  for (const ContactPairs::Span span : member.bodies(*on)) {
    for (int body = span.first; body < span.last; ++body) points.push_back({body, 0, 0});
  }
  return points;
}

void readApplied(Member& member, bool isTorque) {
  if (member.index == 0) member.checkKeys({"on", "value"}, {"type", "for"});
  Model& model = member.model;
  const Json* value = member.require("value");
  const Vector force =
      isTorque ? Vector{member.formula(value, kOfState), 0} : member.vector(value, kOfState, "[fx, fy]");
  for (const Point& point : pointsActedOn(member)) {
    const Vector at = positionOf(member.scope, point);
    if (isTorque) {
      if (point.body >= 0 && model.bodies[point.body].mobility == Mobility::Particle) {
        member.error(member["on"], "A body without a `shape` is a particle, which a torque cannot turn.");
      }
      model.loads.push_back({force.x, angleOf(member.scope, point), Account::Work});
    } else {
      model.loads.push_back({force.x, at.x, Account::Work});
      model.loads.push_back({force.y, at.y, Account::Work});
      member.scenario.applied.push_back({at, force});
    }
  }
}

}  // namespace

int batchIndexOf(Member& member, const Point& point) {
  Model& model = member.model;
  if (point.beam >= 0 || !point.x.readsOnlyParams() || !point.y.readsOnlyParams()) return -1;
  if (point.body >= 0) {
    const Body& body = model.bodies[point.body];
    if (body.mobility == Mobility::Driven) return -1;
    if (body.isFree()) {
      const Vector centre = body.mobility == Mobility::Rigid ? formulasOf(member.scope, point.body).centre : Vector();
      return member.isZero(Vector{point.x, point.y} - centre) ? body.first : -1;
    }
  }
  std::vector<double>& anchors = model.batches.anchors;
  const Vector place = positionOf(member.scope, point);
  if (member.scope.movesWithInput(place.x) || member.scope.movesWithInput(place.y)) return -1;
  const auto field = [](Model& updated, int i) -> double& { return updated.batches.anchors[i]; };
  for (const Expr part : {place.x, place.y}) anchors.push_back(batchNumber(member.scope, part, field, count(anchors)));
  return model.coordinateCount() + count(anchors) - 2;
}

/// V = k·(|d| − length)²/2, and a damper along d.
void readSpring(Member& member) {
  if (member.index == 0) member.checkKeys({"between", "stiffness", "length", "damping"}, {"type", "for"});
  Model& model = member.model;
  Scenario& scenario = member.scenario;
  const std::array<Point, 2> ends = member.between();
  const Expr stiffness = member.formula(member.require("stiffness"), kOfSettings);
  const Expr length = member.formula(member.require("length"), kOfSettings, 0, Bound::NotNegative);
  const Expr damping = member.formula(member["damping"], kOfState, 0, Bound::NotNegative);

  if (member.context.isWorthBatching(member.entry.members.size()) && stiffness.readsOnlyParams() &&
      length.readsOnlyParams() && damping.readsOnlyParams()) {
    const std::array<int, 2> indexes{batchIndexOf(member, ends[0]), batchIndexOf(member, ends[1])};
    if (indexes[0] >= 0 && indexes[1] >= 0) {
      scenario.springs.push_back(count(model.batches.springs.first));
      return addToBatch(member, indexes, stiffness, length, damping);
    }
  }
  const Vector first = positionOf(member.scope, ends[0]);
  const Vector second = positionOf(member.scope, ends[1]);
  const Vector offset = second - first;
  const Expr stretch = norm(offset) - length;
  const bool hasNoLength = length.readsOnlyParams() && member.isZero(length);
  member.context.elastic.push_back(stiffness / 2 * (hasNoLength ? dot(offset, offset) : stretch * stretch));
  if (!damping.is(0)) {
    // −c·|d|'·∇|d|, written with s = d·d/2 so that it is 0, not 0/0, where the ends meet.
    const Expr half = dot(offset, offset) / 2;
    const Expr size = -damping * member.scope.rateOf(half) / (2 * half + std::numeric_limits<double>::min());
    model.loads.push_back({size, half, Account::Dissipated});
  }
  scenario.springs.push_back(~count(scenario.looseSprings));
  scenario.looseSprings.push_back(springBetween(member.scope, first, second, stiffness, length, damping));
  if (!hasNoLength && !member.failed() && member.isZero(startValue(member.scope, norm(offset)))) {
    member.error(member["between"],
                 "The ends of " + ticked(member.name()) + " start at one place, so its force has no direction.");
  }
}

void readForce(Member& member) {
  enum { kSpring, kTorsion, kForce, kTorque, kPotential };
  constexpr std::array<std::string_view, 9> kTypes{"spring", "torsion", "force",       "torque", "potential",
                                                   "drag",   "central", "gravitation", "pair"};
  if (member.require("type") == nullptr) return;
  const int type = chooseFrom(*member["type"], kTypes, "type of force");
  if (type == kTorsion) readTorsion(member);
  if (type == kForce || type == kTorque) readApplied(member, type == kTorque);
  if (type == kPotential) {
    if (member.index == 0) member.checkKeys({"energy"}, {"type", "for"});
    member.context.potential.push_back(member.formula(member.require("energy"), kOfPositions));
  }
  if (type > kPotential) readField(member);
}

}  // namespace pendula
