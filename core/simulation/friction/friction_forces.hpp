#pragma once

#include <memory>
#include <vector>

#include "contact/contact_law.hpp"
#include "dynamics/row.hpp"
#include "simulation/friction/friction_balance.hpp"

namespace pendula {

/// Sets up the FrictionBalance of an instant, and adds its forces to the Dynamics.
class FrictionForces {
 public:
  explicit FrictionForces(const ContactContext& context);

  /// Evaluates how each joint slips.
  void evaluateRows(const State& state, double time, ConstValues y);
  /// Also fills in `balance`. The Dynamics must hold the accelerations without friction and rigid contacts, and keeps
  /// them. The contacts that last in `state` take part in the answer, unless `withContacts` is false.
  void measure(const State& state, double time, ConstValues y, bool withContacts = true);
  /// Adds the forces of `balance` to the accelerations, the multipliers and the powers.
  void apply(ConstValues y);
  /// Takes what round-off has left of the sticking joints' slip out of the rates.
  void stopSticking(State& state);

  [[nodiscard]] double slip(int joint, ConstValues y) const;
  /// The slip speed below which a joint is at rest.
  [[nodiscard]] double slipMargin(int joint, double time, ConstValues y) const;

  FrictionBalance balance;

 private:
  [[nodiscard]] Inputs inputsAt(const State& state, const double& time, ConstValues y) const;
  void respondTo(ConstValues forces);
  void addResponse();
  void readOutcomes(const State& state, double time, ConstValues y, bool withBias);

  const Model& model_;
  Dynamics& dynamics_;
  /// A law of its own, since the one that steps asks for these forces in the middle of its work.
  std::unique_ptr<ContactLaw> contacts_;
  std::vector<Row> rows_;
  Tape rowTape_;
  Tape reactionTape_;
  std::vector<FrictionBalance::Outcome> outcomes_;
  std::vector<double> trial_;
  std::vector<double> applied_;
  std::vector<double> change_;
  std::vector<double> reactions_;
  std::vector<double> savedAcceleration_;
  std::vector<double> savedMultipliers_;
};

}  // namespace pendula
