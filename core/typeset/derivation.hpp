#pragma once

#include <string>
#include <vector>

#include "typeset/writer.hpp"

namespace pendula::tex {

using Lines = std::vector<std::string>;

/// A scenario's equations, derived as on a blackboard. Each part throws TooLarge.
class Derivation {
  Query query_;

 public:
  explicit Derivation(const Instance& instance);

  Lines lagrangian();
  Lines constraints();
  Lines motion();
  Lines gaps();
  Lines impacts();
  Lines events();
  Lines values() { return writer.values(); }

  Writer writer;

 private:
  /// A unilateral constraint: a formula held at or above 0. Outlines whose distance has no formula have a constant one.
  struct Unilateral {
    Gap gap;
    std::string owner;
    bool hasFriction = false;
    [[nodiscard]] Name name(const char* letter) const { return labelled(letter, owner); }
  };

  void findUnilaterals();
  void addUnilateral(const Gap& gap, std::string owner);
  [[nodiscard]] Name rowName(const char* letter, int row) const;
  /// By coordinate: the generalised forces of constraints and gaps, or their impulses.
  std::vector<Expr> reactions(bool impulses);

  Scope& scope_ = query_.scope;
  Graph& graph_ = query_.graph;
  Model model_;  ///< the compiled one, with its formulas in graph_
  Expr lagrangian_;
  std::vector<Unilateral> unilaterals_;
  std::vector<Expr> multipliers_;   ///< their symbols, by row
  std::vector<int> searchedRules_;  ///< for each coordinate, a rule that acts on it without a formula, or -1
};

}  // namespace pendula::tex
