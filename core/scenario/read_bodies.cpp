#include <algorithm>

#include "base/text.hpp"
#include "scenario/sections.hpp"

namespace pendula {
namespace {

/// Adds up the shape and the extra point masses, by the theorem of parallel axes.
void readMass(Member& member, const UnitShape& shape, BodyFormulas& body) {
  body.mass = member.constant(member["mass"], 1, Bound::NotNegative);
  body.inertia = member.constant(member["inertia"], body.mass * shape.inertia, Bound::NotNegative);
  body.centre = shape.centroid;
  body.radius = shape.radius;
  const Json* masses = member["masses"];
  if (masses == nullptr) return;
  const std::string form = R"(`masses` is a list such as [{"mass": 1, "at": [0.5, 0]}].)";
  if (!masses->is(Json::Kind::Array)) return member.error(masses, form);
  for (const Json& item : masses->items) {
    if (!item.is(Json::Kind::Object)) return member.error(&item, form);
    ObjectReader extra(member.context, item);
    extra.checkKeys({"mass", "at"});
    const Expr mass = extra.constant(extra["mass"], 1, Bound::NotNegative);
    const Vector offset = extra.vector(extra["at"], 0) - body.centre;
    if (member.isZero(mass)) continue;
    const Expr share = mass / (body.mass + mass);
    body.inertia += body.mass * share * dot(offset, offset);
    body.centre = body.centre + share * offset;
    body.mass += mass;
  }
  body.centre = {member.context.asDerivedParam(body.centre.x), member.context.asDerivedParam(body.centre.y)};
}

void addFreeBody(Member& member, Body& body, const BodyFormulas& formulas, Vector velocity, Expr spin) {
  ReadContext& context = member.context;
  body.mobility = body.outline == 0 ? Mobility::Particle : Mobility::Rigid;
  if (body.mobility == Mobility::Particle && !member.failed()) {
    const std::string rule =
        "A body without a `shape` is a particle, which does not turn. Give it a shape, or leave this out.";
    if (!member.isZero(spin)) member.error(member["spin"], rule);
    if (!member.isZero(formulas.inertia) || !member.isZero(formulas.centre))
      member.error(member[member["inertia"] != nullptr ? "inertia" : "masses"], rule);
  }
  const auto& [x, y, angle] = formulas.pose;
  const Vector arm = rotated(formulas.centre, angle);
  body.first = context.addCoordinate(x + arm.x, velocity.x - spin * arm.y, formulas.mass);
  context.addCoordinate(y + arm.y, velocity.y + spin * arm.x, formulas.mass);
  if (body.mobility == Mobility::Rigid) context.addCoordinate(angle, spin, formulas.inertia);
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
      const Expr start = startValue(member.scope, part);
      part = member.scope.rateOf(part);
      member.context.addVariable(start, part);
    }
  }
}

/// `formulas` has the pose at the start.
void setNumbers(Body& body, const BodyFormulas& formulas, const ParamUses::Evaluate& evaluate) {
  body.mass = evaluate(formulas.mass);
  body.inertia = evaluate(formulas.inertia);
  body.centre = {evaluate(formulas.centre.x), evaluate(formulas.centre.y)};
  body.position = {evaluate(formulas.pose[0]), evaluate(formulas.pose[1])};
  body.angle = evaluate(formulas.pose[2]);
}

void addBody(Member& member, Body body, BodyFormulas formulas) {
  const int index = count(member.model.bodies);
  const auto& [mass, inertia, radius, centre, pose] = formulas;
  const std::array parts{mass, inertia, radius, centre.x, centre.y, pose[0], pose[1], pose[2]};
  if (!std::all_of(parts.begin(), parts.end(), [](Expr part) { return part.isConstant(); })) {
    member.scenario.bodyFormulas[index] = formulas;
    for (Expr& part : formulas.pose) part = startValue(member.scope, part);
    member.scope.uses.add([=](Model& model, const ParamUses::Evaluate& evaluate) {
      setNumbers(model.bodies[index], formulas, evaluate);
    });
  }
  setNumbers(body, formulas, [&](Expr f) { return member.scope.uses.valueOf(f); });
  member.model.bodies.push_back(body);
}

void setWeights(Model& model) {
  for (const Body& body : model.bodies) {
    if (!body.isFree()) continue;
    model.weight[body.first] = body.mass * model.gravity.x;
    model.weight[body.first + 1] = body.mass * model.gravity.y;
  }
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
  BodyFormulas formulas;
  readMass(member, body.outline == 0 ? UnitShape() : member.context.latestUnitShape, formulas);

  const ShapeKind kind = member.model.outlines[body.outline].kind;
  const bool endless = kind == ShapeKind::Line || kind == ShapeKind::Graph;
  const bool fixed = member.number(member["fixed"], endless ? 1 : 0) != 0;
  if (endless && !fixed) member.error(member["fixed"], "A line or a graph has no end, so it is always fixed.");

  const Vector position = member.vector(member["position"], kOfTime);
  std::array<Expr, 3>& pose = formulas.pose = {position.x, position.y, member.formula(member["angle"], kOfTime)};
  const bool moves = !pose[0].readsOnlyParams() || !pose[1].readsOnlyParams() || !pose[2].readsOnlyParams();
  const Vector velocity = member.vector(member["velocity"], 0);
  const Expr spin = member.constant(member["spin"], 0);

  // In a group where only some are fixed, one formula has to serve both kinds.
  const bool mixed =
      member.entry.members.rank() > 0 && member["fixed"] != nullptr && member["fixed"]->is(Json::Kind::String);
  if (!fixed) {
    if (moves && !mixed && !member.failed()) {
      member.error(member[pose[2].readsOnlyParams() ? "position" : "angle"],
                   "Only a fixed body can be moved by a formula of `t`. Add `\"fixed\": true`.");
    }
    for (Expr& part : pose) part = startValue(member.scope, part);
    addFreeBody(member, body, formulas, velocity, spin);
  } else {
    if (!mixed && !(member.isZero(spin) && member.isZero(velocity))) {
      member.context.diagnostics.warn(
          member[member.isZero(spin) ? "velocity" : "spin"],
          "This has no effect on a fixed body. To move one, write its `position` or `angle` as a formula of `t`.");
    }
    formulas.centre = {};
    const auto isMoved = [&](Expr part) { return member.scope.movesWithInput(part); };
    if (moves || std::any_of(pose.begin(), pose.end(), isMoved)) addDrivenBody(member, body, pose);
  }
  addBody(member, body, formulas);
}

void readGravity(ReadContext& context) {
  ObjectReader root(context, *context.scenario.root);
  const Vector gravity = root.scenario.gravity = root.vector(root["gravity"], kOfSettings, "such as [0, -9.81]");
  const bool steady = gravity.x.readsOnlyParams() && gravity.y.readsOnlyParams();
  const Vector atStart{startValue(root.scope, gravity.x), startValue(root.scope, gravity.y)};
  root.scope.uses.run(root.model, [=](Model& model, const ParamUses::Evaluate& evaluate) {
    model.gravity = {evaluate(atStart.x), evaluate(atStart.y)};
    if (steady) setWeights(model);
  });
  for (int body = 0; body < count(root.model.bodies) && !steady; ++body) {
    if (root.model.bodies[body].isFree())
      context.potential.push_back(-formulasOf(root.scope, body).mass * dot(gravity, centreOf(root.scope, body)));
  }
}

}  // namespace pendula
