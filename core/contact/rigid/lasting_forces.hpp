#pragma once

#include "contact/rigid/islands.hpp"
#include "contact/rigid/watch.hpp"

namespace pendula {

/// The forces at the contacts that last through a step, in the modes that the state holds.
class LastingForces {
 public:
  explicit LastingForces(Stage& stage) : stage_(stage), set_(stage), islands_(stage, set_) {}

  /// As ContactLaw::apply(). False, with NaN accelerations, where a contact has no value.
  bool apply(const State& state, double time, ConstValues y);
  /// Appends the quantities that stay positive while the modes of the latest apply() hold.
  void appendConditions(std::vector<Watched>& conditions);
  void report(std::vector<ContactForce>& forces) const;

 private:
  void addResponse();
  void appendConditions(const Island& island, int member, double drift, std::vector<Watched>& conditions) const;
  [[nodiscard]] std::vector<double> evenForces(const Island& island) const;

  Stage& stage_;
  ContactSet set_;
  Islands islands_;
  bool valid_ = false;
  std::vector<double> residual_;
};

/// Sliding friction that multiplies the forces by more than this jams.
inline constexpr double kJamAmplification = 1e5;

}  // namespace pendula
