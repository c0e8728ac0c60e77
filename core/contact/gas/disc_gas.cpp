#include "contact/gas/disc_gas.hpp"

#include <algorithm>

#include "contact/nearest_of_rule.hpp"

namespace pendula {
namespace {

using GasItem = DiscGas::Item;

/// With fewer, a step over all of them for each impact costs little.
constexpr int kFewestDiscs = 32;

bool hasOnlyWeight(const Model& model, const Equations& equations) {
  const std::vector<Expr> outputs = equations.motionOutputs(model);
  return model.batches.empty() && model.constraints.empty() && model.events.empty() && model.gaps.empty() &&
         model.drives.empty() && count(model.variableRates) == 2 &&
         std::all_of(outputs.begin(), outputs.end(), [](Expr output) { return output.is(0); });
}

/// A convex room is the intersection of its half-planes. A soft disc could sink into the plane of a face beyond that
/// face's end, unless no corner is obtuse.
bool addRoom(const Outline& outline, int body, const Pose& pose, DiscGas& gas) {
  const int size = count(outline.points);
  for (int k = 0; k < size; ++k) {
    const Vec2 corner = outline.points[k];
    const Vec2 before = corner - outline.points[(k + size - 1) % size];
    const Vec2 after = outline.points[(k + 1) % size] - corner;
    if (!(cross(before, after) > 0) || (gas.soft && dot(before, after) > 0)) return false;
    gas.items.push_back(
        {GasItem::Kind::HalfPlane, body, 0, pose.toWorld(corner), pose.rotate(perp(after) / norm(after))});
    if (gas.soft) gas.items.push_back({GasItem::Kind::Notch, body, 0, pose.toWorld(corner)});
  }
  return true;
}

bool addFixedBody(const Model& model, int body, DiscGas& gas) {
  const Outline& outline = model.outlineOf(body);
  const Pose pose = Pose::of(model.bodies[body].position, model.bodies[body].angle);
  for (int disc = 0; disc < gas.discs && outline.hollow; ++disc) {
    const GasItem& it = gas.items[disc];
    if (model.contactPairs.coverOf(body, it.body).rule < 0) continue;
    if (startingSide(model, body, it.body) >= 0 || outline.reach < 2 * (it.radius + gas.margin)) return false;
  }
  switch (outline.kind) {
    case ShapeKind::Point:
    case ShapeKind::Circle:
      gas.items.push_back({outline.hollow ? GasItem::Kind::Ring : GasItem::Kind::Disc, body, outline.a, pose.origin});
      return true;
    case ShapeKind::Line:
      gas.items.push_back({GasItem::Kind::HalfPlane, body, 0, pose.origin, perp(pose.axis)});
      return true;
    case ShapeKind::Polygon: return outline.hollow && addRoom(outline, body, pose, gas);
    default: return false;
  }
}

}  // namespace

std::optional<DiscGas> DiscGas::of(const Model& model, const Equations& equations) {
  if (model.contactRules.empty() || count(model.bodies) < kFewestDiscs) return std::nullopt;
  DiscGas gas;
  gas.soft = model.contactRules[0].soft;
  for (const ContactRule& rule : model.contactRules) {
    if (rule.soft != gas.soft) return std::nullopt;
    gas.margin = std::max(gas.margin, rule.margin);
  }
  std::vector<double> radii;
  for (int body = 0; body < count(model.bodies); ++body) {
    const Body& it = model.bodies[body];
    const Outline& outline = model.outlineOf(body);
    if (it.mobility == Mobility::Static) continue;
    if (it.mobility != Mobility::Rigid || outline.kind != ShapeKind::Circle || outline.hollow || it.centre != Vec2() ||
        !(it.mass > 0 && it.inertia > 0))
      return std::nullopt;
    gas.items.push_back({Item::Kind::Disc, body, outline.a});
    radii.push_back(outline.a);
  }
  gas.discs = count(radii);
  if (gas.discs < kFewestDiscs || model.coordinateCount() != 3 * gas.discs || !hasOnlyWeight(model, equations))
    return std::nullopt;
  for (const int body : model.contactPairs.bodies()) {
    if (!model.bodies[body].isFree() && !addFixedBody(model, body, gas)) return std::nullopt;
  }
  std::nth_element(radii.begin(), radii.begin() + gas.discs / 2, radii.end());
  gas.skin = 2 * radii[gas.discs / 2];
  return gas;
}

DiscContact DiscContact::of(const DiscGas& gas, GasPair pair, const DiscMotion& first, const DiscMotion& second) {
  const GasItem& other = gas.items[pair.first];
  const double radius = gas.items[pair.second].radius;
  const Vec2 offset = second.centre - first.centre;
  DiscContact contact{dot(other.normal, offset) - radius, other.normal};
  if (other.kind != GasItem::Kind::HalfPlane) {
    const double side = other.kind == GasItem::Kind::Ring ? -1 : 1;
    const double distance = norm(offset);
    contact = {side * (distance - other.radius) - radius, distance > 0 ? side / distance * offset : Vec2{0, 1}};
  }
  const Vec2 velocity = second.velocity - first.velocity;
  contact.gapRate = dot(contact.normal, velocity);
  contact.slip = cross(contact.normal, velocity) - radius * second.spin - other.radius * first.spin;
  return contact;
}

}  // namespace pendula
