#pragma once

#include <array>
#include <string>

#include "scenario/member.hpp"

namespace pendula {

/// Adds a joint to the model as formulas that are held at 0 or above it. Each should have a gradient of size 1 in the
/// second body's point or angle, so that its multiplier is a force in N or a torque in N·m.
class JointBuilder {
 public:
  explicit JointBuilder(Member& joint) : member(joint), scope(joint.scope) {}

  /// Adds a constraint and returns its multiplier.
  Expr hold(Expr value, Constraint::Kind kind = Constraint::Kind::Plain);
  /// Adds the rule for this joint's gaps, with its `restitution`.
  int addGapRule();
  /// Adds a gap and returns its force.
  Expr keepAbove(Expr gap, int rule);
  /// With the key `friction`, adds a force against `slip` of at most that coefficient times the size of `reaction`,
  /// and returns it.
  Expr addFriction(Expr slip, Vector reaction);
  /// Ends the run with this text when `room` falls to 0. A start without room is refused, with `atStart`.
  void guard(Expr room, std::string failure, std::string atStart);
  /// The angle of a unit vector, followed through any number of turns.
  Expr unwrappedAngle(Vector direction, const std::string& name);

  /// The value of f at the start as written.
  [[nodiscard]] Expr asAtStart(Expr f) const { return member.context.asDerivedParam(startValue(scope, f)); }
  /// The value of f once the start has been assembled.
  [[nodiscard]] Expr asAssembled(Expr f) const;
  [[nodiscard]] double signAtStart(Expr f) const { return scope.uses.decideSign(startValue(scope, f)); }
  /// Refuses a particle, which would take no torque; `role` is such as "a gear".
  void requireTurning(const Point& point, const Json& where, std::string_view role) const;
  /// A point as it was written, for a message.
  [[nodiscard]] std::string nameOf(const Point& point, const Json& written) const;
  /// Such a pair is left out of the contact that covers all other pairs.
  void markJoined(const Point& first, const Point& second) const;

  Member& member;
  Scope& scope;
  /// Its `residual` is the sum of the squares until the joint is finished.
  JointView view;

 private:
  void addEvent(Event event) const;
  void nameRules();
};

// The joints of machines. Each reads its own keys.
void buildGear(JointBuilder& joint);

void buildTrack(JointBuilder& joint);
void buildRoll(JointBuilder& joint);
void buildCable(JointBuilder& joint);

}  // namespace pendula
