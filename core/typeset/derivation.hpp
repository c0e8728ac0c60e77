#pragma once

#include <string>
#include <vector>

#include "typeset/writer.hpp"

namespace pendula::tex {

using Lines = std::vector<std::string>;

/// A scenario's equations, derived as on a blackboard. Each part throws TooLarge.
class Derivation {
 public:
  explicit Derivation(Scenario& scenario);

  Lines lagrangian();
  Lines constraints();
  Lines motion();
  Lines gaps();
  Lines impacts();
  Lines events();
  Lines values() { return writer.values(); }

  Writer writer;

 private:
  /// What holds a formula at or above 0. Outlines whose distance has no formula have a constant one.
  struct Stop {
    Gap gap;
    std::string owner;
    bool rubs = false;
    [[nodiscard]] Name name(const char* letter) const { return labelled(letter, owner); }
  };

  void findStops();
  void addStop(const Gap& gap, std::string owner);
  [[nodiscard]] Name rowName(const char* letter, int row) const;
  /// By coordinate: the generalised forces of constraints and stops, or their impulses.
  std::vector<Expr> reactions(bool impulses);

  Scenario& scenario_;
  const Model& model_;
  Graph& graph_;
  Expr lagrangian_;
  std::vector<Stop> stops_;
  std::vector<int> searchedRules_;  ///< for each coordinate, a rule that acts on it without a formula, or -1
};

}  // namespace pendula::tex
