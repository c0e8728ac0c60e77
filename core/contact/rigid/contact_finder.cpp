#include "contact/rigid/contact_finder.hpp"

#include "base/failure.hpp"

namespace pendula {
namespace {

Contact contactAt(const Candidate& candidate, const Site& site) {
  return {candidate.cover.rule, -1, candidate.first, candidate.second, site};
}

bool isThin(const Outline& outline) { return outline.kind == ShapeKind::Point || outline.open; }

}  // namespace

bool isSameSite(const Site& followed, const Site& found, const PlacedPair& pair, const Margins& margins) {
  if (found.id.kind != SiteKind::Curved) return followed.id == found.id;
  const Touch& a = followed.touch;
  const Touch& b = found.touch;
  // Where outlines nearly fit each other, round-off moves a site far; but it does not take it to other features.
  const bool alike = a.onFirst.kind == b.onFirst.kind && a.onSecond.kind == b.onSecond.kind;
  const double near = margins.zone + (alike ? 1e-8 * sizeOfPair(pair.first.outline, pair.second.outline) : 0);
  return norm(a.first - b.first) <= near && norm(a.second - b.second) <= near && norm(a.normal - b.normal) <= 1e-6;
}

void ContactFinder::find(State& state, bool atStart) {
  const Timed timed(stage_.meter, Phase::ContactSearch);
  atStart_ = atStart;
  accelerated_ = false;
  std::swap(known_, set_.contacts);
  set_.contacts.clear();
  std::swap(knownShadows_, state.rigid.shadows);
  state.rigid.shadows.clear();
  findGaps(state);
  if (stage_.slab.bodies().empty()) return;
  stage_.slab.cover(state.y);
  const double extent = maxAbs(ConstValues(state.y).first(stage_.model.coordinateCount()));
  for (const Candidate& candidate : stage_.slab.candidates(2 * stage_.marginsFor(1, 8 * extent).zone)) {
    findSites(state, candidate);
  }
  markSqueezes();
  stage_.meter.work += stage_.finder.takeWork();
}

void ContactFinder::findGaps(const State& state) {
  auto known = known_.begin();
  for (const int gap : stage_.gaps) {
    const bool wasTouching = known != known_.end() && known->gap == gap;
    Contact contact = wasTouching ? *known++ : Contact{stage_.model.gaps[gap].rule, gap};
    const GapRows::Evaluated& evaluated = stage_.gapRows.evaluate(gap, state.time, state.y);
    if (std::isnan(evaluated.gap)) throw RunError("The gap of " + stage_.nameOf(contact) + " has no value.");
    const Margins margins = marginsOfGap(stage_, evaluated.normal, state.y).second;
    if (evaluated.gap <= (wasTouching ? 2 * margins.slack : margins.exact)) set_.contacts.push_back(contact);
  }
  stage_.meter.work += 50 * count(stage_.gaps);
}

void ContactFinder::findSites(State& state, const Candidate& candidate) {
  const PlacedPair pair = stage_.place(candidate.first, candidate.second, stage_.slab.boundsOf(candidate.first).start,
                                       stage_.slab.boundsOf(candidate.second).start);
  if (pair.first.outline.kind == ShapeKind::Point && pair.second.outline.kind == ShapeKind::Point) {
    findMeetingParticles(state, candidate, pair);
    return;
  }
  const std::span<const Contact> known = entriesOf(known_, candidate.first, candidate.second);
  const Margins margins = stage_.marginsFor(pair);
  const double reach = known.empty() ? margins.exact : 2 * margins.slack;
  const double depth = std::max(margins.zone, 0.01 * sizeOfPair(pair.first.outline, pair.second.outline));
  std::vector<Site>& sites = stage_.finder.all(pair.first, pair.second, {reach, margins.zone, depth});
  if (sites.empty()) return;
  if (pair.first.outline.open || pair.second.outline.open) keepOneSideOfWalls(state, candidate, pair, sites);

  // Corners that meet do not touch if one of their sites is open. Those that do are listed side by side.
  for (const Site& site : sites) {
    const auto isRival = [&](const Site& other) { return site.meeting >= 0 && other.meeting == site.meeting; };
    const auto parts = [&](const Site& other) { return isRival(other) && other.touch.distance > reach; };
    if (std::any_of(sites.begin(), sites.end(), parts)) continue;
    const auto same = std::find_if(known.begin(), known.end(),
                                   [&](const Contact& old) { return isSameSite(old.site, site, pair, margins); });
    Contact contact = contactAt(candidate, site);
    if (same != known.end()) contact.mode = same->mode;
    const auto rival = std::find_if(set_.contacts.rbegin(), set_.contacts.rend(), [&](const Contact& other) {
      return other.first != candidate.first || other.second != candidate.second || isRival(other.site);
    });
    const bool hasRival =
        rival != set_.contacts.rend() && rival->first == candidate.first && rival->second == candidate.second;
    set_.contacts.insert(hasRival ? rival.base() : set_.contacts.end(), contact);
  }
}

/// Particles meet only head on, and then push each other along the line on which they came.
void ContactFinder::findMeetingParticles(const State& state, const Candidate& candidate, const PlacedPair& pair) {
  const double zone = stage_.marginsFor(pair).zone;
  if (norm(pair.second.pose.origin - pair.first.pose.origin) > zone) return;
  const std::span<const Contact> known = entriesOf(known_, candidate.first, candidate.second);
  if (!known.empty()) {
    if (known[0].site.touch.distance <= zone / 8) set_.contacts.push_back(known[0]);
    return;
  }
  const Vec2 approach = pair.firstMotion.velocity - pair.secondMotion.velocity;
  // Those that were together all along pass through each other.
  if (!(norm(approach) * (state.time - state.rigid.settledAt) > 4 * zone)) return;
  Site site{{SiteKind::Points}};
  site.touch.normal = approach / norm(approach);
  set_.contacts.push_back(contactAt(candidate, site));
}

void ContactFinder::markSqueezes() {
  const Model& model = stage_.model;
  for (Contact& contact : set_.contacts) {
    if (contact.site.meeting < 0) continue;
    const Touch& own = contact.site.touch;
    const double near = 400 * stage_.marginsFor(1, 4 * norm(own.first)).zone;
    for (const int body : {contact.first, contact.second}) {
      if (!isThin(model.outlineOf(body))) continue;
      for (const Contact& other : set_.contacts) {
        const bool samePair = other.first == contact.first && other.second == contact.second;
        if (samePair || (other.first != body && other.second != body)) continue;
        const double facing = (other.first == body) == (contact.first == body) ? 1 : -1;
        if (norm(other.site.touch.first - own.first) <= near &&
            facing * dot(other.site.touch.normal, own.normal) < -0.999999) {
          contact.squeeze = std::max(contact.squeeze, other.lasts() || other.site.meeting < 0 ? 2 : 1);
        }
      }
      stage_.meter.work += set_.size();
    }
  }
}

}  // namespace pendula
