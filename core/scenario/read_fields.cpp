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

std::vector<int> batchIndexesOf(Member& member, const std::vector<int>& bodies) {
  std::vector<int> indexes;
  for (const int body : bodies) {
    const Vector centre = formulasOf(member.scope, body).centre;
    indexes.push_back(batchIndexOf(member, {body, centre.x, centre.y}));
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
    member.context.potential.push_back(energyOf(a, b, centreOf(member.scope, a) - centreOf(member.scope, b)));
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
  if (member.context.isWorthBatching(count(bodies)) && linear.readsOnlyParams() && quadratic.readsOnlyParams()) {
    const int index = count(model.batches.drag);
    model.batches.drag.push_back({batchIndexesOf(member, bodies)});
    return member.scope.uses.run(model, [=](Model& updated, const ParamUses::Evaluate& evaluate) {
      updated.batches.drag[index].linear = evaluate(linear);
      updated.batches.drag[index].quadratic = evaluate(quadratic);
    });
  }
  for (const int body : bodies) {
    const Vector centre = centreOf(member.scope, body);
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
  const Vector centre = positionOf(member.scope, point);
  const Expr strength = member.formula(member.require("strength"), kOfSettings);
  if (member.context.isWorthBatching(count(bodies)) && strength.readsOnlyParams() && centre.x.readsOnlyParams() &&
      centre.y.readsOnlyParams()) {
    const int index = count(model.batches.central);
    model.batches.central.push_back({batchIndexesOf(member, bodies)});
    return member.scope.uses.run(model, [=](Model& updated, const ParamUses::Evaluate& evaluate) {
      updated.batches.central[index].centre = {evaluate(centre.x), evaluate(centre.y)};
      updated.batches.central[index].strength = evaluate(strength);
    });
  }
  for (const int body : bodies) {
    if (body == point.body) continue;
    const Vector at = centreOf(member.scope, body);
    const Vector offset = at - centre;
    const Expr scale = -strength * formulasOf(member.scope, body).mass;
    if (!centre.x.reads(InputKind::Position) && !centre.y.reads(InputKind::Position)) {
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
  const std::vector<int> inBatch = addPairs(member, bodies, hasManyPairs(member, bodies) && constant.readsOnlyParams(),
                                            [&](int a, int b, Vector offset) {
                                              return -constant * formulasOf(member.scope, a).mass *
                                                     formulasOf(member.scope, b).mass * pow(dot(offset, offset), -0.5);
                                            });
  if (inBatch.empty()) return;
  const int index = count(model.batches.gravitation);
  model.batches.gravitation.push_back({batchIndexesOf(member, inBatch)});
  member.scope.uses.run(model, [=](Model& updated, const ParamUses::Evaluate& evaluate) {
    GravitationBatch& batch = updated.batches.gravitation[index];
    batch.constant = evaluate(constant);
    batch.masses.clear();
    for (const int body : inBatch) batch.masses.push_back(updated.bodies[body].mass);
  });
}

void readPair(Member& member, const std::vector<int>& bodies) {
  member.checkKeys({"on", "energy", "cutoff"}, {"type", "for"});
  Model& model = member.model;
  const Expr cutoff = member.constant(member["cutoff"], kInfinity, Bound::Positive);
  if (member["cutoff"] == nullptr) requireFewBodies(bodies, true);
  const Scope::Binding binding(member.scope, "r", model.graph->input(InputKind::Argument));
  Expr energy = member.formula(member.require("energy"), kOfSettings | bit(InputKind::Argument));
  const auto energyAt = [&](Expr r) {
    return substitute(energy, bit(InputKind::Argument), [&](InputKind, int) { return r; });
  };
  if (!cutoff.is(kInfinity)) {
    const Expr shift = energyAt(cutoff);
    requireOnly(shift.readsOnlyParams() ? member.scope.uses.valueOf(shift) : shift, kOfSettings, *member["cutoff"]);
    if (shift.readsOnlyParams()) member.scope.uses.require(shift, -kLargest, kLargest);
    energy -= shift;
  }
  const bool batched = hasManyPairs(member, bodies) && (energy.inputKinds() & kOfSettings) == 0;
  const std::vector<int> inBatch = addPairs(member, bodies, batched, [&](int, int, Vector offset) {
    const Expr inside = energyAt(norm(offset));
    return !cutoff.is(kInfinity) ? select(isLess(dot(offset, offset), cutoff * cutoff), inside, 0) : inside;
  });
  if (inBatch.empty()) return;
  const auto field = [](Model& updated, int i) -> double& { return updated.batches.pairs[i].cutoff; };
  const double reach = member.scope.uses.store(cutoff, field, count(model.batches.pairs));
  model.batches.pairs.push_back({batchIndexesOf(member, inBatch), energy, reach});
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
