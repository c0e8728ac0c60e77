#pragma once

#include <memory>
#include <vector>

#include "contact/contact_law.hpp"
#include "dynamics/dynamics.hpp"
#include "dynamics/motion_series.hpp"
#include "integrate/stepper.hpp"
#include "simulation/switches/sliding_mode.hpp"

namespace pendula {

/// From `time` on, the user pulls the point `at` of a body toward `target`; a body of -1 is let go.
struct Pull {
  double time = 0;
  int body = -1;
  Vec2 at;
  Vec2 target;
};

class Moreau;

/// The right-hand side y' = f(t, y) that the steppers integrate: the equations of motion, the contact laws, sliding
/// modes and the user's pull.
class RightHandSide final : public OdeProblem {
 public:
  RightHandSide(const Model& model, Dynamics& shared, Meter& meter);
  ~RightHandSide() override;
  RightHandSide(const RightHandSide&) = delete;
  RightHandSide& operator=(const RightHandSide&) = delete;

  /// Lets the laws check the start, and find what touches there. Throws InputError.
  void start(State& state);
  /// Goes on from this state by Moreau–Jean stepping.
  void changeToMoreau(State& state);
  /// That stepper, ready for the step from the adopted state.
  Stepper& moreau();

  /// The state whose switches, contact modes and pull hold from now on. It must stay where it is.
  void adopt(const State& state);
  /// Leaves all forces but the rigid contacts' in `dynamics`, and the accelerations that they give.
  void accelerateFreely(const State& state, double time, ConstValues y);
  /// The same, with the rigid contacts and the switches that the motion slides along.
  void accelerate(double time, ConstValues y);
  /// The contact forces of the latest accelerate().
  void report(std::vector<ContactForce>& forces) const;
  /// Whether the step from the adopted state has a Taylor series.
  [[nodiscard]] bool hasSeries() const;
  /// The contact laws in force under the adopted state's method, in the order in which they apply.
  [[nodiscard]] std::span<ContactLaw* const> laws() const { return laws_; }
  /// Whether a contact can store energy.
  [[nodiscard]] bool hasCompliance() const { return soft_ != nullptr; }
  /// The generalised forces of those contacts alone. It overwrites Dynamics::force.
  const std::vector<double>& compliantForces(double time, ConstValues y);
  /// Whether a rigid contact or a sliding mode adds forces that have to be solved for.
  [[nodiscard]] bool hasUnilateralForces() const;
  /// Finds which of the compliant contacts overlap, after the positions were set from outside.
  void refreshCompliance(State& state);

  void derivative(double time, ConstValues y, Values rates) override;
  void derivativeOfRates(double time, ConstValues y, Values rates) override;
  void roundedDerivative(double time, ConstValues y, Values rates, int round) override;
  bool series(double time, ConstValues y, int order, DenseOutput& dense) override;
  bool jumpsBetween(double time, ConstValues before, ConstValues after) override;
  void missTolerance(double time, double error) override {
    if (error > miss.error) miss = {time, error, miss.reported};
  }
  [[nodiscard]] int positionCount() const override { return model_.coordinateCount(); }
  [[nodiscard]] bool readsRates() const override { return readsRates_ || forcesReadRates(); }
  [[nodiscard]] bool forcesReadRates() const override;
  [[nodiscard]] bool isConstrained() const override { return !model_.constraints.empty(); }
  bool constrainPositions(double startTime, ConstValues start, double endTime, Values end) override;
  void constrainRates(double time, Values y) override;

  Dynamics& dynamics;
  SlidingMode sliding;
  ContactEvents contactEvents;
  std::vector<Pull> pulls;  ///< in the order of time
  /// The step that has missed the tolerance by most.
  struct {
    double time = 0;
    double error = 0;
    double reported = 0;  ///< the error in the latest warning
  } miss;

 private:
  [[nodiscard]] const Pull* pullIn(const State& state) const;
  [[nodiscard]] bool isTouched() const;
  void accelerateAsHeld(double time, ConstValues y);
  ContactContext context();
  void addPull(const Pull& pull, ConstValues y);

  const Model& model_;
  Meter& meter_;
  const State* state_ = nullptr;
  std::vector<ContactLaw*> laws_;
  ContactLaw* unilateral_ = nullptr;  ///< the rigid law, or Moreau's
  std::unique_ptr<ContactLaw> soft_;
  std::unique_ptr<ContactLaw> rigid_;
  std::unique_ptr<Moreau> moreau_;
  std::unique_ptr<MotionSeries> series_;
  std::vector<double> unconstrained_;
  bool readsRates_ = false;
};

}  // namespace pendula
