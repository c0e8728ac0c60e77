#include "contact/rigid/overlaps.hpp"

#include "base/text.hpp"

namespace pendula {
namespace {

/// Of the smaller outline's reach; for a typed gap, or a particle and a line, of a unit of the coordinates.
constexpr double kSlightOverlap = 0.05;

/// How deep in a solid the deepest of some points along an open outline lies.
double sampledDepth(PairSearch& search, const Placed& open, const Placed& solid) {
  constexpr int kPiecesOfAnEdge = 8;
  const Outline particle;
  const std::vector<Vec2> corners = trace(open.outline, 0, open.outline.reach / 100, 0, 0);
  const int pieces = open.outline.curve ? 1 : kPiecesOfAnEdge;  // a chord leaves its curve
  double depth = 0;
  for (int k = 0; k + 1 < count(corners); ++k) {
    for (int piece = 0; piece < pieces; ++piece) {
      const Vec2 point = corners[k] + piece * (corners[k + 1] - corners[k]) / pieces;
      depth = std::max(depth, -search.nearest(solid, {particle, {open.pose.toWorld(point)}}).distance);
    }
  }
  return depth;
}

/// An open outline may enter another exactly through vertices, and is then found only to touch it. In a solid its
/// points show that. Across another wall, it is deep whichever way it is nudged.
double depthOf(PairSearch& search, const PlacedPair& pair, double zone) {
  const double depth = -search.nearest(pair.first, pair.second).distance;
  if (std::abs(depth) > zone || !(pair.first.outline.open || pair.second.outline.open)) return depth;
  const Placed& open = pair.first.outline.open ? pair.first : pair.second;
  const Placed& other = pair.first.outline.open ? pair.second : pair.first;
  if (other.outline.kind == ShapeKind::Polygon && !other.outline.hollow) {
    const double inside = sampledDepth(search, open, other);
    return inside > zone ? inside : depth;
  }
  const double nudge = 1e-3 * sizeOfPair(pair.first.outline, pair.second.outline);
  double least = kInfinity;
  for (int k = 0; k < 8; ++k) {
    Placed nudged = pair.second;
    nudged.pose.origin += nudge * Vec2{std::cos(0.3 + k * kPi / 4), std::sin(0.3 + k * kPi / 4)};
    least = std::min(least, -search.nearest(pair.first, nudged).distance);
    if (!(least > 10 * nudge)) return depth;
  }
  return least;
}

}  // namespace

std::string Overlaps::describe(const Overlap& overlap) const {
  const std::string name = context_.nameOf(overlap.contact);
  const std::string depth = shortNumber(overlap.depth, 3);
  if (overlap.contact.gap < 0) return name + " overlap by " + depth + " m";
  if (context_.model.contactRules[overlap.contact.rule].ofJoint) return name + " is past its limit by " + depth;
  return "The gap of " + name + " is an overlap of " + depth;
}

void Overlaps::survey(const State& state) {
  const Model& model = context_.model;
  overlaps_.clear();
  deepest_ = 0;
  for (const int gap : context_.gaps) {
    const GapRows::Evaluated& evaluated = context_.gapRows.evaluate(gap, state.time, state.y);
    const auto [unit, margins] = marginsOfGap(context_, evaluated.normal, state.y);
    const int rule = model.gaps[gap].rule;
    if (evaluated.gap < -margins.zone) {
      overlaps_.push_back(
          {{rule, gap}, -evaluated.gap, model.contactRules[rule].ofJoint ? kInfinity : kSlightOverlap * unit});
    }
  }
  context_.swept.cover(state.y);
  for (const CandidatePair& candidate : context_.swept.candidates(0)) {
    const PlacedPair pair = context_.place(candidate.first, candidate.second, state.y);
    const double depth = depthOf(context_.manifolds.search(), pair, context_.marginsFor(pair).zone);
    if (!(depth > context_.marginsFor(pair).zone / 4)) continue;
    const double slight = kSlightOverlap * sizeOfPair(pair.first.outline, pair.second.outline);
    overlaps_.push_back({{candidate.cover.rule, -1, candidate.first, candidate.second}, depth, slight});
    deepest_ = std::max(deepest_, depth);
  }
  context_.meter.work += context_.manifolds.takeWork();
}

/// The overlapping contact points, and those that parting them might close.
void Overlaps::collectNearContacts(const State& state) {
  set_.contacts.clear();
  for (const int gap : context_.gaps) set_.contacts.push_back({context_.model.gaps[gap].rule, gap});
  for (const CandidatePair& candidate : context_.swept.candidates(2 * deepest_)) {
    const PlacedPair pair = context_.place(candidate.first, candidate.second, state.y);
    const double overlap =
        std::clamp(1.5 * deepest_, 0.0, 2 * kSlightOverlap * sizeOfPair(pair.first.outline, pair.second.outline)) +
        context_.marginsFor(pair).zone;
    for (const ContactPoint& point : context_.manifolds.binding(pair.first, pair.second, 2 * overlap, overlap)) {
      set_.contacts.push_back({candidate.cover.rule, -1, candidate.first, candidate.second, point});
    }
  }
}

std::optional<std::string> Overlaps::part(State& state, bool warn) {
  survey(state);
  std::vector<std::string> parted;
  for (const Overlap& overlap : overlaps_) {
    if (overlap.depth > overlap.slight) return describe(overlap) + ", which is too deep to part.";
    if (overlap.depth > 1e-8 * std::min(1.0, overlap.slight)) parted.push_back(describe(overlap));
  }
  for (int pass = 0; pass < 30 && !overlaps_.empty(); ++pass) {
    collectNearContacts(state);
    context_.dynamics.factorAt(state.time, state.y);
    set_.measure(state.time, state.y);
    islands_.build();
    if (!projection_.part(state)) break;
    survey(state);
  }
  if (!overlaps_.empty()) return describe(overlaps_[0]) + ", and there is no room to mend that.";
  if (warn && !parted.empty()) {
    const std::string more =
        parted.size() > 1 ? ", and there are " + std::to_string(parted.size() - 1) + " more overlaps" : "";
    context_.news.warnings.push_back(parted[0] + more + ". The start was moved to the nearest one without overlap.");
  }
  return std::nullopt;
}

}  // namespace pendula
