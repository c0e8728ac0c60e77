#pragma once

#include <array>
#include <span>
#include <vector>

#include "integrate/error_norm.hpp"
#include "integrate/radau_coefficients.hpp"
#include "integrate/stepper.hpp"

namespace pendula {

/// Solves (σ·I − ∂f/∂y)·x = r for a few shifts σ at once, each in a slot of its own.
class ShiftedSolver {
 public:
  static constexpr int kSlots = 4;

  ShiftedSolver() = default;
  ShiftedSolver(const ShiftedSolver&) = delete;
  ShiftedSolver& operator=(const ShiftedSolver&) = delete;
  virtual ~ShiftedSolver() = default;

  virtual void linearise(double time, ConstValues y) = 0;
  /// False if the matrix is singular.
  virtual bool factor(int slot, std::complex<double> shift) = 0;
  /// Turns r into x.
  virtual void solve(int slot, std::span<std::complex<double>> r) = 0;
};

/// The implicit Radau IIA method with seven stages, of order 13, for stiff problems (Hairer and Wanner, Solving
/// Ordinary Differential Equations II, IV.8). Its collocation polynomial is the dense output. The error control is on
/// that polynomial's defect between the nodes, since a stiff step can end exactly and yet be wrong within.
class Radau final : public Stepper {
 public:
  Radau(OdeProblem& problem, ShiftedSolver& solver, int size, double tolerance);

  StepResult step(const StepRequest& request) override;
  const DenseOutput& denseOutput() override { return dense_; }
  double errorAt(double elapsed, double length) override;
  [[nodiscard]] ConstValues roundOff() const override { return norm_.roundOff(); }
  void remember(std::vector<double>& memory) const override;

 private:
  using Stages = std::array<std::vector<double>, radau::kStages>;

  bool predict(ConstValues memory);
  bool prepare(const StepRequest& request, bool mayPredict);
  /// One step of Newton's method. Returns its size, where 1 is small enough.
  double correct(int& hardest);
  /// The number of Newton steps that it took; 0 if they do not converge.
  int solveStages(int& hardest);
  void interpolate();
  ConstValues stageState(int stage);

  OdeProblem& problem_;
  ShiftedSolver& solver_;
  ErrorNorm norm_;
  ErrorNorm::Response response_;
  ConstValues start_;
  double endTime_ = 0;
  std::vector<double> startRates_;
  std::vector<double> y_;
  Stages increments_;  ///< y at each node, less y at the start
  Stages residuals_;
  Stages corrections_;
  std::vector<std::complex<double>> transformed_;
};

}  // namespace pendula
