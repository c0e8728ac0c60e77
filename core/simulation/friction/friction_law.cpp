#include "simulation/friction/friction_law.hpp"

#include <array>
#include <utility>

#include "base/failure.hpp"
#include "base/text.hpp"
#include "contact/rigid/rigid_law.hpp"
#include "simulation/friction/friction_forces.hpp"

namespace pendula {
namespace {

class JointFrictionLaw final : public ContactLaw {
 public:
  explicit JointFrictionLaw(const ContactContext& context) : context_(context), forces_(context) {
    ContactContext inner = context;
    inner.accelerateFreely = [this](const State& state, double time, ConstValues y) {
      context_.accelerateFreely(state, time, y);
      addFriction(state, time, y);
    };
    rigid_ = makeRigidLaw(inner);
  }

  void start(State& state) override {
    state.jointFriction.modes.resize(context_.model.frictions.size());
    frozen_.assign(state.jointFriction.modes.size(), 0.0);
    rigid_->start(state);
    frozen_.clear();
  }

  [[nodiscard]] bool acts(const State& /*state*/) const override { return true; }

  void apply(const State& state, double time, ConstValues y) override {
    frozen_.clear();
    addFriction(state, time, y);
    rigid_->apply(state, time, y);
  }

  std::optional<double> scan(const State& state, const DenseOutput& dense, double until) override {
    frozen_.clear();
    const std::optional<double> ofContacts = rigid_->scan(state, dense, until);
    const std::optional<double> own = scanModes(state, dense, ofContacts.value_or(until));
    foundByContacts_ = ofContacts && (!own || *own >= *ofContacts);
    return own ? own : ofContacts;
  }

  /// The contacts' modes and the joints' are chosen in turn, each under the other's forces, until they agree.
  void settle(State& state, bool found) override {
    constexpr int kMostRounds = 8;
    FrictionBalance& balance = forces_.balance;
    if (spacing_ > 0) state.jointFriction.spacing = std::exchange(spacing_, 0);
    measureAt(state, state.time, state.y);
    if (!balance.solve(state.jointFriction.modes)) std::fill(balance.forces.begin(), balance.forces.end(), 0.0);
    for (int round = 0; round < kMostRounds; ++round) {
      frozen_ = balance.forces;
      rigid_->settle(state, found && foundByContacts_ && round == 0);
      chooseModes(state);
      bool agrees = true;
      for (int joint = 0; joint < count(frozen_); ++joint)
        agrees = agrees && std::abs(balance.forces[joint] - frozen_[joint]) <= balance.forceMargin(joint);
      if (agrees) break;
    }
    frozen_.clear();
    forces_.stopSticking(state);
    context_.news.crowded = false;  // `moreau` has no friction in joints
  }

  void report(std::vector<ContactForce>& forces) const override {
    rigid_->report(forces);
    for (int joint = 0; joint < count(context_.model.frictions); ++joint) {
      ContactForce& force = forces.emplace_back();
      force.rule = context_.model.frictions[joint].rule;
      force.gap = JointFriction::asGap(joint);
      force.normalForce = forces_.balance.forces[joint];
    }
  }

 private:
  /// A number that stays at or above 0 while the modes hold. Its samples may bend by a small share of `size`.
  struct Condition {
    double room = 0;
    double size = kInfinity;
  };
  using Conditions = std::vector<Condition>;

  void measureAt(const State& state, double time, ConstValues y) {
    context_.accelerateFreely(state, time, y);
    forces_.measure(state, time, y);
  }

  void addFriction(const State& state, double time, ConstValues y) {
    std::vector<double>& forces = forces_.balance.forces;
    if (frozen_.empty()) {
      forces_.measure(state, time, y);
      if (!forces_.balance.solve(state.jointFriction.modes)) std::fill(forces.begin(), forces.end(), kNaN);
    } else {
      forces_.evaluateRows(state, time, y);
      forces = frozen_;
    }
    forces_.apply(y);
  }

  void chooseModes(State& state) {
    measureAt(state, state.time, state.y);
    forces_.balance.forces = frozen_;
    std::vector<JointFrictionMode>& modes = state.jointFriction.modes;
    std::vector<std::string> names;
    for (int joint = 0; joint < count(modes); ++joint) {
      const double slip = forces_.slip(joint, state.y);
      if (std::abs(slip) > forces_.slipMargin(joint, state.time, state.y)) {
        modes[joint] = {false, false, -signOf(slip)};
      } else if (!modes[joint].rests) {
        modes[joint] = {};
      }
    }
    if (forces_.balance.chooseModes(modes)) return;
    for (const JointFriction& friction : context_.model.frictions)
      names.push_back(ticked(context_.model.contactName(friction.rule)));
    throw RunError("The friction in " + listOf(names, "or") +
                   " jams: it raises its own normal force without bound "
                   "(Painlevé's paradox). Lower the `friction`, or let a part give way through a spring.");
  }

  /// Returns whether all hold.
  bool conditionsAt(const State& state, const DenseOutput& dense, double elapsed, Conditions& conditions) {
    y_.resize(state.y.size());
    dense.evaluate(elapsed, y_);
    const double time = state.time + elapsed;
    measureAt(state, time, y_);
    FrictionBalance& balance = forces_.balance;
    const bool solved = balance.solve(state.jointFriction.modes);
    conditions.clear();
    for (int joint = 0; joint < count(balance.forces); ++joint) {
      const JointFrictionMode& mode = state.jointFriction.modes[joint];
      const double slip = forces_.slip(joint, y_);
      const double still = forces_.slipMargin(joint, time, y_);
      if (mode.sticks) {
        const double limit = norm(balance.outcomeOf(joint).reaction) + balance.forceMargin(joint);
        const double size = limit + 1e6 * balance.forceMargin(joint);
        for (const double side : {-1.0, 1.0}) conditions.push_back({limit + side * balance.forces[joint], size});
      } else if (mode.share == 0) {
        conditions.push_back({2 * still - std::abs(slip)});
      } else {
        conditions.push_back({(mode.rests ? 2 * still : 0) - mode.share * slip});
      }
    }
    return solved && std::all_of(conditions.begin(), conditions.end(), [](Condition it) { return it.room >= 0; });
  }

  /// Of three even samples that all hold: the share of their range at which a parabola through them dips below 0.
  [[nodiscard]] std::optional<double> dipOfSamples() const {
    for (int i = 0; i < count(samples_[0]); ++i) {
      const double bend = bendOf(i);
      const double slope = (samples_[2][i].room - samples_[0][i].room) / 2;
      if (std::abs(slope) < bend && samples_[1][i].room - square(slope) / (2 * bend) < bend / 8)
        return (1 - slope / bend) / 2;
    }
    return std::nullopt;
  }

  [[nodiscard]] double bendOf(int i) const {
    return samples_[0][i].room - 2 * samples_[1][i].room + samples_[2][i].room;
  }

  /// The integrator follows a slip speed, but not the force on a joint at rest, so its steps can be of any length then.
  /// That force is sampled closely enough to be nearly straight, and at least every percent of the time so far.
  std::optional<double> scanModes(const State& state, const DenseOutput& dense, double until) {
    constexpr int kMostSamples = 64;
    const std::vector<JointFrictionMode>& modes = state.jointFriction.modes;
    const bool sticks =
        std::any_of(modes.begin(), modes.end(), [](const JointFrictionMode& mode) { return mode.sticks; });
    const auto holdsAt = [&](double elapsed, int sample) {
      return conditionsAt(state, dense, elapsed, samples_[sample]);
    };
    spacing_ = state.jointFriction.spacing > 0 ? state.jointFriction.spacing : 1e-3;
    holdsAt(0, 0);
    double from = 0;
    double to = 0;
    for (int round = 0;; ++round) {
      if (from >= until) return std::nullopt;
      if (round >= kMostSamples && from > 0) return from;
      to = std::min(until, from + (sticks ? std::min(spacing_, until / 3.9) : until / 3.9));
      if (!holdsAt((from + to) / 2, 1)) {
        to = (from + to) / 2;
        break;
      }
      if (!holdsAt(to, 2)) break;
      bool isStraight = true;
      for (int i = 0; i < count(samples_[0]); ++i)
        isStraight = isStraight && !(std::abs(bendOf(i)) > 0.02 * samples_[1][i].size);
      if (!isStraight && to - from > 1e-9 * (state.time + to)) {
        spacing_ = (to - from) / 2;
        continue;
      }
      if (const std::optional<double> dip = dipOfSamples(); dip && !holdsAt(from + *dip * (to - from), 1)) {
        to = from + *dip * (to - from);
        break;
      }
      spacing_ = std::min(1.3 * spacing_, std::max(1e-2, (state.time + to) / 50));
      from = to;
      samples_[0].swap(samples_[2]);
    }
    for (int round = 0; round < 100 && to - from > kEpsilon * (state.time + to); ++round) {
      const double middle = (from + to) / 2;
      (holdsAt(middle, 1) ? from : to) = middle;
    }
    return to;
  }

  ContactContext context_;
  FrictionForces forces_;
  std::unique_ptr<ContactLaw> rigid_;
  std::vector<double> frozen_;  ///< the forces, while the rigid law changes its modes; else empty
  bool foundByContacts_ = false;
  double spacing_ = 0;  ///< from scan(), for the settle() that follows
  std::array<Conditions, 3> samples_;
  std::vector<double> y_;
};

}  // namespace

std::unique_ptr<ContactLaw> makeJointFrictionLaw(const ContactContext& context) {
  return std::make_unique<JointFrictionLaw>(context);
}

}  // namespace pendula
