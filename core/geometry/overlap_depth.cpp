#include "geometry/overlap_depth.hpp"

#include "geometry/candidates.hpp"

namespace pendula {
namespace {

/// In order, in the world, and on straight edges close enough to meet an outline of this reach.
std::vector<Vec2> pointsAlong(const Placed& wall, double reach) {
  const std::vector<Vec2> corners = trace(wall.outline, 0, wall.outline.reach / 1000, 0, 0);
  std::vector<Vec2> points;
  for (int k = 0; k + 1 < count(corners); ++k) {
    const double wanted = std::clamp(16 * norm(corners[k + 1] - corners[k]) / reach, 8.0, 1024.0);
    const int pieces = wall.outline.curve ? 1 : static_cast<int>(wanted);  // a chord leaves its curve
    for (int piece = 0; piece < pieces; ++piece)
      points.push_back(wall.pose.toWorld(corners[k] + piece * (corners[k + 1] - corners[k]) / pieces));
  }
  points.push_back(wall.pose.toWorld(corners.back()));
  return points;
}

ClosestPoints footOf(PairSearch& search, const Placed& body, Vec2 point) {
  static const Outline kParticle;
  return search.nearest(body, {kParticle, {point}});
}

double depthInside(PairSearch& search, const Placed& wall, const Placed& closed) {
  double depth = 0;
  for (const Vec2 point : pointsAlong(wall, closed.outline.reach)) {
    // Outside a container is behind its wall, however far.
    if (closed.outline.hollow || norm(point - closed.pose.origin) < closed.outline.reach)
      depth = std::max(depth, -footOf(search, closed, point).distance);
  }
  return depth;
}

/// If `wall` changes from one side of `other` to the other, and not round an end, how far its lesser part sticks out.
double depthAcross(PairSearch& search, const Placed& wall, const Placed& other, double zone) {
  std::array<double, 2> furthest{};  // by side
  bool crosses = false;
  ClosestPoints last;  // the latest foot of a point that was clear of `other`
  last.onFirst.side = 0;
  bool hasTouched = false;
  for (const Vec2 point : pointsAlong(wall, other.outline.reach)) {
    const ClosestPoints foot = footOf(search, other, point);
    const int side = foot.onFirst.side;
    if (side != 0 && foot.distance <= zone) {
      hasTouched = true;
      continue;
    }
    // Between two parts of `other` the nearest side changes too, but at a distance.
    const bool isNear = hasTouched || last.distance + foot.distance <= norm(point - last.second) + zone;
    crosses = crosses || (side * last.onFirst.side < 0 && isNear);
    if (side != 0) furthest[side > 0 ? 1 : 0] = std::max(furthest[side > 0 ? 1 : 0], foot.distance);
    last = foot;
    hasTouched = false;
  }
  return crosses ? std::min(furthest[0], furthest[1]) : 0;
}

}  // namespace

double depthOfOverlap(PairSearch& search, const Placed& first, const Placed& second, double zone) {
  const double depth = -search.nearest(first, second).distance;
  const bool firstIsWall = first.outline.open && (!second.outline.open || first.outline.reach <= second.outline.reach);
  const Placed& wall = firstIsWall ? first : second;
  const Placed& other = firstIsWall ? second : first;
  if (depth > zone || !wall.outline.open || isRound(other)) return depth;
  // The points of a wall that is far the larger are many, and too far apart to tell much.
  if (depth < -zone && wall.outline.reach > 4 * other.outline.reach) return depth;
  const double hidden = other.outline.open ? depthAcross(search, wall, other, zone) : depthInside(search, wall, other);
  return hidden > zone ? hidden : depth;
}

}  // namespace pendula
