#include <array>

#include "base/text.hpp"
#include "scenario/fields.hpp"
#include "scenario/sections.hpp"

namespace pendula {
namespace {

/// States a joint as formulas that are held at 0 or above it. Each has a gradient of size 1 in the second body's point
/// or angle, so its multiplier is a force in N or a torque in N·m.
class JointBuilder {
 public:
  JointBuilder(Member& member, const std::array<Point, 2>& ends)
      : member_(member),
        model_(member.model),
        ends_(ends),
        view_{positionOf(model_, ends[0]), positionOf(model_, ends[1])},
        offset_(view_.second - view_.first),
        turn_(angleOf(model_, ends[1].body) - angleOf(model_, ends[0].body)) {}

  /// d = 0, where d is the second point less the first.
  void pin() {
    view_.force = {hold(offset_.x), hold(offset_.y)};
    if (member_["angle"] != nullptr) view_.torque += hold(turn_ - member_.formula(member_["angle"], kOfSettings));
    view_.torque += limit(turn_, "angle");
  }

  /// d = 0, and the relative angle as at the start.
  void weld() {
    view_.force = {hold(offset_.x), hold(offset_.y)};
    lockAngle();
  }

  /// (d·d − L²)/2L = 0, which is |d| − L near the solution and has no root to take; a rope holds it at or below 0.
  void link(bool slack) {
    const double asWritten = startValue(model_, norm(offset_));
    const Expr length = member_.formula(member_["length"], kOfSettings, asWritten, Bound::Positive);
    if (member_.failed()) return;
    if (!(startValue(model_, length) > 0))
      throw InputError("The two points are at one place. Give a `length`, or use a `pin`.");
    const Expr stretch = (dot(offset_, offset_) - length * length) / (2 * length);
    view_.tension = slack ? keepAbove(-stretch, addRule()) : -hold(stretch);
    view_.force = (-view_.tension / length) * offset_;
    view_.residual = square(slack ? max(0, norm(offset_) - length) : norm(offset_) - length);
  }

  /// perp(u)·d = 0, where u is the axis in the world; the travel is u·d.
  void slot(bool locksAngle) {
    const Vec2 axis = member_.constantVector(member_.require("axis"));
    if (member_.failed()) return;
    if (axis == Vec2()) throw PlacedError(*member_["axis"], "An axis needs a direction, so it cannot be [0, 0].");
    const double size = std::hypot(axis.x, axis.y);
    view_.axis = rotated({axis.x / size, axis.y / size}, angleOf(model_, ends_[0].body));
    view_.force = hold(dot(perp(view_.axis), offset_)) * perp(view_.axis);
    const Expr travel = dot(view_.axis, offset_);
    Expr push = limit(travel, "travel");
    if (member_["travel"] != nullptr) push += hold(travel - member_.formula(member_["travel"], kOfSettings));
    view_.force = view_.force + push * view_.axis;
    if (locksAngle) lockAngle();
  }

  JointView finish() {
    view_.residual = sqrt(view_.residual);
    return view_;
  }

 private:
  static Expr square(Expr a) { return a * a; }

  /// Adds a constraint and returns its multiplier.
  Expr hold(Expr value) {
    view_.residual += square(value);
    if (!value.reads(Source::Position)) {
      constexpr double kRoundOff = 1e-12;
      if (member_.failed() || (value.sources() == 0 && std::abs(folded(value).value()) <= kRoundOff)) return 0;
      throw InputError("The joint " + ticked(member_.name()) +
                       " cannot be kept, because nothing that it holds is free to move that way.");
    }
    model_.constraints.push_back({value, model_.constraintGroups.back().first + member_.index});
    return model_.graph->input(Source::Multiplier, count(model_.constraints) - 1);
  }

  void lockAngle() {
    view_.torque += hold(turn_ - startValue(model_, turn_));
    const auto is = [&](int end, Mobility mobility) {
      return ends_[end].body >= 0 && model_.bodies[ends_[end].body].mobility == mobility;
    };
    if ((is(0, Mobility::Particle) && is(1, Mobility::Rigid)) ||
        (is(1, Mobility::Particle) && is(0, Mobility::Rigid))) {
      member_.context.diagnostics.warn(&member_.json,
                                       "A particle does not turn, so this joint keeps the other body from turning too. "
                                       "A `pin` or a `slot` leaves it free.");
    }
  }

  int addRule() {
    if (member_.index == 0)
      model_.contactGroups.push_back({member_.entry.name, member_.entry.members, count(model_.contactRules)});
    ContactRule rule;
    rule.ofJoint = true;
    rule.restitution = member_.number(member_["restitution"], 0, Bound::Fraction);
    model_.contactRules.push_back(rule);
    return count(model_.contactRules) - 1;
  }

  /// Adds a gap and returns its force.
  Expr keepAbove(Expr gap, int rule) {
    if (!gap.reads(Source::Position)) return 0;
    model_.gaps.push_back({gap, 0, rule});
    return readingOf(member_.scenario, Reading::Kind::GapForce, count(model_.gaps) - 1, 1);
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
    if (startValue(model_, range.y - range.x) < 0) throw PlacedError(*limits, "The low limit is above the high one.");
    view_.residual += square(max(0, max(range.x - value, value - range.y)));
    const int rule = addRule();
    const Expr low = keepAbove(value - range.x, rule);
    return low - keepAbove(range.y - value, rule);
  }

  Member& member_;
  Model& model_;
  std::array<Point, 2> ends_;
  JointView view_;
  Vector offset_;
  Expr turn_;
};

}  // namespace

void readJoint(Member& member) {
  enum { kPin, kLink, kRope, kSlot, kSlider, kWeld };
  constexpr std::array<std::string_view, 6> kTypes{"pin", "link", "rope", "slot", "slider", "weld"};
  if (member.require("type") == nullptr) return;
  const int type = chooseFrom(*member["type"], kTypes, "type of joint");
  if (member.index == 0) {
    const Keys common{"type", "between", "for"};
    if (type == kPin) member.checkKeys({"angle", "limits", "restitution"}, common);
    if (type == kLink) member.checkKeys({"length"}, common);
    if (type == kRope) member.checkKeys({"length", "restitution"}, common);
    if (type == kSlot || type == kSlider) member.checkKeys({"axis", "travel", "limits", "restitution"}, common);
    if (type == kWeld) member.checkKeys({}, common);
  }
  const std::array<Point, 2> ends = member.between();
  if (ends[0].body == ends[1].body && ends[0].body >= 0)
    member.error(member["between"], "Both points are on the same body.");

  JointBuilder joint(member, ends);
  if (type == kPin) joint.pin();
  if (type == kWeld) joint.weld();
  if (type == kLink || type == kRope) joint.link(type == kRope);
  if (type == kSlot || type == kSlider) joint.slot(type == kSlider);
  member.scenario.joints.push_back(joint.finish());
  if (ends[0].body >= 0 && ends[1].body >= 0) member.model.contactPairs.markJoined(ends[0].body, ends[1].body);
}

}  // namespace pendula
