#include "contact/soft/seam_detector.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "geometry/broad_phase.hpp"
#include "geometry/manifold_ties.hpp"

namespace pendula {
namespace {

/// At the mouth of a seam, a body may yet turn back.
bool isAtMouth(const Outline& outline, const SurfacePoint& surface, double size) {
  return std::any_of(outline.points.begin(), outline.points.end(),
                     [&](Vec2 corner) { return norm(corner - surface.point) < size / 64; });
}

}  // namespace

SeamDetector::SeamDetector(const Model& model, const InternalEdges& edges, ContactEvents& news)
    : model_(model), edges_(edges), news_(news) {
  for (const int body : model.contactPairs.bodies()) {
    const Body& it = model.bodies[body];
    if (it.mobility != Mobility::Static || isThin(model.outlineOf(body))) continue;
    const Pose pose = Pose::of(it.position, it.angle);
    solids_.push_back({body, pose, boxAround(model.outlineOf(body), pose)});
  }
}

int SeamDetector::solidAgainst(int solid, int thin, const ClosestPoints& closest, double size) {
  const Outline particle;
  for (const Solid& other : solids_) {
    if (other.body == solid || !other.box.overlaps(Box::around(closest.second, kSeamWidth * size))) continue;
    const int rule = model_.contactPairs.coverOf(thin, other.body).rule;
    if (rule < 0) continue;
    const Outline& outline = edges_.outlineOf(other.body, thin, rule);
    const ClosestPoints facing = search_.nearest({particle, {closest.second}}, {outline, other.pose});
    if (std::abs(facing.distance) <= kSeamWidth * size && norm(facing.normal + closest.normal) < 1e-3 &&
        !isAtMouth(outline, facing.onSecond, size))
      return other.body;
  }
  return -1;
}

void SeamDetector::check(State& state, const SoftPair& pair, const PairMotion& motion,
                         const std::vector<ClosestPoints>& extrema, double size) {
  if (solids_.size() < 2 || state.soft.warnedOfSeam) return;
  const bool firstIsThin = isThin(model_.outlineOf(pair.first));
  const int thin = firstIsThin ? pair.first : pair.second;
  const int solid = firstIsThin ? pair.second : pair.first;
  if (!isThin(model_.outlineOf(thin)) || isThin(model_.outlineOf(solid)) ||
      model_.bodies[solid].mobility != Mobility::Static || model_.contactRules[pair.rule].margin > 0)
    return;
  for (const ClosestPoints& extremum : extrema) {
    const ClosestPoints closest = firstIsThin ? extremum : extremum.swapped();
    const Vec2 velocity = motion.velocityAt(extremum);
    const bool movesAlong = std::abs(cross(velocity, closest.normal)) > std::abs(dot(velocity, closest.normal));
    if (closest.distance > kSeamWidth * size || !movesAlong ||
        isAtMouth(model_.outlineOf(solid), closest.onSecond, size))
      continue;
    const int other = solidAgainst(solid, thin, closest, size);
    if (other < 0) continue;
    state.soft.warnedOfSeam = true;
    news_.warnings.push_back(
        "At t = " + shortNumber(state.time) + " s " + ticked(model_.bodyName(thin)) + " slips between " +
        ticked(model_.bodyName(std::min(solid, other))) + " and " + ticked(model_.bodyName(std::max(solid, other))) +
        ". It has no thickness, so the soft contact " + ticked(model_.contactName(pair.rule)) +
        " does not keep it out of their seam. Give the contact a `margin`, or make the two one shape.");
    return;
  }
}

}  // namespace pendula
