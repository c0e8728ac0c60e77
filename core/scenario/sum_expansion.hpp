#pragma once

#include <vector>

#include "scenario/scope.hpp"

namespace pendula {

/// Works out the outermost sums of one formula ahead, a slice at a time, so that a huge Lagrangian does not hold up
/// the host. Scope::lower then finds them done.
class SumExpansion {
 public:
  SumExpansion(Scope& scope, const Json& formula) : scope_(scope), formula_(formula) {}

  /// False when no work is left. Throws InputError.
  bool step();

 private:
  void findSums(const Syntax& node);

  Scope& scope_;
  const Json& formula_;
  bool started_ = false;
  std::vector<const Syntax*> sums_;
  Scope::PartialSum partial_;
};

}  // namespace pendula
