#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "studies/study_context.hpp"

namespace pendula {

/// Answers a question about a scenario, in as many slices as the host likes; the answer does not depend on them.
/// It takes the scenario and the options of a simulation, leaves that as it is, and may outlive it.
class Study {
 public:
  /// `name` is an entry of `studies`, or a type that needs no keys. Each formula adds a column. Throws InputError.
  Study(Simulation& original, const std::string& name, const std::vector<std::string>& formulas);
  /// Asks for the linear system from some params to some formulas. Throws InputError.
  Study(Simulation& original, const std::vector<std::string>& inputs, const std::vector<std::string>& outputs);

  /// Before the first resume(): a mode's shape is over the formula that changes most, not over the first.
  void scaleShapesByLargest() { context_.scalesShapesByLargest = true; }

  /// Spends about `work` (see Meter::work). True when it has finished, well or badly.
  bool resume(std::int64_t work = INT64_MAX);
  /// The rows so far. Each has converged.
  [[nodiscard]] const StudyTable& table() const { return context_.table; }
  /// Why there is no answer, or no whole one; else "".
  [[nodiscard]] const std::string& failure() const { return failure_; }
  /// Puts a new run of the scenario, which has a row's params, in that row's rest or on its orbit. Throws RunError.
  void place(Simulation& run, int row) const;
  /// Once it has finished: the linear system as JSON, if that was asked for.
  [[nodiscard]] const std::string& linearSystem() const { return linearSystem_; }

 private:
  void run();

  StudyContext context_;
  bool wantsLinearSystem_ = false;
  bool finished_ = false;
  std::string failure_;
  std::string linearSystem_;
};

}  // namespace pendula
