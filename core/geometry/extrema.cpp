#include "geometry/extrema.hpp"

#include "base/failure.hpp"

namespace pendula {
namespace {

bool isOneSigned(Interval range) { return range.low > 0 || range.high < 0; }

struct PointProbe {
  Vec2 centre;

  Support operator()(Vec2 /*normal*/) const { return {centre}; }
  [[nodiscard]] static double reach() { return 0; }
  [[nodiscard]] static Interval radiusBetween(Vec2 /*normal*/, Vec2 /*other*/) { return {}; }
};

/// With h² = (a·nx)² + (b·ny)², the point with the normal n is (a²·nx, b²·ny)/h, and the radius there is a²b²/h³.
struct EllipseProbe {
  double a;
  double b;
  Vec2 centre;
  Pose pose;

  [[nodiscard]] double heightAlong(Vec2 local) const { return norm({a * local.x, b * local.y}); }
  [[nodiscard]] double radiusAt(double height) const { return square(a * b) / (height * height * height); }
  [[nodiscard]] double reach() const { return std::max(a, b); }

  Support operator()(Vec2 normal) const {
    const Vec2 local = pose.unrotate(normal);
    const double height = heightAlong(local);
    return {pose.toWorld(Vec2{a * a * local.x, b * b * local.y} / height), radiusAt(height)};
  }

  [[nodiscard]] Interval radiusBetween(Vec2 normal, Vec2 other) const {
    const Vec2 from = pose.unrotate(normal);
    const Vec2 to = pose.unrotate(other);
    Interval heights = Interval::between(heightAlong(from), heightAlong(to));
    const auto include = [&](double h) { heights = {std::min(heights.low, h), std::max(heights.high, h)}; };
    if (from.y * to.y <= 0) include(a);
    if (from.x * to.x <= 0) include(b);
    return {radiusAt(heights.high), radiusAt(heights.low)};
  }
};

/// Finds the zeros of the offset for a convex probe that has every normal. Neighbouring arcs share their knots, and a
/// zero counts where the sign changes, so minima and maxima alternate even where round-off decides.
template <class Probe>
struct TrackScan {
  static constexpr bool kIsPoint = std::is_same_v<Probe, PointProbe>;

  const ArcTree& track;
  Probe probe;
  double side;
  Scope& scope;
  std::vector<Extremum>& found;
  bool overhangs = false;
  double floor = kInfinity;  ///< the scope shrinks to the nearest minimum so far, but not below this

  void run() {
    for (const Arc& root : track.rootsNear(probe.centre, scope.widest() + probe.reach())) scan(root);
  }

  [[nodiscard]] Facing facing(const Knot& knot) const { return Facing::of(knot, probe(-side * knot.normal()), side); }

  void add(const Extremum& extremum) {
    if (!scope.covers(extremum.distance)) return;
    found.push_back(extremum);
    if (!extremum.isMinimum || floor == kInfinity) return;
    scope.above = scope.below = std::min(scope.above, std::max(floor, std::abs(extremum.distance)));
  }

  void scan(const Arc& arc) {
    scope.visit();
    if (arc.kind == ArcKind::Missing) return;
    if (!(squaredDistance(arc.box, probe.centre) <= square(scope.widest() + probe.reach() + scope.noise))) return;
    if (arc.kind == ArcKind::Mixed) return scanParts(track.partsOf(arc));
    if (arc.kind == ArcKind::Straight) return scanStraight(arc);
    if (arc.kind == ArcKind::Curved) return scanCurved(arc, facing(arc.from), facing(arc.to), 0);
    if (kIsPoint || arc.kind == ArcKind::Seam) scanJoint(arc);
  }

  void scanParts(const std::vector<Arc>& parts) {
    const bool backwards = floor < kInfinity && squaredDistance(parts.back().box, probe.centre) <
                                                    squaredDistance(parts.front().box, probe.centre);
    for (int k = 0; k < count(parts); ++k) scan(parts[backwards ? count(parts) - 1 - k : k]);
  }

  void scanStraight(const Arc& arc) {
    const Extremum extremum = extremumOnLine(arc, probe(-side * arc.from.normal()), side);
    if (!kIsPoint || overhangs) {
      if (extremum.overhang <= scope.noise + (overhangs ? 3 * std::abs(extremum.distance) : 0)) add(extremum);
    } else if ((arc.endlessBefore || facing(arc.from).offset < 0) && (arc.endlessAfter || facing(arc.to).offset >= 0)) {
      add(extremum);
    }
  }

  void scanJoint(const Arc& arc) {
    const Facing before = facing(arc.from);
    // A point square to the start of an open wall has its foot there, as one square to the end has it on the last arc.
    // Where a straight arc has a foot up to round-off past its end, a corner must agree.
    const auto slack = [&](const Knot& knot) {
      return overhangs && arc.kind == ArcKind::Corner && knot.curvature == 0 ? scope.noise : 0;
    };
    const bool rises = before.offset < -slack(arc.from) || (before.offset == 0 && arc.from.speed < 0);
    if (rises == (facing(arc.to).offset < slack(arc.to))) return;
    Extremum extremum{before, &arc, side * arc.from.normal(), rises};
    if (arc.kind == ArcKind::Corner) {
      if (!rises && arc.wallEnd) return;
      // A corner is a minimum from its convex side, and a maximum from its concave side.
      const Vec2 apart = probe.centre - arc.from.point;
      extremum.distance = arc.convex == rises ? norm(apart) : -norm(apart);
      if (extremum.distance != 0) extremum.normal = apart / extremum.distance;
    }
    add(extremum);
  }

  void scanCurved(const Arc& arc, const Facing& a, const Facing& b, int depth) {
    scope.work += 25;
    const Interval radius = probe.radiusBetween(perp(arc.rightmost), perp(arc.leftmost));
    const double turn = arc.curvature.largest() * arc.length;
    const Zeros zeros = zerosBetween(a, b, {side * arc.curvature, radius, arc.length, radius.high * turn}, scope);
    if (zeros == Zeros::None) return;
    if (zeros == Zeros::Unknown && scope.mayRefine(arc, depth)) {
      const std::vector<Arc>& parts = track.partsOf(arc);
      const Facing middle = facing(parts.front().to);
      scanPart(parts.front(), a, middle, depth + 1);
      scanPart(parts.back(), middle, b, depth + 1);
    } else if ((a.offset < 0) != (b.offset < 0)) {
      const Facing zero = zeroBetween(track.curve(), probe, side, a, b, scope);
      add({zero, &arc, side * zero.knot.normal(), a.offset < 0});
    }
  }

  void scanPart(const Arc& part, const Facing& a, const Facing& b, int depth) {
    if (part.kind != ArcKind::Curved) return scan(part);
    scanCurved(part, a, b, depth);
  }
};

void feetOnCircle(const Outline& circle, Vec2 point, std::vector<Extremum>& feet) {
  static const Arc kRound{ArcKind::Curved};
  const double length = norm(point);
  const Vec2 outward = length > 0 ? point / length : Vec2{1, 0};
  for (const Vec2 normal : {outward, -outward}) {
    const Knot knot{std::atan2(normal.y, normal.x), circle.a * normal, perp(normal), circle.a, 1 / circle.a};
    feet.push_back({Facing::of(knot, {point}, 1), &kRound, normal, feet.empty()});
  }
}

/// A distance within which a graph is likely to have a point.
double firstGuess(const ArcTree& graph, Vec2 point) {
  const double height = std::abs(graph.curve().at(-point.x).point.y - point.y);
  return height < 1 ? height : 1;
}

}  // namespace

void Scope::visit() {
  constexpr int kMostVisits = 4'000'000;
  work += 4;
  ++evaluations;
  if (++visits > kMostVisits) giveUp();
}

void Scope::giveUp() { throw RunError("an outline has too many bends or kinks near another body to be searched"); }

bool Scope::mayRefine(const Arc& arc, int depth) {
  // The budget runs out only where the distance is nearly constant, as for a disc in a groove of its own radius.
  constexpr int kDeepest = 16;
  constexpr int kBudget = 400;
  constexpr int kAlwaysAllowed = 3;
  return !arc.indivisible && depth < kDeepest && (depth < kAlwaysAllowed || ++refinements <= kBudget);
}

Zeros zerosBetween(const Facing& a, const Facing& b, const StretchBounds& bounds, const Scope& scope) {
  const auto slopeFor = [&](Interval distance) {
    return Interval{1, 1} + bounds.curvature * (distance + bounds.radius);
  };
  const double ends = std::abs(a.offset) + std::abs(b.offset);
  double offset = std::abs(a.offset) + std::abs(a.distance) + bounds.length + bounds.travel;
  Interval slope;
  // Each of the two equations for the rates sharpens the other's bound.
  for (int round = 0; round < 2; ++round) {
    const double swing = bounds.curvature.largest() * bounds.length * offset / 2 + scope.noise;
    const double middle = (a.distance + b.distance) / 2;
    if (middle - swing > scope.above || middle + swing < -scope.below) return Zeros::None;
    slope = slopeFor({middle - swing, middle + swing});
    if (isOneSigned(slope)) return Zeros::AtMostOne;
    offset = std::fmin(offset, (ends + slope.largest() * bounds.length) / 2);
  }
  if ((a.offset < 0) != (b.offset < 0)) return Zeros::Unknown;
  // To reach 0 and come back, the offset must move both ways.
  const double toward = a.offset < 0 ? slope.high : -slope.low;
  const double back = a.offset < 0 ? -slope.low : slope.high;
  return std::abs(a.offset) / toward + std::abs(b.offset) / back > bounds.length ? Zeros::None : Zeros::Unknown;
}

Extremum extremumOnLine(const Arc& arc, const Support& probe, double side) {
  Knot knot = arc.from;
  const double along = dot(probe.point - knot.point, knot.tangent);
  const double distance = side * dot(probe.point - knot.point, knot.normal());
  knot.point += along * knot.tangent;
  knot.curvature = 0;
  knot.s += (arc.to.s - arc.from.s) * (arc.length < kInfinity ? along / arc.length : along);
  const double before = arc.endlessBefore ? 0 : -along;
  const double after = arc.endlessAfter ? 0 : dot(probe.point - arc.to.point, knot.tangent);
  return {{knot, probe, 0, distance}, &arc, side * knot.normal(), probe.radius >= 0, std::max({0.0, before, after})};
}

void findFeet(const Outline& track, Vec2 point, Feet wanted, Scope& scope, std::vector<Extremum>& feet) {
  feet.clear();
  if (track.kind == ShapeKind::Circle) return feetOnCircle(track, point, feet);
  const ArcTree& arcs = *track.arcs;
  Scope own = scope;
  own.above = own.below = scope.widest();
  TrackScan<PointProbe> search{arcs, {point}, 1, own, feet, wanted == Feet::WithOverhang};
  if (wanted == Feet::WithOverhang) {
    search.run();
  } else {
    search.floor = std::min(scope.widest(), 1e300);
    const auto remoteness = [](const Extremum& foot) { return foot.isMinimum ? std::abs(foot.distance) : kInfinity; };
    double reach = arcs.isGraph() ? std::max(search.floor, 1.01 * firstGuess(arcs, point) + scope.noise) : kInfinity;
    for (int round = 0; round < 48; ++round, reach = 2 * reach + 1e-3) {
      own.restart(reach, reach);
      search.run();
      const auto nearest = std::min_element(feet.begin(), feet.end(), [&](const Extremum& a, const Extremum& b) {
        return remoteness(a) < remoteness(b);
      });
      if (nearest != feet.end() && nearest->isMinimum) {
        std::iter_swap(feet.begin(), nearest);
        break;
      }
      feet.clear();
      if (reach == kInfinity) break;
    }
  }
  scope.work = own.work;
}

void findEllipseExtrema(const ArcTree& track, double side, const Outline& ellipse, const Pose& pose, Scope& scope,
                        std::vector<Extremum>& extrema) {
  const int first = count(extrema);
  TrackScan<EllipseProbe>{track, {ellipse.a, ellipse.b, pose.origin, pose}, side, scope, extrema}.run();
  for (int k = first; k < count(extrema); ++k) {
    const Vec2 local = pose.unrotate(-extrema[k].normal);
    extrema[k].probe.s = std::atan2(ellipse.b * local.y, ellipse.a * local.x);
  }
}

}  // namespace pendula
