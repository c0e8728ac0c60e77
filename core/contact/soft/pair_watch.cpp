#include "contact/soft/pair_watch.hpp"

#include "contact/soft/overlaps.hpp"
#include "contact/soft/stored.hpp"
#include "geometry/arc_tree.hpp"

namespace pendula {
namespace {

bool isDisc(const Outline& outline, const WallSide& side) {
  return outline.kind == ShapeKind::Point || (outline.kind == ShapeKind::Circle && side.sign >= 0);
}

bool hasAnySide(const SoftPair& pair) { return pair.sides[0].sign != 0 || pair.sides[1].sign != 0; }

/// The distance from a disc to a convex set is a convex function of the disc's centre, so its rate falls no faster than
/// that centre accelerates.
double accelerationBound(const Model& model, const Slab& slab, const SoftPair& pair) {
  const std::array<int, 2> bodies{pair.first, pair.second};
  for (const int disc : {0, 1}) {
    if (!isDisc(model.outlineOf(bodies[disc]), pair.sides[disc])) continue;
    const int other = bodies[1 - disc];
    const Outline& outline = model.outlineOf(other);
    const bool convex = isDisc(outline, pair.sides[1 - disc]) ||
                        (outline.arcs->isConvex() && (outline.open || pair.sides[1 - disc].sign >= 0));
    if (convex) return slab.seenFrom(other, bodies[disc], slab.armOf(bodies[disc]), slab.armOf(other) > 0).acceleration;
  }
  return kInfinity;
}

}  // namespace

PairWatch::Look PairWatch::lookAt(double elapsed, const Look& before, double beyond) {
  --hopsLeft;
  const PairMotion motion = PairMotion::along(model_, before.pair, *path_, elapsed);
  const std::vector<Touch>& places = geometry_.places(before.pair, motion, beyond);
  const ContactRule& rule = model_.contactRules[before.pair.rule];
  Look look{elapsed, {beyond, kNaN}, {}, geometry_.noiseOf(before.pair, motion), 0, before.pair};
  const auto clearanceOf = [&](const Touch& place, double sign) {
    return Clearance{sign * (place.distance - rule.margin), sign * dot(motion.velocityAt(place), place.normal)};
  };
  const int acting = actingFor(places, rule.margin, held_);
  if (acting < 0) look.depth.value = -kInfinity;
  if (acting > 0) look.depth = clearanceOf(places[acting - 1], -1);
  if (acting >= 0 && acting < count(places)) look.gap = clearanceOf(places[acting], 1);

  look.pair.overlaps = overlapsOf(places, countWithin(places, rule.margin));
  look.energy = storedIn(rule, motion, places).energy;
  // The forces of a pair that touches were found with the sides that it holds.
  if (held_ == 0 && geometry_.hasOpenWall(look.pair))
    geometry_.takeSides(look.pair, motion, places, 2 * kShortestHop * size_);
  return look;
}

bool PairWatch::hasChanged(const Look& look) const {
  return look.gap.value < -look.noise || look.depth.value < -releaseBand(model_, look.noise);
}

double PairWatch::provenTime(const Look& look) const {
  const double gap = std::max(0.0, look.gap.value);
  const double atFullSpeed = gap / speed_;
  if (acceleration_ == kInfinity || held_ > 0 || std::isnan(look.gap.rate)) return atFullSpeed;
  // The positive root of gap + rate·t − acceleration·t²/2.
  const double rate = look.gap.rate;
  const double root = std::sqrt(square(rate) + 2 * acceleration_ * gap);
  if (rate < 0) return std::max(atFullSpeed, 2 * gap / (root - rate));
  return acceleration_ > 0 ? std::max(atFullSpeed, (root + rate) / acceleration_) : kInfinity;
}

/// Where a clearance falls and then rises, it stays above its two tangents, so look where those meet.
std::optional<PairWatch::Look> PairWatch::changeInDip(Look& before, Look after, Clearance Look::*clearance) {
  Look low = before;
  for (int i = 0; i < 40; ++i) {
    const Clearance a = low.*clearance;
    const Clearance b = after.*clearance;
    if (!(a.rate < 0 && b.rate > 0)) break;
    const double width = after.elapsed - low.elapsed;
    const double meeting =
        std::clamp((a.value - b.value + b.rate * width) / (b.rate - a.rate), 0.1 * width, 0.9 * width);
    if (std::min(a.value + a.rate * meeting, b.value - b.rate * (width - meeting)) > -low.noise) break;
    const Look look = lookAt(low.elapsed + meeting, low, size_ / 8);
    if (hasChanged(look)) {
      before = low;
      return look;
    }
    ((look.*clearance).rate < 0 ? low : after) = look;
  }
  return std::nullopt;
}

/// Newton's method within a bracket, aimed just past the change, so that the next step starts on its far side.
SoftChange PairWatch::locate(Look before, Look after) {
  const double latest = after.elapsed;
  const bool releases = after.depth.value < after.gap.value;
  const auto clearanceOf = [&](const Look& look) { return releases ? look.depth : look.gap; };
  if (before.least().value < -before.noise) return {before.elapsed, before.pair, 0};
  for (int i = 0; i < 200 && after.least().value < -4 * after.noise; ++i) {
    const Look& nearer = std::abs(clearanceOf(before).value) < std::abs(clearanceOf(after).value) ? before : after;
    double next = nearer.elapsed - (clearanceOf(nearer).value + 2 * nearer.noise) / clearanceOf(nearer).rate;
    if (next == before.elapsed) next = std::nextafter(next, kInfinity);
    if (next == after.elapsed) next = std::nextafter(next, 0.0);
    if (!(next > before.elapsed && next < after.elapsed) || (i > 10 && i % 2 == 0))
      next = (before.elapsed + after.elapsed) / 2;
    if (!(next > before.elapsed && next < after.elapsed)) break;
    const Look look = lookAt(next, before, size_ / 8);
    (look.least().value < -look.noise ? after : before) = look;
  }
  const bool jumps = after.least().value < -4 * after.noise && clearanceOf(before).value > 1e3 * before.noise &&
                     after.elapsed - before.elapsed <= 4 * kEpsilon * after.elapsed;
  if (!jumps) return {after.elapsed, after.pair, 0};
  // Clear of the jump, so that round-off cannot put the next step before it again.
  return {std::min(latest, after.elapsed + 1e3 * after.noise / speed_), after.pair, after.energy - before.energy};
}

std::optional<SoftChange> PairWatch::firstChange(const SoftPair& pair, const Path& path, double from, double& to) {
  speed_ = slab_.closingSpeed(pair.first, pair.second);
  if (speed_ == 0) return std::nullopt;
  path_ = &path;
  held_ = pair.overlaps;
  size_ = geometry_.sizeOf(pair);
  acceleration_ = accelerationBound(model_, slab_, pair);
  const bool hasSides = held_ == 0 && geometry_.hasOpenWall(pair);
  bool hadSide = hasAnySide(pair);
  double sight = size_;  // doubles while nothing is seen, so that far bodies take long hops
  const auto lookAhead = [&](double elapsed, const Look& before) {
    const double needed = std::max(1.2 * speed_ * (to - elapsed), 4 * kShortestHop * size_);
    return lookAt(elapsed, before, std::min(needed, held_ > 0 ? size_ / 8 : sight));
  };

  Look look = lookAhead(from, {.pair = pair});
  for (;;) {
    if (hasSides && (hadSide || hasAnySide(look.pair))) sidesSeen.push_back({look.pair, look.elapsed});
    hadSide = hasAnySide(look.pair);
    sight = std::isnan(look.gap.rate) ? 2 * sight : std::max(size_, 2 * look.gap.value);
    if (look.elapsed >= to) return std::nullopt;
    if (hopsLeft < 0 && look.elapsed > from) {
      to = look.elapsed;
      return std::nullopt;
    }
    double hop = 0.9 * provenTime(look);
    if (held_ == 0 && look.elapsed + hop >= to) return std::nullopt;
    const bool proven = hop * speed_ >= kShortestHop * size_ || look.elapsed + hop >= to;
    if (!proven) {
      const PairMotion motion = PairMotion::along(model_, pair, path, look.elapsed);
      hop = std::max(hop, geometry_.safeTravel(pair, motion, 8 * kShortestHop * size_) / (8 * speed_));
    }
    const Look next = lookAhead(std::min(to, std::max(look.elapsed + hop, std::nextafter(look.elapsed, to))), look);
    if (hasChanged(next)) return locate(look, next);
    std::optional<Look> changed = changeInDip(look, next, &Look::depth);
    if (!changed && !proven) changed = changeInDip(look, next, &Look::gap);
    if (changed) return locate(look, *changed);
    look = next;
  }
}

}  // namespace pendula
