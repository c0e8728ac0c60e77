#include "contact/soft/soft_law.hpp"

#include <utility>

#include "base/failure.hpp"
#include "base/text.hpp"
#include "contact/soft/change_finder.hpp"
#include "contact/soft/jump_detector.hpp"
#include "contact/soft/overlaps.hpp"
#include "contact/soft/pressure.hpp"
#include "contact/soft/seam_detector.hpp"
#include "contact/soft/soft_forces.hpp"
#include "contact/soft/stored.hpp"

namespace pendula {
namespace {

/// A pair as it is at the end of a step, with its deepest extremum.
struct Settled {
  SoftPair pair;
  bool remembered = false;  ///< for the side of an open wall
  Vec2 point{kNaN, kNaN};
  double closing = 0;
};

class SoftLaw final : public ContactLaw {
 public:
  explicit SoftLaw(ContactContext context)
      : context_(std::move(context)),
        model_(context_.model),
        gaps_(model_),
        swept_(model_, context_.meter, true),
        geometry_(model_, context_.meter),
        forces_(model_, context_.dynamics, context_.meter, geometry_, gaps_),
        finder_(model_, context_.meter, geometry_, swept_),
        jumps_(model_, geometry_, context_.news),
        seams_(model_, geometry_.internalEdges(), context_.news) {
    for (const int body : swept_.bodies()) swept_.growBox(body, geometry_.internalEdges().growthOf(body));
  }

  void start(State& state) override {
    starting_ = true;
    settle(state, false);
    starting_ = false;
  }

  [[nodiscard]] bool acts(const State& state) const override {
    const std::vector<SoftPair>& pairs = state.soft.pairs;
    return hasFixedStep(state.method) ||
           std::any_of(pairs.begin(), pairs.end(), [](const SoftPair& pair) { return pair.overlaps > 0; });
  }

  void apply(const State& state, double time, ConstValues y) override {
    const bool live = hasFixedStep(state.method);
    forces_.find(live ? nearPairs(state, y) : state.soft.pairs, !live, time, y);
    forces_.apply(y);
  }

  std::optional<double> scan(const State& state, const DenseOutput& path, double until) override {
    const Timed timed(context_.meter, Phase::ContactSearch);
    path_ = &path;
    scannedFrom_ = state.time;
    return finder_.scan(state.soft, path, until, hasFixedStep(state.method));
  }

  void settle(State& state, bool found) override;
  double impulseAlong(const State& state, int rule, const DenseOutput& path, double elapsed) override;
  void report(std::vector<ContactForce>& forces) const override { forces_.report(forces); }

 private:
  const std::vector<CandidatePair>& candidatesAt(const State& state, ConstValues y);
  const std::vector<SoftPair>& nearPairs(const State& state, ConstValues y);
  Settled settleBodies(SoftPair pair, State& state, bool strict);
  Settled settleGap(SoftPair pair, const State& state, bool strict);
  [[nodiscard]] bool keeps(const State& state, double gap, double depth, double closing, double noise,
                           bool strict) const;
  void fitStep(State& state, Settled& settled, bool missed);
  void touchDown(State& state, const Settled& settled);
  void limitTravel(State& state, const SoftPair& pair, const PairMotion& motion, bool isGrazing);

  ContactContext context_;
  const Model& model_;
  GapRows gaps_;
  SweptBounds swept_;
  PairGeometry geometry_;
  SoftForces forces_;
  ChangeFinder finder_;
  JumpDetector jumps_;
  SeamDetector seams_;
  std::vector<SoftPair> near_;
  std::vector<SoftPair> next_;
  const DenseOutput* path_ = nullptr;  ///< from scan() to the settle() that follows
  double scannedFrom_ = 0;
  bool hasThinWalls_ = std::any_of(model_.outlines.begin(), model_.outlines.end(),
                                   [](const Outline& it) { return it.hollow || it.open; });
  bool starting_ = false;
};

/// Within a fixed step a body may go through a thin wall, and so leave its box.
const std::vector<CandidatePair>& SoftLaw::candidatesAt(const State& state, ConstValues y) {
  swept_.cover(y);
  double speed = 0;
  for (int k = 0; hasThinWalls_ && hasFixedStep(state.method) && k < count(swept_.bodies()); ++k) {
    const int body = swept_.bodies()[k];
    const BodyMotion& motion = swept_.boundsOf(body).start;
    const double arm = swept_.armOf(body) < kInfinity ? swept_.armOf(body) : 0;
    speed = std::max(speed, norm(motion.velocity) + std::abs(motion.spin) * arm);
  }
  return swept_.candidates(1e-9 + 4 * speed * model_.settings.step);
}

/// All pairs that may touch at `y`, with the sides that open walls had at the start of the step.
const std::vector<SoftPair>& SoftLaw::nearPairs(const State& state, ConstValues y) {
  const Timed timed(context_.meter, Phase::ContactSearch);
  near_ = finder_.typedGaps();
  if (!allFinite(y)) return near_;
  geometry_.appendPairs(state.soft, candidatesAt(state, y), near_);
  // These wait until their onset has been located.
  std::erase_if(near_, [&](const SoftPair& pair) {
    if (pair.isTyped() || pair.overlaps > 0) return false;
    return isTooStiffForStep(model_, pair, PairMotion::at(model_, pair, state.y).speed());
  });
  for (SoftPair& pair : near_) {
    if (pair.isTyped() || !geometry_.hasOpenWall(pair) || state.soft.find(pair) != nullptr) continue;
    const double size = geometry_.sizeOf(pair);
    const PairMotion motion = PairMotion::at(model_, pair, state.y);
    geometry_.takeSides(pair, motion, geometry_.extrema(pair, motion, size), size);
  }
  return near_;
}

/// Whether a pair stays as it is held, given the gap and the depth that would end that. Within round-off it does, and
/// so it does within the release band if it is on its way back: a projection onto the joints may have moved it there.
bool SoftLaw::keeps(const State& state, double gap, double depth, double closing, double noise, bool strict) const {
  if (hasFixedStep(state.method)) return gap >= 0 && depth > -noise;
  const double band = releaseBand(model_, noise);
  return gap >= (closing > 0 ? -noise : -band) && depth >= (strict && closing < 0 ? -noise : -band);
}

Settled SoftLaw::settleGap(SoftPair pair, const State& state, bool strict) {
  const GapRows::Evaluated& rows = gaps_.evaluate(pair.second, state.time, state.y);
  const double gap = rows.gap - geometry_.marginOf(pair);
  if (std::isnan(gap)) throw RunError("the `gap` of " + ticked(model_.contactName(pair.rule)) + " has no value");
  const double closing = -(rows.normal.times(ConstValues(state.y).subspan(model_.rateIndex(0))) + rows.normal.drift);
  double extent = geometry_.marginOf(pair);
  for (const Row::Entry& entry : rows.normal.entries) extent += std::abs(entry.value * state.y[entry.coordinate]);
  const double noise = 4 * kEpsilon * extent;
  const bool touches = state.soft.find(pair) != nullptr;
  if (starting_) {
    pair.overlaps = gap <= noise ? 1 : 0;
  } else {
    const bool kept = keeps(state, touches ? kInfinity : gap, touches ? -gap : kInfinity, closing, noise, strict);
    pair.overlaps = touches == kept ? 1 : 0;
  }
  return {.pair = pair, .closing = closing};
}

Settled SoftLaw::settleBodies(SoftPair pair, State& state, bool strict) {
  const PairMotion motion = PairMotion::at(model_, pair, state.y);
  if (starting_) geometry_.chooseStartingSides(pair, motion);
  const double margin = geometry_.marginOf(pair);
  const double noise = geometry_.noiseOf(pair, motion);
  const double near = 2 * kShortestHop * geometry_.sizeOf(pair);
  const std::vector<ClosestPoints>& extrema = geometry_.extrema(pair, motion, near);
  const auto closingAt = [&](int k) { return -dot(motion.velocityAt(extrema[k]), extrema[k].normal); };

  const int acting = starting_ ? -1 : actingFor(extrema, margin, pair.overlaps);
  const double gap = acting >= 0 && acting < count(extrema) ? extrema[acting].distance - margin : kInfinity;
  const double depth = acting > 0 ? margin - extrema[acting - 1].distance : kInfinity;
  const double closing = std::min(gap, depth) < 0 ? closingAt(gap < depth ? acting : acting - 1) : 0;
  if (acting < 0 || !keeps(state, gap, depth, closing, noise, strict)) {
    pair.overlaps = overlapsOf(extrema, countWithin(extrema, margin + (starting_ ? noise : 0)));
  }
  const bool isGrazing = !extrema.empty() && margin - extrema[0].distance < kTieInNoise * noise;
  Settled settled{pair};
  settled.pair.stored = storedIn(model_.contactRules[pair.rule], motion, extrema);
  if (!extrema.empty()) {
    settled.point = extrema[0].middle();
    settled.closing = closingAt(0);
  }
  seams_.check(state, pair, motion, extrema, geometry_.sizeOf(pair));
  settled.remembered = geometry_.takeSides(settled.pair, motion, extrema, near);
  if (pair.overlaps > 0) limitTravel(state, pair, motion, isGrazing);
  return settled;
}

/// No error estimate sees a bump that lies between the stages of a step, so a step may not pass a whole one. Nor does
/// it see the end of a touch that has no force, which the stages feel only within kHeldReach.
void SoftLaw::limitTravel(State& state, const SoftPair& pair, const PairMotion& motion, bool isGrazing) {
  const double reach = std::min(model_.outlineOf(pair.first).reach, model_.outlineOf(pair.second).reach);
  const Vec2 apart = motion.second.centre - motion.first.centre;
  const bool firstIsSmaller = model_.outlineOf(pair.first).reach == reach;
  const Vec2 carried = (firstIsSmaller ? motion.second.spin : motion.first.spin) * perp(apart);
  const double speed =
      norm(motion.second.velocity - motion.first.velocity - carried) +
      std::abs(motion.second.spin - motion.first.spin) * swept_.armOf(firstIsSmaller ? pair.first : pair.second);
  const double most = std::min(speed * state.stepSize, (isGrazing ? kHeldReach : 64) * geometry_.sizeOf(pair));
  if (!(most > 0) || hasFixedStep(state.method)) return;
  const double travel = geometry_.safeTravel(pair, motion, most);
  if (travel < speed * state.stepSize) state.stepSize = travel / speed;
}

double SoftLaw::impulseAlong(const State& state, int rule, const DenseOutput& path, double elapsed) {
  for (const SoftPair& latest : state.soft.latest) {
    if (latest.rule == rule) return forces_.impulse(*state.soft.find(latest), path, elapsed);
  }
  return 0;
}

/// Chooses the first step of a touch. `missed` says that a fixed step would have passed over it.
void SoftLaw::fitStep(State& state, Settled& settled, bool missed) {
  SoftPair& pair = settled.pair;
  const double frequency = contactFrequency(model_, pair, settled.closing);
  if (!hasFixedStep(state.method)) {
    // The step of the flight before would throw the first stages far into the other body.
    const double size = 0.2 / frequency;
    if (size > 0 && !(state.stepSize > 0 && state.stepSize < size)) state.stepSize = size;
    return;
  }
  if (!missed && !isTooStiffForStep(model_, pair, settled.closing)) return;
  pair.substep = std::min(0.05 / frequency, model_.settings.step / 64);
  if (std::exchange(state.soft.warnedOfStep, true)) return;
  context_.news.warnings.push_back(
      "The `step` is too long for the soft contact " + ticked(model_.contactName(pair.rule)) +
      ", so it is divided while that contact lasts. An adaptive method would be more accurate.");
}

void SoftLaw::touchDown(State& state, const Settled& settled) {
  const SoftPair& pair = settled.pair;
  Tally& tally = state.contactTallies[pair.rule];
  // A fixed step does not end at an onset, so the touch has begun to push before it is seen.
  const bool isLate = path_ != nullptr && hasFixedStep(state.method);
  tally = {tally.count + 1, state.time, isLate ? forces_.impulse(pair, *path_, state.time - path_->start) : 0};
  context_.news.hits.push_back({pair.rule, settled.point, 0});
  std::erase_if(state.soft.latest, [&](const SoftPair& other) { return other.rule == pair.rule; });
  state.soft.latest.push_back(pair);
}

void SoftLaw::settle(State& state, bool found) {
  const Timed timed(context_.meter, Phase::ContactSearch);
  // A step without length has no scan, and a scan may have been dropped by a seek.
  if (scannedFrom_ != state.soft.time || state.time == scannedFrom_) path_ = nullptr;
  state.soft.time = state.time;
  if (path_ != nullptr) {
    for (const SoftPair& latest : state.soft.latest)
      state.contactTallies[latest.rule].impulse += impulseAlong(state, latest.rule, *path_, state.time - path_->start);
  }
  const SoftChange* change = found && finder_.change() ? &*finder_.change() : nullptr;
  next_.clear();
  const auto take = [&](Settled settled) {
    const bool wasFound = change != nullptr && change->pair.isSameAs(settled.pair);
    if (wasFound) settled.pair.overlaps = change->pair.overlaps;
    const SoftPair* before = state.soft.find(settled.pair);
    const int overlapsBefore = before == nullptr ? 0 : before->overlaps;
    if (settled.pair.overlaps != overlapsBefore && !hasFixedStep(state.method)) context_.news.jumped = true;
    settled.pair.substep = settled.pair.overlaps > 0 && before != nullptr ? before->substep : 0;
    if (settled.pair.overlaps > 0 && overlapsBefore == 0) {
      fitStep(state, settled, wasFound);
      if (!starting_) touchDown(state, settled);
    }
    const double substep = settled.pair.substep;
    if (substep > 0 && (state.stepSize == 0 || substep < state.stepSize)) state.stepSize = substep;
    if (settled.pair.overlaps > 0 || settled.remembered) next_.push_back(settled.pair);
  };

  for (const SoftPair& gap : finder_.typedGaps()) take(settleGap(gap, state, found));
  near_.clear();
  geometry_.appendPairs(state.soft, candidatesAt(state, state.y), near_);
  for (SoftPair& pair : near_) {
    if (path_ != nullptr && pair.overlaps == 0) finder_.recallSides(pair, state.time - path_->start);
    const bool wasFound = change != nullptr && change->pair.isSameAs(pair);
    if (wasFound) pair = change->pair;
    const Settled settled = settleBodies(pair, state, found);
    if (path_ != nullptr) jumps_.check(state, pair, settled.pair.stored, *path_, wasFound ? change->energyJump : 0);
    take(settled);
  }
  path_ = nullptr;
  state.soft.pairs = next_;
  std::erase_if(state.soft.latest, [&](const SoftPair& latest) {
    const SoftPair* pair = state.soft.find(latest);
    return pair == nullptr || pair->overlaps == 0;
  });
}

}  // namespace

std::unique_ptr<ContactLaw> makeSoftLaw(ContactContext context) {
  return std::make_unique<SoftLaw>(std::move(context));
}

}  // namespace pendula
