#include "geometry/candidates.hpp"

namespace pendula {
namespace {

/// A chord, with how far its arc may stray from it.
struct ThickChord {
  Vec2 from;
  Vec2 to;
  double thickness;

  /// 1 if the other's ends lie clear of this one on opposite sides, −1 if on one side, and 0 if that is not sure.
  [[nodiscard]] int parts(const ThickChord& other) const {
    const double clearance = (thickness + other.thickness) * norm(to - from);
    const Interval sides = Interval::between(cross(to - from, other.from - from), cross(to - from, other.to - from));
    if (sides.low > clearance || sides.high < -clearance) return -1;
    return sides.low < -clearance && sides.high > clearance ? 1 : 0;
  }

  [[nodiscard]] Vec2 intersection(const ThickChord& other) const {
    const Vec2 along = other.to - other.from;
    return from + cross(other.from - from, along) / cross(to - from, along) * (to - from);
  }
};

struct CrossingScan {
  const ArcTree& first;
  const ArcTree& second;
  Pose pose;  ///< of the first, in the frame of the second
  Scope& scope;
  Vec2 centre;  ///< of the disc that is searched, in the frame of the second
  double reach;

  [[nodiscard]] ThickChord chordOf(const Arc& arc, const Pose& frame) const {
    const double bulge = arc.kind == ArcKind::Curved ? arc.curvature.largest() * square(arc.length) / 8 : 0;
    return {frame.toWorld(arc.from.point), frame.toWorld(arc.to.point), bulge + scope.noise};
  }

  bool cross(const Arc& a, const Arc& b, int depth) {
    scope.visit();
    if (a.kind > ArcKind::Straight || b.kind > ArcKind::Straight) return false;
    const double radius = norm(a.box.high - a.box.low) / 2;
    if (!(squaredDistance(b.box, pose.toWorld(0.5 * (a.box.low + a.box.high))) <= square(radius))) return false;
    if (squaredDistance(b.box, centre) > square(reach)) return false;
    bool halveFirst = a.kind == ArcKind::Mixed;
    if (a.kind != ArcKind::Mixed && b.kind != ArcKind::Mixed) {
      const ThickChord one = chordOf(a, pose);
      const ThickChord other = chordOf(b, {});
      const int verdict = std::min(one.parts(other), other.parts(one));
      if (verdict < 0) return false;
      if (verdict > 0 && norm(one.intersection(other) - centre) <= reach) return true;
      if (verdict > 0 && one.thickness + other.thickness < reach / 8) return false;
      halveFirst = one.thickness > other.thickness;
      const Arc& halved = halveFirst ? a : b;
      constexpr int kDeepest = 8;
      if (++depth > kDeepest || halved.indivisible || halved.kind == ArcKind::Straight) return false;
    }
    const std::vector<Arc>& parts = halveFirst ? first.partsOf(a) : second.partsOf(b);
    return std::any_of(parts.begin(), parts.end(),
                       [&](const Arc& part) { return halveFirst ? cross(part, b, depth) : cross(a, part, depth); });
  }
};

}  // namespace

bool surelyCross(const Placed& first, const Placed& second, Scope& scope) {
  return surelyCrossNear(first, second, {}, kInfinity, scope);
}

bool surelyCrossNear(const Placed& first, const Placed& second, Vec2 centre, double radius, Scope& scope) {
  CrossingScan search{*first.outline.arcs,
                      *second.outline.arcs,
                      poseIn(second.pose, first.pose),
                      scope,
                      second.pose.toLocal(centre),
                      radius};
  return search.cross(search.first.whole(), search.second.whole(), 0);
}

}  // namespace pendula
