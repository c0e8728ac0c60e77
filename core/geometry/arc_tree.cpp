#include "geometry/arc_tree.hpp"

#include "base/failure.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"

namespace pendula {
namespace {

/// The arcs that a tree keeps of those it has made on demand.
constexpr int kMostArcs = 60'000;

/// A graph's roots: one about 0, and on each side of it this many, each four times as far out as the last.
constexpr int kCellsPerSide = 20;
constexpr double kFirstCell = 2.9242343145;

double cellStart(int cell) {
  const int out = cell - kCellsPerSide;
  return out > 0 ? std::ldexp(kFirstCell, 2 * (out - 1)) : -std::ldexp(kFirstCell, -2 * out);
}

int cellHolding(double s) {
  int out = 0;
  for (double edge = kFirstCell; out < kCellsPerSide && std::abs(s) > edge; edge *= 4) ++out;
  return kCellsPerSide + (s < 0 ? -out : out);
}

bool isFlat(const Knot& knot) { return knot.curvature == 0; }

}  // namespace

std::shared_ptr<const ArcTree> ArcTree::ofPoints(std::span<const Vec2> points, bool closed) {
  const int edges = count(points) - (closed ? 0 : 1);
  const auto edge = [&](int k) { return Arc::straight(points[k], points[(k + 1) % count(points)], k, k + 1); };
  std::vector<Arc> arcs;
  for (int k = 0; k < edges; ++k) {
    const Arc next = edge(k);
    Knot before = edge((k + edges - 1) % edges).to;
    before.s = k;
    arcs.push_back(k > 0 || closed ? Arc::joint(before, next.from) : Arc::end(next.from, true));
    arcs.push_back(next);
  }
  if (!closed) arcs.push_back(Arc::end(arcs.back().to, false));
  auto tree = std::make_shared<ArcTree>();
  tree->roots_.push_back(Arc::over(std::move(arcs)));
  tree->survey(closed);
  return tree;
}

std::shared_ptr<const ArcTree> ArcTree::ofCurve(std::shared_ptr<const Curve> curve, double from, double to,
                                                bool closed) {
  const Knot first = knotBeside(*curve, from, 1);
  const Knot last = knotBeside(*curve, to, -1);
  auto tree = std::make_shared<ArcTree>();
  tree->curve_ = std::move(curve);
  std::vector<Arc> arcs;
  if (!closed) arcs.push_back(Arc::end(first, true));
  // The leaves, taken out of the tree that found them, make one that is shallow and has tight boxes.
  std::vector<Arc> pending{Arc::of(*tree->curve_, first, last)};
  for (int made = 0; !pending.empty(); ++made) {
    const Arc arc = std::move(pending.back());
    pending.pop_back();
    if (arc.kind == ArcKind::Missing || !arc.from.isDefined() || !arc.to.isDefined() || arc.length > 1e12) {
      throw InputError("the curve has no finite value for some `s` in its range");
    }
    if (made > limits::kCurveArcs) {
      throw InputError("The curve takes more arcs than the limit of " + withCommas(limits::kCurveArcs) +
                       ". It has too many bends or kinks, or stands still as `s` goes on.");
    }
    if (arc.kind != ArcKind::Mixed) {
      arcs.push_back(arc);
      continue;
    }
    const std::vector<Arc> parts = divide(*tree->curve_, arc);
    pending.insert(pending.end(), parts.rbegin(), parts.rend());
  }
  if (closed) {
    appendJunction(*tree->curve_, last, first, arcs);
  } else {
    arcs.push_back(Arc::end(last, false));
  }
  tree->roots_.push_back(Arc::over(std::move(arcs)));
  tree->survey(closed);
  return tree;
}

std::shared_ptr<const ArcTree> ArcTree::ofGraph(std::shared_ptr<const Curve> curve) {
  auto tree = std::make_shared<ArcTree>();
  tree->graph_ = true;
  for (int cell = 0; cell <= 2 * kCellsPerSide; ++cell) {
    tree->roots_.push_back(Arc::of(*curve, curve->at(cellStart(cell)), curve->at(cellStart(cell + 1))));
  }
  tree->curve_ = std::move(curve);
  return tree;
}

std::shared_ptr<const ArcTree> ArcTree::ofLine() {
  Arc line = Arc::straight({}, {-1, 0}, 0, 1);
  line.endlessBefore = line.endlessAfter = true;
  line.length = kInfinity;
  line.box = {{-kInfinity, 0}, {kInfinity, 0}};
  auto tree = std::make_shared<ArcTree>();
  tree->roots_.push_back(line);
  tree->convex_ = tree->rounded_ = true;
  return tree;
}

std::span<const Arc> ArcTree::rootsNear(Vec2 point, double reach) const {
  if (!graph_) return roots_;
  const int first = cellHolding(-point.x - reach);
  return std::span(roots_).subspan(first, std::max(0, cellHolding(-point.x + reach) - first + 1));
}

void ArcTree::grow(const Arc& arc) const {
  arc.parts = divide(*curve_, arc);
  if (arc.parts.empty()) arc.parts.emplace_back().kind = ArcKind::Missing;
  grown_ += count(arc.parts);
}

void ArcTree::tidy() const {
  if (grown_ < kMostArcs) return;
  grown_ = 0;
  if (graph_) {
    for (const Arc& root : roots_) root.parts = {};
    return;
  }
  for (const Arc* leaf : leavesIn()) leaf->parts = {};
}

void ArcTree::collect(const Arc& arc, const Box& window, std::vector<const Arc*>& leaves) const {
  if (arc.kind == ArcKind::Missing || !arc.box.overlaps(window) || count(leaves) > kMostArcs) return;
  if (arc.kind != ArcKind::Mixed) {
    leaves.push_back(&arc);
    return;
  }
  for (const Arc& part : partsOf(arc)) collect(part, window, leaves);
}

std::vector<const Arc*> ArcTree::leavesIn(const Box& window) const {
  std::vector<const Arc*> leaves;
  for (const Arc& root : roots_) collect(root, window, leaves);
  return leaves;
}

double ArcTree::reachFrom(Vec2 point) const {
  double reach = 0;
  for (const Arc* leaf : leavesIn()) {
    const double bulge = leaf->kind == ArcKind::Curved ? leaf->curvature.largest() * square(leaf->length) / 8 : 0;
    reach = std::max(reach, std::max(norm(leaf->from.point - point), norm(leaf->to.point - point)) + bulge);
  }
  return reach * (1 + 4 * kEpsilon);
}

/// A curve that only flattens out, as x⁴ does, cannot be proved convex; there its knots decide.
bool ArcTree::bendsLeftOnly(const Arc& arc, int depth) const {
  if (arc.kind == ArcKind::Corner) return arc.convex;
  if (arc.kind != ArcKind::Curved || arc.curvature.low >= 0) return true;
  if (std::min(arc.from.curvature, arc.to.curvature) * arc.length < -1e-12) return false;
  if (depth == 0 || arc.indivisible) return true;
  const std::vector<Arc>& parts = partsOf(arc);
  return std::all_of(parts.begin(), parts.end(), [&](const Arc& part) { return bendsLeftOnly(part, depth - 1); });
}

void ArcTree::survey(bool closed) {
  const std::vector<const Arc*> leaves = leavesIn();
  convex_ = closed ? std::all_of(leaves.begin(), leaves.end(), [&](const Arc* arc) { return bendsLeftOnly(*arc, 4); })
                   : count(leaves) == 3 && leaves[1]->kind == ArcKind::Straight;
  rounded_ = std::none_of(leaves.begin(), leaves.end(), [](const Arc* arc) {
    return arc->kind == ArcKind::Corner || (arc->kind == ArcKind::Seam && isFlat(arc->from) != isFlat(arc->to));
  });
  centre_ = 0.5 * (roots_[0].box.low + roots_[0].box.high);
  radius_ = reachFrom(centre_);
}

}  // namespace pendula
