#include "contact/rigid/rigid_law.hpp"

#include <utility>

#include "contact/rigid/contact_resolver.hpp"
#include "contact/rigid/impact_scan.hpp"
#include "contact/rigid/mode_scan.hpp"

namespace pendula {
namespace {

class RigidLaw final : public ContactLaw {
 public:
  explicit RigidLaw(ContactContext context)
      : context_(std::move(context)),
        resolver_(context_),
        impacts_(context_),
        forces_(context_),
        modes_(context_, forces_) {}

  void start(State& state) override {
    context_.adopt(state);
    resolver_.start(state);
  }

  [[nodiscard]] bool acts(const State& state) const override {
    const std::vector<Contact>& contacts = state.rigid.contacts;
    return std::any_of(contacts.begin(), contacts.end(), [](const Contact& contact) { return contact.isPersistent(); });
  }

  void apply(const State& state, double time, ConstValues y) override {
    const Timed timed(context_.meter, Phase::Solving);
    context_.adopt(state);
    forces_.apply(state, time, y);
  }

  std::optional<double> scan(const State& state, const DenseOutput& path, double until) override {
    const Timed timed(context_.meter, Phase::ContactSearch);
    context_.adopt(state);
    modes_.takeReport();
    scannedFrom_ = state.time;
    const std::optional<double> impact = impacts_.search(state, path, until);
    if (!acts(state)) return impact;
    const std::optional<double> change = modes_.search(state, path, impact.value_or(until));
    return change ? change : impact;
  }

  void settle(State& state, bool found) override {
    const Timed timed(context_.meter, Phase::Solving);
    context_.adopt(state);
    // A search that a seek has dropped must leave no trace.
    const ModeScan::Report report = modes_.takeReport();
    const bool hasMoved = state.time > state.rigid.settledAt;
    if (report.smoothLength > 0 && hasMoved && scannedFrom_ == state.rigid.settledAt)
      state.rigid.smoothLength = report.smoothLength;
    resolver_.settle(state, found, report.samples);
    if (hasFixedStep(state.method)) fitStep(state);
  }

  void report(std::vector<ContactForce>& forces) const override { forces_.report(forces); }

 private:
  /// A fixed step in which a body tumbles over a persistent contact would leave it deep in the other, so it is divided.
  void fitStep(State& state) {
    constexpr double kMostTurn = 0.25;
    const Model& model = context_.model;
    const double step = model.settings.step;
    bool accelerated = false;
    for (const Contact& contact : state.rigid.contacts) {
      if (!contact.isPersistent() || contact.gap >= 0) continue;
      for (const int index : {contact.first, contact.second}) {
        const Body& body = model.bodies[index];
        const double arm = context_.swept.armOf(index);
        if (body.mobility != Mobility::Rigid || arm == 0) continue;
        const ConstValues acceleration = ConstValues(context_.dynamics.acceleration).subspan(body.first, 3);
        const double spun = std::abs(state.y[model.rateIndex(body.first + 2)]) * step;
        if (!accelerated) {
          // The accelerations without contacts, which the resolver has left, show whether the true ones are worth
          // finding.
          if (spun + norm({acceleration[0], acceleration[1]}) / arm * square(step) < kMostTurn) continue;
          context_.accelerateFreelyAt(state);
          forces_.apply(state, state.time, state.y);
          accelerated = true;
        }
        const double turn = spun + std::sqrt(std::abs(acceleration[2])) * step / 2;
        if (!(turn > kMostTurn)) continue;
        const double part = step * std::max(0.01 / turn, 1e-4);
        if (state.stepSize == 0 || part < state.stepSize) state.stepSize = part;
        if (std::exchange(warnedOfStep_, true)) continue;
        context_.news.warnings.push_back(
            "The `step` is too long for the contact of " + context_.nameOf(contact) +
            ", so it is divided while they turn that fast. An adaptive method would be more accurate.");
      }
    }
  }

  RigidContext context_;
  ContactResolver resolver_;
  ImpactScan impacts_;
  PersistentForces forces_;
  ModeScan modes_;
  double scannedFrom_ = 0;
  bool warnedOfStep_ = false;
};

}  // namespace

std::unique_ptr<ContactLaw> makeRigidLaw(ContactContext context) {
  return std::make_unique<RigidLaw>(std::move(context));
}

}  // namespace pendula
