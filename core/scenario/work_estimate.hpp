#pragma once

#include <cstdint>
#include <optional>

#include "scenario/scope.hpp"

namespace pendula {

/// Finds, from the syntax and the counts of members alone, the least work that reading will take, so that a scenario
/// past a limit is refused before that work is done. As a lower bound, it refuses nothing that reading would accept.
class WorkEstimate {
 public:
  explicit WorkEstimate(Scope& scope) : scope_(scope) {}

  // Both throw InputError if a formula or a force passes a limit of its own.
  void add(const Entry& entry);
  void addFormula(const Json& formula, const Entry* owner = nullptr);

  [[nodiscard]] bool isPastTotalLimit() const;

 private:
  struct Cost {
    double work = 0;
    double terms = 0;
    void add(const Cost& other, double times = 1) {
      work += times * other.work;
      terms += times * other.terms;
    }
  };

  void addFormulasIn(const Json& value, const Entry& owner);
  void checkAllPairs(const Entry& force);
  Cost costOf(const Syntax& node);
  Cost costOfBranch(const Syntax& node);
  Cost costOfSum(const Syntax& node);
  void check(const Cost& cost, const Syntax& node) const;
  std::optional<double> peek(const Syntax& node);
  [[nodiscard]] bool hasEffortLeft() const;

  Scope& scope_;
  double total_ = 0;
  std::int64_t effort_ = 0;  ///< its own, in nodes
  const Json* formula_ = nullptr;
  bool hasSums_ = false;
  bool hasOuterBranch_ = false;  ///< a condition outside all sums
  int sumDepth_ = 0;
  Scope::PeekRecord peeked_;
};

}  // namespace pendula
