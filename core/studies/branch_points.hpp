#pragma once

#include <optional>

#include "studies/continuation.hpp"

namespace pendula {

/// A converged point of a branch.
struct BranchPoint : NewtonSolution {
  Stability stability;
  Numbers tangent;  ///< of unit length, with the param's part last

  /// x, then the param.
  [[nodiscard]] Numbers place() const;
};

/// Finds points of a branch. Lengths are measured in `units`: of each part of x, then of the param.
class BranchSolver {
 public:
  BranchSolver(Journal& journal, BranchProblem& problem, Numbers units)
      : journal_(journal), problem_(problem), units_(std::move(units)) {}

  [[nodiscard]] double dot(const Numbers& a, const Numbers& b) const;
  [[nodiscard]] double length(const Numbers& a) const { return std::sqrt(dot(a, a)); }
  [[nodiscard]] Numbers unit(const Numbers& a) const { return scaledBy(1 / length(a), a); }
  [[nodiscard]] double distance(const Numbers& a, const Numbers& b) const { return length(sumOf(a, -1, b)); }

  /// The solution near `place`, in the plane across `heading`, or else at that very param. Its tangent points along
  /// `heading`, and its stability is not yet known.
  BranchPoint correct(const BranchPoint& near, const Numbers& place, const Numbers& heading, bool holdsParam = false);

  struct Crossing {
    BranchPoint point;
    SpecialPoint kind = SpecialPoint::None;
  };
  /// How many special points the change from one point to the next implies, at the least.
  static int crossingsBetween(const BranchPoint& a, const BranchPoint& b);
  /// Whether the branch turns back with no eigenvalue changing sides, as the prongs of a pitchfork do where they meet.
  static bool turnsAtPitchfork(const BranchPoint& a, const BranchPoint& b);
  /// Locates one of them. Empty if the change is a jump, as at a kink or where a step has landed on another branch.
  std::optional<Crossing> locate(const BranchPoint& a, const BranchPoint& b);

 private:
  BranchPoint pointFrom(NewtonSolution solution, const Numbers& heading) const;

  Journal& journal_;
  BranchProblem& problem_;
  Numbers units_;
};

}  // namespace pendula
