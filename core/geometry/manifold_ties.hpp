#pragma once

// The rules that decide the ties among the contact points of one pair of bodies. Each decides from the geometry or from
// the motion, with `zone` as the length below which two points are one; none lets round-off decide.

#include <functional>
#include <span>
#include <vector>

#include "geometry/contact_point.hpp"

namespace pendula {

/// A particle or an open wall. Only two of those can lie on each other with either on top.
inline bool isThin(const Outline& outline) { return outline.kind == ShapeKind::Point || outline.open; }

/// Positive if the bodies are on the sides that the contact point has them on, negative if not, and 0 if the evidence
/// of this rank does not tell. Rank 0 is the strongest.
using SideEvidence = std::function<double(const ContactPoint&, int rank)>;

/// Where one place is listed from both sides of a thin wall, keeps one side. It is the side of a `known` contact point,
/// or of one in the list that has a side, at that place or on the same tangent; failing that, `evidence` decides.
/// `size` is sizeOfPair().
void keepOneSideOfWalls(std::vector<ContactPoint>& points, std::span<const ContactPoint> known, double zone,
                        double size, int ranks, const SideEvidence& evidence);

/// Coincident vertices are apart if any axis separates them, so of each vertex pair only the contact points within
/// `tolerance` of the greatest gap stay. Then drops all whose gap, or whose vertex pair's, exceeds `reach`.
void keepWidestAxes(std::vector<ContactPoint>& points, double reach, double tolerance, double zone);

/// Of contact points with the same place and normal, keeps the one that is furthest within its Voronoi regions.
void mergeDuplicates(std::vector<ContactPoint>& points, double zone);

/// Whether two contact points are at one place, with the same normal (`sense` 1) or opposite ones (−1).
bool coincide(const ContactPoint& a, const ContactPoint& b, double zone, double sense = 1);

}  // namespace pendula
