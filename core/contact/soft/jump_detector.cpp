#include "contact/soft/jump_detector.hpp"

#include "base/text.hpp"
#include "contact/soft/stored.hpp"

namespace pendula {
namespace {

/// The change of energy beyond the work by the trapezoidal rule, which may itself err by a hundredth.
double unexplained(const Stored& before, const Stored& after, double length) {
  return std::abs(after.energy - before.energy - length * (before.power + after.power) / 2) -
         length * (std::abs(before.power) + std::abs(after.power)) / 200;
}

}  // namespace

// Halving explains any smooth change, and never a jump.
JumpDetector::Jump JumpDetector::find(const SoftPair& pair, const DenseOutput& path, double length, double least) {
  const auto storedAt = [&](double elapsed) {
    const PairMotion motion = PairMotion::along(model_, pair, path, elapsed);
    return storedIn(model_.contactRules[pair.rule], motion, geometry_.extrema(pair, motion, 0));
  };
  double from = 0;
  Stored before = storedAt(0);
  Stored after = storedAt(length);
  for (int round = 0; round < 40; ++round) {
    length /= 2;
    const Stored middle = storedAt(from + length);
    const double early = unexplained(before, middle, length);
    const double late = unexplained(middle, after, length);
    if (!(std::max(early, late) > least)) return {};
    if (late > early) from += length;
    (late > early ? before : after) = middle;
  }
  return {from, after.energy - before.energy};
}

/// Above the method's error in the pair's energies, above round-off, and well above the last jump that was told.
double JumpDetector::leastToTell(const State& state, const SoftPair& pair, const Stored& now) const {
  const PairMotion motion = PairMotion::at(model_, pair, state.y);
  const auto kinetic = [](const Body& body, const BodyMotion& it) {
    return body.isFree() ? (body.mass * dot(it.velocity, it.velocity) + body.inertia * square(it.spin)) / 2 : 0;
  };
  const double energies = std::abs(pair.stored.energy + now.energy) + kinetic(model_.bodies[pair.first], motion.first) +
                          kinetic(model_.bodies[pair.second], motion.second);
  const double share = hasFixedStep(state.method) ? 1e-6 : std::max(1e-9, 100 * model_.settings.tolerance);
  const std::vector<double>& told = state.soft.toldJumps;
  const double blur = (geometry_.marginOf(pair) > 0 ? 40 * kTieInNoise : 1e3) * geometry_.noiseOf(pair, motion);
  return std::max({share * energies, blur * (pair.stored.force + now.force), told.empty() ? 0 : 10 * told[pair.rule]});
}

void JumpDetector::check(State& state, const SoftPair& pair, const Stored& now, const DenseOutput& path,
                         double located) {
  if (located == 0 && pair.stored.force + now.force == 0) return;
  const double least = leastToTell(state, pair, now);
  Jump jump{state.time - path.start, located};
  if (located == 0 && unexplained(pair.stored, now, jump.elapsed) > least) jump = find(pair, path, jump.elapsed, least);
  if (!(std::abs(jump.size) > least)) return;
  state.soft.toldJumps.resize(model_.contactRules.size());
  state.soft.toldJumps[pair.rule] = std::abs(jump.size);
  news_.warnings.push_back(
      "At t = " + shortNumber(path.start + jump.elapsed) + " s the energy jumps by " + shortNumber(jump.size, 4) +
      " J, which no force accounts for, in the soft contact " + ticked(model_.contactName(pair.rule)) + ", where " +
      ticked(model_.bodyName(pair.first)) + " and " + ticked(model_.bodyName(pair.second)) +
      " overlap at a corner or a wall's end. Rounder shapes, or a `margin` deeper than the overlaps, can avoid it.");
}

}  // namespace pendula
