#include "contact/soft/soft_forces.hpp"

#include "base/failure.hpp"
#include "base/quadrature.hpp"
#include "contact/soft/overlaps.hpp"
#include "contact/soft/pressure.hpp"

namespace pendula {

const BodyMotion& SoftForces::motionOf(int body, ConstValues y) {
  if (stamps_[body] != stamp_) motions_[body] = model_.motionOf(body, y);
  stamps_[body] = stamp_;
  return motions_[body];
}

void SoftForces::find(std::span<const SoftPair> pairs, bool held, double time, ConstValues y) {
  const Timed timed(meter_, Phase::ContactSearch);
  motions_.resize(model_.bodies.size());
  stamps_.resize(model_.bodies.size());
  rows_.resize(model_.gaps.size());
  ++stamp_;
  acting_.clear();
  failed_ = false;
  try {
    for (const SoftPair& pair : pairs) {
      if (held && pair.overlaps == 0) continue;
      if (pair.isTyped()) {
        findOnGap(pair, held, time, y, acting_);
      } else {
        findOnBodies(pair, {motionOf(pair.first, y), motionOf(pair.second, y)}, held, acting_);
      }
    }
  } catch (const RunError&) {
    // A stage of a step that is far too long may land anywhere.
    failed_ = true;
  }
}

void SoftForces::findOnBodies(const SoftPair& pair, const PairMotion& motion, bool held, std::vector<Acting>& acting) {
  const ContactRule& rule = model_.contactRules[pair.rule];
  const std::vector<ClosestPoints>& extrema =
      geometry_.extrema(pair, motion, held ? kHeldReach * geometry_.sizeOf(pair) : 0);
  int size = held ? actingFor(extrema, rule.margin, pair.overlaps) : -1;
  if (size < 0) size = countWithin(extrema, rule.margin);
  for (const ClosestPoints& extremum : std::span(extrema).first(size)) {
    const Vec2 velocity = motion.velocityAt(extremum);
    const double depth = rule.margin - extremum.distance;
    const Pressure it = Pressure::of(rule, depth, -dot(velocity, extremum.normal), cross(extremum.normal, velocity),
                                     weightOf(extremum));
    acting.push_back(
        {{pair.rule, -1, extremum.first, extremum.second, extremum.normal, depth, it.normal, it.friction, it.energy},
         pair.first,
         pair.second,
         it.dissipated});
  }
  meter_.work += 30 * size;
}

void SoftForces::findOnGap(const SoftPair& pair, bool held, double time, ConstValues y, std::vector<Acting>& acting) {
  const ContactRule& rule = model_.contactRules[pair.rule];
  const GapRows::Evaluated& rows = gaps_.evaluate(pair.second, time, y);
  const double depth = rule.margin - rows.gap;
  if (!held && depth <= 0) return;
  const ConstValues rates = y.subspan(model_.rateIndex(0), model_.coordinateCount());
  const Pressure it = Pressure::of(rule, depth, -(rows.normal.times(rates) + rows.normal.drift),
                                   rows.slip.times(rates) + rows.slip.drift, 1);
  Acting& added = acting.emplace_back();
  added.force = {.rule = pair.rule,
                 .gap = pair.second,
                 .depth = depth,
                 .normalForce = it.normal,
                 .frictionForce = it.friction,
                 .energy = it.energy};
  added.dissipated = it.dissipated;
  rows_[pair.second] = &rows;
  meter_.work += 40;
}

void SoftForces::push(int body, Vec2 point, Vec2 force, ConstValues y) {
  const Body& it = model_.bodies[body];
  if (it.mobility == Mobility::Driven) dynamics_.power.work -= dot(force, motionOf(body, y).velocityAt(point));
  if (!it.isFree()) return;
  dynamics_.force[it.first] += force.x;
  dynamics_.force[it.first + 1] += force.y;
  if (it.mobility == Mobility::Rigid) dynamics_.force[it.first + 2] += cross(point - motionOf(body, y).centre, force);
}

void SoftForces::apply(ConstValues y) {
  if (failed_) std::fill(dynamics_.force.begin(), dynamics_.force.end(), kNaN);
  for (const Acting& it : acting_) {
    const ContactForce& at = it.force;
    dynamics_.power.dissipated += it.dissipated;
    if (at.gap >= 0) {
      const GapRows::Evaluated& rows = *rows_[at.gap];
      rows.normal.addTo(dynamics_.force, at.normalForce);
      rows.slip.addTo(dynamics_.force, at.frictionForce);
      dynamics_.power.work -= at.normalForce * rows.normal.drift + at.frictionForce * rows.slip.drift;
    } else {
      const Vec2 force = at.normalForce * at.normal + at.frictionForce * perp(at.normal);
      push(it.first, at.first, -force, y);
      push(it.second, at.second, force, y);
    }
  }
}

void SoftForces::report(std::vector<ContactForce>& forces) const {
  for (const Acting& it : acting_) {
    if (!(it.force.depth > 0)) continue;
    ContactForce& force = forces.emplace_back(it.force);
    // At meeting corners the normal is a gradient of any length.
    if (const double length = norm(force.normal); force.gap < 0 && std::abs(length - 1) > 1e-9) {
      force.normal = force.normal / length;
      force.normalForce *= length;
      force.frictionForce *= length;
    }
    if (force.gap >= 0 || !model_.contactPairs.coverOf(it.first, it.second).swapped) continue;
    std::swap(force.first, force.second);
    force.normal = -force.normal;
  }
}

double SoftForces::normalForce(const SoftPair& pair, const DenseOutput& path, double elapsed) {
  spare_.clear();
  if (pair.isTyped()) {
    y_.resize(path.size());
    path.evaluate(elapsed, y_);
    findOnGap(pair, false, path.start + elapsed, y_, spare_);
  } else {
    findOnBodies(pair, PairMotion::along(model_, pair, path, elapsed), false, spare_);
  }
  double sum = 0;
  for (const Acting& it : spare_) sum += it.force.normalForce;
  return sum;
}

// The rule is of a higher order than any Runge–Kutta method here, so a step that resolves the force is short enough.
double SoftForces::impulse(const SoftPair& pair, const DenseOutput& path, double elapsed) {
  double mean = 0;
  for (const QuadratureNode& node : kGaussRule) mean += node.weight * normalForce(pair, path, node.at * elapsed);
  return mean * elapsed;
}

}  // namespace pendula
