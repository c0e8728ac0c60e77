#pragma once

#include <vector>

#include "dynamics/dynamics.hpp"

namespace pendula {

/// Moves a rough state to the nearest one that keeps all constraints: positions, then rates, weighted by mass.
class Assembly {
 public:
  Assembly(const Model& model, Dynamics& dynamics, State& state);

  /// Does one round. False when it has finished.
  bool step();
  /// Runs all the rounds, and returns succeeded().
  bool finish();

  [[nodiscard]] bool succeeded() const { return unmet_.empty(); }
  /// The rows that the state broke as it was given.
  [[nodiscard]] const std::vector<int>& broken() const { return broken_; }
  /// The rows that no state nearby keeps.
  [[nodiscard]] const std::vector<int>& unmet() const { return unmet_; }

 private:
  enum class Task { Begin, Approach, Descend, Rates, Done };

  Task begin();
  Task approach();
  Task retryOrFail();
  Task descend();
  Task fitRates();
  double violationAt(ConstValues y);
  void tangentAt(ConstValues y, std::vector<double>& tangent);
  [[nodiscard]] double distanceSquared(ConstValues y);
  std::vector<int> rowsOffPosition(double share);
  std::vector<int> rowsOffRate();

  const Model& model_;
  Dynamics& dynamics_;
  State& state_;
  std::vector<double> given_;
  std::vector<double> trial_;
  std::vector<double> tangent_;
  std::vector<double> scratch_;
  std::vector<int> broken_;
  std::vector<int> unmet_;
  Task task_ = Task::Begin;
  int rounds_ = 0;
  int attempts_ = 0;
  double damping_ = 0;
  double stepLength_ = 1;
};

}  // namespace pendula
