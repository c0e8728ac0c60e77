#include "geometry/boundary.hpp"

#include <utility>

#include "geometry/arc_tree.hpp"

namespace pendula {
namespace {

/// A face, with the joint before it.
struct Stretch {
  Face face;
  const Arc* joint = nullptr;
};

/// Speed and curvature run to 0 or to infinity at a cusp, where they would make no sense of lengths past the end.
void tameEnds(Face& face) {
  const double meanSpeed = face.length / (face.ends[1].knot.s - face.ends[0].knot.s);
  for (Face::End& end : face.ends) {
    if (!(end.knot.speed > 1e-3 * meanSpeed && end.knot.speed < 1e3 * meanSpeed)) end.knot.speed = meanSpeed;
    if (!(std::abs(end.knot.curvature) * face.length < 1e6)) end.knot.curvature = 0;
  }
}

/// Merges the arcs between two joints into one face. `last` is the joint after the last face.
std::vector<Stretch> stretchesOf(const Outline& outline, const Box& window, const Arc*& last) {
  std::vector<Stretch> stretches;
  const Arc* previous = nullptr;
  for (const Arc* arc : outline.arcs->leavesIn(window)) {
    // The box of a long arc of a graph is loose; its parameter, which is −x, tells where it is.
    if (outline.kind == ShapeKind::Graph && (-arc->from.s < window.low.x || -arc->to.s > window.high.x)) continue;
    if (arc->kind == ArcKind::Corner || arc->kind == ArcKind::Seam) {
      if (last == nullptr || arc->kind == ArcKind::Corner) last = arc;
      continue;
    }
    // Round-off leaves slivers between the joints that it finds in a cusp.
    if (last != nullptr && outline.curve && arc->length < 1e-12 * std::min(1.0, outline.reach)) continue;
    if (previous == nullptr || last != nullptr || previous->endlessAfter || arc->endlessBefore) {
      stretches.push_back({{}, std::exchange(last, nullptr)});
      stretches.back().face.ends[0].knot = arc->from;
    }
    Face& face = stretches.back().face;
    face.ends[1].knot = arc->to;
    face.length += arc->length;
    if (arc->kind == ArcKind::Curved) face.curve = outline.curve.get();
    face.range = {arc->endlessBefore ? -kInfinity : 0,
                  arc->endlessAfter ? kInfinity : norm(arc->to.point - face.ends[0].knot.point)};
    previous = arc;
  }
  for (Stretch& stretch : stretches) {
    if (stretch.face.curve != nullptr) tameEnds(stretch.face);
  }
  return stretches;
}

Vertex::Branch branchOf(const Boundary& boundary, int face, int end) {
  const Face& it = boundary.faces[face];
  const Knot& knot = it.ends[end].knot;
  return {face, end, end == 0 ? knot.tangent : -knot.tangent, it.normalAt(end),
          it.curve != nullptr ? it.side * knot.curvature : 0};
}

/// Joins two branches, by a vertex unless the joint is concave.
void join(Boundary& boundary, const std::array<Vertex::Branch, 2>& branches, bool convex) {
  Face& a = boundary.faces[branches[0].face];
  Face& b = boundary.faces[branches[1].face];
  Face::End& endOfA = a.ends[branches[0].end];
  Face::End& endOfB = b.ends[branches[1].end];
  if (!convex) {
    endOfA.nextNormal = branches[1].normal;
    endOfB.nextNormal = branches[0].normal;
    return;
  }
  endOfA.vertex = endOfB.vertex = count(boundary.vertices);
  const int side = a.side == b.side ? a.side : 0;
  const double sharpness =
      side == 0 ? 1 : std::clamp(2 / norm(branches[0].direction - branches[1].direction), 1.0, 100.0);
  boundary.vertices.push_back({endOfB.knot.point, 0, branches, std::min(a.length, b.length), sharpness, side});
}

void addSide(Boundary& boundary, const std::vector<Stretch>& stretches, int side, bool closed) {
  const int first = count(boundary.faces);
  const int size = count(stretches);
  for (const Stretch& stretch : stretches) boundary.faces.emplace_back(stretch.face).side = side;
  for (int k = closed ? 0 : 1; k < size; ++k) {
    const Arc* joint = stretches[k].joint;
    if (joint == nullptr) continue;
    const std::array branches{branchOf(boundary, first + (k + size - 1) % size, 1), branchOf(boundary, first + k, 0)};
    Face& face = boundary.faces[first + k];
    const bool isFlat = joint->kind == ArcKind::Seam;
    face.isLoop = size == 1 && isFlat && std::abs(branches[0].curvature - branches[1].curvature) * face.length < 1e-9;
    if (!face.isLoop) join(boundary, branches, isFlat || joint->convex == (side > 0));
  }
}

}  // namespace

Knot Face::knotAt(double s) const {
  const double low = ends[0].knot.s;
  const double high = ends[1].knot.s;
  if (isLoop)
    return curve->at(s >= low && s <= high ? s : std::clamp(s - 2 * kPi * std::floor(s / (2 * kPi)), low, high));
  if (s > low && s < high) return curve->at(s);
  Knot knot = ends[s <= low ? 0 : 1].knot;
  const double length = (s - knot.s) * knot.speed;
  const double halfTurn = length * knot.curvature / 2;
  const Pose half = Pose::of({}, halfTurn);
  knot.point += (halfTurn == 0 ? length : length * half.axis.y / halfTurn) * half.rotate(knot.tangent);
  knot.tangent = half.rotate(half.rotate(knot.tangent));
  knot.s = s;
  return knot;
}

// Both branches rise from the surface. A flat joint would pass that test with its back too, so the normals are checked.
bool Vertex::leads(Vec2 normal, double tilt) const {
  return dot(branches[0].direction, normal) >= -tilt && dot(branches[1].direction, normal) >= -tilt &&
         dot(branches[0].normal + branches[1].normal, normal) <= 2 * tilt;
}

Boundary Boundary::of(const Outline& outline, bool fromInside, GraphWindow window) {
  Boundary boundary;
  if (outline.kind == ShapeKind::Point || (outline.kind == ShapeKind::Circle && !fromInside)) {
    boundary.vertices.push_back({{}, outline.a});
    return boundary;
  }
  if (outline.kind == ShapeKind::Circle) boundary.ring = outline.a;
  Box box = Box::everywhere();
  if (outline.kind == ShapeKind::Graph) {
    box.low.x = window.centre - window.halfWidth;
    box.high.x = window.centre + window.halfWidth;
  }
  const Arc* lastJoint = nullptr;
  std::vector<Stretch> stretches = stretchesOf(outline, box, lastJoint);
  const bool closed = !outline.open && outline.reach < kInfinity;
  if (closed && lastJoint != nullptr) stretches[0].joint = lastJoint;
  addSide(boundary, stretches, fromInside ? -1 : 1, closed);
  if (outline.open) {
    addSide(boundary, stretches, -1, false);
    const int size = count(stretches);
    for (int k = 0; k < 2 * size; ++k) boundary.faces[k].twin = (k + size) % (2 * size);
    join(boundary, {branchOf(boundary, 0, 0), branchOf(boundary, size, 0)}, true);
    join(boundary, {branchOf(boundary, size - 1, 1), branchOf(boundary, 2 * size - 1, 1)}, true);
  }
  boundary.hasCurves =
      std::any_of(stretches.begin(), stretches.end(), [](const Stretch& it) { return it.face.curve != nullptr; });
  return boundary;
}

int Boundary::faceAt(double s, int side) const {
  int best = -1;
  double least = 1e-9 * (1 + std::abs(s));
  for (int k = 0; k < count(faces); ++k) {
    const double outside = std::max(faces[k].ends[0].knot.s - s, s - faces[k].ends[1].knot.s);
    if (faces[k].side != side || faces[k].curve == nullptr || !(outside < least)) continue;
    least = outside;
    best = k;
  }
  return best;
}

}  // namespace pendula
