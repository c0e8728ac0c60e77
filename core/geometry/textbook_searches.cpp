#include "geometry/textbook_searches.hpp"

#include "geometry/arc_tree.hpp"

namespace pendula {
namespace {

bool isEndless(const Outline& outline) { return !(outline.reach < kInfinity); }

/// The parameters of a bounded outline.
Interval parameterRange(const Outline& outline) {
  if (!outline.points.empty()) return {0, count(outline.points) - (outline.open ? 1.0 : 0.0)};
  if (!outline.open) return {0, 2 * kPi};
  const Arc& whole = outline.arcs->whole();
  return {whole.from.s, whole.to.s};
}

double withinRange(const Outline& outline, double s) {
  if (isEndless(outline)) return s;
  const Interval range = parameterRange(outline);
  return outline.open ? std::clamp(s, range.low, range.high) : s - range.high * std::floor(s / range.high);
}

/// In the outline's frame. A line or a graph is given by x, and its tangent then runs against its parameter.
Knot localKnot(const Outline& outline, double s) {
  if (outline.kind == ShapeKind::Line) return {s, {s, 0}, {-1, 0}, -1};
  if (outline.kind == ShapeKind::Graph) {
    Knot knot = outline.curve->at(-s);
    knot.speed = -knot.speed;
    return knot;
  }
  if (outline.curve) return outline.curve->at(s);
  if (outline.points.empty()) return {s, outline.a * Pose::of({}, s).axis, perp(Pose::of({}, s).axis), outline.a};
  const int edge = std::min(static_cast<int>(s), count(outline.points) - (outline.open ? 2 : 1));
  const Vec2 along = outline.points[(edge + 1) % count(outline.points)] - outline.points[edge];
  return {s, outline.points[edge] + (s - edge) * along, along / norm(along), norm(along)};
}

/// Half the squared distance, with its gradient.
struct Trial {
  Vec2 at;
  std::array<Knot, 2> knots;
  double value = 0;
  Vec2 gradient;
};

struct Objective {
  const Placed& first;
  const Placed& second;
  std::int64_t evaluations = 0;

  Trial operator()(Vec2 at) {
    ++evaluations;
    if (!std::isfinite(at.x + at.y)) return {at, {}, kNaN, {kNaN, kNaN}};
    const auto knotOn = [](const Placed& body, double s) {
      Knot knot = localKnot(body.outline, withinRange(body.outline, s));
      knot.point = body.pose.toWorld(knot.point);
      knot.tangent = body.pose.rotate(knot.tangent);
      return knot;
    };
    const Knot a = knotOn(first, at.x);
    const Knot b = knotOn(second, at.y);
    const Vec2 apart = b.point - a.point;
    // Past the end of an open wall nothing changes.
    const auto moves = [](const Placed& body, double s) {
      return !body.outline.open || withinRange(body.outline, s) == s;
    };
    return {at,
            {a, b},
            dot(apart, apart) / 2,
            {moves(first, at.x) ? -a.speed * dot(apart, a.tangent) : 0,
             moves(second, at.y) ? b.speed * dot(apart, b.tangent) : 0}};
  }

  [[nodiscard]] SearchResult resultOf(const Trial& trial, bool converged) const {
    const Knot& a = trial.knots[0];
    const Knot& b = trial.knots[1];
    const Vec2 apart = b.point - a.point;
    // A point faces every way, and a thin wall both ways.
    const auto normalOf = [](const Placed& body, const Knot& knot, Vec2 toOther) {
      if (body.outline.kind == ShapeKind::Point) return toOther / norm(toOther);
      const bool turns =
          body.outline.open ? dot(knot.normal(), toOther) < 0 : body.outline.hollow && body.side.sign < 0;
      return turns ? -knot.normal() : knot.normal();
    };
    return {norm(apart), dot(normalOf(first, a, apart), normalOf(second, b, -apart)),
            evaluations, a.point,
            b.point,     {withinRange(first.outline, trial.at.x), withinRange(second.outline, trial.at.y)},
            converged};
  }
};

bool isLevel(const Trial& trial, double tolerance) { return norm(trial.gradient) <= tolerance * (1 + trial.value); }

/// Of a line or a graph, the stretch that can be nearer to the other body than the point straight below it.
Interval gridRange(const Placed& body, const Placed& other) {
  if (!isEndless(body.outline)) return parameterRange(body.outline);
  const Vec2 centre = body.pose.toLocal(other.pose.origin);
  const double height = std::abs(centre.y - localKnot(body.outline, centre.x).point.y);
  const double width = (height < kInfinity ? height : 10) + 2 * other.outline.reach;
  return {centre.x - width, centre.x + width};
}

double parameterOf(const Outline& outline, const SurfacePoint& surface, Vec2 outward) {
  if (isEndless(outline)) return surface.point.x;
  return withinRange(outline, surface.kind == SurfaceKind::Round ? std::atan2(outward.y, outward.x) : surface.s);
}

}  // namespace

SearchResult searchGrid(const Placed& first, const Placed& second, int size) {
  Objective objective{first, second};
  const Interval across = gridRange(first, second);
  const Interval down = gridRange(second, first);
  const auto nodeOf = [&](Interval range, const Outline& outline, int k) {
    return range.low + (range.high - range.low) * k / (outline.open || isEndless(outline) ? size - 1 : size);
  };
  Trial best{.value = kInfinity};
  for (int i = 0; i < size; ++i) {
    for (int j = 0; j < size; ++j) {
      const Trial trial = objective({nodeOf(across, first.outline, i), nodeOf(down, second.outline, j)});
      if (trial.value < best.value) best = trial;
    }
  }
  return objective.resultOf(best, best.value < kInfinity);
}

SearchResult searchDownhill(const Placed& first, const Placed& second, Vec2 guess) {
  Objective objective{first, second};
  Trial now = objective(guess);
  std::array<Vec2, 2> inverse{{{1, 0}, {0, 1}}};  // of the Hessian, by rows
  const auto times = [&](Vec2 v) { return Vec2{dot(inverse[0], v), dot(inverse[1], v)}; };
  for (int i = 0; i < 200 && !isLevel(now, 1e-9); ++i) {
    Vec2 step = -times(now.gradient);
    // Short steps keep it in the dip that it started in.
    step = std::min(1.0, 0.25 / norm(step)) * step;
    Trial next = objective(now.at + step);
    for (int halving = 0; halving < 30 && !(next.value < now.value + 1e-4 * dot(step, now.gradient)); ++halving) {
      step = step / 2;
      next = objective(now.at + step);
    }
    if (!(next.value < now.value)) break;
    const Vec2 change = next.gradient - now.gradient;
    if (const double curving = dot(step, change); curving > 0) {
      const Vec2 image = times(change);
      const Vec2 mixed = (1 + dot(change, image) / curving) * step - image;
      inverse[0] += (step.x * mixed - image.x * step) / curving;
      inverse[1] += (step.y * mixed - image.y * step) / curving;
    }
    now = next;
  }
  return objective.resultOf(now, isLevel(now, 1e-6));
}

SearchResult searchForRoot(const Placed& first, const Placed& second, Vec2 guess) {
  constexpr double kNudge = 1e-7;
  Objective objective{first, second};
  Trial now = objective(guess);
  for (int i = 0; i < 60 && !isLevel(now, 1e-13); ++i) {
    Vec2 byFirst = (objective(now.at + Vec2{kNudge, 0}).gradient - now.gradient) / kNudge;
    Vec2 bySecond = (objective(now.at + Vec2{0, kNudge}).gradient - now.gradient) / kNudge;
    // A point has no parameter to solve for.
    if (byFirst == Vec2()) byFirst = {1, 0};
    if (bySecond == Vec2()) bySecond = {0, 1};
    const Vec2 step = Vec2{cross(bySecond, now.gradient), cross(now.gradient, byFirst)} / cross(byFirst, bySecond);
    const Trial next = objective(now.at + std::min(1.0, 1 / norm(step)) * step);
    if (!std::isfinite(next.value)) break;
    now = next;
  }
  return objective.resultOf(now, isLevel(now, 1e-9));
}

SearchResult searchWithBounds(const Placed& first, const Placed& second) {
  PairSearch search;
  const ClosestPoints closest = search.nearest(first, second);
  const auto normalOf = [](const Placed& body, const SurfacePoint& surface, Vec2 otherwise) {
    const bool smooth = surface.kind == SurfaceKind::Straight || surface.kind == SurfaceKind::Curved;
    return smooth ? -surface.side * perp(body.pose.rotate(surface.tangent)) : otherwise;
  };
  return {closest.distance,
          dot(normalOf(first, closest.onFirst, closest.normal), normalOf(second, closest.onSecond, -closest.normal)),
          std::max<std::int64_t>(1, search.evaluations()),
          closest.first,
          closest.second,
          {parameterOf(first.outline, closest.onFirst, first.pose.unrotate(closest.normal)),
           parameterOf(second.outline, closest.onSecond, second.pose.unrotate(-closest.normal))},
          closest.distance < kInfinity};
}

}  // namespace pendula
