// The part of ContactFinder that decides on which side of a thin wall a body is, where it lies on that wall and has no
// thickness either.

#include "contact/rigid/contact_finder.hpp"
#include "contact/rigid/contact_rows.hpp"
#include "geometry/manifold_ties.hpp"

namespace pendula {
namespace {

/// What is asked, in this order, where no contact of the pair has a side yet.
enum class Evidence {
  NextWall,  ///< the body slides on from a wall that ends here
  Gap,
  Velocity,
  Support,  ///< the body rests on something that lies along the wall
  Grazing,  ///< a velocity so nearly along the wall that the body may only have touched it and be leaving
  Force,    ///< it is on the side from which the wall holds it up
  Count,
};

bool isAtEndOfFace(const ContactPoint& point, double zone) {
  const int face = point.id.isFace(true) ? 0 : 2;
  return std::min(point.room[face], point.room[face + 1]) <= 4 * zone;
}

/// Whether the wall's faces at this point's place have different directions.
bool isAtBend(const ContactPoint& point, const std::vector<ContactPoint>& points, double zone) {
  return std::any_of(points.begin(), points.end(), [&](const ContactPoint& other) {
    return other.id.kind == point.id.kind && norm(other.location() - point.location()) <= 4 * zone &&
           std::abs(dot(other.closest.normal, point.closest.normal)) < 1 - kParallel;
  });
}

}  // namespace

void ContactFinder::chooseWallSides(const State& state, const CandidatePair& candidate, const PlacedPair& pair,
                                    std::vector<ContactPoint>& points) {
  const Margins margins = context_.marginsFor(pair);
  const double size = sizeOfPair(pair.first.outline, pair.second.outline);
  sided_.clear();
  for (const Contact& old : entriesOf(known_, candidate.first, candidate.second)) {
    // An open contact that is back at a gap of 0 with speed may have been round the end of the wall meanwhile.
    const double speed = dot(old.point.closest.normal, pair.velocityAt(old.point.closest));
    const bool hasFlown = !old.isPersistent() && std::abs(speed) * (state.time - state.rigid.settledAt) > 1e-3 * size;
    if (!hasFlown && std::abs(old.point.gap()) <= margins.zone) sided_.push_back(old.point);
  }
  // A rod that starts to turn on a wall moves off it both ways, so the start goes by the middle of what touches.
  Box extent = Box::around(points[0].location(), 0);
  for (const ContactPoint& point : points) extent.include(point.location());
  const Vec2 middle = 0.5 * (extent.low + extent.high);
  const auto beyond = [](double value, double noise) { return std::abs(value) > noise ? value : 0; };
  const auto evidence = [&](const ContactPoint& point, int rank) {
    const Vec2 velocity = pair.velocityAt(atStart_ ? ClosestPoints{0, middle, middle} : point.closest);
    const auto bySpeed = [&](double leastAngle) {
      return beyond((atStart_ ? 1 : -1) * dot(point.closest.normal, velocity),
                    margins.slack + leastAngle * norm(velocity));
    };
    switch (static_cast<Evidence>(rank)) {
      case Evidence::NextWall:
        if (!isAtEndOfFace(point, margins.zone) || isAtBend(point, points, margins.zone)) return 0.0;
        return sideOfSupport(candidate, point, margins.zone);
      case Evidence::Support: return sideOfSupport(candidate, point, margins.zone);
      case Evidence::Gap: return beyond(point.gap(), 1.5 * margins.slack);
      case Evidence::Velocity: return bySpeed(10 * std::sqrt(margins.zone / size));
      case Evidence::Grazing: return bySpeed(atStart_ ? kTypedAngle : kGrazingAngle);
      default:
        // What grazes the middle of a wall has come from the side to which it is about to return.
        return (atStart_ || isAtEndOfFace(point, margins.zone) ? 1 : -1) *
               closingAccelerationOf(state, candidate, pair, point);
    }
  };
  keepOneSideOfWalls(points, sided_, margins.zone, size, static_cast<int>(Evidence::Count), std::cref(evidence));
}

/// 1 if a persistent contact of one of the two bodies, at the same place, pushes that body the same way; −1 if it
/// pushes the other way.
double ContactFinder::sideOfSupport(const CandidatePair& candidate, const ContactPoint& point, double zone) const {
  for (const Contact& old : known_) {
    for (const int body : {candidate.first, candidate.second}) {
      if (!old.isPersistent() || !context_.model.bodies[body].isFree() || (old.first != body && old.second != body))
        continue;
      const double sameOrder = (old.first == body) == (candidate.first == body) ? 1 : -1;
      for (const double sense : {1.0, -1.0}) {
        if (coincide(old.point, point, zone, sense)) return sense * sameOrder;
      }
    }
  }
  return 0;
}

/// About how fast the gap would close without the contact: −gap''.
double ContactFinder::closingAccelerationOf(const State& state, const CandidatePair& candidate, const PlacedPair& pair,
                                            const ContactPoint& point) {
  if (!std::exchange(accelerated_, true)) context_.accelerateFreelyAt(state);
  std::array<Row, 2> rows;
  writeContactRows(context_.model, {candidate.cover.rule, -1, candidate.first, candidate.second, point}, pair,
                   context_.dynamics.variableRates, rows);
  return -(rows[0].times(context_.dynamics.acceleration) + rows[0].bias);
}

}  // namespace pendula
