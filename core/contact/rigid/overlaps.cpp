#include "contact/rigid/overlaps.hpp"

#include "base/text.hpp"
#include "geometry/overlap_depth.hpp"

namespace pendula {
namespace {

/// Of the smaller outline's reach; for a typed gap, or a particle and a line, of a unit of the coordinates.
constexpr double kSlightOverlap = 0.05;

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
    const double depth =
        depthOfOverlap(context_.manifolds.search(), pair.first, pair.second, context_.marginsFor(pair).zone);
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
