#pragma once

#include <string>
#include <vector>

#include "base/meter.hpp"
#include "geometry/nearest.hpp"
#include "studies/linear_form.hpp"

namespace pendula {

/// A place where a rigid contact, a rope or a limit is closed, or may close; or a joint with friction,
/// which has no normal of its own.
struct StaticContact {
  enum class Status { Open, Sticks, Slides };

  int rule = 0;
  int gap = -1;  ///< in Model::gaps, or -1 between bodies
  int first = -1;
  int second = -1;
  ClosestPoints points;

  LinearForm normal;
  LinearForm slip;  ///< without a direction where there is no friction

  Status status = Status::Open;  ///< one without friction slides
  double normalForce = 0;
  double frictionForce = 0;  ///< along the slip's direction
  double slideSign = 0;      ///< of the slip, while it slides
  double slipped = 0;        ///< since it began to stick
  int joint = -1;            ///< in Model::frictions

  [[nodiscard]] bool isInJoint() const { return joint >= 0; }
  [[nodiscard]] bool isClosed() const { return status != Status::Open; }
};

/// Finds those places, and their rows.
class StaticContacts {
 public:
  StaticContacts(const Model& model, const std::vector<int>& inputs, Work& work);

  /// Every typed gap, and the places where two bodies are nearer than the smaller is large. All are open.
  std::vector<StaticContact> find(double time, ConstValues y);
  /// The joints with friction. All stick.
  std::vector<StaticContact> inJoints(double time, ConstValues y);
  /// The size of a joint's reaction is the sum of these numbers times the multipliers, by constraint.
  Terms loadOf(const StaticContact& joint, ConstValues y, const Numbers& multipliers);
  /// Moves a place and its rows to another state. False if it is gone.
  bool update(StaticContact& contact, double time, ConstValues y);
  /// The share of a change of y that is sure to take no body through another, under either law.
  [[nodiscard]] double safeShare(ConstValues y, ConstValues change) const;
  [[nodiscard]] std::string nameOf(const StaticContact& contact) const;

 private:
  [[nodiscard]] Placed placed(int body, int other, ConstValues y) const;
  [[nodiscard]] double sizeOf(int body) const;
  std::vector<ClosestPoints> candidates(const Placed& first, const Placed& second, double reach);
  void writeRows(StaticContact& contact, ConstValues y) const;

  const Model& model_;
  Work& work_;
  double sceneSize_ = 1;
  std::vector<LinearisedFormula> gaps_;  ///< each gap, then its slip
  std::vector<LinearisedFormula> jointSlips_;
  /// By joint: the constraints in its reaction, and a tape of the two parts of that for a unit of each multiplier.
  std::vector<std::pair<std::vector<int>, Tape>> jointReactions_;
  PairSearch search_;
};

}  // namespace pendula
