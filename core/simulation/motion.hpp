#pragma once

#include <memory>
#include <vector>

#include "contact/contact_law.hpp"
#include "dynamics/dynamics.hpp"
#include "dynamics/motion_series.hpp"
#include "integrate/stepper.hpp"
#include "simulation/sliding.hpp"

namespace pendula {

/// From `time` on, a hand pulls the point `at` of a body toward `target`; a body of -1 is let go.
struct Pull {
  double time = 0;
  int body = -1;
  Vec2 at;
  Vec2 target;
};

class Moreau;

/// Everything that accelerates the model, put together as the problem that the steppers solve.
class Motion final : public Problem {
 public:
  Motion(const Model& model, const Equations& equations, Meter& meter);
  ~Motion() override;
  Motion(const Motion&) = delete;
  Motion& operator=(const Motion&) = delete;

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
  /// The soft law, and the rigid one that goes with the adopted state's method. Either may be null.
  [[nodiscard]] std::array<ContactLaw*, 2> laws() const;

  void derivative(double time, ConstValues y, Values rates) override;
  bool series(double time, ConstValues y, int order, Path& path) override;
  bool jumpsBetween(double time, ConstValues before, ConstValues after) override;
  void missTolerance(double time, double error) override {
    if (error > miss.error) miss = {time, error, miss.told};
  }
  [[nodiscard]] int positionCount() const override { return model_.coordinateCount(); }
  [[nodiscard]] bool readsRates() const override { return readsRates_ || forcesReadRates(); }
  [[nodiscard]] bool forcesReadRates() const override;
  [[nodiscard]] bool isConstrained() const override { return !model_.constraints.empty(); }
  bool constrainPositions(double startTime, ConstValues start, double endTime, Values end) override;
  void constrainRates(double time, Values y) override;

  Dynamics dynamics;
  Sliding sliding;
  ContactNews news;
  std::vector<Pull> pulls;  ///< in the order of time
  /// The step that has missed the tolerance by most.
  struct {
    double time = 0;
    double error = 0;
    double told = 0;  ///< the error in the latest warning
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
  std::unique_ptr<ContactLaw> soft_;
  std::unique_ptr<ContactLaw> rigid_;
  std::unique_ptr<Moreau> moreau_;
  std::unique_ptr<MotionSeries> series_;
  std::vector<double> unconstrained_;
  bool readsRates_ = false;
};

}  // namespace pendula
