#include "contact/rigid/rigid_law.hpp"

#include <utility>

#include "base/text.hpp"
#include "contact/rigid/impact_scan.hpp"
#include "contact/rigid/lasting_forces.hpp"
#include "contact/rigid/settler.hpp"

namespace pendula {
namespace {

/// Whether a force may change while everything is at rest.
bool forcesMayChangeAtRest(const Model& model) {
  const auto changes = [](Expr formula) { return formula.reads(Source::Time) || formula.reads(Source::Variable); };
  return changes(model.lagrangian) || changes(model.potential) || changes(model.elastic) || !model.drives.empty() ||
         std::any_of(model.loads.begin(), model.loads.end(),
                     [&](const Load& load) { return changes(load.size) || changes(load.along); }) ||
         std::any_of(model.constraints.begin(), model.constraints.end(),
                     [&](const Constraint& row) { return changes(row.value); }) ||
         std::any_of(model.gaps.begin(), model.gaps.end(), [&](const Gap& gap) { return changes(gap.gap); });
}

class RigidLaw final : public ContactLaw {
 public:
  explicit RigidLaw(ContactContext context)
      : stage_(std::move(context)),
        settler_(stage_),
        impacts_(stage_),
        forces_(stage_),
        restless_(forcesMayChangeAtRest(stage_.model)) {}

  void start(State& state) override {
    stage_.adopt(state);
    settler_.start(state);
  }

  [[nodiscard]] bool acts(const State& state) const override {
    const std::vector<Contact>& contacts = state.rigid.contacts;
    return std::any_of(contacts.begin(), contacts.end(), [](const Contact& contact) { return contact.lasts(); });
  }

  void apply(const State& state, double time, ConstValues y) override {
    const Timed timed(stage_.meter, Phase::Solving);
    stage_.adopt(state);
    forces_.apply(state, time, y);
  }

  std::optional<double> scan(const State& state, const Path& path, double until) override {
    const Timed timed(stage_.meter, Phase::ContactSearch);
    stage_.adopt(state);
    piece_ = 0;
    stage_.passing = {};
    const std::optional<double> impact = impacts_.search(state, path, until);
    if (!acts(state)) return impact;
    const std::optional<double> change = scanForces(state, path, impact.value_or(until));
    return change ? change : impact;
  }

  void settle(State& state, bool found) override {
    const Timed timed(stage_.meter, Phase::Solving);
    stage_.adopt(state);
    if (piece_ > 0 && state.time > state.rigid.settledAt) state.rigid.piece = piece_;
    piece_ = 0;
    warnOfPassing(state);
    settler_.settle(state, found);
    if (hasFixedStep(state.method)) fitStep(state);
  }

  void report(std::vector<ContactForce>& forces) const override { forces_.report(forces); }

 private:
  void warnOfPassing(const State& state) {
    const auto [elapsed, first, second] = std::exchange(stage_.passing, {});
    const double time = state.rigid.settledAt + elapsed;
    if (time > state.time || std::exchange(warnedOfPassing_, true)) return;
    stage_.context.news.warnings.push_back(
        "At t = " + shortNumber(time) + " s " + stage_.nameOf({0, -1, first, second}) +
        " meet end to end and pass over each other, since they have no thickness. Thin boxes would collide.");
  }

  /// A fixed step in which a body tumbles over a lasting contact would leave it deep in the other, so it is divided.
  void fitStep(State& state) {
    constexpr double kMostTurn = 0.25;
    const Model& model = stage_.model;
    const double step = model.settings.step;
    bool accelerated = false;
    for (const Contact& contact : state.rigid.contacts) {
      if (!contact.lasts() || contact.gap >= 0) continue;
      for (const int index : {contact.first, contact.second}) {
        const Body& body = model.bodies[index];
        const double arm = stage_.slab.armOf(index);
        if (body.mobility != Mobility::Rigid || arm == 0) continue;
        const ConstValues acceleration = ConstValues(stage_.dynamics.acceleration).subspan(body.first, 3);
        const double spun = std::abs(state.y[model.rateIndex(body.first + 2)]) * step;
        if (!accelerated) {
          // The accelerations without contacts, which the settler has left, show whether the true ones are worth
          // finding.
          if (spun + norm({acceleration[0], acceleration[1]}) / arm * square(step) < kMostTurn) continue;
          stage_.accelerateFreely(state);
          forces_.apply(state, state.time, state.y);
          accelerated = true;
        }
        const double turn = spun + std::sqrt(std::abs(acceleration[2])) * step / 2;
        if (!(turn > kMostTurn)) continue;
        const double part = step * std::max(0.01 / turn, 1e-4);
        if (state.stepSize == 0 || part < state.stepSize) state.stepSize = part;
        if (std::exchange(warnedOfStep_, true)) continue;
        stage_.context.news.warnings.push_back(
            "The `step` is too long for the contact of " + stage_.nameOf(contact) +
            ", so it is divided while they turn that fast. An adaptive method would be more accurate.");
      }
    }
  }

  /// When a lasting contact lifts off, slips, sticks or runs off its edge. The integrator does not see the forces on
  /// a body at rest, so its steps say nothing about how fast they change.
  std::optional<double> scanForces(const State& state, const Path& path, double until) {
    y_.resize(state.y.size());
    const auto conditions = [&](double elapsed, std::vector<Watched>& watched) {
      path.evaluate(elapsed, y_);
      stage_.context.accelerateFreely(state, state.time + elapsed, y_);
      if (!forces_.apply(state, state.time + elapsed, y_)) return false;
      forces_.appendConditions(watched);
      return true;
    };
    Watch::Limits limits{state.rigid.piece > 0 ? state.rigid.piece : 1e-2, std::min(state.rigid.piece, 1e-2)};
    // A pulse between two samples would go unseen, so they come every half percent of the time so far.
    if (restless_) limits.longest = std::max(1e-2, (state.time + until / 4) / 64);
    const std::optional<Watch::Outcome> outcome = watch_.search(std::cref(conditions), 0, until, limits);
    // Near a change of mode the pieces are short only because the margins are.
    piece_ = std::min(limits.piece, 100 * (state.time + until));
    if (outcome && outcome->fallen >= 0) piece_ = std::max(piece_, state.rigid.piece / 2);
    return outcome ? std::optional(outcome->time) : std::nullopt;
  }

  Stage stage_;
  Settler settler_;
  ImpactScan impacts_;
  LastingForces forces_;
  Watch watch_;
  bool restless_;
  bool warnedOfStep_ = false;
  bool warnedOfPassing_ = false;
  double piece_ = 0;  ///< from scan(), for the settle() that follows
  std::vector<double> y_;
};

}  // namespace

std::unique_ptr<ContactLaw> makeRigidLaw(ContactContext context) {
  return std::make_unique<RigidLaw>(std::move(context));
}

}  // namespace pendula
