#pragma once

#include <optional>
#include <vector>

#include "base/eigenvalues.hpp"
#include "dynamics/gap_rows.hpp"
#include "run/simulation.hpp"
#include "studies/static_contacts.hpp"

namespace pendula {

/// What holds a moving state: the constraints, and the contacts that last.
class StateConstraints {
 public:
  StateConstraints(Simulation& run, Work& work);

  /// The contacts that are closed, and stay so, in a state that the run has given.
  std::vector<StaticContact> lastingAt(double time, const Numbers& y, const Numbers& scales);
  /// All are 0 on a valid state. Throws RunError if a contact is gone.
  Numbers valuesAt(double time, Numbers y, const std::vector<StaticContact>& lasting);

 private:
  /// Of the gap, and of the slip.
  std::array<double, 2> speedsOf(const StaticContact& contact, double time, const Numbers& y);

  Simulation& run_;
  StaticContacts contacts_;
  GapRows gapRows_;
};

/// Independent parts of y about a state, which give the others through the constraints.
class StateChart {
 public:
  /// `places` are the parts that may change; `favoured` ones are taken as independent where there is a choice.
  StateChart(StateConstraints& constraints, double time, const Numbers& y, std::vector<StaticContact> lasting,
             std::vector<int> places, const std::vector<int>& favoured, const Numbers& scales);

  [[nodiscard]] const std::vector<int>& independent() const { return independent_; }
  /// The change of y for a unit change of one of them.
  [[nodiscard]] Numbers tangent(int which) const;
  /// Moves the dependent parts of a state nearby until it keeps these constraints. Throws RunError.
  [[nodiscard]] Numbers retract(StateConstraints& constraints, double time, Numbers y) const;

 private:
  std::vector<StaticContact> lasting_;
  std::vector<int> places_;
  int stateSize_;
  Numbers columnScales_;
  Numbers rowScales_;
  std::optional<RankRevealingLu> lu_;
  std::vector<int> independent_;
};

}  // namespace pendula
