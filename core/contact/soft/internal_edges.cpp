#include "contact/soft/internal_edges.hpp"

#include <algorithm>

#include "base/failure.hpp"
#include "base/short_sort.hpp"
#include "contact/nearest_of_rule.hpp"
#include "geometry/broad_phase.hpp"
#include "geometry/manifold_ties.hpp"

namespace pendula {
namespace {

/// A step of this share of an edge's length tells whether a direction leads into a neighbour.
constexpr double kProbe = 1e-3;

Pose startingPose(const Body& body) { return Pose::of(body.position, body.angle); }
Vec2 unitOf(Vec2 v) { return v / norm(v); }

/// A neighbour, in the frame of the polygon.
struct Neighbour {
  Placed placed;

  [[nodiscard]] double distanceTo(Vec2 point) const { return nearest(placed, {Outline(), {point}}).distance; }
  [[nodiscard]] bool holds(Vec2 from, Vec2 step) const { return distanceTo(from + step) < -kProbe * norm(step); }

  /// The way into it from a `corner` at the end of a seam that runs along `seam`. `side` is the polygon's other side.
  [[nodiscard]] Vec2 wayIn(Vec2 corner, Vec2 side, Vec2 seam, Vec2 outward, double length) const {
    if (dot(side, outward) > 0 && holds(corner, kProbe * length * side)) return side;
    for (double slope = 1; slope > kProbe; slope /= 2) {
      const Vec2 way = unitOf(seam + slope * outward);
      if (holds(corner, kProbe * length * way)) return way;
    }
    return seam;
  }
};

/// The part of an edge that lies against one neighbour, as lengths from the edge's start.
struct Seam {
  double from = 0;
  double to = 0;
  const Neighbour* neighbour = nullptr;
};

std::vector<Seam> seamsOn(Vec2 start, Vec2 end, const std::vector<Neighbour>& neighbours) {
  const double length = norm(end - start);
  const double width = kSeamWidth * length;
  const Vec2 along = unitOf(end - start);
  std::vector<Seam> seams;
  for (const Neighbour& it : neighbours) {
    std::vector<double> cuts{0, length};
    for (const Vec2 point : it.placed.outline.points) {
      const Vec2 offset = it.placed.pose.toWorld(point) - start;
      const double at = dot(offset, along);
      if (std::abs(cross(offset, along)) <= width && at > width && at < length - width) cuts.push_back(at);
    }
    sortShort(cuts, [](double at) { return at; });
    const auto abutsAt = [&](double at) { return std::abs(it.distanceTo(start + at * along)) <= width; };
    for (int k = 1; k < count(cuts); ++k) {
      const double middle = (cuts[k - 1] + cuts[k]) / 2;
      if (abutsAt(middle) && abutsAt(cuts[k - 1]) && abutsAt(cuts[k]) &&
          it.holds(start + middle * along, -kProbe * length * perp(along)))
        seams.push_back({cuts[k - 1], cuts[k], &it});
    }
  }
  sortShort(seams, [](const Seam& it) { return it.from; });
  return seams;
}

/// The points of a polygon that is continued by at most `growth`, which is raised as needed.
std::vector<Vec2> continueInto(const std::vector<Vec2>& corners, const std::vector<Neighbour>& neighbours,
                               double& growth) {
  const auto corner = [&](int k) { return corners[(k + count(corners)) % count(corners)]; };
  std::vector<Vec2> points;
  for (int k = 0; k < count(corners); ++k) {
    points.push_back(corner(k));
    const double length = norm(corner(k + 1) - corner(k));
    const Vec2 along = unitOf(corner(k + 1) - corner(k));
    const Vec2 outward = -perp(along);
    double done = 0;
    for (const Seam& seam : seamsOn(corner(k), corner(k + 1), neighbours)) {
      const double from = seam.from;
      const double to = seam.to;
      const Neighbour* neighbour = seam.neighbour;
      if (from < done - kSeamWidth * length) continue;
      // A seam that ends within the edge needs nothing there: it is the neighbour that stands on the polygon.
      const Vec2 first = corner(k) + from * along;
      const Vec2 last = corner(k) + to * along;
      const Vec2 in = from > 0 ? along : neighbour->wayIn(first, unitOf(first - corner(k - 1)), along, outward, length);
      const Vec2 out =
          to < length ? -along : neighbour->wayIn(last, unitOf(last - corner(k + 2)), -along, outward, length);
      if (in == along && out == -along) continue;
      // No more than half way through the neighbour.
      const auto fits = [&](double reach) {
        const Vec2 a = first + 2 * reach * in;
        const Vec2 b = last + 2 * reach * out;
        return std::max({neighbour->distanceTo(a), neighbour->distanceTo(b), neighbour->distanceTo(0.5 * (a + b))}) <=
               kSeamWidth * length;
      };
      double reach = (to - from) / 3;
      while (reach > kProbe * length && !fits(reach)) reach /= 2;
      points.insert(points.end(), {first + reach * in, last + reach * out});
      growth = std::max(growth, reach);
      done = to;
    }
  }
  return points;
}

bool feelsSeams(const Model& model, int body, int rule) {
  return rule >= 0 && model.contactRules[rule].soft && model.contactRules[rule].margin == 0 &&
         isThin(model.outlineOf(body));
}

/// Whether `neighbour` is a solid for all that feel the seams of `polygon`, and some do. A room is one from inside.
bool backsUp(const Model& model, int neighbour, int polygon, const std::vector<int>& thinBodies) {
  const bool isRoom = model.outlineOf(neighbour).hollow;
  bool isFelt = false;
  for (const int body : thinBodies) {
    if (!feelsSeams(model, body, model.contactPairs.coverOf(body, polygon).rule)) continue;
    if (model.contactPairs.coverOf(body, neighbour).rule < 0 || (isRoom && startingSide(model, neighbour, body) == 0))
      return false;
    isFelt = true;
  }
  return isFelt;
}

/// Those of `thinBodies` that start deeper in the `continued` outline of a polygon than in its own.
std::set<int> startingInSeams(const Model& model, int polygon, const Outline& continued,
                              const std::vector<int>& thinBodies) {
  const Pose pose = startingPose(model.bodies[polygon]);
  const Box box = boxAround(continued, pose);
  std::set<int> found;
  for (const int body : thinBodies) {
    const Placed thin{model.outlineOf(body), startingPose(model.bodies[body])};
    if (!box.overlaps(boxAround(thin.outline, thin.pose))) continue;
    const double own = std::min(0.0, nearest(thin, {model.outlineOf(polygon), pose}).distance);
    if (nearest(thin, {continued, pose}).distance < 2 * own - kProbe * continued.reach) found.insert(body);
  }
  return found;
}

}  // namespace

InternalEdges::InternalEdges(const Model& model) : model_(model) {
  std::vector<int> thinBodies;
  std::vector<int> solids;
  std::vector<Box> boxes;
  for (const int body : model.contactPairs.bodies()) {
    const Outline& outline = model.outlineOf(body);
    if (isThin(outline) && model.bodies[body].isFree()) thinBodies.push_back(body);
    if (isThin(outline) || model.bodies[body].mobility != Mobility::Static) continue;
    solids.push_back(body);
    boxes.push_back(
        boxAround(outline, startingPose(model.bodies[body])).grown(kSeamWidth * sizeOfPair(outline, outline)));
  }
  if (thinBodies.empty()) return;

  std::map<int, std::vector<Neighbour>> neighbours;
  const auto add = [&](int polygon, int other) {
    const Outline& outline = model.outlineOf(polygon);
    if (outline.kind != ShapeKind::Polygon || outline.hollow || !backsUp(model, other, polygon, thinBodies)) return;
    const Pose pose = poseIn(startingPose(model.bodies[polygon]), startingPose(model.bodies[other]));
    neighbours[polygon].push_back({{model.outlineOf(other), pose, {-1}}});
  };
  BroadPhase broadPhase;
  for (const IndexPair& pair : broadPhase.overlapping(boxes)) {
    add(solids[pair.first], solids[pair.second]);
    add(solids[pair.second], solids[pair.first]);
  }
  for (const auto& [body, around] : neighbours) {
    double growth = 0;
    std::vector<Vec2> points = continueInto(model.outlineOf(body).points, around, growth);
    if (growth == 0) continue;
    try {
      const Outline outline = Outline::polygon(std::move(points), false);
      continued_[body] = {outline, growth, startingInSeams(model, body, outline, thinBodies)};
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch)
      // Two continuations cross. The SeamDetector warns of what slips in there.
    }
  }
}

const Outline& InternalEdges::outlineOf(int body, int other, int rule) const {
  const auto found = continued_.find(body);
  const bool isFelt =
      found != continued_.end() && feelsSeams(model_, other, rule) && !found->second.exempt.contains(other);
  return isFelt ? found->second.outline : model_.outlineOf(body);
}

double InternalEdges::growthOf(int body) const {
  const auto found = continued_.find(body);
  return found != continued_.end() ? found->second.growth : 0;
}

}  // namespace pendula
