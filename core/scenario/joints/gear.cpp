#include "base/text.hpp"
#include "scenario/joints/joint_builder.hpp"

namespace pendula {

/// The pitch circles roll, so the line of centres d turns by (r₂·θ₂ ± r₁·θ₁)/(r₂ ± r₁), with minus for a ring. With e
/// the direction that the gears' angles thus predict for it, e × d = 0. That needs no count of turns, and its
/// multiplier is the tooth force along perp(e).
void buildGear(JointBuilder& joint) {
  Member& member = joint.member;
  const std::array<Point, 2> ends = member.between();
  const Json* written = member.require("radii");
  const Vector radii = member.vector(written, 0, "[r1, r2]");
  const bool internal = member.number(member["internal"], 0) != 0;
  if (member.failed()) return;
  const std::vector<Json>& names = member["between"]->items;
  if (ends[0].body == ends[1].body && ends[0].body >= 0)
    throw PlacedError(*member["between"], "Both gears are the same body.");
  if (!(joint.signAtStart(min(radii.x, radii.y)) > 0)) throw PlacedError(*written, "Both radii must be positive.");
  const Expr first = internal ? -radii.x : radii.x;
  const Expr distance = radii.y + first;
  if (!(joint.signAtStart(distance) > 0))
    throw PlacedError(*written,
                      "With `internal` the second gear is a ring around the first, so its radius must be the larger.");

  std::array<Vector, 2> centres;
  std::array<Expr, 2> angles;
  std::vector<Expr>& drawn = member.scenario.drawn.gears;
  for (int i = 0; i < 2; ++i) {
    joint.requireTurning(ends[i], names[i], "a gear");
    centres[i] = positionOf(joint.scope, ends[i]);
    angles[i] = angleOf(joint.scope, ends[i]);
    drawn.insert(drawn.end(), {static_cast<double>(ends[i].body), centres[i].x, centres[i].y, angles[i],
                               i == 0 ? radii.x : radii.y});
  }
  drawn.emplace_back(internal ? 1 : 0);

  // Centres are typed to three digits or so. The ratio stays exact all the same, as it does with involute teeth.
  constexpr double kPlay = 2e-3;
  const Vector line = centres[1] - centres[0];
  const Expr misfit = dot(line, line) / (distance * distance) - 1;
  const std::string circles =
      "The pitch circles of " + joint.nameOf(ends[0], names[0]) + " and " + joint.nameOf(ends[1], names[1]);
  const auto numberOf = [&](Expr f) { return shortNumber(joint.scope.uses.valueOf(startValue(joint.scope, f))); };
  joint.guard(
      square(2 * kPlay) - misfit * misfit,
      circles + " in " + ticked(member.name()) + " no longer touch. Other joints must keep their centres apart.",
      circles + " do not touch: their centres must be " + numberOf(distance) + " apart, the " +
          (internal ? "difference" : "sum") + " of the radii. As written they are " + numberOf(norm(line)) + " apart.");

  const Expr turn = (first * angles[0] + radii.y * angles[1]) / distance;
  const Vector predicted = unitVector(turn + joint.asAssembled(atan2(line.y, line.x) - turn));
  JointView& view = joint.view;
  view.first = view.second = centres[0] + first / distance * line;
  view.axis = perp(predicted);
  view.force = joint.hold(cross(predicted, line), Constraint::Kind::Phase) * view.axis;
  joint.markJoined(ends[0], ends[1]);
}

}  // namespace pendula
