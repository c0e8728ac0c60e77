#include "base/text.hpp"
#include "scenario/sections.hpp"

namespace pendula {
namespace {

/// Adds up the shape and the extra point masses, by the theorem of parallel axes.
void readMass(Member& member, Body& body) {
  const MassProperties shape = body.outline == 0 ? MassProperties() : member.context.latestMass;
  body.mass = member.number(member["mass"], 1, Bound::NotNegative);
  body.inertia = member.number(member["inertia"], body.mass * shape.inertia, Bound::NotNegative);
  body.centre = shape.centroid;
  const Json* masses = member["masses"];
  if (masses == nullptr) return;
  const std::string form = R"(`masses` is a list such as [{"mass": 1, "at": [0.5, 0]}].)";
  if (!masses->is(Json::Kind::Array)) return member.error(masses, form);
  for (const Json& item : masses->items) {
    if (!item.is(Json::Kind::Object)) return member.error(&item, form);
    ObjectReader extra(member.context, item);
    extra.checkKeys({"mass", "at"});
    const double mass = extra.number(extra["mass"], 1, Bound::NotNegative);
    const Vec2 offset = extra.constantVector(extra["at"]) - body.centre;
    if (mass == 0) continue;
    const double share = mass / (body.mass + mass);
    body.inertia += body.mass * share * dot(offset, offset);
    body.centre += share * offset;
    body.mass += mass;
  }
}

void addFreeBody(Member& member, Body& body, Vec2 velocity, double spin) {
  ReadContext& context = member.context;
  body.mobility = body.outline == 0 ? Mobility::Particle : Mobility::Rigid;
  if (body.mobility == Mobility::Particle && !member.failed()) {
    const std::string rule =
        "A body without a `shape` is a particle, which does not turn. Give it a shape, or leave this out.";
    if (spin != 0) member.error(member["spin"], rule);
    if (body.inertia != 0 || body.centre != Vec2())
      member.error(member[member["inertia"] != nullptr ? "inertia" : "masses"], rule);
  }
  const Vec2 arm = body.centre == Vec2() ? Vec2() : Pose::of({}, body.angle).rotate(body.centre);
  const Vec2 centre = body.position + arm;
  const Vec2 centreVelocity = velocity + spin * perp(arm);
  body.first = context.addCoordinate(centre.x, centreVelocity.x, body.mass);
  context.addCoordinate(centre.y, centreVelocity.y, body.mass);
  if (body.mobility == Mobility::Rigid) context.addCoordinate(body.angle, spin, body.inertia);
}

/// The variables only let the integrator see the motion; joints and forces use the formulas themselves.
void addDrivenBody(Member& member, Body& body, const std::array<Expr, 3>& pose) {
  Model& model = member.model;
  body.mobility = Mobility::Driven;
  body.first = count(model.variableRates);
  model.drives.push_back({count(model.bodies), pose});
  std::array<Expr, 3> level = pose;
  for (int order = 0; order < 2; ++order) {
    for (Expr& part : level) {
      member.context.variables.push_back(startValue(model, part));
      part = member.scope.rateOf(part);
      model.variableRates.push_back(part);
    }
  }
}

/// A mass or an inertia that is worked out from others gets a symbol of its own.
WrittenBody asWritten(Member& member, const Body& body) {
  const auto given = [&](const char* key, const char* letter, double value, bool isPlain) {
    if (member["masses"] == nullptr && member[key] != nullptr) return member.scope.lower(*member[key]);
    return member["masses"] == nullptr && isPlain ? value
                                                  : namedConstant(member.scenario, {member.name(), letter, value});
  };
  const Json* radius = body.outline == 0 ? nullptr : member["shape"]->find("radius");
  return {given("mass", "m", body.mass, true), given("inertia", "I", body.inertia, false),
          radius != nullptr ? member.scope.lower(*radius) : 0};
}

}  // namespace

void readBody(Member& member) {
  if (member.index == 0) {
    member.checkKeys({"shape", "mass", "inertia", "masses", "position", "angle", "velocity", "spin", "fixed", "for"},
                     {"color", "colour", "trail"});
  }
  if (const int members = member.worthReserving()) {
    std::vector<Body>& bodies = member.model.bodies;
    if (members > count(bodies)) bodies.reserve(bodies.size() + members + members / 16);
    if (member["fixed"] == nullptr) member.context.expectCoordinates((member["shape"] != nullptr ? 3 : 2) * members);
  }
  member.scope.allowDraws();
  Body body;
  if (const Json* shape = member["shape"]) member.attempt(*shape, [&] { body.outline = readShape(member, *shape); });
  readMass(member, body);

  const ShapeKind kind = member.model.outlines[body.outline].kind;
  const bool endless = kind == ShapeKind::Line || kind == ShapeKind::Graph;
  const bool fixed = member.number(member["fixed"], endless ? 1 : 0) != 0;
  if (endless && !fixed) member.error(member["fixed"], "A line or a graph has no end, so it is always fixed.");

  const Vector position = member.vector(member["position"], kOfTime);
  const std::array<Expr, 3> pose{position.x, position.y, member.formula(member["angle"], kOfTime)};
  const bool moves = !pose[0].isConstant() || !pose[1].isConstant() || !pose[2].isConstant();
  body.position = {startValue(member.model, pose[0]), startValue(member.model, pose[1])};
  body.angle = startValue(member.model, pose[2]);
  const Vec2 velocity = member.constantVector(member["velocity"]);
  const double spin = member.number(member["spin"], 0);

  // In a group where only some are fixed, one formula has to serve both kinds.
  const bool mixed =
      member.entry.members.rank() > 0 && member["fixed"] != nullptr && member["fixed"]->is(Json::Kind::String);
  if (!fixed) {
    if (moves && !mixed && !member.failed()) {
      member.error(member[pose[2].isConstant() ? "position" : "angle"],
                   "Only a fixed body can be moved by a formula of `t`. Add `\"fixed\": true`.");
    }
    addFreeBody(member, body, velocity, spin);
  } else {
    if ((velocity != Vec2() || spin != 0) && !mixed) {
      member.context.diagnostics.warn(
          member[spin != 0 ? "spin" : "velocity"],
          "This has no effect on a fixed body. To move one, write its `position` or `angle` as a formula of `t`.");
    }
    body.centre = {};
    if (moves) addDrivenBody(member, body, pose);
  }
  member.model.bodies.push_back(body);
  if (member.scenario.isForReading) member.scenario.writtenBodies.push_back(asWritten(member, body));
}

void readGravity(ReadContext& context) {
  ObjectReader root(context, *context.scenario.root);
  Model& model = root.model;
  const Vector gravity = root.vector(root["gravity"], kOfSettings, "such as [0, -9.81]");
  const bool steady = gravity.x.isConstant() && gravity.y.isConstant() && !root.scenario.isForReading;
  model.gravity = {startValue(model, gravity.x), startValue(model, gravity.y)};
  for (int index = 0; index < count(model.bodies); ++index) {
    const Body& body = model.bodies[index];
    if (!body.isFree()) continue;
    if (steady) {
      model.weight[body.first] = body.mass * model.gravity.x;
      model.weight[body.first + 1] = body.mass * model.gravity.y;
    } else {
      context.potential.push_back(-root.scenario.massOf(index) * dot(gravity, centreOf(model, index)));
    }
  }
}

}  // namespace pendula
