#include "contact/rigid/contact_finder.hpp"

#include "base/failure.hpp"
#include "base/short_sort.hpp"
#include "geometry/manifold_ties.hpp"

namespace pendula {

void ContactFinder::find(const State& state, bool atStart) {
  const Timed timed(context_.meter, Phase::ContactSearch);
  atStart_ = atStart;
  accelerated_ = false;
  std::swap(known_, set_.contacts);
  set_.contacts.clear();
  findGaps(state);
  if (context_.swept.bodies().empty()) return;
  context_.swept.cover(state.y);
  const double extent = maxAbs(ConstValues(state.y).first(context_.model.coordinateCount()));
  const std::vector<CandidatePair>& candidates = context_.swept.candidates(2 * context_.marginsFor(1, 8 * extent).zone);
  for (const CandidatePair& candidate : candidates) findPoints(state, candidate);
  for (const CandidatePair& candidate : candidates) findMeetingEnds(candidate);
  markWedging();
  context_.meter.work += context_.manifolds.takeWork();
}

void ContactFinder::findGaps(const State& state) {
  auto known = known_.begin();
  for (const int gap : context_.gaps) {
    const bool wasTouching = known != known_.end() && known->gap == gap;
    Contact contact = wasTouching ? *known++ : Contact{context_.model.gaps[gap].rule, gap};
    const GapRows::Evaluated& evaluated = context_.gapRows.evaluate(gap, state.time, state.y);
    if (std::isnan(evaluated.gap)) throw RunError("The gap of " + context_.nameOf(contact) + " has no value.");
    const Margins margins = marginsOfGap(context_, evaluated.normal, state.y).second;
    if (evaluated.gap <= (wasTouching ? 2 * margins.slack : margins.exact)) set_.contacts.push_back(contact);
  }
  context_.meter.work += 50 * count(context_.gaps);
}

void ContactFinder::findPoints(const State& state, const CandidatePair& candidate) {
  const PlacedPair pair = context_.placeAtStart(candidate);
  if (pair.first.outline.kind == ShapeKind::Point && pair.second.outline.kind == ShapeKind::Point) {
    findCoincidentParticles(state, candidate, pair);
    return;
  }
  const std::span<const Contact> known = entriesOf(known_, candidate.first, candidate.second);
  const Margins margins = context_.marginsFor(pair);
  const double size = sizeOfPair(pair.first.outline, pair.second.outline);
  const double reach = known.empty() ? margins.exact : 2 * margins.slack;
  std::vector<ContactPoint>& points =
      context_.manifolds.all(pair.first, pair.second, {reach, margins.zone, 0.01 * size});
  // No search finds a pinned point again, nor one that has drifted through a thin wall.
  const bool areThin = isThin(pair.first.outline) && isThin(pair.second.outline);
  for (const Contact& old : known) {
    const bool isThrough =
        areThin && old.point.gap() < -margins.zone && (old.isPersistent() || old.point.gap() > -2 * margins.deepest());
    const auto standsFor = [&](const ContactPoint& point) { return arePinnedAlike(point, old.point); };
    if ((old.point.isPinned() || isThrough) && old.point.leastRoom() >= -margins.zone &&
        std::none_of(points.begin(), points.end(), standsFor))
      points.push_back(old.point);
  }
  if (points.empty()) return;
  if (areThin) chooseWallSides(state, candidate, pair, points);
  keepWidestAxes(points, reach, 2 * margins.slack, margins.zone);
  mergeDuplicates(points, margins.zone);
  // The contact points of a vertex pair are listed side by side.
  sortShort(points, [](const ContactPoint& point) { return point.vertexPair; });
  for (const ContactPoint& point : points) {
    Contact& contact =
        set_.contacts.emplace_back(Contact{candidate.cover.rule, -1, candidate.first, candidate.second, point});
    for (const Contact& old : known) {
      const bool goesOn =
          coincide(old.point, point, margins.zone) || isSameMinimum(old.point, point, margins.zone, size);
      if (goesOn && old.isPersistent()) contact.mode = old.mode;
    }
  }
}

void ContactFinder::markWedging() {
  const Model& model = context_.model;
  for (Contact& contact : set_.contacts) {
    if (contact.point.vertexPair < 0 || contact.isPersistent()) continue;
    const ClosestPoints& own = contact.point.closest;
    const double near = 400 * context_.marginsFor(1, 4 * norm(own.first)).zone;
    for (const int body : {contact.first, contact.second}) {
      if (!isThin(model.outlineOf(body))) continue;
      for (const Contact& other : set_.contacts) {
        const bool samePair = other.first == contact.first && other.second == contact.second;
        if (samePair || (other.first != body && other.second != body)) continue;
        const double facing = (other.first == body) == (contact.first == body) ? 1 : -1;
        if (norm(other.point.closest.first - own.first) <= near &&
            facing * dot(other.point.closest.normal, own.normal) < kParallel - 1) {
          contact.wedging = std::max(contact.wedging, other.isPersistent() || other.point.vertexPair < 0 ? 2 : 1);
        }
      }
      context_.meter.work += set_.size();
    }
  }
}

}  // namespace pendula
