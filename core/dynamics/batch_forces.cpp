#include "dynamics/batch_forces.hpp"

#include "base/lanes.hpp"
#include "dynamics/pair_forces.hpp"

namespace pendula {
namespace {

/// Added to a squared length, so that a spring whose ends meet has no force rather than 0/0.
constexpr double kTiny = std::numeric_limits<double>::min();

/// k·(1 − L/|d|)·d on the first end. Two springs share the root and the division, which are most of the cost.
void addSprings(const SpringBatch& springs, const double* q, double* forces) {
  const int size = count(springs.first);
  const int* first = springs.first.data();
  const int* second = springs.second.data();
  const double* stiffness = springs.stiffness.data();
  const double* length = springs.length.data();
  const auto offsetOf = [&](int i) { return loadLanes(q + second[i]) - loadLanes(q + first[i]); };
  const auto apply = [&](int i, Lanes force) {
    addLanes(forces + first[i], force);
    storeLanes(forces + second[i], loadLanes(forces + second[i]) - force);
  };
  int i = 0;
  for (; i + 1 < size; i += 2) {
    const Lanes one = offsetOf(i);
    const Lanes other = offsetOf(i + 1);
    const Lanes pull =
        loadLanes(stiffness + i) * (1 - loadLanes(length + i) / sqrtLanes(twoDots(one, one, other, other) + kTiny));
    apply(i, pull[0] * one);
    apply(i + 1, pull[1] * other);
  }
  if (i == size) return;
  const Lanes one = offsetOf(i);
  apply(i, stiffness[i] * (1 - length[i] / std::sqrt(twoDots(one, one, one, one)[0] + kTiny)) * one);
}

/// c·(d·d')/(d·d)·d on the first end. Returns the power dissipated.
double addDampers(const SpringBatch& springs, const double* q, const double* v, double* forces) {
  double power = 0;
  for (int i = 0; i < count(springs.damping); ++i) {
    const Lanes offset = loadLanes(q + springs.second[i]) - loadLanes(q + springs.first[i]);
    const Lanes dots =
        twoDots(offset, offset, offset, loadLanes(v + springs.second[i]) - loadLanes(v + springs.first[i]));
    const double pull = springs.damping[i] * dots[1] / (dots[0] + kTiny);
    addLanes(forces + springs.first[i], pull * offset);
    addLanes(forces + springs.second[i], -pull * offset);
    power += pull * dots[1];
  }
  return power;
}

void addCentral(const CentralBatch& batch, const double* mass, const double* q, double* forces) {
  const Lanes centre{batch.centre.x, batch.centre.y};
  const int last = count(batch.bodies) - 1;
  for (int i = 0; i <= last; i += 2) {
    const int a = batch.bodies[i];
    const int b = batch.bodies[std::min(i + 1, last)];
    const Lanes one = centre - loadLanes(q + a);
    const Lanes other = centre - loadLanes(q + b);
    const Lanes squares = twoDots(one, one, other, other);
    const Lanes pull = batch.strength * Lanes{mass[a], mass[b]} / (squares * sqrtLanes(squares));
    addLanes(forces + a, pull[0] * one);
    if (i < last) addLanes(forces + b, pull[1] * other);
  }
}

void addGravitation(const GravitationBatch& batch, const double* q, double* forces) {
  const int* bodies = batch.bodies.data();
  for (int i = 1; i < count(batch.bodies); ++i) {
    const Lanes here = loadLanes(q + bodies[i]);
    const double strength = batch.constant * batch.masses[i];
    Lanes total{};
    for (int j = 0; j < i; j += 2) {
      const int next = std::min(j + 1, i - 1);
      const Lanes one = here - loadLanes(q + bodies[j]);
      const Lanes other = here - loadLanes(q + bodies[next]);
      const Lanes squares = twoDots(one, one, other, other);
      const Lanes pull =
          strength * Lanes{batch.masses[j], next > j ? batch.masses[next] : 0} / (squares * sqrtLanes(squares));
      addLanes(forces + bodies[j], pull[0] * one);
      addLanes(forces + bodies[next], pull[1] * other);
      total += pull[0] * one + pull[1] * other;
    }
    addLanes(forces + bodies[i], -total);
  }
}

/// Returns the power dissipated.
double addDrag(const DragBatch& batch, const double* v, double* forces) {
  double power = 0;
  for (const int body : batch.bodies) {
    const double speedSquared = square(v[body]) + square(v[body + 1]);
    const double resistance = batch.linear + batch.quadratic * std::sqrt(speedSquared);
    addLanes(forces + body, -resistance * loadLanes(v + body));
    power += resistance * speedSquared;
  }
  return power;
}

}  // namespace

BatchForces::BatchForces(const Model& model, Meter& meter) : model_(model), batches_(model.batches), meter_(meter) {
  for (const PairBatch& batch : batches_.pairs)
    pairs_.push_back(std::make_unique<PairForces>(batch, model.coordinateCount(), meter));
  if (batches_.anchors.empty()) return;
  positions_.resize(model.coordinateCount());
  positions_.insert(positions_.end(), batches_.anchors.begin(), batches_.anchors.end());
  rates_.resize(positions_.size());
  forces_.resize(positions_.size());
}

BatchForces::~BatchForces() = default;

const double* BatchForces::positionsOf(ConstValues y) {
  if (positions_.empty()) return y.data();
  std::copy_n(y.begin(), model_.coordinateCount(), positions_.begin());
  return positions_.data();
}

double BatchForces::addForces(ConstValues y, Values forces) {
  if (batches_.empty()) return 0;
  const int size = model_.coordinateCount();
  const double* q = positionsOf(y);
  const double* v = y.data() + size;
  double* out = forces.data();
  if (!positions_.empty()) {
    std::copy_n(v, size, rates_.begin());
    std::copy_n(out, size, forces_.begin());
    v = rates_.data();
    out = forces_.data();
  }
  addSprings(batches_.springs, q, out);
  double power = addDampers(batches_.springs, q, v, out);
  meter_.work += 2 * (std::int64_t{count(batches_.springs.first)} + count(batches_.springs.damping));
  for (const CentralBatch& batch : batches_.central) addCentral(batch, model_.mass.data(), q, out);
  for (const DragBatch& batch : batches_.drag) power += addDrag(batch, v, out);
  for (const GravitationBatch& batch : batches_.gravitation) {
    addGravitation(batch, q, out);
    meter_.work += std::int64_t{count(batch.bodies)} * count(batch.bodies);
  }
  for (int i = 0; i < count(pairs_); ++i) pairs_[i]->addForces(q, withinOf(i), out);
  if (!positions_.empty()) std::copy_n(out, size, forces.begin());
  return power;
}

BatchForces::Energy BatchForces::energy(ConstValues y) {
  Energy energy;
  const double* q = positionsOf(y);
  const auto at = [q](int index) { return Vec2{q[index], q[index + 1]}; };
  const SpringBatch& springs = batches_.springs;
  for (int i = 0; i < count(springs.first); ++i) {
    energy.elastic +=
        springs.stiffness[i] / 2 * square(norm(at(springs.second[i]) - at(springs.first[i])) - springs.length[i]);
  }
  meter_.work += 2 * std::int64_t{count(springs.first)};
  for (const CentralBatch& batch : batches_.central) {
    for (const int body : batch.bodies)
      energy.potential -= batch.strength * model_.mass[body] / norm(at(body) - batch.centre);
  }
  for (const GravitationBatch& batch : batches_.gravitation) {
    for (int i = 0; i < count(batch.bodies); ++i) {
      for (int j = 0; j < i; ++j) {
        if (std::min(batch.bodies[i], batch.bodies[j]) >= model_.coordinateCount()) continue;
        energy.potential -=
            batch.constant * batch.masses[i] * batch.masses[j] / norm(at(batch.bodies[i]) - at(batch.bodies[j]));
      }
    }
    meter_.work += std::int64_t{count(batch.bodies)} * count(batch.bodies);
  }
  for (int i = 0; i < count(pairs_); ++i) energy.potential += pairs_[i]->energy(q, withinOf(i));
  return energy;
}

}  // namespace pendula
