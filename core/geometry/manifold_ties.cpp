#include "geometry/manifold_ties.hpp"

namespace pendula {
namespace {

bool isSamePlace(const ContactPoint& a, const ContactPoint& b, double zone) {
  return norm(a.location() - b.location()) <= 4 * zone;
}

/// 1 or −1 if the normals are parallel, and else 0.
double senseOf(const ContactPoint& a, const ContactPoint& b) {
  const double product = dot(a.closest.normal, b.closest.normal);
  return std::abs(product) > 1 - kParallel ? signOf(product) : 0;
}

/// Whether `a` lies on the tangent at `b`.
bool isInLine(const ContactPoint& a, const ContactPoint& b, double zone) {
  const Vec2 apart = a.location() - b.location();
  return std::abs(dot(apart, b.closest.normal)) <= 8 * zone + kParallel * norm(apart);
}

/// The contact points at one place where a wall is listed from both sides.
class TwoSidedPlace {
 public:
  TwoSidedPlace(const std::vector<ContactPoint>& points, const ContactPoint& member, double zone)
      : member_(member), zone_(zone) {
    for (const ContactPoint& point : points) {
      if (isSamePlace(point, member, zone)) points_.push_back(point);
    }
    // At a bend the normals differ, and the wall that goes on through the place tells the sides apart.
    for (const auto on : {&ClosestPoints::onFirst, &ClosestPoints::onSecond}) {
      const auto hasSide = [&](const ContactPoint& point) { return (point.closest.*on).side != 0; };
      const auto isOnLeft = [&](const ContactPoint& point) { return (point.closest.*on).side < 0; };
      if (std::all_of(points_.begin(), points_.end(), hasSide) && std::any_of(points_.begin(), points_.end(), isOnLeft))
        wall_ = on;
    }
  }

  /// 1 or −1, or 0 for a contact point that says nothing of the side.
  [[nodiscard]] double sideOf(const ContactPoint& point) const {
    if (isSamePlace(point, member_, zone_))
      return wall_ != nullptr ? (point.closest.*wall_).side : senseOf(point, member_);
    for (const ContactPoint& own : points_) {
      if (senseOf(point, own) != 0 && isInLine(point, own, zone_)) return senseOf(point, own) * sideOf(own);
    }
    return 0;
  }

  /// The side that the evidence is for, or 0. The concave side of a bend must have it on both of its faces.
  [[nodiscard]] double sideBy(const SideEvidence& evidence, int rank) const {
    const auto isConcave = [&](const ContactPoint& point) { return point.vertexPair < 0 && sideOf(point) != 0; };
    const auto concave = std::find_if(points_.begin(), points_.end(), isConcave);
    const double side = sideOf(concave != points_.end() ? *concave : member_);
    double least = kInfinity;
    for (const ContactPoint& point : points_) {
      if (sideOf(point) == side) least = std::min(least, evidence(point, rank));
    }
    return signOf(least) * side;
  }

  void keep(double side, std::vector<ContactPoint>& points) const {
    std::erase_if(points, [&](const ContactPoint& point) {
      return isSamePlace(point, member_, zone_) && sideOf(point) == -side;
    });
  }
  [[nodiscard]] double ownSide() const { return sideOf(member_); }

 private:
  ContactPoint member_;
  double zone_;
  std::vector<ContactPoint> points_;
  SurfacePoint ClosestPoints::*wall_ = nullptr;
};

/// Where two walls lie flat on each other, a bend of one also fits against the back of the other. Its concave side is
/// no vertex, so it is listed from that wrong side alone. The same goes for all that is near a contact: beside an
/// inflection, a wall stays within `zone` of its tangent for a length of about ∛(zone·size²).
void dropPointsBehind(std::vector<ContactPoint>& points, std::span<const ContactPoint> known, double zone,
                      double size) {
  const double near = 4 * std::cbrt(zone * square(size));
  std::erase_if(points, [&](const ContactPoint& point) {
    const int vertex = point.id.isFace(true) ? 2 : 0;
    const bool liesFlat = std::min(point.room[vertex], point.room[vertex + 1]) <= 4 * zone;
    const auto facesBack = [&](const ContactPoint& old) {
      return senseOf(point, old) < 0 && isInLine(old, point, zone) &&
             (liesFlat || norm(old.location() - point.location()) <= near);
    };
    const auto isThis = [&](const ContactPoint& old) { return coincide(point, old, zone); };
    return std::any_of(known.begin(), known.end(), facesBack) && std::none_of(known.begin(), known.end(), isThis);
  });
}

/// Where the ends of two walls pass each other at a small angle θ, one end lies on the other wall, and the other end is
/// within `zone` behind its wall for as far as zone/sin θ. They are still alternatives, and the greater gap holds.
void dropPassedEnds(std::vector<ContactPoint>& points, double zone) {
  for (int k = count(points) - 1; k >= 0; --k) {
    const ContactPoint& point = points[k];
    const auto contradicts = [&](const ContactPoint& other) {
      const double sine = std::abs(cross(point.closest.normal, other.closest.normal));
      const bool hasEnd = point.closest.onFirst.side * point.closest.onSecond.side * other.closest.onFirst.side *
                              other.closest.onSecond.side ==
                          0;
      return hasEnd && other.vertexPair < 0 && other.id.kind != point.id.kind && other.gap() > point.gap() &&
             dot(point.closest.normal, other.closest.normal) < 0 && sine > kParallel &&
             sine * norm(point.location() - other.location()) <= 2 * zone;
    };
    if (point.vertexPair < 0 && point.gap() < 0 && std::any_of(points.begin(), points.end(), contradicts))
      points.erase(points.begin() + k);
  }
}

}  // namespace

bool coincide(const ContactPoint& a, const ContactPoint& b, double zone, double sense) {
  return senseOf(a, b) == sense && isSamePlace(a, b, zone);
}

void keepOneSideOfWalls(std::vector<ContactPoint>& points, std::span<const ContactPoint> known, double zone,
                        double size, int ranks, const SideEvidence& evidence) {
  dropPassedEnds(points, zone);
  const auto hasOpposite = [&](const ContactPoint& point) {
    return std::any_of(points.begin(), points.end(),
                       [&](const ContactPoint& other) { return coincide(point, other, zone, -1); });
  };
  const auto isUndecided = [&](const ContactPoint& point) {
    return std::any_of(points.begin(), points.end(), [&](const ContactPoint& other) {
      return isSamePlace(point, other, zone) && hasOpposite(other);
    });
  };
  const auto decide = [&](const TwoSidedPlace& place, int rank) {
    if (rank == ranks) return place.ownSide();
    if (rank >= 0) return place.sideBy(evidence, rank);
    double side = 0;
    for (const ContactPoint& point : known) side = side != 0 ? side : place.sideOf(point);
    for (const ContactPoint& point : points) side = side != 0 || isUndecided(point) ? side : place.sideOf(point);
    return side;
  };
  // After each decision its neighbours follow it, before any weaker evidence is asked.
  for (int rank = -1; rank <= ranks; ++rank) {
    for (int k = 0; k < count(points); ++k) {
      if (!hasOpposite(points[k])) continue;
      const TwoSidedPlace place(points, points[k], zone);
      const double side = decide(place, rank);
      const int before = count(points);
      if (std::abs(side) == 1) place.keep(side, points);
      if (count(points) == before) continue;
      rank = -2;
      break;
    }
  }
  dropPointsBehind(points, known, zone, size);
}

void keepWidestAxes(std::vector<ContactPoint>& points, double reach, double tolerance, double zone) {
  // Faces that are tangent at the vertices touch there too, which is the same axis once more.
  for (ContactPoint& point : points) {
    for (const ContactPoint& other : points) {
      if (point.vertexPair < 0 && other.vertexPair >= 0 && coincide(point, other, zone))
        point.vertexPair = other.vertexPair;
    }
  }
  for (int k = count(points) - 1; k >= 0; --k) {
    const ContactPoint& point = points[k];
    const bool isOutdone =
        point.vertexPair >= 0 && std::any_of(points.begin(), points.end(), [&](const ContactPoint& other) {
          return other.vertexPair == point.vertexPair &&
                 (other.gap() > point.gap() + tolerance || other.gap() > std::max(reach, point.gap()));
        });
    if (isOutdone) points.erase(points.begin() + k);
  }
  std::erase_if(points, [&](const ContactPoint& point) { return point.gap() > reach; });
}

void mergeDuplicates(std::vector<ContactPoint>& points, double zone) {
  for (int k = count(points) - 1; k > 0; --k) {
    for (int earlier = 0; earlier < k; ++earlier) {
      ContactPoint& kept = points[earlier];
      const bool areRivals = kept.vertexPair >= 0 && kept.vertexPair == points[k].vertexPair;
      if (senseOf(kept, points[k]) <= 0 || !(areRivals || isSamePlace(kept, points[k], zone))) continue;
      // Two faces of a concave joint are two obstacles, however nearly flat it is.
      if (!areRivals && std::abs(cross(kept.closest.normal, points[k].closest.normal)) > kParallel) continue;
      const int vertexPair = std::max(kept.vertexPair, points[k].vertexPair);
      if (points[k].leastRoom() > kept.leastRoom()) kept = points[k];
      kept.vertexPair = vertexPair;
      points.erase(points.begin() + k);
      break;
    }
  }
}

}  // namespace pendula
