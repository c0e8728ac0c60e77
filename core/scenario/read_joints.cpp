#include <array>

#include "base/text.hpp"
#include "scenario/joints/joint_builder.hpp"
#include "scenario/sections.hpp"

namespace pendula {
namespace {

/// A direction in a point's frame, as a unit vector in the world.
Vector readJointAxis(Member& member, const Point& point) {
  const Vector axis = member.vector(member.require("axis"), 0);
  if (member.failed()) throw KnownError();
  const Expr size = norm(axis);
  if (member.isZero(size)) throw PlacedError(*member["axis"], "An axis needs a direction, so it cannot be [0, 0].");
  return rotated({axis.x / size, axis.y / size}, angleOf(member.scope, point));
}

/// The joints between two points. Below, d is the second point less the first.
class PointPair {
 public:
  explicit PointPair(JointBuilder& joint)
      : joint_(joint), member_(joint.member), view_(joint.view), ends_(member_.between()) {
    if (ends_[0].body == ends_[1].body && ends_[0].body >= 0)
      member_.error(member_["between"], "Both points are on the same body.");
    view_.first = positionOf(joint.scope, ends_[0]);
    view_.second = positionOf(joint.scope, ends_[1]);
    offset_ = view_.second - view_.first;
    turn_ = angleOf(joint.scope, ends_[1]) - angleOf(joint.scope, ends_[0]);
    joint.markJoined(ends_[0], ends_[1]);
  }

  /// A revolute joint: d = 0.
  void pin() {
    member_.context.hinges.emplace(std::minmax(ends_[0].body, ends_[1].body), view_.second);
    view_.force = {joint_.hold(offset_.x), joint_.hold(offset_.y)};
    if (member_["angle"] != nullptr)
      view_.torque += joint_.hold(turn_ - member_.formula(member_["angle"], kOfSettings));
    view_.torque += limit(turn_, "angle");
    if (member_["friction"] == nullptr) {
      if (member_["radius"] != nullptr) member_.error(member_["radius"], "`radius` has no use without `friction`.");
      return;
    }
    if (member_["radius"] == nullptr)
      throw PlacedError(*member_["friction"],
                        "Friction in a pin needs the pin's `radius`: the torque is at most friction × radius × force.");
    const Expr radius = member_.constant(member_["radius"], 1, Bound::NotNegative);
    view_.torque += joint_.addFriction(joint_.scope.rateOf(turn_), radius * view_.force);
  }

  /// d = 0, and the relative angle as at the start.
  void weld() {
    view_.force = {joint_.hold(offset_.x), joint_.hold(offset_.y)};
    lockAngle();
  }

  /// (d·d − L²)/2L = 0, which is |d| − L near the solution and has no root to take; a rope holds it at or below 0.
  void link(bool slack) {
    const Expr length = member_["length"] != nullptr
                            ? member_.formula(member_["length"], kOfSettings, 1, Bound::Positive)
                            : joint_.asAtStart(norm(offset_));
    if (member_.failed()) return;
    if (!(joint_.signAtStart(length) > 0))
      throw InputError("The two points are at one place. Give a `length`, or use a `pin`.");
    const Expr stretch = (dot(offset_, offset_) - length * length) / (2 * length);
    const Expr tension = slack ? joint_.keepAbove(-stretch, joint_.addGapRule()) : -joint_.hold(stretch);
    view_.tensions = {tension};
    view_.force = (-tension / length) * offset_;
    view_.residual = square(slack ? max(0, norm(offset_) - length) : norm(offset_) - length);
    if (!slack) return;
    std::vector<Expr>& drawn = member_.scenario.drawn.cables;
    drawn.insert(drawn.end(), {static_cast<double>(member_.context.stretchCount++), length - norm(offset_),
                               view_.first.x, view_.first.y, view_.second.x, view_.second.y, 0, 0, 0, 0});
  }

  /// perp(u)·d = 0, where u is the axis in the world; the travel is u·d. With the angle locked it is a prismatic joint.
  void slot(bool locksAngle) {
    view_.axis = readJointAxis(member_, ends_[0]);
    const Expr normal = joint_.hold(dot(perp(view_.axis), offset_));
    const Expr travel = dot(view_.axis, offset_);
    Expr push = limit(travel, "travel");
    if (member_["travel"] != nullptr) push += joint_.hold(travel - member_.formula(member_["travel"], kOfSettings));
    if (member_["friction"] != nullptr) push += joint_.addFriction(joint_.scope.rateOf(travel), {normal, 0});
    view_.force = normal * perp(view_.axis) + push * view_.axis;
    if (locksAngle) lockAngle();
  }

 private:
  static Expr square(Expr a) { return a * a; }

  void lockAngle() {
    view_.torque += joint_.hold(turn_ - joint_.asAtStart(turn_));
    const auto isParticle = [&](int end) {
      return ends_[end].body >= 0 && member_.model.bodies[ends_[end].body].mobility == Mobility::Particle;
    };
    if ((isParticle(0) || isParticle(1)) && turn_.reads(InputKind::Position)) {
      member_.context.diagnostics.warn(&member_.json,
                                       "A particle does not turn, so this joint keeps the other body from turning too. "
                                       "A `pin` or a `slot` leaves it free.");
    }
  }

  /// Keeps a value within the joint's `limits`, and returns the force along it.
  Expr limit(Expr value, std::string_view drive) {
    const Json* limits = member_["limits"];
    if (limits == nullptr) {
      if (member_["restitution"] != nullptr)
        member_.error(member_["restitution"], "`restitution` has no use without `limits`.");
      return 0;
    }
    const Vector range = member_.vector(limits, kOfSettings, "[low, high]");
    if (member_.failed()) return 0;
    if (member_[drive] != nullptr)
      throw PlacedError(*limits, "A joint that is driven by " + ticked(drive) + " cannot have `limits` too.");
    if (joint_.signAtStart(range.y - range.x) < 0) throw PlacedError(*limits, "The low limit is above the high one.");
    view_.residual += square(max(0, max(range.x - value, value - range.y)));
    const int rule = joint_.addGapRule();
    const Expr low = joint_.keepAbove(value - range.x, rule);
    return low - joint_.keepAbove(range.y - value, rule);
  }

  JointBuilder& joint_;
  Member& member_;
  JointView& view_;
  std::array<Point, 2> ends_;
  Vector offset_;
  Expr turn_;
};

/// u × v = 0, where u is the axis in the world and v the point's velocity.
void buildSkate(JointBuilder& joint) {
  const Point point = joint.member.point(joint.member.require("on"));
  JointView& view = joint.view;
  view.axis = readJointAxis(joint.member, point);
  view.first = view.second = positionOf(joint.scope, point);
  const Expr sideways = cross(view.axis, {joint.scope.rateOf(view.first.x), joint.scope.rateOf(view.first.y)});
  if (!sideways.reads(InputKind::Rate))
    throw PlacedError(*joint.member["on"], "A skate must be on a body that is free to move.");
  view.force = joint.hold(sideways) * perp(view.axis);
}

}  // namespace

void readJoint(Member& member) {
  enum { kPin, kLink, kRope, kSlot, kSlider, kWeld, kGear, kRoll, kTrack, kSkate, kCable };
  constexpr std::array<std::string_view, 11> kTypes{"pin",  "link", "rope",  "slot",  "slider", "weld",
                                                    "gear", "roll", "track", "skate", "cable"};
  if (member.require("type") == nullptr) return;
  const int type = chooseFrom(*member["type"], kTypes, "type of joint");
  if (member.index == 0) {
    const Keys common{"type", "between", "for"};
    if (type == kPin) member.checkKeys({"angle", "limits", "restitution", "friction", "radius"}, common);
    if (type == kLink) member.checkKeys({"length"}, common);
    if (type == kRope) member.checkKeys({"length", "restitution"}, common);
    if (type == kSlot || type == kSlider)
      member.checkKeys({"axis", "travel", "limits", "restitution", "friction"}, common);
    if (type == kWeld || type == kRoll) member.checkKeys({}, common);
    if (type == kGear) member.checkKeys({"radii", "internal"}, common);
    if (type == kTrack) member.checkKeys({"friction"}, common);
    if (type == kSkate) member.checkKeys({"type", "on", "axis", "for"});
    if (type == kCable) member.checkKeys({"type", "path", "closed", "restitution", "for"});
  }
  JointBuilder joint(member);
  if (type == kPin) PointPair(joint).pin();
  if (type == kWeld) PointPair(joint).weld();
  if (type == kLink || type == kRope) PointPair(joint).link(type == kRope);
  if (type == kSlot || type == kSlider) PointPair(joint).slot(type == kSlider);
  if (type == kGear) buildGear(joint);
  if (type == kRoll) buildRoll(joint);
  if (type == kTrack) buildTrack(joint);
  if (type == kSkate) buildSkate(joint);
  if (type == kCable) buildCable(joint);
  joint.view.residual = sqrt(joint.view.residual);
  member.scenario.joints.push_back(joint.view);
}

}  // namespace pendula
