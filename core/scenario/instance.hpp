#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "formula/tape.hpp"
#include "scenario/scenario.hpp"

namespace pendula {

/// A compiled scenario with values for its params: what one run is made from. Its model has those values in place of
/// the Param inputs, with constants folded, so a step costs what it would if the text had held the numbers.
struct Instance {
  std::shared_ptr<const Scenario> scenario;
  std::shared_ptr<const Setup> setup;
  std::shared_ptr<const Model> model;

  /// Compiles formulas of the scenario's graph, or of a Query's, for these values.
  [[nodiscard]] Tape tapeOf(std::span<const Expr> formulas) const;
};

/// Null if the values change the model's structure, so that the text has to be compiled again. Without
/// `startConstants`, those of the model are taken from the start as written.
std::optional<Instance> instantiate(const std::shared_ptr<const Scenario>& scenario, std::shared_ptr<const Setup> setup,
                                    const Settings& settings, ConstValues startConstants = {});

/// Reads a host's formulas among the names of an instance. They get a graph of their own, which goes with the query.
class Query {
 public:
  explicit Query(const Instance& instance) : scope(instance.scenario->scope, *instance.model, *instance.setup, graph) {}

  Graph graph;
  Scope scope;
};

}  // namespace pendula
