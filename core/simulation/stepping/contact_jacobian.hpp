#pragma once

#include <vector>

#include "base/sparse_lu.hpp"
#include "geometry/broad_phase.hpp"
#include "simulation/right_hand_side.hpp"

namespace pendula {

/// The derivatives of the soft contacts' forces by the state. Those forces come from a search and have no formula, so
/// these are central differences. Components that act on no common body are varied together (Curtis, Powell and Reid
/// 1974), which makes the cost that of a few evaluations however many bodies there are.
class ContactJacobian {
 public:
  ContactJacobian(const Model& model, RightHandSide& rhs);

  /// Appends entries as Jacobians::forces has them, for the adopted state's contacts. Overwrites Dynamics::force.
  void append(double time, ConstValues y, std::vector<Triplet>& entries);

 private:
  /// The components of y that one contact's force reads. It acts on the coordinates among them.
  using Clique = std::vector<int>;

  void addComponentsOf(int body, Clique& clique) const;
  void findPattern(ConstValues y);
  [[nodiscard]] std::vector<std::vector<int>> colourColumns() const;

  const Model& model_;
  RightHandSide& rhs_;
  std::vector<Clique> gapCliques_;
  double margin_ = 0;
  BroadPhase broadPhase_;
  std::vector<std::vector<int>> rowsOf_;  ///< by column
};

}  // namespace pendula
