#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/meter.hpp"
#include "dynamics/dynamics.hpp"
#include "integrate/dense_output.hpp"
#include "model/model.hpp"
#include "model/state.hpp"

namespace pendula {

/// An impact or a touch-down.
struct Hit {
  int rule = 0;
  Vec2 point{kNaN, kNaN};  ///< NaN for a typed gap
  double impulse = 0;
};

/// A place where a contact acts at one instant.
struct ContactForce {
  int rule = 0;
  int gap = -1;  ///< in Model::gaps, or -1 between bodies
  Vec2 first{kNaN, kNaN};
  Vec2 second{kNaN, kNaN};
  Vec2 normal{kNaN, kNaN};  ///< from first to second
  double depth = 0;
  double normalForce = 0;    ///< negative at a soft contact's local maximum
  double frictionForce = 0;  ///< on the second body, along perp(normal)
  double energy = 0;         ///< stored in a soft contact
};

/// What a law has to tell the driver, which empties it.
struct ContactEvents {
  std::vector<Hit> hits;
  std::vector<std::string> warnings;
  bool jumped = false;   ///< the rates or the forces changed at a stroke
  bool crowded = false;  ///< so many contacts last that exact impacts have become impractical
};

/// What the laws work with.
struct ContactContext {
  const Model& model;
  Dynamics& dynamics;
  Meter& meter;
  ContactEvents& news;
  /// All that comes before the rigid law's apply(): Dynamics::evaluate(), the other forces, and Dynamics::solve().
  std::function<void(const State&, double time, ConstValues y)> accelerateFreely;
};

/// One law of contact, as the driver sees it. A step is: steps of the integrator under apply(), then scan() along the
/// path, then settle() at the end. All that a later step depends on lives in the State; only settle() and start()
/// change it. apply() and report() are also called for samples, which must not alter a bit of the run.
class ContactLaw {
 public:
  ContactLaw() = default;
  ContactLaw(const ContactLaw&) = delete;
  ContactLaw& operator=(const ContactLaw&) = delete;
  virtual ~ContactLaw() = default;

  /// Takes the assembled start: parts slight overlaps and finds what touches. Throws InputError for a deep overlap.
  virtual void start(State& state) = 0;

  /// Whether apply() does anything in the step from `state`. Such a step has no Taylor series.
  [[nodiscard]] virtual bool acts(const State& state) const = 0;

  /// Adds this law's part at an instant of the step from `state`, and its power to Dynamics::power.
  /// The soft law comes before Dynamics::solve() and adds to the force; the rigid law comes after it, and adds to the
  /// acceleration and the multipliers. NaN rejects the step.
  virtual void apply(const State& state, double time, ConstValues y) = 0;

  /// The elapsed time at which the step from `state` must end, if before `until`: something touches, lifts off, slips
  /// or sticks. It may remember why, for the settle() that follows.
  virtual std::optional<double> scan(const State& state, const DenseOutput& path, double until) = 0;

  /// Brings the state at the end of a step, or after an event's action, in line with the contacts: resolves impacts,
  /// projects, chooses modes, counts and books. `found` says that the step ended where this law's scan() asked.
  /// Throws RunError, with the bodies' names, if the run cannot go on.
  virtual void settle(State& state, bool found) = 0;

  /// What the impulse of a rule's latest touch gains from `state` to an elapsed time of the step from there.
  virtual double impulseAlong(const State& /*state*/, int /*rule*/, const DenseOutput& /*path*/, double /*elapsed*/) {
    return 0;
  }

  /// Appends the forces of the latest apply().
  virtual void report(std::vector<ContactForce>& forces) const = 0;
};

}  // namespace pendula
