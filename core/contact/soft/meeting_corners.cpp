#include "contact/soft/meeting_corners.hpp"

#include <algorithm>

namespace pendula {
namespace {

constexpr double kPenetrations = 3;
constexpr double kDistances = 1.5;

bool isAtCorner(const ClosestPoints& extremum, bool ofFirst) {
  return !extremum.isMaximum && (ofFirst ? extremum.onFirst : extremum.onSecond).curvature == kInfinity &&
         (ofFirst ? extremum.onFirst : extremum.onSecond).kind == SurfaceKind::Corner;
}

/// Such a maximum already takes one of the two forces away.
bool haveMaximumBetween(const ClosestPoints& a, const ClosestPoints& b, const std::vector<ClosestPoints>& extrema) {
  return std::any_of(extrema.begin(), extrema.end(), [&](const ClosestPoints& it) {
    return it.isMaximum && it.onFirst.kind == SurfaceKind::Curved && it.onSecond.kind == SurfaceKind::Curved &&
           dot(it.middle() - a.middle(), it.middle() - b.middle()) <= 0;
  });
}

/// `own` with the limit that `deeper` sets as its depth. Its corner is on the first body if `ofFirst`.
ClosestPoints limitedBy(const ClosestPoints& own, const ClosestPoints& deeper, bool ofFirst, double margin) {
  const Vec2 ownCorner = ofFirst ? own.first : own.second;
  const Vec2 otherCorner = ofFirst ? deeper.second : deeper.first;
  const Vec2 apart = ofFirst ? otherCorner - ownCorner : ownCorner - otherCorner;
  const bool byOwn = kDistances * own.distance > -kPenetrations * deeper.distance;
  const ClosestPoints& source = byOwn ? own : deeper;
  const double factor = byOwn ? kDistances : -kPenetrations;
  ClosestPoints limited = own;
  limited.distance = margin - norm(apart) + factor * source.distance;
  limited.normal = factor * source.normal - (norm(apart) > 0 ? apart / norm(apart) : Vec2{});
  // The lines of both parts of the force pass through this corner.
  limited.first = limited.second = byOwn ? ownCorner : otherCorner;
  return limited;
}

}  // namespace

void limitDepthAtMeetingCorners(std::vector<ClosestPoints>& extrema, std::span<const ClosestPoints> lifted,
                                double margin, double coincident) {
  // From the shallowest, so that each is limited by depths that have not been limited themselves.
  for (int k = count(extrema) - 1; k > 0; --k) {
    const ClosestPoints own = extrema[k];
    const auto limitBy = [&](const ClosestPoints& deeper) {
      for (const bool ofFirst : {true, false}) {
        if (!isAtCorner(own, ofFirst) || !isAtCorner(deeper, !ofFirst) || haveMaximumBetween(own, deeper, extrema))
          continue;
        ClosestPoints limited = limitedBy(own, deeper, ofFirst, margin);
        limited.distance += coincident;
        if (limited.distance > extrema[k].distance) extrema[k] = limited;
      }
    };
    std::for_each(extrema.begin(), extrema.begin() + k, limitBy);
    for (const ClosestPoints& corner : lifted) {
      if (corner.distance <= own.distance) limitBy(corner);
    }
  }
}

}  // namespace pendula
