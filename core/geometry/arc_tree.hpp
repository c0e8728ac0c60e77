#pragma once

#include <memory>
#include <span>
#include <vector>

#include "geometry/arc.hpp"

namespace pendula {

/// An outline as a tree of arcs, each with bounds. That of a curve grows as searches go down into it; what an arc holds
/// does not depend on when it was made.
class ArcTree {
 public:
  static std::shared_ptr<const ArcTree> ofPoints(std::span<const Vec2> points, bool closed);
  /// Throws InputError if the curve is undefined somewhere, or too intricate.
  static std::shared_ptr<const ArcTree> ofCurve(std::shared_ptr<const Curve> curve, double from, double to,
                                                bool closed);
  /// The curve's x must be −s.
  static std::shared_ptr<const ArcTree> ofGraph(std::shared_ptr<const Curve> curve);
  static std::shared_ptr<const ArcTree> ofLine();

  /// Arcs that together hold all of the outline within `reach` of `point`. They last until the next tidy().
  [[nodiscard]] std::span<const Arc> rootsNear(Vec2 point, double reach) const;
  /// The root of an outline that is no graph.
  [[nodiscard]] const Arc& whole() const { return roots_.front(); }
  /// Of an arc that is not indivisible.
  [[nodiscard]] const std::vector<Arc>& partsOf(const Arc& arc) const {
    if (arc.parts.empty()) grow(arc);
    return arc.parts;
  }
  /// Forgets a graph's arcs once they are many.
  void tidy() const;
  /// The largest arcs that are not Mixed, in order, from those that rootsNear() gives and that meet `window`.
  [[nodiscard]] std::vector<const Arc*> leavesIn(const Box& window = Box::everywhere()) const;

  [[nodiscard]] const Curve& curve() const { return *curve_; }
  [[nodiscard]] bool isGraph() const { return graph_; }
  /// Whether it bounds a convex set, which may be a segment or a half-plane.
  [[nodiscard]] bool isConvex() const { return convex_; }
  /// Whether it has no corner and no seam beside a straight arc.
  [[nodiscard]] bool isRounded() const { return rounded_; }
  /// A circle that holds it; the radius is infinite for a line or a graph.
  [[nodiscard]] Vec2 centre() const { return centre_; }
  [[nodiscard]] double radius() const { return radius_; }
  /// At least the distance of its furthest point from `point`.
  [[nodiscard]] double reachFrom(Vec2 point) const;

 private:
  void grow(const Arc& arc) const;
  void collect(const Arc& arc, const Box& window, std::vector<const Arc*>& leaves) const;
  [[nodiscard]] bool bendsLeftOnly(const Arc& arc, int depth) const;
  void survey(bool closed);

  std::shared_ptr<const Curve> curve_;
  mutable std::vector<Arc> roots_;
  mutable int grown_ = 0;
  bool graph_ = false;
  bool convex_ = false;
  bool rounded_ = false;
  Vec2 centre_;
  double radius_ = kInfinity;
};

}  // namespace pendula
