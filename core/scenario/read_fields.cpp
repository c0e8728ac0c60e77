#include <algorithm>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "formula/calculus.hpp"
#include "scenario/refusals.hpp"
#include "scenario/sections.hpp"

namespace pendula {
namespace {

std::vector<int> bodiesActedOn(Member& member) {
  std::vector<ContactPairs::Span> spans{{0, count(member.model.bodies)}};
  if (member["on"] != nullptr) spans = member.bodies(*member["on"]);
  std::vector<int> bodies;
  for (const ContactPairs::Span span : spans) {
    for (int body = span.first; body < span.last; ++body) bodies.push_back(body);
  }
  member.scope.work += 20 * std::int64_t{count(bodies)};
  return bodies;
}

std::vector<int> freeAmong(const Model& model, std::vector<int> bodies) {
  bodies.erase(std::remove_if(bodies.begin(), bodies.end(), [&](int body) { return !model.bodies[body].isFree(); }),
               bodies.end());
  return bodies;
}

std::vector<int> batchIndexesOf(Model& model, const std::vector<int>& bodies) {
  std::vector<int> indexes;
  for (const int body : bodies) {
    const Vec2 centre = model.bodies[body].centre;
    indexes.push_back(batchIndexOf(model, {body, centre.x, centre.y}));
  }
  return indexes;
}

/// Hands each pair's offset to `energyOf`. Pairs of bodies that a batch can hold are left to it, if `batched`; it gets
/// the list of those bodies.
template <class EnergyOf>
std::vector<int> addPairs(Member& member, const std::vector<int>& bodies, bool batched, EnergyOf energyOf) {
  const Model& model = member.model;
  std::vector<int> loose;
  std::vector<int> inBatch;
  for (const int body : bodies)
    (batched && model.bodies[body].mobility != Mobility::Driven ? inBatch : loose).push_back(body);
  const std::int64_t pairs = std::int64_t{count(loose)} * (count(loose) - 1 + 2 * count(inBatch)) / 2;
  constexpr int kOperationsOfPair = 40;
  if (pairs > limits::kGraphNodes / kOperationsOfPair) {
    throw InputError(
        "There are " + withCommas(pairs) + " pairs here, past the limit of " +
        withCommas(limits::kGraphNodes / kOperationsOfPair) +
        " for the method `taylor` and for formulas that change in time. The method `dop853` has no such limit.");
  }
  const auto add = [&](int a, int b) {
    if (!model.bodies[a].isFree() && !model.bodies[b].isFree()) return;
    member.context.potential.push_back(energyOf(a, b, centreOf(model, a) - centreOf(model, b)));
  };
  for (int i = 0; i < count(loose); ++i) {
    for (int j = 0; j < i; ++j) add(loose[i], loose[j]);
    for (const int other : inBatch) add(loose[i], other);
  }
  return inBatch;
}

/// One evaluation of the forces cannot pause, so it has to be short.
void requireFewBodies(const std::vector<int>& bodies, bool canBeCutOff) {
  if (count(bodies) > limits::kAllPairsBodies) throw InputError(refusals::ofAllPairs(count(bodies), canBeCutOff));
}

bool hasManyPairs(const Member& member, const std::vector<int>& bodies) {
  return member.context.isWorthBatching(std::int64_t{count(bodies)} * (count(bodies) - 1) / 2);
}

void readDrag(Member& member, const std::vector<int>& bodies) {
  member.checkKeys({"on", "linear", "quadratic"}, {"type", "for"});
  Model& model = member.model;
  if (member["linear"] == nullptr && member["quadratic"] == nullptr)
    member.error(nullptr, "Drag needs `linear` or `quadratic`.");
  const Expr linear = member.formula(member["linear"], kOfState, 0, Bound::NotNegative);
  const Expr quadratic = member.formula(member["quadratic"], kOfState, 0, Bound::NotNegative);
  if (member.context.isWorthBatching(count(bodies)) && linear.isConstant() && quadratic.isConstant()) {
    return model.batches.drag.push_back({batchIndexesOf(model, bodies), linear.value(), quadratic.value()});
  }
  for (const int body : bodies) {
    const Vector centre = centreOf(model, body);
    const Vector velocity{member.scope.rateOf(centre.x), member.scope.rateOf(centre.y)};
    const Vector force = -(linear + quadratic * norm(velocity)) * velocity;
    model.loads.push_back({force.x, centre.x, Account::Dissipated});
    model.loads.push_back({force.y, centre.y, Account::Dissipated});
  }
}

/// V = −strength·m/r.
void readCentral(Member& member, const std::vector<int>& bodies) {
  member.checkKeys({"on", "center", "strength"}, {"type", "for"});
  Model& model = member.model;
  const Point point = member.point(member["center"]);
  const Vector centre = positionOf(model, point);
  const Expr strength = member.formula(member.require("strength"), kOfSettings);
  if (member.context.isWorthBatching(count(bodies)) && strength.isConstant() && centre.x.isConstant() &&
      centre.y.isConstant()) {
    return model.batches.central.push_back(
        {batchIndexesOf(model, bodies), {centre.x.value(), centre.y.value()}, strength.value()});
  }
  for (const int body : bodies) {
    if (body == point.body) continue;
    const Vector at = centreOf(model, body);
    const Vector offset = at - centre;
    const Expr scale = -strength * member.scenario.massOf(body);
    if (!centre.x.reads(Source::Position) && !centre.y.reads(Source::Position)) {
      member.context.potential.push_back(scale * pow(dot(offset, offset), -0.5));
      continue;
    }
    // A centre that is itself free feels no pull in return, so this force has no potential.
    const Vector force = scale * pow(dot(offset, offset), -1.5) * offset;
    model.loads.push_back({force.x, at.x, Account::Work});
    model.loads.push_back({force.y, at.y, Account::Work});
  }
}

/// V = −G·m₁·m₂/r.
void readGravitation(Member& member, const std::vector<int>& bodies) {
  member.checkKeys({"on", "G"}, {"type", "for"});
  Model& model = member.model;
  requireFewBodies(bodies, false);
  const Expr constant = member.formula(member.require("G"), kOfSettings);
  const std::vector<int> inBatch =
      addPairs(member, bodies, hasManyPairs(member, bodies) && constant.isConstant(), [&](int a, int b, Vector offset) {
        return -constant * member.scenario.massOf(a) * member.scenario.massOf(b) * pow(dot(offset, offset), -0.5);
      });
  if (inBatch.empty()) return;
  GravitationBatch batch{batchIndexesOf(model, inBatch), {}, constant.value()};
  for (const int body : inBatch) batch.masses.push_back(model.bodies[body].mass);
  model.batches.gravitation.push_back(std::move(batch));
}

void readPair(Member& member, const std::vector<int>& bodies) {
  member.checkKeys({"on", "energy", "cutoff"}, {"type", "for"});
  Model& model = member.model;
  const double cutoff = member.number(member["cutoff"], kInfinity, Bound::Positive);
  if (member["cutoff"] == nullptr) requireFewBodies(bodies, true);
  const Scope::Binding binding(member.scope, "r", model.graph->input(Source::Argument));
  Expr energy = member.formula(member.require("energy"), kOfSettings | bit(Source::Argument));
  const auto energyAt = [&](Expr r) {
    return substitute(energy, bit(Source::Argument), [&](Source, int) { return r; });
  };
  if (cutoff < kInfinity) {
    const Expr shift = energyAt(cutoff);
    requireOnly(shift, kOfSettings, *member["cutoff"]);
    energy -= shift;
  }
  const bool batched = hasManyPairs(member, bodies) && (energy.sources() & kOfSettings) == 0;
  const std::vector<int> inBatch = addPairs(member, bodies, batched, [&](int, int, Vector offset) {
    const Expr inside = energyAt(norm(offset));
    return cutoff < kInfinity ? select(isLess(dot(offset, offset), cutoff * cutoff), inside, 0) : inside;
  });
  if (!inBatch.empty()) model.batches.pairs.push_back({batchIndexesOf(model, inBatch), energy, cutoff});
}

}  // namespace

void readField(Member& member) {
  const std::string& type = member.entry.type;
  const std::vector<int> bodies = bodiesActedOn(member);
  if (type == "drag") readDrag(member, freeAmong(member.model, bodies));
  if (type == "central") readCentral(member, freeAmong(member.model, bodies));
  if (type == "gravitation") readGravitation(member, bodies);
  if (type == "pair") readPair(member, bodies);
}

}  // namespace pendula
