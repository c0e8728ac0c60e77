#pragma once

#include <vector>

#include "contact/contact_law.hpp"
#include "contact/pile/impulse_solver.hpp"
#include "contact/pile/near_contacts.hpp"
#include "dynamics/gap_rows.hpp"
#include "integrate/stepper.hpp"

namespace pendula {

/// Moreau–Jean time-stepping (Moreau 1988): half a step of drift, one complementarity problem for the impulses of the
/// whole step, and the other half. It is the stepper and the rigid law in one; docs/methods.md has the scheme.
class Moreau final : public Stepper, public ContactLaw {
 public:
  explicit Moreau(ContactContext context);

  /// The state that the next step starts from.
  void startFrom(const State& state) { state_ = &state; }
  StepResult step(const StepRequest& request) override;
  const DenseOutput& denseOutput() override;

  void start(State& state) override;
  [[nodiscard]] bool acts(const State& /*state*/) const override { return true; }
  /// The forces are those of the step that led to `state`.
  void apply(const State& state, double time, ConstValues y) override;
  std::optional<double> scan(const State& /*state*/, const DenseOutput& /*path*/, double /*until*/) override {
    return {};
  }
  void settle(State& state, bool found) override;
  void report(std::vector<ContactForce>& forces) const override;

 private:
  void freeRates(double length);
  void findContacts(double time, double length);
  void solveImpulses(double length);
  /// Returns whether any contact bounces.
  bool setTargets(double length, double restitutionShare);
  void bookImpulses();
  void partOverlaps();

  ContactContext context_;
  const Model& model_;
  Dynamics& dynamics_;
  NearContacts near_;
  GapRows gapRows_;
  ImpulseSolver solver_;
  const State* state_ = nullptr;
  const State* reported_ = nullptr;

  // The latest step.
  ConstValues start_;
  std::vector<double> middle_;  ///< y halfway, with the rates of the start
  std::vector<double> slopes_;  ///< y' there, without the contacts
  std::vector<double> before_;  ///< the rates at the start, for the solver
  std::vector<double> rates_;
  std::vector<double> shift_;
  std::vector<PileContact> contacts_;
  std::vector<ImpulseSolver::Speeds> approach_;
  std::vector<char> strikes_;  ///< the contact point closes within the step, and fast enough to bounce
  double freeSpeedGain_ = 0;   ///< the most that two steps of the free forces add to a rate
  double dissipated_ = 0;
  double work_ = 0;
  bool unsettled_ = false;
  bool hasPath_ = false;
};

}  // namespace pendula
