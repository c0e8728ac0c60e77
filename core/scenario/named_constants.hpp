#pragma once

#include <string>

#include "formula/graph.hpp"

namespace pendula {

struct Scenario;

// A scenario that is read for typesetting keeps its params as symbols. Each is a node that does not fold: its value
// plus 0, marked with its place in Scenario::constants.

struct NamedConstant {
  std::string name;
  std::string letter;  ///< such as "I", if `name` is that of the body which has it
  double value = 0;
};

/// The plain value, unless the scenario keeps names.
Expr namedConstant(Scenario& scenario, const NamedConstant& constant);
/// The place in Scenario::constants, or -1.
inline int namedConstantOf(const Node& node) { return node.op == Op::Add ? node.c : -1; }
/// A formula of named constants alone as its number; any other as it is.
Expr folded(Expr f);

}  // namespace pendula
