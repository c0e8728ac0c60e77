#include "base/short_sort.hpp"
#include "geometry/extrema.hpp"

namespace pendula {
namespace {

/// Directions that differ by less than this may be the same.
constexpr double kAngleNoise = 64 * kEpsilon;

/// The knot of a monotone arc with this tangent, or the nearer end.
Knot knotWithTangent(const Curve& curve, const Arc& arc, Vec2 tangent, Scope& scope) {
  const double bend = cross(arc.from.tangent, arc.to.tangent) < 0 ? -1 : 1;
  const auto remaining = [&](const Knot& knot) { return bend * cross(knot.tangent, tangent); };
  const double atFrom = remaining(arc.from);
  const double atTo = remaining(arc.to);
  if (atFrom <= 4 * kEpsilon) return arc.from;
  if (atTo >= -4 * kEpsilon) return arc.to;
  double low = arc.from.s;
  double high = arc.to.s;
  double s = low + (high - low) * atFrom / (atFrom - atTo);
  Knot knot;
  for (int i = 0; i < 80; ++i) {
    knot = scope.evaluate(curve, s);
    const double angle = remaining(knot);
    if (std::abs(angle) <= kEpsilon) break;
    (angle > 0 ? low : high) = s;
    const double step = bend * angle / knot.curvature;
    s += step / knot.speed;
    if (std::abs(step) < 2e-9 * arc.length)
      return {s, knot.point + step * knot.tangent, tangent, knot.speed, knot.curvature};
    if (!(s > low && s < high)) s = (low + high) / 2;
    if (s == low || s == high) break;
  }
  return knot;
}

/// One of the two outlines, with its frame as the other sees it.
struct PosedTree {
  const ArcTree& tree;
  double side;
  Pose pose;
};

/// An arc that bends one way, as the probe of the other outline.
struct ArcProbe {
  const PosedTree& party;
  const Arc& arc;
  Scope& scope;
  mutable Knot latest{};

  [[nodiscard]] double bend() const { return party.side * cross(arc.from.tangent, arc.to.tangent) < 0 ? -1 : 1; }

  Support operator()(Vec2 normal) const {
    latest = knotWithTangent(party.tree.curve(), arc, party.side * perp(party.pose.unrotate(normal)), scope);
    return {party.pose.toWorld(latest.point), bend() / std::abs(latest.curvature), latest.s};
  }
};

double spreadOf(const Arc& arc) { return cross(arc.rightmost, arc.leftmost); }
double sizeOf(const Arc& arc) { return norm(arc.box.high - arc.box.low); }
bool hasLength(const Arc& arc) { return arc.kind <= ArcKind::Straight; }

/// Goes down both trees at once, dropping pairs of arcs that are too far apart or have no opposite normals.
class ArcPairScan {
 public:
  ArcPairScan(const PosedTree& first, const PosedTree& second, Scope& scope, std::vector<ArcExtremum>& found)
      : first_(first), second_(second), scope_(scope), found_(found), flip_(-first.side * second.side) {}

  void scan(const Arc& a, const Arc& b, int depth) {
    scope_.visit();
    if (!hasLength(a) || !hasLength(b) || (a.kind == ArcKind::Straight && b.kind == ArcKind::Straight)) return;
    const bool bounded = a.kind != ArcKind::Mixed && b.kind != ArcKind::Mixed;
    if (bounded && !conesMeet(a, b)) return;
    const Vec2 centre = first_.pose.toWorld(0.5 * (a.box.low + a.box.high));
    if (!(squaredDistance(b.box, centre) <= square(scope_.widest() + sizeOf(a) / 2 + scope_.noise))) return;
    if (!bounded) {
      return split(a, b, b.kind != ArcKind::Mixed || (a.kind == ArcKind::Mixed && sizeOf(a) > sizeOf(b)), depth);
    }
    if (isOutOfLine(a, b)) return;
    if (!a.isMonotone() && scope_.mayRefine(a, depth / 2)) return split(a, b, true, depth + 1);
    if (!b.isMonotone() && scope_.mayRefine(b, depth / 2)) return split(a, b, false, depth + 1);
    // The flatter arc is the track, since a direction fixes a point on it only poorly.
    const bool firstIsTrack = b.kind != ArcKind::Straight && spreadOf(a) * b.length <= spreadOf(b) * a.length;
    const bool halveFirst = b.indivisible || (!a.indivisible && spreadOf(a) > spreadOf(b));
    if (addExtrema(a, b, firstIsTrack, [&] { return scope_.mayRefine(halveFirst ? a : b, depth / 2); })) return;
    split(a, b, halveFirst, depth + 1);
  }

 private:
  void split(const Arc& a, const Arc& b, bool halveFirst, int depth) {
    if (halveFirst) {
      for (const Arc& part : first_.tree.partsOf(a)) scan(part, b, depth);
    } else {
      for (const Arc& part : second_.tree.partsOf(b)) scan(a, part, depth);
    }
  }

  /// The tangent that the other outline has where it faces this one's.
  [[nodiscard]] Vec2 facingTangent(const PosedTree& party, Vec2 tangent) const {
    return flip_ * party.pose.rotate(tangent);
  }

  [[nodiscard]] bool conesMeet(const Arc& a, const Arc& b) const {
    const Vec2 right = facingTangent(first_, a.rightmost);
    const Vec2 left = facingTangent(first_, a.leftmost);
    return dot(right + left, b.rightmost + b.leftmost) > 0 && cross(right, b.leftmost) >= -kAngleNoise &&
           cross(b.rightmost, left) >= -kAngleNoise;
  }

  /// Whether no line between the two arcs is square to a tangent of the second.
  [[nodiscard]] bool isOutOfLine(const Arc& a, const Arc& b) const {
    if (!(b.length < kInfinity)) return false;
    const Vec2 apart = 0.5 * (b.from.point + b.to.point) - first_.pose.toWorld(0.5 * (a.from.point + a.to.point));
    const Interval offset = Interval::between(dot(apart, b.rightmost), dot(apart, b.leftmost));
    return absolute(offset).low > (a.length + b.length) / 2 + scope_.noise;
  }

  /// False if the arcs must be halved first.
  template <class MayRefine>
  bool addExtrema(const Arc& a, const Arc& b, bool firstIsTrack, MayRefine mayRefine) {
    const PosedTree& track = firstIsTrack ? first_ : second_;
    const Arc& arc = firstIsTrack ? a : b;
    const ArcProbe probe{firstIsTrack ? second_ : first_, firstIsTrack ? b : a, scope_};
    const auto add = [&](const Facing& zero, bool isMinimum) {
      if (!scope_.covers(zero.distance)) return;
      probe(-track.side * zero.knot.normal());
      // Where an arc could not be proved monotone, its cone holds tangents that it does not have.
      if (std::abs(cross(facingTangent(probe.party, probe.latest.tangent), zero.knot.tangent)) > 1e-10) return;
      found_.push_back({&a, &b, firstIsTrack ? zero.knot : probe.latest, firstIsTrack ? probe.latest : zero.knot,
                        zero.distance, isMinimum});
    };
    if (arc.kind == ArcKind::Straight) {
      const Extremum extremum = extremumOnLine(arc, probe(-track.side * arc.from.normal()), track.side);
      if (extremum.overhang <= scope_.noise) add(extremum, probe.bend() > 0);
      return true;
    }

    const auto facingAlong = [&](Vec2 probeTangent) {
      const Knot knot = knotWithTangent(track.tree.curve(), arc, facingTangent(probe.party, probeTangent), scope_);
      return Facing::of(knot, probe(-track.side * knot.normal()), track.side);
    };
    Facing low = facingAlong(probe.arc.from.tangent);
    Facing high = facingAlong(probe.arc.to.tangent);
    if (low.knot.s > high.knot.s) std::swap(low, high);
    const StretchBounds bounds{track.side * arc.curvature, reciprocal(probe.party.side * probe.arc.curvature),
                               1.1 * norm(high.knot.point - low.knot.point), probe.arc.length};
    const Zeros zeros = zerosBetween(low, high, bounds, scope_);
    if (zeros == Zeros::None) return true;
    if (zeros == Zeros::Unknown && mayRefine()) return false;
    const auto isMinimumAt = [&](const Facing& it) {
      return probe.bend() * (1 + track.side * it.knot.curvature * (it.distance + it.probe.radius)) > 0;
    };
    const Facing& nearer = std::abs(low.offset) < std::abs(high.offset) ? low : high;
    if ((low.offset < 0) != (high.offset < 0)) {
      const Facing zero = zeroBetween(track.tree.curve(), probe, track.side, low, high, scope_);
      add(zero, zeros == Zeros::AtMostOne ? isMinimumAt(zero) : (low.offset < 0) == (probe.bend() > 0));
    } else if (zeros == Zeros::AtMostOne && std::abs(nearer.offset) <= scope_.noise) {
      // The next pair of arcs may round this zero to the other side of the knot that they share.
      add(nearer, isMinimumAt(nearer));
    }
    return true;
  }

  const PosedTree& first_;
  const PosedTree& second_;
  Scope& scope_;
  std::vector<ArcExtremum>& found_;
  double flip_;
};

/// Where a contact splits, the offset is within round-off of 0 over a stretch, and neighbouring pairs of arcs need not
/// agree on its zeros. Those at the two ends of the stretch are sure: they stand for one if they are of a kind.
void mergeClusters(std::vector<ArcExtremum>& extrema, double width, double noise) {
  sortShort(extrema, [](const ArcExtremum& it) { return it.second.s; });
  const auto areClose = [&](const ArcExtremum& a, const ArcExtremum& b) {
    // Those on two faces of a vertex are two, however flat it is.
    const auto onTwoSegments = [](const Arc* one, const Arc* other) {
      return one->kind == ArcKind::Straight && other->kind == ArcKind::Straight &&
             !(one->from.tangent == other->from.tangent);
    };
    if (onTwoSegments(a.firstArc, b.firstArc) || onTwoSegments(a.secondArc, b.secondArc)) return false;
    return std::abs(a.distance - b.distance) <= noise && norm(a.second.point - b.second.point) < width;
  };
  int kept = 0;
  for (int first = 0, last = 0; first < count(extrema); first = ++last) {
    while (last + 1 < count(extrema) && areClose(extrema[last], extrema[last + 1])) ++last;
    const ArcExtremum low = extrema[first];
    const ArcExtremum high = extrema[last];
    if (low.isMinimum != high.isMinimum) {
      extrema[kept++] = low;
      extrema[kept++] = high;
    } else {
      extrema[kept] = extrema[(first + last) / 2];
      extrema[kept++].isMinimum = low.isMinimum;
    }
  }
  extrema.resize(kept);
}

}  // namespace

void findArcExtrema(const ArcTree& first, double firstSide, const Pose& pose, const ArcTree& second, double secondSide,
                    Scope& scope, std::vector<ArcExtremum>& extrema) {
  extrema.clear();
  const PosedTree firstParty{first, firstSide, pose};
  const PosedTree secondParty{second, secondSide, {pose.toLocal({}), {pose.axis.x, -pose.axis.y}}};
  ArcPairScan search(firstParty, secondParty, scope, extrema);
  for (const Arc& root : second.rootsNear(pose.toWorld(first.centre()), first.radius() + scope.widest())) {
    search.scan(first.whole(), root, 0);
  }
  mergeClusters(extrema, 1e-2 * first.radius(), scope.noise);
}

}  // namespace pendula
