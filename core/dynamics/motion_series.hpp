#pragma once

#include <vector>

#include "dynamics/dynamics.hpp"
#include "formula/series_tape.hpp"
#include "integrate/dense_output.hpp"

namespace pendula {

/// The Taylor series of the smooth motion. With subscripts for orders, order k of the equations is
///
///     M₀·a_k − J₀ᵀ·λ_k = f_k − Σ (M_j·a_{k−j} − J_jᵀ·λ_{k−j}),    J₀·a_k = −bias_k − Σ J_j·a_{k−j},    j = 1…k,
///
/// so one factoring serves every order.
class MotionSeries {
 public:
  MotionSeries(const Model& model, Dynamics& dynamics, Meter& meter, int maxOrder);

  /// False where there is no series.
  bool expand(double time, ConstValues y, int order, DenseOutput& dense);

 private:
  /// An entry of M or J that changes with time; `slot` is on the tape.
  struct Varying {
    int row = 0;
    int column = 0;
    int slot = 0;
  };

  template <class Machine>
  void loadInputs(Machine& machine, int order, const DenseOutput& dense);
  template <class Machine>
  void solveOrder(Machine& machine, int order);
  template <class Machine>
  void integrateOrder(Machine& machine, int order, DenseOutput& dense);
  /// From order 0 of the tape, the accelerations and the reactions, to the state's series up to `order`.
  template <class Machine>
  void recur(Machine& machine, int order, DenseOutput& dense);
  [[nodiscard]] const double* output(int index) const { return series_[tape_.outputSlots()[index]]; }

  const Model& model_;
  const Equations& equations_;
  Dynamics& dynamics_;
  Meter& meter_;
  const Tape& tape_;
  SeriesTape series_;
  int stride_;
  std::vector<Routine> routines_;  ///< of recur(), by order
  std::vector<Varying> mass_;
  std::vector<Varying> jacobian_;
  std::vector<int> drifting_;  ///< the rows that can do work
  bool isFreeFlight_ = false;
  std::vector<double> accelerations_;  ///< series, by coordinate
  std::vector<double> multipliers_;    ///< series, by row
  std::vector<double> force_;
  std::vector<double> target_;
  std::vector<double> reactions_;
};

}  // namespace pendula
