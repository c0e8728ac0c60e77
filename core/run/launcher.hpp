#pragma once

#include <memory>
#include <string>
#include <vector>

#include "dynamics/assembly.hpp"
#include "run/compiler.hpp"
#include "run/simulation.hpp"

namespace pendula {

/// Takes an instance of a compiled scenario to its start: checks the inertia, assembles the mechanism and checks the
/// forces. Warnings go to `diagnostics`.
class Launcher final : public LoadTask {
 public:
  Launcher(const std::shared_ptr<const CompiledScenario>& compiled, Instance instance, Diagnostics& diagnostics);

  bool step() override;
  [[nodiscard]] std::int64_t work() const override { return work_; }
  [[nodiscard]] const Json* likelyCause() const override { return sectionOfEquations(scenario_); }
  /// Once it has finished.
  std::unique_ptr<Simulation> take() { return std::move(simulation_); }

 private:
  void prepare();
  void checkInertia();
  void checkAssembly();
  void checkForces();
  void start();
  [[nodiscard]] std::vector<std::string> ownersOf(const std::vector<int>& rows) const;

  RunParts parts_;
  const Scenario& scenario_;
  const Model& model_;
  Diagnostics& diagnostics_;
  State state_;
  std::unique_ptr<Assembly> assembly_;
  std::unique_ptr<Simulation> simulation_;
  bool isRegularised_ = false;
  std::int64_t work_ = 0;
};

}  // namespace pendula
