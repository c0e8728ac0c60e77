#pragma once

#include <memory>
#include <optional>

#include "integrate/runge_kutta.hpp"
#include "integrate/taylor.hpp"
#include "simulation/motion.hpp"

namespace pendula {

/// A step that has been taken and is not yet part of the run.
struct TakenStep {
  Stepper* stepper = nullptr;
  double endTime = 0;
  double nextSize = 0;
  bool bySeries = false;
  bool leaps = false;  ///< over a position where the constraints lose rank
  int hardest = -1;    ///< the component of y that limited it
};

/// What `auto` stands for at the start.
Method chooseMethod(const Model& model);

/// Takes the next step by whichever stepper suits the state's method and the moment.
class Methods {
 public:
  Methods(const Model& model, Motion& motion, Meter& meter);

  /// An adaptive step ends by `latest`. Throws RunError.
  TakenStep take(const State& state, bool sameProblem, double latest = kInfinity);

 private:
  TakenStep takeFixed(const State& state, bool sameProblem);
  TakenStep takeAdaptive(const State& state, bool sameProblem, double latest);
  std::optional<TakenStep> leap(const State& state, double distance, double margin);
  std::optional<TakenStep> hop(const State& state, double distance, double margin);
  [[nodiscard]] bool keepsConstraints(const State& state, const Path& path, double elapsed, double allowed);
  Stepper& stepperFor(Method method);
  Taylor& taylor();
  [[noreturn]] void fail(const State& state, int hardest);

  const Model& model_;
  Motion& motion_;
  Meter& meter_;
  std::unique_ptr<Stepper> stepper_;
  std::unique_ptr<Stepper> hopper_;
  std::unique_ptr<Taylor> taylor_;
  const Stepper* latest_ = nullptr;
  std::vector<double> y_;
};

/// Such as "`bob.x`" or "the rate of `θ`".
std::string describeComponent(const Model& model, int component);

}  // namespace pendula
