#include "base/text.hpp"
#include "scenario/joints/joint_builder.hpp"
#include "scenario/joints/outline_path.hpp"
#include "scenario/sections.hpp"

namespace pendula {
namespace {

/// A point that follows a path in the first body's frame. The path's parameter s is a coordinate without mass, so two
/// constraints hold the point to the path at s, and their multipliers are the force on it.
class PathFollower {
 public:
  explicit PathFollower(JointBuilder& joint) : joint_(joint), member_(joint.member), ends(member_.between()) {
    if (member_.failed()) throw KnownError();
    const Json& first = member_["between"]->items[0];
    const int body = ends[0].body;
    if (body < 0 || member_.model.outlineOf(body).kind == ShapeKind::Point || !ends[0].x.is(0) || !ends[0].y.is(0))
      throw PlacedError(first,
                        "The first of `between` gives the outline, so it must be the name of a body with a `shape`.");
    if (body == ends[1].body) throw PlacedError(*member_["between"], "Both points are on the same body.");
    outlineName = joint.nameOf(ends[0], first);
    followerName = joint.nameOf(ends[1], member_["between"]->items[1]);
    origin_ = positionOf(joint.scope, ends[0]);
    angle_ = angleOf(joint.scope, body);
    place_ = positionOf(joint.scope, ends[1]);
    local_ = rotated(place_ - origin_, -angle_);
    if (!local_.x.reads(InputKind::Position) && !local_.y.reads(InputKind::Position))
      throw PlacedError(*member_["between"], "Neither of these is free to move.");
    s = joint.scope.graph().input(InputKind::Position, coordinate_);
    joint.markJoined(ends[0], ends[1]);
  }

  /// The point in the first body's frame, as written.
  [[nodiscard]] Vector localStart() const { return atStart(local_); }

  void follow(const OutlinePath& path) {
    Scope& scope = joint_.scope;
    const Expr start = nearestParameter(member_.context, path, localStart());
    const Vector direction = atParameter(byParameter(path.centre), start);
    const Vector velocity = atStart({scope.rateOf(local_.x), scope.rateOf(local_.y)});
    if (!(joint_.signAtStart(dot(direction, direction)) > 0)) {
      throw PlacedError(member_.json, "The outline of " + outlineName + " has no direction where " + followerName +
                                          " starts: it has a cusp there, or no value. Start a little further along.");
    }
    member_.context.setStart(coordinate_, start, dot(velocity, direction) / dot(direction, direction));

    JointView& view = joint_.view;
    const Vector away = place_ - inWorld(path.centre);
    view.first = view.second = inWorld(path.point);
    view.axis = rotated(atParameter(path.tangent, s), angle_);
    view.force = {joint_.hold(away.x, Constraint::Kind::Outline), joint_.hold(away.y, Constraint::Kind::Outline)};
    if (!path.open) return;
    // A bead that is let go at one end of a symmetric wire just reaches the other.
    const Expr overhang = 1e-7 * (path.range.y - path.range.x);
    for (const Expr room : {s - path.range.x, path.range.y - s}) {
      joint_.guard(room + overhang,
                   followerName + " runs off the end of " + outlineName + " in " + ticked(member_.name()) + ".",
                   followerName + " starts beyond the end of " + outlineName + ".");
    }
  }

  /// How fast the point moves along the path.
  [[nodiscard]] Expr speed(const OutlinePath& path) const {
    return atParameter(dot(byParameter(path.centre), path.tangent), s) * joint_.scope.rateOf(s);
  }

 private:
  [[nodiscard]] Vector atStart(Vector v) const {
    return {startValue(joint_.scope, v.x), startValue(joint_.scope, v.y)};
  }
  [[nodiscard]] Vector inWorld(Vector v) const { return origin_ + rotated(atParameter(v, s), angle_); }

  JointBuilder& joint_;
  Member& member_;
  int coordinate_ = member_.context.pathCoordinates.at(&member_.entry) + member_.index;
  Vector origin_;
  Expr angle_;
  Vector place_;
  Vector local_;

 public:
  std::array<Point, 2> ends;
  std::string outlineName;
  std::string followerName;
  Expr s;
};

/// 1 if the wheel starts to the left of the outline's direction, else −1.
double sideOfWheel(JointBuilder& joint, const PathFollower& follower, Expr radius) {
  ReadContext& context = joint.member.context;
  const Model& model = joint.member.model;
  const int body = follower.ends[0].body;
  const Vector centre = follower.localStart();
  if (model.outlineOf(body).kind == ShapeKind::Circle) {
    // A circle runs counter-clockwise, with its inside on the left. A hoop that hangs on a peg is on that side too.
    const Expr own = formulasOf(joint.scope, body).radius;
    if (joint.signAtStart(norm(centre) - max(own, radius)) > 0) return -1;
    const double larger = joint.signAtStart(radius - own);
    if (larger < 0 || (larger > 0 && model.outlineOf(follower.ends[1].body).hollow)) return 1;
    if (joint.signAtStart(norm(centre) - own) > 0) return -1;
    throw PlacedError(joint.member.json,
                      follower.followerName + " is too large to roll inside " + follower.outlineName + ".");
  }
  const OutlinePath path = pathAlong(context, body, 0);
  const Expr s = nearestParameter(context, path, centre);
  // The nearest point may be a corner, where the mean of the two tangents tells the sides apart.
  const Expr beside = 1e-9 * (path.range.y - path.range.x);
  const Vector tangent = atParameter(path.tangent, s - beside) + atParameter(path.tangent, s + beside);
  const double side = joint.signAtStart(cross(tangent, centre - atParameter(path.point, s)));
  if (std::abs(side) == 1) return side;
  throw PlacedError(joint.member.json, "The centre of " + follower.followerName + " starts on the outline of " +
                                           follower.outlineName + ". Put it on the side where it is to roll.");
}

}  // namespace

void addPathCoordinate(Member& member) {
  const int coordinate = member.context.addCoordinate(0, 0, 0);
  member.context.pathCoordinates.emplace(&member.entry, coordinate);
  member.model.coordinateGroups.push_back({member.name() + ".s", {}, coordinate});
}

/// Friction acts on s, and reaches the point through the constraints.
void buildTrack(JointBuilder& joint) {
  PathFollower follower(joint);
  const OutlinePath path = pathAlong(joint.member.context, follower.ends[0].body, 0);
  follower.follow(path);
  joint.addFriction(follower.speed(path), {cross(joint.view.axis, joint.view.force), 0});
}

/// The centre follows the outline at the signed distance r. The contact point is at rest on the first body, so the
/// centre's path has the length −r times the relative angle.
void buildRoll(JointBuilder& joint) {
  PathFollower follower(joint);
  Member& member = joint.member;
  const Point& wheel = follower.ends[1];
  const Json& written = member["between"]->items[1];
  if (wheel.body < 0 || member.model.outlineOf(wheel.body).kind != ShapeKind::Circle || !wheel.x.is(0) ||
      !wheel.y.is(0))
    throw PlacedError(written,
                      "The second of `between` rolls, so it must be the name of a body whose `shape` is a circle.");
  const Expr radius = formulasOf(joint.scope, wheel.body).radius;
  const Expr offset = sideOfWheel(joint, follower, radius) * radius;
  const OutlinePath path = pathAlong(member.context, follower.ends[0].body, offset);
  follower.follow(path);

  const Expr rolled = offset * (angleOf(joint.scope, wheel) - angleOf(joint.scope, follower.ends[0]));
  if (path.length) {
    const Expr slid = atParameter(*path.length, follower.s) + rolled;
    joint.hold(slid - joint.asAssembled(slid), Constraint::Kind::Phase);
    return;
  }
  joint.hold(follower.speed(path) + joint.scope.rateOf(rolled));
  // 1 − r·curvature: at 0 the contact point would move infinitely fast.
  const Expr fit = dot(byParameter(path.centre), path.tangent) / norm(byParameter(path.point));
  const std::string hollow = " a hollow of " + follower.outlineName + " that is too narrow for it.";
  joint.guard(atParameter(fit, follower.s) - 1e-3, follower.followerName + " rolls into" + hollow,
              follower.followerName + " starts in" + hollow);
}

}  // namespace pendula
