#include "contact/rigid/rigid_context.hpp"

#include "base/text.hpp"
#include "contact/nearest_of_rule.hpp"

namespace pendula {
namespace {

/// About how far one step of the method strays from a contact.
double driftOf(Method method, const Settings& settings) {
  const double h = settings.step;
  switch (method) {
    case Method::Euler: return std::min(1e-5, h * h);
    case Method::Verlet: return std::min(1e-6, h * h * h);
    case Method::Rk4: return std::min(1e-7, 10 * square(h * h));
    default: return std::min(1e-6, settings.tolerance);
  }
}

double finiteReach(const Outline& outline) { return outline.reach < kInfinity ? outline.reach : 0; }

}  // namespace

RigidContext::RigidContext(ContactContext context)
    : ContactContext(std::move(context)), gapRows(model), swept(model, meter, false) {
  for (int gap = 0; gap < count(model.gaps); ++gap) {
    if (!model.contactRules[model.gaps[gap].rule].soft) gaps.push_back(gap);
  }
}

void RigidContext::adopt(const State& state) {
  const bool fixed = hasFixedStep(state.method);
  exact_ = std::clamp(model.settings.tolerance, kFinestGap, fixed ? kFixedStepGap : kCoarsestGap);
  slack_ = std::max(exact_, driftOf(state.method, model.settings));

  height_ = fixed ? slack_ : std::max(slack_, model.settings.tolerance);
  // With a restitution of about 1, rebounds of a few picometres could go on for good, a million to the second.
  chattering_ = state.rigid.chatter > 1000;
  if (chattering_) height_ = std::max(height_, 1e-12 * square(square(std::min(10.0, state.rigid.chatter / 1000))));
}

Margins RigidContext::marginsFor(double unit, double terms) const {
  const double roundOff = 128 * kEpsilon * terms;
  const double slack = unit * slack_ + roundOff;
  return {unit * exact_ + roundOff, slack, kZoneInSlacks * slack, unit * height_ + roundOff, roundOff};
}

Margins RigidContext::marginsFor(const PlacedPair& pair) const {
  const double terms = norm(pair.first.pose.origin) + norm(pair.second.pose.origin) + finiteReach(pair.first.outline) +
                       finiteReach(pair.second.outline);
  // Small bodies get margins to match.
  return marginsFor(std::min(1.0, 100 * sizeOfPair(pair.first.outline, pair.second.outline)), terms);
}

int RigidContext::sideOf(int wall, int other) {
  if (!model.outlineOf(wall).hollow) return 0;
  const auto [entry, isNew] = sides_.try_emplace(static_cast<std::int64_t>(wall) << 32U | other, 1);
  if (isNew) entry->second = startingSide(model, wall, other);
  return entry->second;
}

PlacedPair RigidContext::place(int first, int second, const BodyMotion& firstMotion, const BodyMotion& secondMotion) {
  return {{model.outlineOf(first), firstMotion.frame, {sideOf(first, second)}},
          {model.outlineOf(second), secondMotion.frame, {sideOf(second, first)}},  // NOLINT(*-suspicious-call-argument)
          firstMotion,
          secondMotion};
}

PlacedPair RigidContext::place(int first, int second, ConstValues y) {
  return place(first, second, model.motionOf(first, y), model.motionOf(second, y));
}

PlacedPair RigidContext::place(int first, int second, const DenseOutput& path, double elapsed) {
  meter.work += 30 + 12 * path.degree();
  return place(first, second, motionAlong(model, first, path, elapsed), motionAlong(model, second, path, elapsed));
}

PlacedPair RigidContext::placeAtStart(const CandidatePair& candidate) {
  return place(candidate.first, candidate.second, swept.boundsOf(candidate.first).start,
               swept.boundsOf(candidate.second).start);
}

std::string RigidContext::nameOf(const Contact& contact) const {
  if (contact.gap >= 0) return ticked(model.contactName(contact.rule));
  const auto [first, second] = std::minmax(contact.first, contact.second);
  return ticked(model.bodyName(first)) + " and " + ticked(model.bodyName(second));
}

}  // namespace pendula
