#include "contact/soft/seam_detector.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "geometry/broad_phase.hpp"
#include "geometry/manifold_ties.hpp"

namespace pendula {
namespace {

/// Faces within this share of the size of each other form a seam.
constexpr double kSeamWidth = 1e-6;

/// At the mouth of a seam, a body may yet turn back.
bool isAtMouth(const Outline& outline, const SurfacePoint& surface, double size) {
  return std::any_of(outline.points.begin(), outline.points.end(),
                     [&](Vec2 corner) { return norm(corner - surface.point) < size / 64; });
}

}  // namespace

SeamDetector::SeamDetector(const Model& model, ContactEvents& news) : model_(model), news_(news) {
  for (const int body : model.contactPairs.bodies()) {
    const Body& it = model.bodies[body];
    if (it.mobility != Mobility::Static || isThin(model.outlineOf(body))) continue;
    const Pose pose = Pose::of(it.position, it.angle);
    solids_.push_back({body, pose, boxAround(model.outlineOf(body), pose)});
  }
}

int SeamDetector::solidAgainst(int solid, Vec2 foot, Vec2 outward, double size) {
  const Outline particle;
  for (const Solid& other : solids_) {
    if (other.body == solid || !other.box.overlaps(Box::around(foot, kSeamWidth * size))) continue;
    const Outline& outline = model_.outlineOf(other.body);
    const ClosestPoints closest = search_.nearest({particle, {foot}}, {outline, other.pose});
    if (std::abs(closest.distance) <= kSeamWidth * size && norm(closest.normal - outward) < 1e-3 &&
        !isAtMouth(outline, closest.onSecond, size))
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
    const int other = solidAgainst(solid, closest.second, -closest.normal, size);
    if (other < 0 || model_.contactPairs.coverOf(thin, other).rule < 0) continue;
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
