#pragma once

#include "contact/rigid/islands.hpp"
#include "contact/rigid/sampled_root_finder.hpp"

namespace pendula {

/// The forces at the contacts that last through a step, in the modes that the state holds.
class PersistentForces {
 public:
  explicit PersistentForces(RigidContext& context) : context_(context), set_(context), islands_(context, set_) {}

  /// As ContactLaw::apply(). False, with NaN accelerations, where a contact has no value.
  bool apply(const State& state, double time, ConstValues y);
  /// Appends the quantities that stay positive while the modes of the latest apply() hold.
  void appendConditions(std::vector<EventValue>& conditions);
  void report(std::vector<ContactForce>& forces) const;

 private:
  void addResponse();
  void appendConditions(const Island& island, int member, double drift, std::vector<EventValue>& conditions) const;
  [[nodiscard]] std::vector<double> evenForces(const Island& island) const;

  RigidContext& context_;
  ContactSet set_;
  Islands islands_;
  bool valid_ = false;
  std::vector<double> residual_;
};

}  // namespace pendula
