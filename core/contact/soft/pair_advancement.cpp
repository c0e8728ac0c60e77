#include "contact/soft/pair_advancement.hpp"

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
double accelerationBound(const Model& model, const SweptBounds& swept, const SoftPair& pair) {
  const std::array<int, 2> bodies{pair.first, pair.second};
  for (const int disc : {0, 1}) {
    if (!isDisc(model.outlineOf(bodies[disc]), pair.sides[disc])) continue;
    const int other = bodies[1 - disc];
    const Outline& outline = model.outlineOf(other);
    const bool convex = isDisc(outline, pair.sides[1 - disc]) ||
                        (outline.arcs->isConvex() && (outline.open || pair.sides[1 - disc].sign >= 0));
    if (convex)
      return swept.seenFrom(other, bodies[disc], swept.armOf(bodies[disc]), swept.armOf(other) > 0).acceleration;
  }
  return kInfinity;
}

}  // namespace

PairAdvancement::Probe PairAdvancement::probeAt(double elapsed, const Probe& before, double beyond) {
  --hopsLeft;
  const PairMotion motion = PairMotion::along(model_, before.pair, *path_, elapsed);
  const std::vector<ClosestPoints>& extrema = geometry_.extrema(before.pair, motion, beyond);
  const ContactRule& rule = model_.contactRules[before.pair.rule];
  Probe probe{elapsed, {beyond, kNaN}, {}, geometry_.noiseOf(before.pair, motion), 0, before.pair};
  const auto clearanceOf = [&](const ClosestPoints& extremum, double sign) {
    return Clearance{sign * (extremum.distance - rule.margin),
                     sign * dot(motion.velocityAt(extremum), extremum.normal)};
  };
  const int acting = actingFor(extrema, rule.margin, held_);
  if (acting < 0) probe.depth.value = -kInfinity;
  if (acting > 0) probe.depth = clearanceOf(extrema[acting - 1], -1);
  if (acting >= 0 && acting < count(extrema)) probe.gap = clearanceOf(extrema[acting], 1);

  probe.pair.overlaps = overlapsOf(extrema, countWithin(extrema, rule.margin));
  probe.energy = storedIn(rule, motion, extrema).energy;
  // The forces of a pair that touches were found with the sides that it holds.
  if (held_ == 0 && geometry_.hasOpenWall(probe.pair))
    geometry_.takeSides(probe.pair, motion, extrema, 2 * kShortestHop * size_);
  return probe;
}

bool PairAdvancement::hasChanged(const Probe& probe) const {
  return probe.gap.value < -probe.noise || probe.depth.value < -releaseBand(model_, probe.noise);
}

double PairAdvancement::provenTime(const Probe& probe) const {
  const double gap = std::max(0.0, probe.gap.value);
  const double atFullSpeed = gap / speed_;
  if (acceleration_ == kInfinity || held_ > 0 || std::isnan(probe.gap.rate)) return atFullSpeed;
  // The positive root of gap + rate·t − acceleration·t²/2.
  const double rate = probe.gap.rate;
  const double root = std::sqrt(square(rate) + 2 * acceleration_ * gap);
  if (rate < 0) return std::max(atFullSpeed, 2 * gap / (root - rate));
  return acceleration_ > 0 ? std::max(atFullSpeed, (root + rate) / acceleration_) : kInfinity;
}

/// Where a clearance falls and then rises, it stays above its two tangents, so look where those meet.
std::optional<PairAdvancement::Probe> PairAdvancement::changeInDip(Probe& before, Probe after,
                                                                   Clearance Probe::*clearance) {
  Probe low = before;
  for (int i = 0; i < 40; ++i) {
    const Clearance a = low.*clearance;
    const Clearance b = after.*clearance;
    if (!(a.rate < 0 && b.rate > 0)) break;
    const double width = after.elapsed - low.elapsed;
    const double crossing =
        std::clamp((a.value - b.value + b.rate * width) / (b.rate - a.rate), 0.1 * width, 0.9 * width);
    if (std::min(a.value + a.rate * crossing, b.value - b.rate * (width - crossing)) > -low.noise) break;
    const Probe probe = probeAt(low.elapsed + crossing, low, kHeldReach * size_);
    if (hasChanged(probe)) {
      before = low;
      return probe;
    }
    ((probe.*clearance).rate < 0 ? low : after) = probe;
  }
  return std::nullopt;
}

/// Newton's method within a bracket, aimed just past the change, so that the next step starts on its far side.
SoftChange PairAdvancement::locate(Probe before, Probe after) {
  const double latest = after.elapsed;
  const bool releases = after.depth.value < after.gap.value;
  const auto clearanceOf = [&](const Probe& probe) { return releases ? probe.depth : probe.gap; };
  if (before.least().value < -before.noise) return {before.elapsed, before.pair, 0};
  for (int i = 0; i < 200 && after.least().value < -4 * after.noise; ++i) {
    const Probe& nearer = std::abs(clearanceOf(before).value) < std::abs(clearanceOf(after).value) ? before : after;
    double next = nearer.elapsed - (clearanceOf(nearer).value + 2 * nearer.noise) / clearanceOf(nearer).rate;
    if (next == before.elapsed) next = std::nextafter(next, kInfinity);
    if (next == after.elapsed) next = std::nextafter(next, 0.0);
    if (!(next > before.elapsed && next < after.elapsed) || (i > 10 && i % 2 == 0))
      next = (before.elapsed + after.elapsed) / 2;
    if (!(next > before.elapsed && next < after.elapsed)) break;
    const Probe probe = probeAt(next, before, kHeldReach * size_);
    (probe.least().value < -probe.noise ? after : before) = probe;
  }
  const bool jumps = after.least().value < -4 * after.noise && clearanceOf(before).value > 1e3 * before.noise &&
                     after.elapsed - before.elapsed <= 4 * kEpsilon * after.elapsed;
  if (!jumps) return {after.elapsed, after.pair, 0};
  // Clear of the jump, so that round-off cannot put the next step before it again.
  return {std::min(latest, after.elapsed + 1e3 * after.noise / speed_), after.pair, after.energy - before.energy};
}

std::optional<SoftChange> PairAdvancement::firstChange(const SoftPair& pair, const DenseOutput& path, double from,
                                                       double& to) {
  speed_ = swept_.closingSpeed(pair.first, pair.second);
  if (speed_ == 0) return std::nullopt;
  path_ = &path;
  held_ = pair.overlaps;
  size_ = geometry_.sizeOf(pair);
  acceleration_ = accelerationBound(model_, swept_, pair);
  const bool hasSides = held_ == 0 && geometry_.hasOpenWall(pair);
  bool hadSide = hasAnySide(pair);
  double sight = size_;  // doubles while nothing is seen, so that far bodies take long hops
  const auto probeAhead = [&](double elapsed, const Probe& before) {
    const double needed = std::max(1.2 * speed_ * (to - elapsed), 4 * kShortestHop * size_);
    return probeAt(elapsed, before, std::min(needed, held_ > 0 ? kHeldReach * size_ : sight));
  };

  // A step ends now and then while a pair glides in touch with no force, since that may be down a seam.
  constexpr int kMostGrazingHops = 32;
  int grazingHops = 0;
  Probe probe = probeAhead(from, {.pair = pair});
  for (;;) {
    if (hasSides && (hadSide || hasAnySide(probe.pair))) sidesSeen.push_back({probe.pair, probe.elapsed});
    hadSide = hasAnySide(probe.pair);
    sight = std::isnan(probe.gap.rate) ? 2 * sight : std::max(size_, 2 * probe.gap.value);
    if (probe.elapsed >= to) return std::nullopt;
    grazingHops = held_ == 0 && probe.gap.value < kTieInNoise * probe.noise ? grazingHops + 1 : 0;
    if ((hopsLeft < 0 || grazingHops > kMostGrazingHops) && probe.elapsed > from) {
      to = probe.elapsed;
      return std::nullopt;
    }
    double hop = 0.9 * provenTime(probe);
    if (held_ == 0 && probe.elapsed + hop >= to) return std::nullopt;
    const bool proven = hop * speed_ >= kShortestHop * size_ || probe.elapsed + hop >= to;
    if (!proven) {
      const PairMotion motion = PairMotion::along(model_, pair, path, probe.elapsed);
      hop = std::max(hop, geometry_.safeTravel(pair, motion, 8 * kShortestHop * size_) / (8 * speed_));
    }
    const Probe next =
        probeAhead(std::min(to, std::max(probe.elapsed + hop, std::nextafter(probe.elapsed, to))), probe);
    if (hasChanged(next)) return locate(probe, next);
    std::optional<Probe> changed = changeInDip(probe, next, &Probe::depth);
    if (!changed && !proven) changed = changeInDip(probe, next, &Probe::gap);
    if (changed) return locate(probe, *changed);
    probe = next;
  }
}

}  // namespace pendula
