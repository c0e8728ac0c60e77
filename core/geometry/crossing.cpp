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
};

struct CrossingScan {
  const ArcTree& first;
  const ArcTree& second;
  Pose pose;  ///< of the first, in the frame of the second
  Scope& scope;

  [[nodiscard]] ThickChord chordOf(const Arc& arc, const Pose& frame) const {
    const double bulge = arc.kind == ArcKind::Curved ? arc.curvature.largest() * square(arc.length) / 8 : 0;
    return {frame.toWorld(arc.from.point), frame.toWorld(arc.to.point), bulge + scope.noise};
  }

  bool cross(const Arc& a, const Arc& b, int depth) {
    scope.visit();
    if (a.kind > ArcKind::Straight || b.kind > ArcKind::Straight) return false;
    const double radius = norm(a.box.high - a.box.low) / 2;
    if (!(squaredDistance(b.box, pose.toWorld(0.5 * (a.box.low + a.box.high))) <= square(radius))) return false;
    bool halveFirst = a.kind == ArcKind::Mixed;
    if (a.kind != ArcKind::Mixed && b.kind != ArcKind::Mixed) {
      const ThickChord one = chordOf(a, pose);
      const ThickChord other = chordOf(b, {});
      const int verdict = std::min(one.parts(other), other.parts(one));
      if (verdict != 0) return verdict > 0;
      halveFirst = one.thickness > other.thickness;
      constexpr int kDeepest = 8;
      if (++depth > kDeepest || (halveFirst ? a : b).indivisible) return false;
    }
    const std::vector<Arc>& parts = halveFirst ? first.partsOf(a) : second.partsOf(b);
    return std::any_of(parts.begin(), parts.end(),
                       [&](const Arc& part) { return halveFirst ? cross(part, b, depth) : cross(a, part, depth); });
  }
};

}  // namespace

bool surelyCross(const Placed& first, const Placed& second, Scope& scope) {
  CrossingScan search{*first.outline.arcs, *second.outline.arcs, poseIn(second.pose, first.pose), scope};
  return search.cross(search.first.whole(), search.second.whole(), 0);
}

}  // namespace pendula
