#pragma once

#include <vector>

#include "base/meter.hpp"
#include "dynamics/batch_forces.hpp"
#include "dynamics/equations.hpp"
#include "dynamics/kkt_solver.hpp"
#include "formula/tape.hpp"
#include "model/model.hpp"
#include "model/state.hpp"

namespace pendula {

/// M·q'' = f + Jᵀλ with J·q'' + bias = 0, at one instant. In order: evaluate(), add to `force`, solve(), add the
/// response() to lasting contacts, then rates().
class Dynamics {
 public:
  Dynamics(const Model& model, const Equations& equations, Meter& meter);

  /// Holds the switches and the choice of independent constraints as `state` has them, until the next call.
  void adopt(const State& state);
  /// Chooses the independent constraints at the state's positions, stores the choice there, and adopts it.
  void chooseRows(State& state);

  /// Sets `force`, `power` and `variableRates`, evaluates the constraints, and factors the KKT matrix.
  /// Where a formula has no value the results are NaN.
  void evaluate(double time, ConstValues y);
  /// Sets `acceleration` and `multipliers` from `force`.
  void solve();
  /// Writes y', with the work that drives and moving constraints do through `multipliers`. An empty y leaves out q'.
  void rates(ConstValues y, Values rates) const;

  /// The change in q'' that one more force makes while all constraints hold; equally, the change in q' that an impulse
  /// makes. The constraints' own answer goes to `reactions`, unless that is empty. Needs evaluate().
  void response(ConstValues applied, Values change, Values reactions = {});
  /// The same, but accurate even where the constraints take nearly all of `applied`. `change` must be another array.
  void refinedResponse(ConstValues applied, Values change, Values reactions);
  /// The power of drives and moving constraints under these reactions; for impulses, their work. Needs evaluate().
  [[nodiscard]] double drivePower(ConstValues reactions) const;
  /// aᵀ·M·b. Needs evaluate().
  [[nodiscard]] double massProduct(ConstValues a, ConstValues b) const;
  /// Whether M is Model::mass alone and there is no constraint, so that a response is force/mass.
  [[nodiscard]] bool isUncoupled() const;
  /// Coordinates with different numbers here do not feel each other's impulses.
  [[nodiscard]] const std::vector<int>& islandOfCoordinate() const { return equations_.islands; }

  /// Moves y to the nearest positions, then rates, that keep the constraints. False if there are none nearby.
  bool project(double time, Values y);
  /// The first half of project().
  bool projectPositions(double time, Values y);
  /// The second half of project().
  void projectRates(double time, Values y);
  /// Sets the variables of the Driven bodies to what their formulas say.
  void placeDrivenBodies(double time, Values y);
  /// Evaluates the constraints alone, and leaves the factors as they are. Returns how far the positions are from the
  /// one that is broken most, which is then worstRow().
  double evaluateConstraints(double time, ConstValues y);
  [[nodiscard]] int worstRow() const { return worstRow_; }
  /// One step toward the constraints as last evaluated, along their normals as last factored. Returns its size.
  double correctPositions(Values y);
  /// evaluate(), for those who need no forces.
  void factorAt(double time, ConstValues y);

  struct Energy {
    double kinetic = 0;
    double potential = 0;
    double elastic = 0;  ///< without that of soft contacts
    [[nodiscard]] double total() const { return kinetic + potential + elastic; }
  };
  Energy energy(double time, ConstValues y);

  [[nodiscard]] const Equations& equations() const { return equations_; }
  [[nodiscard]] const std::vector<double>& switches() const { return switches_; }
  [[nodiscard]] const std::vector<char>& keptRows() const { return keptRows_; }
  [[nodiscard]] const Tape& motionTape() const { return motion_; }
  [[nodiscard]] const std::vector<double>& drift() const { return drift_; }
  [[nodiscard]] KktSolver& kkt() { return kkt_; }
  /// Each constraint's value at the latest evaluateConstraints() or factorAt(); 0 for those on rates.
  [[nodiscard]] const std::vector<double>& violations() const { return violations_; }

  struct Power {
    double work = 0;
    double dissipated = 0;
  };
  std::vector<double> force;
  Power power;
  /// z'. For a Driven body, entries first + 3 to first + 5 are its accelerations.
  std::vector<double> variableRates;
  std::vector<double> acceleration;
  std::vector<double> multipliers;
  /// If not 0, evaluate() rounds at random, as Inputs::randomRounding does.
  int randomRounding = 0;

 private:
  void runHeld(Tape& tape, double time, ConstValues y);
  void runGeometry(double time, ConstValues y);
  void loadSystem(const Tape& tape);

  const Model& model_;
  const Equations& equations_;
  Meter& meter_;
  Tape motion_;
  Tape geometry_;
  Tape energy_;
  Tape drives_;
  BatchForces batches_;
  KktSolver kkt_;
  std::vector<double> switches_;
  std::vector<char> keptRows_;
  std::vector<double> violations_;
  std::vector<double> drift_;
  std::vector<double> bias_;
  std::vector<double> target_;
  std::vector<double> lengths_;
  std::vector<double> correction_;
  int worstRow_ = 0;
};

}  // namespace pendula
